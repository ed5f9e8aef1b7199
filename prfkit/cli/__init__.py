"""The `prfkit` command: its two subcommands, and the arguments that they share."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from contextvars import copy_context
from pathlib import Path

from .. import __version__
from ..text import LANGUAGES, _, set_language
from . import lab, report
from .copying import Copied, copy_lessons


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
        copy_context().run(options.run, options)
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
    folder = lab.own_folder() if options.folder is None else Path(options.folder).expanduser()
    try:
        copied = Copied() if lab.is_own_course(folder) else copy_lessons(lab.lessons(), folder)
    except OSError as error:
        raise ValueError(
            _(
                "The lessons cannot be copied to {folder} ({reason}). Name another folder.",
                folder=folder,
                reason=error.strerror,
            )
        ) from None
    new, refreshed = len(copied.new), len(copied.refreshed)
    print(_("The lessons are in {folder} (new files: {count}).", folder=folder, count=new))
    if refreshed:
        print(
            _("Files that you had not changed, now brought up to date: {count}.", count=refreshed)
        )
    if copied.behind:
        print(
            _(
                "These files are kept as you left them, so they lack the latest corrections. "
                "To get the new edition of one, rename yours and run this command again."
            ),
            *copied.behind,
            sep="\n  ",
        )
    print(_("If no browser opens, use the address below. To stop, press Ctrl+C twice."), flush=True)
    ours = [
        f"--{name}={value}"
        for name in ("ip", "port")
        if (value := getattr(options, name)) is not None
    ]
    lab.serve(folder, [*ours, *["--no-browser"] * options.no_browser, *options.jupyter_args])


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(_("Give a port up to 65535, such as 9000."))
    return int(text)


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
    course.epilog = _("Arguments after -- go to JupyterLab, as in: prfkit lab -- --debug")
    course.add_argument(
        "folder",
        metavar="FOLDER",
        nargs="?",
        help=_("where your copy lives; your work in it is kept (default: prfkit-notebooks)"),
    )
    course.add_argument("--port", type=_port, help=_("the port to serve on (default: 8888)"))
    course.add_argument("--ip", help=_("the address to listen on (default: localhost)"))
    course.add_argument("--no-browser", action="store_true", help=_("do not open a browser"))

    judging = command("report", _("Judge the predictions in a CSV, xlsx, JSON or Parquet file."))
    judging.set_defaults(run=report.run)
    report.add_options(judging)
    return parser
