"""From a column's cells to labels, numbers, groups or IDs."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from ..inputs import Array
from ..text import Phrase, _
from ..text.cells import number_in, quoted
from .formats import UNSAVED
from .tables import Column, say, squeezed, stop

Meaning = int | float | str
SPREADSHEET_ERROR = re.compile(r"#(N/A|NV|\S+[!?])|#{3,}|Err:\d+", re.IGNORECASE)
LIST = re.compile(r"""[\[{]\s*(['"\d{\]-]|True|False)""")
MAYBE_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
MISSING = {"na", "n/a", "nan", "null", "?", "-", ".", "<na>", "\\n"}
FAILURE = re.compile(r"(api|parse)?_?error|time_?d?_?out|refus(ed|al)|abstain|invalid|unknown|none")
MOST_LABELS = 1000
FEW_CLASSES = 10  # among more, some are bound to be rare
BLANK = "(blank)"  # a key of the JSON, and so the same in every language
ALMOST_ONE = 1.001  # a probability may pass 1 by rounding
NUMBERS: dict[str, tuple[Callable[[Array], Array], Phrase]] = {
    "score": (
        lambda x: ~np.isnan(x),
        Phrase("{cell} is not a score. Write a plain number such as 0.85, or delete the row."),
    ),
    "confidence": (
        lambda x: (x >= 0) & (x <= ALMOST_ONE),
        Phrase("{cell} is not a probability. Write a number from 0 to 1, or a percentage with %."),
    ),
    "count": (
        lambda x: (x >= 0) & (x < 1e15) & (x == np.floor(x)),
        Phrase("{cell} is not a count. Write a whole number, 0 or more, with no separators."),
    ),
    "weight": (
        lambda x: (x >= 0) & (x < np.inf),
        Phrase("{cell} is not a weight. Write a finite number, 0 or more."),
    ),
}


def meaning_of(cell: str) -> Meaning:
    """What is the same in all spellings of one label.

    >>> [meaning_of(cell) for cell in ["TRUE", "1.0", " Ｙes", "None"]]
    [1, 1, 'yes', 'none']
    """
    text = squeezed(cell).casefold()
    if text in ("false", "true"):
        return int(text == "true")
    number = number_in(text)
    if number is None or math.isinf(number) or abs(number) >= 2**53:
        return text
    return int(number) if number.is_integer() else number


def code_of(cell: str) -> Meaning:
    """The same, but a number with a spare zero stays text, since it may be a code or a version.

    >>> [code_of(cell) for cell in ["420", "071.5", "1.0", "1.1", "1.10"]]
    [420, '071.5', 1, 1.1, '1.10']
    """
    text = squeezed(cell)
    is_code = re.fullmatch(r"0\d+([.,]\d+)?|\d+[.,]\d*[1-9]0+|\d+[Ee]\d+", text)
    return text.casefold() if is_code else meaning_of(cell)


def sample_of(column: Column) -> set[Meaning]:
    """What a column's first different values mean."""
    return set(map(meaning_of, column.texts(200))) - {""}


def has_numbers(column: Column) -> bool:
    return any(number_in(text) is not None for text in column.take(slice(1000)).texts())


def labels_in(
    columns: Sequence[Column], declared: Sequence[str]
) -> tuple[list[Array], dict[Meaning, str]]:
    """An array for each column, of which the truth is first; and each label's first spelling."""
    sides = [_names_in(column, is_model=column is not columns[0]) for column in columns]
    # 0420 and 420 are two codes where one column has both, and else one label saved in two ways.
    are_codes = any(
        len({*map(code_of, x)}) > len({*map(meaning_of, x)}) for x in [*sides, declared]
    )
    key = code_of if are_codes else meaning_of
    spellings: dict[Meaning, str] = {}
    counts: list[Counter[Meaning]] = [Counter() for _side in sides]
    for column, side, counted in zip(columns, sides, counts, strict=True):
        for text, count in zip(side, np.bincount(column.distinct[0]).tolist(), strict=True):
            spellings.setdefault(key(text), text)
            counted[key(text)] += count
    for label, problem in _strays(counts, {*map(key, declared)}):
        at = next(n for n, counted in enumerate(counts) if label in counted)
        listed = "; ".join(
            f"{quoted(column.name)}: {quoted(*(spellings[x] for x in counted), most=5)}"
            for column, counted in zip(columns, counts, strict=True)
        )
        raise columns[at].fault(
            columns[at].first_with(spellings[label]),
            _(problem, cell=quoted(spellings[label])),
            say("Correct the cell or, if it is a class, name all the classes with --classes."),
            *(_advice_for_a_model(label) if at else []),
            _("The labels are {all}.", all=listed),
        )
    are_words = any(isinstance(label, str) for label in spellings)
    values = {label: text if are_words else label for label, text in spellings.items()}
    arrays = [
        column.spread([values[key(text)] for text in side], object if are_words else None)
        for column, side in zip(columns, sides, strict=True)
    ]
    return arrays, {values[label]: text for label, text in spellings.items()}


def _strays(
    counts: list[Counter[Meaning]], declared: set[Meaning]
) -> Iterator[tuple[Meaning, Phrase]]:
    """The labels that may be no classes, each with the reason."""
    truth, total = counts[0], sum(counts, Counter[Meaning]())
    if declared:
        yield from (
            (x, Phrase("{cell} is not among the classes.")) for x in total if x not in declared
        )
        return
    for label in total:
        parts = re.split("[;,|、]", str(label))
        if len(parts) > 1 and any(meaning_of(part) in total for part in parts):
            yield label, Phrase("{cell} seems to be several labels. Lesson 16 is on multilabel F1.")
    if len(total) <= 2:
        return
    yield from ((x, Phrase("{cell} marks a missing label.")) for x in total if x in MISSING)
    for said in counts[1:]:
        foreign = [label for label in said if label not in truth]
        if len(truth) > FEW_CLASSES and len(foreign) < len(said) / 2:
            foreign = [label for label in foreign if FAILURE.fullmatch(str(label))]
        yield from ((label, Phrase("only the model gives {cell}.")) for label in foreign)
    common = max(5, max(total.values()) / 100)
    for label, count in reversed(total.most_common() if len(truth) <= FEW_CLASSES else []):
        if count < (3 if count > truth[label] else common):  # a slip is seldom predicted too
            yield label, Phrase("{cell} is so rare that it may be a slip.")


def _advice_for_a_model(label: Meaning) -> list[str]:
    advice = [say("If the model gave no answer there, use --abstain.")]
    scores = say("If the column holds scores, use --score.")
    return advice if isinstance(label, str) else [*advice, scores]


def _names_in(column: Column, *, is_model: bool = False, blank: str = "") -> list[str]:
    """The different texts in a column of labels or groups."""
    texts = [text or blank for text in column.texts(MOST_LABELS + 1)]
    for text in texts:
        if problem := _unusable(text):
            advice = _advice_for_a_model(text) if is_model and not text else []
            raise column.fault(column.first_with(text), problem, *advice)
    if len(texts) > MOST_LABELS:
        raise stop("Column {name} has over 1,000 labels. Is it an ID or a score?", name=column)
    return texts


def _unusable(text: str) -> str | None:
    """What is wrong with a cell, whatever its column is for."""
    if not text:
        return _("the cell is empty. Fill it in, or delete the row.")
    if text == UNSAVED:
        return _(
            "the formula has no saved value, or only a script's placeholder 0. "
            "Open the workbook in a spreadsheet program, let it recalculate, and save it once."
        )
    if SPREADSHEET_ERROR.fullmatch(text):
        return _("{cell} is a spreadsheet error. Mend the formula.", cell=quoted(text))
    if LIST.match(text):
        return _("{cell} is a list, but each example needs one value.", cell=quoted(text))
    return None


def numbers_in(column: Column, role: str) -> Array:
    is_valid, complaint = NUMBERS.get(role, NUMBERS["score"])
    if column.cells.dtype in (np.float64, np.int64):
        numbers: Array = column.cells.to_numpy(float, copy=True)
    else:
        texts = column.texts()
        numbers = column.spread([number_in(text) for text in texts], float)
        _require_one_decimal_mark(column, texts)
    if (valid := is_valid(numbers)).all():
        return numbers
    position = int(valid.argmin())
    (text,) = column.take(np.array([position])).texts()
    if problem := _unusable(text):
        raise column.fault(position, problem)
    if np.isnan(numbers).all():
        raise stop("Column {name} holds words, not numbers. For labels, use --pred.", name=column)
    raise column.fault(position, _(complaint, cell=quoted(text)))


def _require_one_decimal_mark(column: Column, texts: list[str]) -> None:
    """1,234 is read only where the other cells show that the comma marks decimals."""
    if unclear := dict.fromkeys(filter(MAYBE_THOUSANDS.fullmatch, texts)):
        clear = "".join(text for text in texts if text not in unclear)
        marks = {mark for mark in ".," if mark in clear} or {column.decimal_mark}
        for text in unclear:
            if marks != {text[-4]}:
                problem = _(
                    "in {cell}, the '{mark}' could mark decimals or thousands. Write all numbers "
                    "with one decimal mark and no thousands separator, or save the file as xlsx.",
                    cell=quoted(text),
                    mark=text[-4],
                )
                raise column.fault(column.first_with(text), problem)


def groups_in(columns: Sequence[Column]) -> Array:
    """Each row's group. In a pair, a name is quoted if it could pass for a pair itself."""
    parts = []
    for column in columns:
        first: dict[Meaning, str] = {}
        names = [first.setdefault(code_of(x), x) for x in _names_in(column, blank=BLANK)]
        names = [f'"{x}"' if len(columns) > 1 and " /" in x else x for x in names]
        parts.append(column.spread(names, object))
    return np.asarray(sum((" / " + part for part in parts[1:]), parts[0]))


def ids_in(column: Column) -> Array:
    """Each row's ID, in which case counts. pandas writes 7 as 7.0."""
    texts = column.texts()
    for text in texts:
        if text[:1] in ("", "#") and (problem := _unusable(text)):
            raise column.fault(column.first_with(text), problem)
    ids = [x[:-2] if x[-2:] == ".0" and x[:-2].isdigit() else x for x in map(squeezed, texts)]
    return column.spread(ids, object)
