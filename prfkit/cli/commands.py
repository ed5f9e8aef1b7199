"""The arguments of `prfkit lab` and `prfkit report`."""

import argparse
import io
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from .. import __version__
from ..text import LANGUAGES, _, set_language
from . import lab


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and give its exit status: 2 for bad input."""
    arguments = list(sys.argv[1:] if argv is None else argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # the terminal may lack a letter
    passed_on: list[str] = []
    if "--" in arguments and "lab" in arguments and "report" not in arguments[:1]:
        split = arguments.index("--")
        arguments, passed_on = arguments[:split], arguments[split + 1 :]
    # The language comes first, because the help is written in it.
    set_language(getattr(_language_option().parse_known_args(arguments)[0], "lang", "en"))
    options = _parser().parse_args(arguments, argparse.Namespace(jupyter_args=passed_on))
    try:
        options.run(options)
        sys.stdout.flush()
    except ValueError as error:
        print(f"prfkit: {error}", file=sys.stderr)
        return 2
    except BrokenPipeError:  # as in `prfkit report … | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 0


def _lab(options: argparse.Namespace) -> None:
    folder = Path(options.folder).expanduser()
    try:
        copied = lab.copy_lessons(folder)
    except OSError as error:
        raise ValueError(
            _(
                "The lessons cannot be copied to {folder} ({reason}). Name another folder.",
                folder=folder,
                reason=error.strerror,
            )
        ) from None
    print(_("The lessons are in {folder} (new files: {count}).", folder=folder, count=copied))
    print(_("If no browser opens, use the address below. To stop, press Ctrl+C twice."), flush=True)
    lab.serve(folder, options.jupyter_args)


def _report(options: argparse.Namespace) -> None:
    from ..report import summarise

    if options.html is not None:
        _protect_data(Path(options.html).expanduser(), Path(options.file).expanduser())
    names = ("truth", "pred", "score", "encoding", "threshold", "positive")
    report = summarise(options.file, **{name: getattr(options, name) for name in names})
    if options.html is not None:
        _write(Path(options.html).expanduser(), report.html())
    if options.json:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
        print(json.dumps(report.as_dict(), indent=2, ensure_ascii=False, allow_nan=False))
    else:
        print(report)
        if options.html is not None:
            print("\n" + _("The page with the figures is in {path}.", path=options.html))


def _protect_data(page: Path, source: Path) -> None:
    """An earlier page may be replaced; the predictions, or any other file, may not."""
    try:
        is_data = page.stat().st_size > 0 and page.suffix.lower() not in (".html", ".htm")
        would_lose = page.is_file() and (is_data or page.samefile(source))
    except OSError:  # reading or writing will say what is wrong
        return
    if would_lose:
        raise ValueError(
            _("--html would overwrite {path}. Give a new name, such as report.html.", path=page)
        )


def _write(path: Path, page: str) -> None:
    try:
        path.write_text(page, encoding="utf-8", errors="replace")
    except OSError as error:
        raise ValueError(
            _(
                "{path} cannot be written ({reason}). "
                "Give --html a file name in a folder that you can write to.",
                path=path,
                reason=error.strerror,
            )
        ) from None


def _words(argument: str) -> str:
    """In an ASCII locale, Python leaves the bytes of other letters undecoded."""
    return argument.encode("utf-8", "surrogateescape").decode("utf-8", "replace")


def _threshold(text: str) -> float:
    from ..files.numbers import number_in

    threshold = number_in(text)
    if threshold is None:
        raise argparse.ArgumentTypeError(_("Give a number, such as 0.5."))
    return threshold


def _language_option() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="prfkit", add_help=False)
    parser.add_argument(
        "--lang", choices=LANGUAGES, default=argparse.SUPPRESS, help=_("the language (default: en)")
    )
    return parser


def _parser() -> argparse.ArgumentParser:
    shared = _language_option()
    shared.add_argument("-h", "--help", action="help", help=_("show this help"))
    shared.add_argument(
        "--version", action="version", version=f"prfkit {__version__}", help=_("show the version")
    )
    about = _("A course on judging a yes/no classifier, and a report on your own.")
    parser = argparse.ArgumentParser("prfkit", description=about, parents=[shared], add_help=False)
    commands = parser.add_subparsers(required=True)

    def command(name: str, about: str) -> argparse.ArgumentParser:
        return commands.add_parser(
            name, help=about, description=about, parents=[shared], add_help=False
        )

    course = command("lab", _("Copy the lessons to a folder and open them in JupyterLab."))
    course.set_defaults(run=_lab)
    course.epilog = _("Arguments after -- go to JupyterLab, as in: prfkit lab -- --port 9000")
    course.add_argument(
        "folder",
        metavar="FOLDER",
        nargs="?",
        default="prfkit-notebooks",
        help=_("where your copy lives; no file in it is overwritten (default: prfkit-notebooks)"),
    )

    report = command("report", _("Judge the predictions in a CSV, TSV or xlsx file."))
    report.set_defaults(run=_report)
    add = report.add_argument
    add("file", metavar="FILE", help=_("a table with a header row and a row for each example"))
    add("--truth", metavar="COL", type=_words, help=_("the column of true labels"))
    add("--pred", metavar="COL", type=_words, help=_("the column of predicted labels"))
    add(
        "--score",
        metavar="COL",
        type=_words,
        help=_("the column of scores, higher for more likely positives"),
    )
    add(
        "--threshold",
        metavar="T",
        type=_threshold,
        help=_("call a score of T or more positive (default: use the predictions, or else 0.5)"),
    )
    add(
        "--positive",
        metavar="LABEL",
        type=_words,
        help=_("the label you are looking for (default: 1 or TRUE)"),
    )
    add("--encoding", metavar="E", help=_("the file's encoding, such as cp932 (default: detected)"))
    add("--json", action="store_true", help=_("print one JSON object instead of text"))
    add("--html", metavar="OUT", help=_("also write one self-contained page with the figures"))
    return parser
