"""The upload's controls: each is a keyword of `summarise`."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import ipywidgets as ipw

from ..files import number_in, printable, quoted
from ..files.options import option
from ..text import Phrase, _

TITLES = {
    "sheet": Phrase("Sheet"),
    "truth": Phrase("Truth"),
    "pred": Phrase("Prediction"),
    "score": Phrase("Score"),
    "positive": Phrase("Positive label"),
    "threshold": Phrase("Threshold"),
    "confidence": Phrase("Confidence"),
    "count": Phrase("Count"),
    "weight": Phrase("Weight"),
    "group": Phrase("Group"),
    "against": Phrase("Other model"),
    "encoding": Phrase("Encoding"),
    "fp_cost": Phrase("False alarm cost"),
    "fn_cost": Phrase("Miss cost"),
    "prevalence": Phrase("Prevalence"),
    "flip_scores": Phrase("Flip scores"),
}
ALWAYS_SHOWN = 6
NUMBERS = ("threshold", "fp_cost", "fn_cost", "prevalence")
ENCODINGS = ("utf-8", "utf-16", "cp932", "euc_jp", "cp1252", "cp1250", "gb18030", "cp949")


class Choices(ipw.VBox):  # type: ignore[misc]
    def __init__(self, on_change: Callable[[], None]) -> None:
        self.titles = {name: _(title) for name, title in TITLES.items()}
        self.controls = {name: _control(name, title) for name, title in self.titles.items()}
        self._on_change, self._is_filling = on_change, False
        every, wrapped = list(self.controls.values()), {"flex_flow": "row wrap"}
        rare = ipw.HBox(every[ALWAYS_SHOWN:], layout=wrapped)
        self._more = ipw.Accordion([rare], selected_index=None)
        self._more.set_title(0, _("More options"))  # ipywidgets 7 has no titles=
        super().__init__([ipw.HBox(every[:ALWAYS_SHOWN], layout=wrapped), self._more])
        self.clear()
        for control in every:
            control.observe(self._changed, "value")

    def clear(self) -> None:
        """One file's choices do not carry over to the next."""
        with self._filling():
            for name, control in self.controls.items():
                if isinstance(control, ipw.Dropdown):
                    self.offer(name, ENCODINGS if name == "encoding" else ())
                    control.index = 0
                else:
                    control.value = "" if name in NUMBERS else False

    def offer(self, name: str, values: Iterable[str]) -> None:
        """Fill a menu. What was chosen stays so, if it is still there."""
        first: list[tuple[str, str | None]] = [(_("(automatic)"), None)]
        if name in ("pred", "score", "count", "weight"):
            first.append((_("(not used)"), ""))
        elif name in ("confidence", "group", "against"):
            first = [(_("(not used)"), None)]
        options = first + [(printable(value), value) for value in dict.fromkeys(values)]
        menu, offered = self.controls[name], [value for _text, value in options]
        with self._filling():
            chosen, menu.options = menu.value, options
            menu.index = offered.index(chosen) if chosen in offered else 0
        if name == "sheet":
            menu.layout.display = None if len(options) > 2 else "none"

    def chosen(self, *names: str) -> dict[str, Any]:
        return {x: self._number(x) if x in NUMBERS else self.controls[x].value for x in names}

    def reveal(self, messages: str) -> None:
        """Open the rarer controls if a message speaks of one."""
        if any(option(name) in messages for name in list(TITLES)[ALWAYS_SHOWN:]):
            self._more.selected_index = 0

    def _number(self, name: str) -> float | None:
        text = self.controls[name].value.strip()
        if text and number_in(text) is None:
            problem = _(
                "{text} is not a number. Correct it in {option}.",
                text=quoted(text),
                option=option(name),
            )
            raise ValueError(problem)
        return number_in(text)

    def _changed(self, _change: object) -> None:
        if not self._is_filling:
            self._on_change()

    @contextmanager
    def _filling(self) -> Iterator[None]:
        before, self._is_filling = self._is_filling, True
        try:
            yield
        finally:
            self._is_filling = before


def _control(name: str, title: str) -> ipw.Widget:
    size = {"width": "290px", "max_width": "98%"}
    look = {"description": title, "layout": size, "style": {"description_width": "115px"}}
    if name in NUMBERS:
        return ipw.Text(continuous_update=False, placeholder=_("a number, then Enter"), **look)
    return ipw.Checkbox(**look) if name == "flip_scores" else ipw.Dropdown(**look)
