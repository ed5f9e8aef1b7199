"""Write a report's page and its mistakes, and lose nothing by it."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ..text import _

OTHER_FORMATS = ".pdf .doc .docx .ppt .pptx .xls .xlsx .png .jpg .jpeg .svg .csv .json .md".split()  # noqa: SIM905


def check_page_name(page: Path, sources: Sequence[str]) -> None:
    """An earlier page may be replaced; the predictions, or any other file, may not."""
    is_page = page.suffix.lower() in (".html", ".htm")
    if _would_lose(page, sources, is_page) and page.suffix.lower() != ".pdf":
        raise _overwriting("--html", page, "report.html")
    if page.suffix.lower() in OTHER_FORMATS:
        raise ValueError(
            _(
                "--html writes a web page, which would not open as {path}. Name it {better}. "
                "For a PDF, open that page in a browser and print it.",
                path=page,
                better=page.with_suffix(".html"),
            )
        )


def check_mistakes_name(path: Path, sources: Sequence[str], page: Path | None) -> None:
    """Likewise, only an earlier list of mistakes may be replaced. Its last header tells it."""
    from ..report.mistakes import ROW_COLUMN

    is_earlier = False
    if path.is_file():
        with suppress(OSError), path.open("rb") as file:
            is_earlier = f",{ROW_COLUMN}\r\n".encode() in file.read(1 << 20)
    if _would_lose(path, sources, is_earlier) or (page and page.resolve() == path.resolve()):
        raise _overwriting("--mistakes", path, "mistakes.csv")
    if path.suffix.lower() in {*OTHER_FORMATS, ".html"} - {".csv"}:
        raise ValueError(
            _(
                "--mistakes writes a CSV file, which would not open as {path}. Name it {better}.",
                path=path,
                better=path.with_suffix(".csv"),
            )
        )


def write_output(flag: str, path: Path, content: str) -> None:
    from ..text.writing import write_whole

    try:
        write_whole(path, content)
    except OSError as error:
        raise ValueError(
            _(
                "{path} cannot be written ({reason}). "
                "Give {flag} a file name in a folder that you can write to.",
                path=path,
                reason=error.strerror,
                flag=flag,
            )
        ) from None


def _would_lose(path: Path, sources: Sequence[str], is_ours: bool) -> bool:
    with suppress(OSError):  # reading or writing will say what is wrong
        if not path.is_file() or not path.stat().st_size:
            return False
        inputs = (sys.stdin.fileno() if x == "-" else Path(x).expanduser() for x in sources)
        return not is_ours or any(os.path.samestat(path.stat(), os.stat(x)) for x in inputs)  # noqa: PTH116
    return False


def _overwriting(flag: str, path: Path, example: str) -> ValueError:
    return ValueError(
        _(
            "{flag} would overwrite {path}. Give a new name, such as {example}.",
            flag=flag,
            path=path,
            example=example,
        )
    )
