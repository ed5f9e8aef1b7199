"""Worked formulas. Each is written out by running its own code in `counts` on symbols."""

import math
from dataclasses import dataclass
from typing import Any

from .arithmetic import ratio, ratio_to_root
from .counts import CELLS, Counts, title_of, value_of
from .text import Phrase, _
from .text.names import number

EMPTY = {
    frozenset(CELLS): Phrase("there are no examples"),
    frozenset({"tp", "fn"}): Phrase("there are no actual positives"),
    frozenset({"tn", "fp"}): Phrase("there are no actual negatives"),
    frozenset({"tp", "fp"}): Phrase("nothing was predicted positive"),
    frozenset({"tn", "fn"}): Phrase("nothing was predicted negative"),
    frozenset({"tp", "fp", "fn"}): Phrase(
        "there are no actual positives, and nothing was predicted positive"
    ),
    frozenset({"tn", "fp", "fn"}): Phrase(
        "there are no actual negatives, and nothing was predicted negative"
    ),
}
LATEX = {"+": "+", "−": "-", "×": r"\times "}
SUM, PRODUCT, ATOM = range(3)  # how tightly a term holds together


@dataclass(frozen=True)
class Term:
    """A piece of a formula. `forms` are: symbols, numbers, and the same two in LaTeX."""

    forms: tuple[str, ...]
    value: float
    cells: frozenset[str] = frozenset()  # those that it adds up; if it is 0, the ones to blame
    binding: int = ATOM

    def bracketed(self, binding: int) -> tuple[str, ...]:
        return self.forms if self.binding >= binding else tuple(f"({x})" for x in self.forms)

    def _joined(self, sign: str, other: "Term", binding: int) -> tuple[str, ...]:
        signs = sign, sign, LATEX[sign], LATEX[sign]
        left, right = self.bracketed(binding), other.bracketed(binding)
        return tuple(map("".join, zip(left, signs, right, strict=True)))

    def __add__(self, other: "Term") -> "Term":
        value = self.value + other.value
        blamed = [term.cells for term in (self, other) if math.isnan(term.value)]
        cells = blamed[0] if blamed else self.cells | other.cells
        return Term(self._joined("+", other, SUM), value, cells, SUM)

    def __radd__(self, other: float) -> "Term":
        return self if other == 0 else _constant(other) + self  # sum() starts from 0

    def __sub__(self, other: "Term") -> "Term":
        return Term(self._joined("−", other, SUM), self.value - other.value, binding=SUM)

    def __mul__(self, other: "Term") -> "Term":
        cells = self.cells if self.value == 0 else other.cells
        return Term(self._joined("×", other, PRODUCT), self.value * other.value, cells, PRODUCT)

    def __rmul__(self, other: float) -> "Term":
        return self if other == 1 else _constant(other) * self

    def __truediv__(self, other: "Term | float") -> "Term":
        bottom = other if isinstance(other, Term) else _constant(other)
        plain = map("{}/{}".format, self.bracketed(ATOM)[:2], bottom.bracketed(ATOM)[:2])
        latex = map(r"\dfrac{{{}}}{{{}}}".format, self.forms[2:], bottom.forms[2:])
        cells = self.cells if math.isnan(self.value) else bottom.cells
        return Term((*plain, *latex), ratio(self.value, bottom.value), cells, PRODUCT)


class Beta(float):
    """β, which a formula only ever squares."""

    def __pow__(self, _two: Any, _modulus: None = None) -> Any:
        return Term(("β²", f"{self:g}²", r"\beta^2", f"{self:g}^2"), float(self) ** 2)


def _constant(value: float) -> Term:
    return Term((f"{value:g}",) * 4, value)


def _symbol(cell: str, count: float) -> Term:
    shown = str(count) if isinstance(count, int) else f"{count:g}"
    return Term(
        (cell.upper(), shown, rf"\mathrm{{{cell.upper()}}}", shown), count, frozenset({cell})
    )


def _over_root(part: Term, whole: Term) -> Term:
    forms = *map("√({})".format, whole.forms[:2]), *map(r"\sqrt{{{}}}".format, whole.forms[2:])
    return part / Term(forms, math.sqrt(whole.value), whole.cells)


ratio.register(Term, Term.__truediv__)
ratio_to_root.register(Term, _over_root)


class Explanation:
    """A formula, the same formula with numbers in it, and the result."""

    def __init__(self, cm: Counts[float], metric: str, beta: float | None = None) -> None:
        self._metric, self._value = metric, value_of(cm, metric, beta)
        self._is_empty = not cm.total
        symbols = Counts[Term](**{cell: _symbol(cell, getattr(cm, cell)) for cell in CELLS})
        self._term = value_of(symbols, metric, None if beta is None else Beta(beta))

    def reason(self) -> str:
        """Why the metric is undefined, or nothing where it has a value."""
        if not math.isnan(self._value):
            return ""
        return _(
            "{metric} is undefined (0/0), because {reason}.",
            metric=title_of(self._metric),
            reason=EMPTY[frozenset(CELLS) if self._is_empty else self._term.cells],
        )

    def _steps(self, forms: tuple[str, ...], about: str = "≈") -> str:
        if math.isnan(self._value):
            return " = ".join(forms)
        shown = number(self._value)
        sign = "=" if math.isclose(float(shown), self._value) else about
        return f"{' = '.join(forms)} {sign} {shown}"

    def __repr__(self) -> str:
        steps = self._steps(self._term.forms[:2])
        return f"{self._metric} = {steps}" + (" = nan" if self.reason() else "")

    def __str__(self) -> str:
        steps = self._steps(self._term.forms[:2])
        return f"{title_of(self._metric)} = {steps}\n{self.reason()}".rstrip()

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(str(self))

    def _repr_latex_(self) -> str:
        title = r"F_\beta" if self._metric == "fbeta" else rf"\text{{{title_of(self._metric)}}}"
        steps = self._steps(self._term.forms[2:], about=r"\approx")
        return f"${title} = {steps}$ {self.reason()}".rstrip()
