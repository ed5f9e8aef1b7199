"""A family's source, turned into data. docs/editing.md has the spelling."""

import re
import tomllib
from functools import cached_property
from pathlib import Path
from typing import Any

from prfkit.exercises import Family, as_shown, bank
from prfkit.text import LANGUAGES
from prfkit.text.cells import CODE_OR_TEX

from . import lesson
from .items import COMMON_FIELDS, OPTION, Item, Part
from .sources import Text, Words

PRACTICE = Path(__file__).parents[1] / "practice"
OWN_FIELDS = (*COMMON_FIELDS, "figure", "settings", "follows", "case")
SEEDS_TRIED = 20


class Source(Item):
    """A question whose answers are sums, and whose words have blanks."""

    @cached_property
    def data(self) -> dict[str, Any]:
        if "draw" not in self._names:
            raise self._needed("key", "Add one that defines draw(dice).").mistake(
                "Define draw(dice) in the code below, and end it with return locals()."
            )
        right = self._needed("right", "Add one, as in ::: right tp / (tp + fp), or ::: right a")
        return {
            "title": self._title,
            "prompt": {x: OPTION.sub("", text).strip() for x, text in self._prompt.items()},
            "kind": "choice" if self._options else "number",
            "options": self._options,
            "right": self._sum(right.argument),
            "praise": right.words(),
            "within": self._line("within") or "0",
            "wrong": [*map(self._wrong, self._all("wrong"))],
            "hints": [part.words(inline=True) for part in self._all("hint")],
            "reveal": part.words() if (part := self._one("reveal")) else {},
            "picture": self._line("reveal"),
            "figure": self._line("figure"),
            "settings": self._line("settings").split(),
            "follows": self._line("follows").split(),
            "case": self._line("case"),
            "key": self._key,
        }

    @cached_property
    def _prompt(self) -> Words:
        """Students get no file with a family, and its braces are blanks."""
        text = self.opening.text
        if picture := re.search(r"!\[.*?\]\(", text.markdown):
            fix = "A family cannot show a picture file. Draw one with ::: figure, or give a table."
            raise text.mistake(fix, at=picture[0])
        for formula in re.findall(CODE_OR_TEX, text.markdown):
            if formula[0] == "$" and re.search(r"(\\[a-z]+|[_^])\{", formula):
                fix = "In a family, braces are blanks. Write it without them: $P = TP / (TP + FP)$"
                raise text.mistake(fix, at=formula)
        return super()._prompt

    def tried(self, settings: dict[str, Any]) -> Family:
        """Draw from it, so that the author meets its faults before a student does."""
        known = [name for kind, each in settings.items() for name in (kind, *each)]
        if unknown := set(self.data["settings"]) - set(known):
            raise self._needed("settings", "").mistake(
                f"There is no setting {min(unknown)}. settings.toml has: {', '.join(known)}."
            )
        family = Family(self.id, self.data, settings)
        for seed in range(SEEDS_TRIED):
            try:
                family.draw(seed)
            except Exception as error:
                raise self._blame(error) from None
        return family

    def try_picture(self) -> None:
        item = Family(self.id, self.data, settings_in(self.opening.text.path.parent)).draw(0)
        for field, line in ("figure", "figure"), ("picture", "reveal"):
            if part := field in item and self._one(line):
                with part.blamed():
                    as_shown(eval(item[field], bank.names_after(item["key"])))

    def _blame(self, error: Exception) -> ValueError:
        """A blank or a sum is compiled under its own text as a name, which finds its line."""
        trace, code = error.__traceback__, getattr(error, "filename", None)
        while trace and trace.tb_next:
            trace = trace.tb_next
        code = code or (trace.tb_frame.f_code.co_filename if trace else "")
        source = Text.read(self.opening.text.path)
        said = f"Python said “{type(error).__name__}: {error}”."
        for at in *("{" + code + end for end in "}%|"), f" {code}\n", f" {code} when ":
            if at in source.markdown:
                return source.mistake(f"{said} Mend {code}, or give its names in draw.", at=at)
        fix = "Mend draw(dice), which ends with return locals(), or the answers."
        return source.mistake(f"{said} {fix}", at="def draw")

    def _wrong(self, part: Part) -> list[Any]:
        answer, _when, condition = part.argument.partition(" when ")
        return [self._sum(answer), condition or "True", self._reply(part)]

    def _sum(self, code: str) -> str:
        return repr(code) if code in self._options else code

    def _line(self, field: str) -> str:
        return part.argument if (part := self._one(field)) else ""


def paths(folder: Path, lesson: str = "[0-9][0-9]") -> list[Path]:
    return sorted(folder.glob(f"{lesson}_*.md"))


def source_of(path: Path) -> Source:
    text = Text.read(path)
    found = [x for x in lesson.pieces(text, OWN_FIELDS) if not isinstance(x, Part)]
    if len(found) != 1:
        raise text.mistake("A family is one question, from ::: question NAME to :::")
    return Source(path.name[:2], found[0][0], found[0][1:])


def settings_in(folder: Path) -> dict[str, Any]:
    """The course's kinds of setting, and those that this folder adds or replaces."""
    kinds: dict[str, Any] = {}
    for path in filter(Path.exists, [PRACTICE / "settings.toml", folder / "settings.toml"]):
        try:
            kinds |= {
                kind: {
                    name: {x: _translated(said) for x, said in words.items()}
                    for name, words in settings.items()
                }
                for kind, settings in tomllib.loads(Text.read(path).markdown).items()
            }
        except (tomllib.TOMLDecodeError, AttributeError, TypeError) as error:
            raise ValueError(f"{path}: {error}. Lay it out as the course's own.") from None
    return kinds


def _translated(said: str | list[str]) -> dict[str, str]:
    return dict(zip(LANGUAGES, [said] if isinstance(said, str) else said, strict=False))


def check_names(folder: Path) -> None:
    if strays := sorted({*folder.glob("*.md")} - {*paths(folder)}):
        raise ValueError(f"{strays[0]}: Begin its name with its lesson's number, as in 01_cats.md")


def read(files: list[Path], settings: dict[str, Any]) -> dict[str, Family]:
    """By id. A family replaces one of its name from an earlier folder."""
    found: dict[str, Source] = {}
    for source in map(source_of, files):
        twin = found.get(source.id)
        if twin and twin.opening.text.path.parent == source.opening.text.path.parent:
            raise source.opening.mistake(f"Another family is called {source.name}. Rename this.")
        found[source.id] = source
    return {name: found[name].tried(settings) for name in sorted(found)}
