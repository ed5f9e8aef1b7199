"""The options of `prfkit report`, and its output."""

import argparse
import io
import json
import sys
from pathlib import Path
from typing import Any

from ..text import _
from .writing import check_mistakes_name, check_page_name, write_output


def add_options(parser: argparse.ArgumentParser) -> None:
    """Each of these but the outputs is a keyword of `summarise`."""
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
        "unit": _("the column that says which rows belong together, such as a patient's ID"),
    }.items():
        add(f"--{name}", metavar="COL", help=about, **once)
    about = _("a column to split the results by; given again, each pair that occurs")
    add("--group", metavar="COL", type=_words, action="append", help=about)
    about = _("the column with another model's labels or scores; may be given again")
    add("--against", metavar="COL", type=_words, action="append", help=about)
    about = _("another file, which has the true labels")
    add("--truth-from", metavar="FILE", action=_Once, help=about)
    add("--id", metavar="COL", help=_("the column that matches the rows of the two files"), **once)
    about = _("what a model writes when it gives no answer; an empty cell then means the same")
    add("--abstain", metavar="LABEL", help=about, **once)
    add("--classes", metavar="A,B,C", help=_("all the classes, however rare"), **once)
    add("--sheet", metavar="NAME", help=_("the workbook's sheet"), **once)
    add("--encoding", metavar="E", help=_("the file's encoding, such as cp932 (default: detected)"))
    # These abbreviations are older than the options that made them ambiguous.
    add("--pr", "--pre", dest="pred", help=argparse.SUPPRESS, **once)
    add("--s", dest="score", help=argparse.SUPPRESS, **once)
    add("--tr", "--tru", "--trut", dest="truth", help=argparse.SUPPRESS, **once)
    short = ("--against"[:end] for end in range(3, 9))
    add(*short, dest="against", type=_words, action="append", help=argparse.SUPPRESS)

    add = parser.add_argument_group(_("how to judge it")).add_argument
    about = _("the label you are looking for (default: 1 or TRUE)")
    add("--positive", metavar="LABEL", type=_words, help=about)
    about = _("call a score of T or more positive (default: use the predictions, or else 0.5)")
    add("--threshold", metavar="T", type=_number, help=about)
    add("--flip-scores", action="store_true", help=_("lower scores mean more likely positive"))
    about = _("the threshold of the --against before it (default: that of --threshold)")
    add("--against-threshold", metavar="T", type=_number, action=_OfRival, help=about)
    switch: dict[str, Any] = {"dest": "against_flip", "action": _OfRival, "nargs": 0}
    add("--against-flip", const=True, help=_("flip the --against before it"), **switch)
    about = _("do not flip it, in spite of --flip-scores")
    add("--no-against-flip", const=False, help=about, **switch)
    add("--fp-cost", metavar="C", type=_number, help=_("the cost of a false alarm"))
    add("--fn-cost", metavar="C", type=_number, help=_("the cost of a miss"))
    about = _("the share of positives where the classifier will be used")
    add("--prevalence", metavar="P", type=_number, help=about)

    add = parser.add_argument_group(_("output")).add_argument
    add("--json", action="store_true", help=_("print one JSON object instead of text"))
    add("--html", metavar="OUT", help=_("also write one self-contained page with the figures"))
    about = _("also write the rows that were wrong, the most confident first")
    add("--mistakes", metavar="OUT.csv", help=about)


def run(options: argparse.Namespace) -> None:
    from ..report.summary import reporting, summarise

    sources = [name for name in (options.file, options.truth_from) if name]
    outputs = options.html, options.mistakes
    page, wrong = (None if name is None else Path(name).expanduser() for name in outputs)
    if page:
        check_page_name(page, sources)
    if wrong:
        check_mistakes_name(wrong, sources, page)
    keywords = {name: getattr(options, name) for name in summarise.__kwdefaults__ or ()}
    for name in "against_threshold", "against_flip":
        if keywords[name]:
            keywords[name] = [keywords[name].get(n) for n in range(len(options.against))]
    written = []
    with reporting(options.file, **keywords) as (report, find_mistakes):
        if wrong:
            mistakes = find_mistakes()
            write_output("--mistakes", wrong, mistakes.text)
            written.append(
                _(
                    "The rows that were wrong ({count}) are in {path}, {order}.",
                    count=f"{mistakes.rows:,}",
                    path=options.mistakes,
                    order=_("the most confident first")
                    if mistakes.is_ranked
                    else _("in the file's order"),
                )
            )
    if page:
        write_output("--html", page, report.html())
        written.append(_("The page with the figures is in {path}.", path=options.html))
    if options.json:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
        print(json.dumps(report.as_dict(), indent=2, ensure_ascii=False, allow_nan=False))
    else:
        print(report, *written, sep="\n\n")


class _OfRival(argparse.Action):
    """Keeps its value under the number of the --against before it."""

    def __call__(
        self,
        parser: argparse.ArgumentParser,
        options: argparse.Namespace,
        value: Any,
        flag: str | None = None,
    ) -> None:
        if not options.against:
            parser.error(_("Put {flag} after the --against that it belongs to.", flag=flag))
        given, rival = getattr(options, self.dest) or {}, len(options.against) - 1
        if rival in given:
            parser.error(_("{flag} was given twice. Give it once.", flag=flag))
        setattr(options, self.dest, given | {rival: value if self.const is None else self.const})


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
