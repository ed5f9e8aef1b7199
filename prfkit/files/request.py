"""What to read, as the user asked for it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from ..text import _
from .options import option

Names = str | Sequence[str] | None


def each(given: Any) -> list[Any]:
    """An option that may be given once, several times or not at all."""
    if isinstance(given, Iterable) and not isinstance(given, str):
        return list(given)
    return [] if given is None else [given]


def kind_of(role: str) -> str:
    """A second column of groups has the role "group 2", and so on."""
    return role.partition(" ")[0]


@dataclass(frozen=True, kw_only=True)
class Request:
    truth: str | None = None
    pred: str | None = None
    score: str | None = None
    confidence: str | None = None
    count: str | None = None
    weight: str | None = None
    unit: str | None = None
    group: Names = None
    against: Names = None
    sheet: str | None = None
    encoding: str | None = None
    truth_from: Any = None
    id: str | None = None
    abstain: object = None
    classes: str | Sequence[object] | None = None

    def wanted(self) -> dict[str, str | None]:
        """Each role's column: by name, None to find it, or "" for none."""
        roles = ("truth", "pred", "score", "confidence", "count", "weight", "unit")
        wanted = {role: getattr(self, role) for role in roles}
        for pair in ("score", "confidence"), *combinations(("count", "weight", "unit"), 2):
            if all(map(wanted.get, pair)):
                raise ValueError(_("Use {option}, but not both.", option=option(*pair)))
        if (self.truth_from is None) != (self.id is None):
            problem = _(
                "{file} names the file of true labels, and {id} the column that both files share. "
                "Give both, or neither.",
                file=option("truth_from"),
                id=option("id"),
            )
            raise ValueError(problem)
        if self.confidence:
            wanted["score"] = ""
        several = {"group": dict.fromkeys(each(self.group)), "against": each(self.against)}
        for kind, names in several.items():
            wanted |= {kind if n == 1 else f"{kind} {n}": x for n, x in enumerate(names, 1)}
        wanted["id"] = self.id
        return {role: None if name is None else str(name) for role, name in wanted.items()}

    def class_names(self) -> list[str]:
        given = self.classes
        names = given.replace("、", ",").split(",") if isinstance(given, str) else each(given)
        return [str(name) for name in names]
