"""A question as its source gives it, turned into data. docs/editing.md has the spelling."""

import ast
import re
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from prfkit.exercises import as_shown, bank, filled, numbers_in
from prfkit.text.cells import CODE_OR_TEX

from .sources import LINE_MARKER, Text, Words, code_of, said

COMMON_FIELDS = ("title", "right", "wrong", "hint", "reveal", "within", "key")  # a family's too
FIELDS = (*COMMON_FIELDS, "names", "above", "inputs", "needs")
OPTION = re.compile(r"^[-*] +\*\*([a-z])\*\* ?[:：] ?(.*?)[^\S\n]*$\n?", re.MULTILINE)
BLANK = re.compile(rf"{CODE_OR_TEX}|\{{(?!\w+,)([^{{}}\n]+)\}}")  # {a, b} is a set
NAME = re.compile(r"(?<![\w.])([A-Za-z_]\w*)(\.[a-z])?")
USUAL_CAUSES: dict[type, str] = {
    SyntaxError: " It is Python: write 0.75 or 3 / 4, not 75%, and put any words below the line.",
    NameError: " It cannot see the lesson's cells: define that name under ::: key.",
}
CELL = """
```python
{variable} = ...  # student
{variable} = {right}  # solved
pk.check("{id}", {variable})
```
"""
BREAK = re.compile(r"\n\s*\n|\n(?=(?:\d{1,2}[.)]|[-*]) )")


@dataclass(frozen=True)
class Part:
    """A line such as `::: wrong 30 / 45`, and the text below it."""

    name: str
    argument: str
    text: Text

    def mistake(self, fix: str) -> ValueError:
        return replace(self.text, line=self.text.line - 1).mistake(fix)

    def words(self, *, inline: bool = False) -> Words:
        """A line for each paragraph or list item. With `inline`, they may begin on the ::: line."""
        prose = f"{self.argument * inline}\n{self.text.markdown}"
        first, *more = [words for _audience, words in self.text.passages(prose)] or [{}]
        if more:
            raise self.mistake("A language is repeated or out of order. Give each once, en first.")
        return {
            language: "\n".join(x.replace("\n", " ") for x in BREAK.split(text))
            for language, text in first.items()
        }

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Its code runs in the source's folder, where the data is."""
        try:
            with chdir(self.text.path.parent):
                yield
        except Exception as error:
            fix = f"Python said “{type(error).__name__}: {error}”. Mend what ::: {self.name} gives."
            raise self.mistake(fix + USUAL_CAUSES.get(type(error), "")) from None


@dataclass(frozen=True)
class Item:
    lesson: str
    opening: Part
    parts: list[Part]

    @property
    def name(self) -> str:
        if not re.fullmatch(r"[a-z0-9_]+( +[a-z0-9_]+)*", self.opening.argument):
            raise self.opening.mistake(
                f"Name it in small letters, digits and _, as in ::: {self.opening.name} lunch_box"
            )
        return self.opening.argument.split()[0]

    @property
    def former_names(self) -> list[str]:
        return self.opening.argument.split()[1:]

    @property
    def id(self) -> str:
        return f"{self.lesson}.{self.name}"

    @property
    def needs(self) -> set[str]:
        """The lessons that must come before it, by their files' names."""
        names = part.argument.split() if (part := self._one("needs")) else []
        if part and not all(re.fullmatch(r"\d\d_[\w-]+", name) for name in names):
            raise part.mistake("Give the names of lessons, as in ::: needs 01_eggs 04_tradeoff")
        return {*names}

    def with_blanks_filled(self) -> "Item":
        """As a family's are. Braces that name nothing of its key are only braces."""

        def fill(part: Part, blank: re.Match[str]) -> str:
            if not any(dot or name in self._names for name, dot in NAME.findall(blank[1] or "")):
                return blank[0]
            with part.blamed():
                return filled(blank[0], self._names, "en")

        def whole(part: Part) -> Part:
            done = partial(BLANK.sub, partial(fill, part))
            argument = done(part.argument) if part.name in ("hint", "title") else part.argument
            text = part.text.markdown if part.name == "inputs" else done(part.text.markdown)
            return Part(part.name, argument, replace(part.text, markdown=text))

        return Item(self.lesson, whole(self.opening), [*map(whole, self.parts)])

    @cached_property
    def shown(self) -> Text:
        """The prompt and the cell to answer in, which is written here if the source has none."""
        text = self.opening.text
        if self._cell:
            return text
        right = self._needed("right", "Add one, as in ::: right 30 / 35, or ::: right b").argument
        cell = CELL.format(
            variable="guess" if self.opening.name == "guess" else "answer",
            right=f'"{right}"' if self._is_letter else right,
            id=self.id,
        )
        return replace(text, markdown=text.markdown + cell)

    @cached_property
    def data(self) -> dict[str, Any]:
        if self._cell and not re.search(rf"""pk\.check\(\s*["']{self.id}["']""", self._cell):
            fix = f'End this cell with pk.check("{self.id}", …), or leave the cell out.'
            raise self.opening.text.mistake(fix, at="```python")
        reveal = self._one("reveal")
        data = {
            "title": self._title,
            "prompt": {x: OPTION.sub("", text).strip() for x, text in self._prompt.items()},
            "guess": self.opening.name == "guess",
            **self._answers(),
            "hints": [part.words(inline=True) for part in self._all("hint")],
            "reveal": reveal and reveal.words(),
            "picture": reveal and reveal.argument,
            "key": self._key,
        }
        data = {field: value for field, value in data.items() if value or field == "right"}
        self._try(data)
        return data

    @property
    def needs_computer(self) -> bool:
        """Whether its model answer is code, or a number that comes from a library or an array."""
        solved = code_of(self._cell, solved=True).partition("pk.check(")[0]
        uses_library = self.data["kind"] == "number" and re.search(r"\.[a-zA-Z]", solved)
        return self.data["kind"] in ("function", "own") or bool(uses_library)

    def try_picture(self) -> None:
        if (reveal := self._one("reveal")) and reveal.argument:
            with reveal.blamed():
                as_shown(eval(reveal.argument, self._names))

    def _answers(self) -> dict[str, Any]:
        if self._options or self._is_letter:
            return self._letters()
        if "judge" in self._names:
            lines = [x for x in self._cell.splitlines() if "solved" in LINE_MARKER.findall(x)]
            return {"kind": "own", "right": code_of("\n".join(lines), solved=True)}
        return self._function() if self._one("inputs") else self._numbers()

    def _letters(self) -> dict[str, Any]:
        right = self._needed("right", "Add one with the right letter, as in ::: right b")
        parts = [right, *self._all("wrong")]
        letters = self._options if self._prompt else sorted(part.argument for part in parts)
        replies: dict[str, Words] = {letter: {} for letter in letters}
        for part in parts:
            if part.argument not in replies or replies[part.argument]:
                raise part.mistake(
                    f"Give each of the options' letters once ({', '.join(replies) or 'none'}). "
                    "An option is a line of the prompt, written - **a**: like this"
                )
            replies[part.argument] = part.words()
        return {
            "kind": "choice",
            "options": self._options,
            "right": right.argument,
            "replies": replies,
        }

    def _numbers(self) -> dict[str, Any]:
        right = self._needed(
            "right", "Add one, as in ::: right 30 / 35, or ::: inputs for a function"
        )
        names = {x: re.split("[,、] ?", text) for x, text in self._words("names").items()}
        return {
            "kind": "number",
            "right": self._number(right),
            "within": (part := self._one("within")) and self._number(part),
            "above": (part := self._one("above")) and self._number(part),
            "names": [
                dict(zip(names, row, strict=True)) for row in zip(*names.values(), strict=False)
            ],
            "wrong": [[self._number(part), self._reply(part)] for part in self._all("wrong")],
        }

    def _function(self) -> dict[str, Any]:
        inputs, solved = self._needed("inputs", ""), code_of(self._cell, solved=True)
        with self.opening.blamed():
            found = [x for x in ast.parse(solved).body if isinstance(x, ast.FunctionDef)]
        if not found:
            raise inputs.mistake("Inputs are for a function. Add a cell that defines it with def.")
        names = [argument.arg for argument in found[-1].args.args]
        with inputs.blamed():
            rows = [eval(f"[{x}]", self._names) for x in inputs.text.markdown.strip().split("\n")]
        if any(len(row) != len(names) for row in rows):
            raise inputs.mistake(f"Give each line below a value for each of {', '.join(names)}.")
        for part in self._all("wrong"):
            with part.blamed():
                if not callable(eval(part.argument, self._names)):
                    raise TypeError("a function is needed, such as lambda a, b: a / b")
        return {
            "kind": "function",
            "right": ast.get_source_segment(solved, found[-1]),
            "inputs": [dict(zip(names, row, strict=True)) for row in rows],
            "wrong": [[part.argument, self._reply(part)] for part in self._all("wrong")],
        }

    def _try(self, data: dict[str, Any]) -> None:
        """Put it to the judge, so that the author meets its faults before a student does."""
        with self.opening.blamed():
            question = bank.question_of(data)
        wrongs = zip(self._all("wrong"), question.mistakes, strict=False)
        for part, (answer, _reply) in wrongs:
            if question.fault(answer) is None:
                raise part.mistake("This would be judged right. Change the numbers, or delete it.")

    def _number(self, part: Part) -> Any:
        with part.blamed():
            value = eval(part.argument, self._names)
        if (numbers := numbers_in(value)) is None or not np.isfinite(numbers).all():
            raise part.mistake("Give a number, a sum such as 30 / 35, or a list such as [3, 1].")
        return np.asarray(value).tolist()

    def _reply(self, part: Part) -> Words:
        if not (words := part.words()):
            raise part.mistake("Write below this line what to reply to that answer.")
        return words

    @cached_property
    def _prompt(self) -> Words:
        text = self.opening.text
        passages = [
            words
            for block in text.blocks
            if block.cell_type == "markdown"
            for audience, words in text.passages(block.source)
            if audience is None
        ]
        languages = dict.fromkeys(language for words in passages for language in words)
        return {x: "\n\n".join(said(words, x) for words in passages) for x in languages}

    @cached_property
    def _options(self) -> dict[str, Words]:
        found = {language: dict(OPTION.findall(text)) for language, text in self._prompt.items()}
        if len({tuple(options) for options in found.values()}) > 1:
            raise self.opening.mistake("Give the options the same letters in every language.")
        letters = next(iter(found.values()), {})
        return {x: {language: options[x] for language, options in found.items()} for x in letters}

    @property
    def _title(self) -> Words:
        return self._words("title") or {"en": self.name.replace("_", " ").capitalize()}

    @property
    def _is_letter(self) -> bool:
        right = self._one("right")
        return self.opening.name == "guess" or bool(right and re.fullmatch("[a-z]", right.argument))

    @property
    def _cell(self) -> str:
        return _last_code(self.opening.text)

    @property
    def _key(self) -> str:
        return _last_code(part.text) if (part := self._one("key")) else ""

    @cached_property
    def _names(self) -> dict[str, Any]:
        with (self._one("key") or self.opening).blamed():
            return bank.names_after(self._key)

    def _all(self, field: str) -> list[Part]:
        return [part for part in self.parts if part.name == field]

    def _one(self, field: str) -> Part | None:
        found = self._all(field)
        if found[1:]:
            raise found[1].mistake(f"This question has a ::: {field} already. Delete one of them.")
        return found[0] if found else None

    def _needed(self, field: str, fix: str) -> Part:
        if not (part := self._one(field)):
            raise self.opening.mistake(f"This question has no ::: {field}. {fix}")
        return part

    def _words(self, field: str) -> Words:
        return part.words(inline=True) if (part := self._one(field)) else {}


def _last_code(text: Text) -> str:
    return next((str(x.source) for x in reversed(text.blocks) if x.cell_type == "code"), "")
