"""The options of `prfkit report`, and its output."""

import argparse
import io
import json
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..text import _
from ..text.cells import number_in
from ..text.writing import may_replace, note, write_whole

SUFFIXES = {"--html": (".html", ".htm", ""), "--mistakes": (".csv", ".txt", "")}
EARLIER = {"--html": b"h3 { margin: 1.8em 0 0.4em; break-after", "--mistakes": b",source_row\r\n"}
LISTING = ".prfkit-report"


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
    about = _("only some of the labelled examples were predicted, on purpose")
    add("--subset", action="store_true", help=about)
    about = _("what a model writes when it gives no answer; an empty cell then means the same")
    add("--abstain", metavar="LABEL", help=about, **once)
    add("--classes", metavar="A,B,C", help=_("all the classes, however rare"), **once)
    add("--sheet", metavar="NAME", help=_("the workbook's sheet"), **once)
    add("--encoding", metavar="E", help=_("the file's encoding, such as cp932 (default: detected)"))

    add = parser.add_argument_group(_("how to judge it")).add_argument
    about = _("the label you are looking for (default: 1 or TRUE)")
    add("--positive", metavar="LABEL", type=_words, help=about)
    about = _(
        "predict positive at a score of T or more (default: use the predictions, or else 0.5)"
    )
    add("--threshold", metavar="T", type=_number, help=about)
    add("--flip-scores", action="store_true", help=_("lower scores mean more likely positive"))
    about = _("the threshold of the --against before it (default: that of --threshold)")
    add("--against-threshold", metavar="T", type=_number, action=_Once, help=about)
    switch: dict[str, Any] = {"dest": "against_flip", "action": _Once, "nargs": 0}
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
    from ..files.tables import IN_A_TERMINAL
    from ..report import summarise
    from ..report.models import mistakes_of

    page = _output("--html", options.html)
    wrong = _output("--mistakes", options.mistakes)
    keywords = {name: getattr(options, name) for name in summarise.__kwdefaults__ or ()}
    for name in "against_threshold", "against_flip":
        if keywords[name]:
            keywords[name] = [keywords[name].get(n) for n in range(len(options.against))]
    IN_A_TERMINAL.set(True)
    report, written = summarise(options.file, **keywords), []
    if wrong:
        _write(wrong, mistakes_of(report.model, report.data))
        written.append(_("The rows that were wrong are in {path}.", path=options.mistakes))
    if page:
        _write(page, report.html())
        written.append(_("The page with the figures is in {path}.", path=options.html))
    if options.json:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
        print(json.dumps(report.as_dict(), indent=2, ensure_ascii=False, allow_nan=False))
    else:
        print(report, *written, sep="\n\n")


def _output(flag: str, name: str | None) -> Path | None:
    if name is None:
        return None
    path = Path(name).expanduser()
    with suppress(OSError):  # reading or writing will say what is wrong
        real = path.resolve()
        is_earlier = real.is_file() and EARLIER[flag] in real.read_bytes()
        if not may_replace(real, real.parent / LISTING, is_earlier):
            problem = _("{flag} would overwrite {path}. Give a new name.", flag=flag, path=path)
            raise ValueError(problem)
    if path.suffix.lower() not in SUFFIXES[flag]:
        problem = _("Name that file {better}.", better=path.with_suffix(SUFFIXES[flag][0]))
        advice = " " + _("For a PDF, open that page in a browser and print it.")
        raise ValueError(problem + advice * (flag == "--html"))
    return path


def _write(path: Path, content: str) -> None:
    try:
        write_whole(path, content)
        if (real := path.resolve()).is_file():  # unlike /dev/null
            note(real, real.parent / LISTING, content.encode("utf-8", "replace"))
    except OSError as error:
        problem = _("{path} cannot be written ({reason}).", path=path, reason=error.strerror)
        raise ValueError(problem) from None


class _Once(argparse.Action):
    """Of two values, argparse would quietly keep the last. An --against has values of its own."""

    def __call__(self, parser: Any, options: Any, value: Any, flag: str | None = None) -> None:
        earlier = given = getattr(options, self.dest)
        if self.dest.startswith("against_"):
            if not options.against:
                parser.error(_("Put {flag} after the --against that it belongs to.", flag=flag))
            rival, given = len(options.against) - 1, given or {}
            earlier = given.get(rival)
            value = given | {rival: value if self.const is None else self.const}
        if earlier not in (None, value):
            advice = " " + _("To compare two models, name the second with --against.")
            problem = _("{flag} was given twice. Give it once.", flag=flag)
            parser.error(problem + advice * (self.dest in ("pred", "score")))
        setattr(options, self.dest, value)


def _words(argument: str) -> str:
    """In an ASCII locale, Python leaves the bytes of other letters undecoded."""
    return argument.encode("utf-8", "surrogateescape").decode("utf-8", "replace")


def _number(text: str) -> float:
    if (number := number_in(text)) is None:
        raise argparse.ArgumentTypeError(_("Give a number, such as 0.5."))
    return number
