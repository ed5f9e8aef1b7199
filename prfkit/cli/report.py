"""The options of `prfkit report`, and its output."""

import argparse
import io
import json
import sys
from pathlib import Path
from typing import Any

from ..text import _
from .writing import check_page_name, write_page


def add_options(parser: argparse.ArgumentParser) -> None:
    """Each of these but `--json` and `--html` is a keyword of `summarise`."""
    parser.add_argument(
        "file", metavar="FILE", help=_("a table with a row for each example; - for standard input")
    )
    add = parser.add_argument_group(_("what to read")).add_argument
    once: dict[str, Any] = {"type": _words, "action": _Once}
    for name, about in {
        "truth": _("the column of true labels"),
        "pred": _("the column of predicted labels"),
        "score": _("the column of scores, higher for more likely positives"),
        "confidence": _("the column with the probability of the predicted label"),
        "count": _("the column with the number of examples that a row stands for"),
        "weight": _("the column of sample weights"),
        "group": _("a column to split the results by"),
        "against": _("the column with a second model's labels or scores"),
    }.items():
        add(f"--{name}", metavar="COL", help=about, **once)
    add("--sheet", metavar="NAME", help=_("the workbook's sheet"), **once)
    add("--encoding", metavar="E", help=_("the file's encoding, such as cp932 (default: detected)"))
    # These abbreviations are older than --prevalence and --sheet.
    add("--pr", "--pre", dest="pred", help=argparse.SUPPRESS, **once)
    add("--s", dest="score", help=argparse.SUPPRESS, **once)

    add = parser.add_argument_group(_("how to judge it")).add_argument
    about = _("the label you are looking for (default: 1 or TRUE)")
    add("--positive", metavar="LABEL", type=_words, help=about)
    about = _("call a score of T or more positive (default: use the predictions, or else 0.5)")
    add("--threshold", metavar="T", type=_number, help=about)
    add("--flip-scores", action="store_true", help=_("lower scores mean more likely positive"))
    add("--fp-cost", metavar="C", type=_number, help=_("the cost of a false alarm"))
    add("--fn-cost", metavar="C", type=_number, help=_("the cost of a miss"))
    about = _("the share of positives where the classifier will be used")
    add("--prevalence", metavar="P", type=_number, help=about)

    add = parser.add_argument_group(_("output")).add_argument
    add("--json", action="store_true", help=_("print one JSON object instead of text"))
    add("--html", metavar="OUT", help=_("also write one self-contained page with the figures"))


def run(options: argparse.Namespace) -> None:
    from ..report import summarise

    page = None if options.html is None else Path(options.html).expanduser()
    if page:
        check_page_name(page, Path(options.file).expanduser())
    keywords = {name: getattr(options, name) for name in summarise.__kwdefaults__ or ()}
    report = summarise(options.file, **keywords)
    if page:
        write_page(page, report.html())
    if options.json:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
        print(json.dumps(report.as_dict(), indent=2, ensure_ascii=False, allow_nan=False))
    else:
        print(report)
        if page:
            print("\n" + _("The page with the figures is in {path}.", path=options.html))


class _Once(argparse.Action):
    """Of two names, argparse would quietly keep the last."""

    def __call__(
        self,
        parser: argparse.ArgumentParser,
        options: argparse.Namespace,
        name: Any,
        flag: str | None = None,
    ) -> None:
        if getattr(options, self.dest) not in (None, name):
            problem = _("{flag} was given twice. Give it once.", flag=flag)
            if self.dest in ("pred", "score"):
                problem += " " + _("To compare two models, name the second with --against.")
            parser.error(problem)
        setattr(options, self.dest, name)


def _words(argument: str) -> str:
    """In an ASCII locale, Python leaves the bytes of other letters undecoded."""
    return argument.encode("utf-8", "surrogateescape").decode("utf-8", "replace")


def _number(text: str) -> float:
    from ..files.numbers import number_in

    number = number_in(text)
    if number is None:
        raise argparse.ArgumentTypeError(_("Give a number, such as 0.5."))
    return number
