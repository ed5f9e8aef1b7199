"""Write a report's page, and lose nothing by it."""

from pathlib import Path

from ..text import _

OTHER_FORMATS = ".pdf .doc .docx .ppt .pptx .xls .xlsx .png .jpg .jpeg .svg .csv .json .md".split()  # noqa: SIM905


def check_page_name(page: Path, source: Path) -> None:
    """An earlier page may be replaced; the predictions, or any other file, may not."""
    try:
        is_data = page.stat().st_size > 0 and page.suffix.lower() not in (".html", ".htm")
        would_lose = page.is_file() and (is_data or page.samefile(source))
    except OSError:  # reading or writing will say what is wrong
        would_lose = False
    if would_lose and page.suffix.lower() != ".pdf":
        raise ValueError(
            _("--html would overwrite {path}. Give a new name, such as report.html.", path=page)
        )
    if page.suffix.lower() in OTHER_FORMATS:
        raise ValueError(
            _(
                "--html writes a web page, which would not open as {path}. Name it {better}. "
                "For a PDF, open that page in a browser and print it.",
                path=page,
                better=page.with_suffix(".html"),
            )
        )


def write_page(path: Path, page: str) -> None:
    from ..files import write_whole

    try:
        write_whole(path, page)
    except OSError as error:
        raise ValueError(
            _(
                "{path} cannot be written ({reason}). "
                "Give --html a file name in a folder that you can write to.",
                path=path,
                reason=error.strerror,
            )
        ) from None
