"""The options that an output folder remembers, so that leaving one out changes no mark."""

from dataclasses import asdict, dataclass
from pathlib import Path

from prfkit.text import _

from ..marking import SOURCES
from ..publishing.assignment import Assignment
from .folder import Folder

# Format 1 did not note the sources, only their digest. These are its public hw1, hw2 and hw3.
PUBLIC_IN_FORMAT_1 = ("ac330902e82aeb6a", "78c265a090db3aa9", "051d967b195075cc")


@dataclass(frozen=True)
class Settings:
    sources: Path | None = None
    roster: Path | None = None
    lms_column: str | None = None
    language: str | None = None

    def filled_from(self, folder: Folder) -> "Settings":
        """With each option that was left out as it was last time."""
        kept = folder.state.get("settings", {})
        sources = self.sources or _path(folder, kept, "sources")
        roster = self.roster or _path(folder, kept, "roster")
        column = self.lms_column or kept.get("lms_column")
        return Settings(sources, roster, column, self.language or kept.get("language"))

    def store(self, folder: Folder) -> None:
        paths = {"sources": self.sources, "roster": self.roster}
        whole = {option: path.resolve() for option, path in paths.items() if path}
        own = {option: str(path) for option, path in whole.items() if path != SOURCES.resolve()}
        folder.remember(settings=asdict(self) | dict.fromkeys(paths) | own)

    def assignment(self, name: str, folder: Folder) -> Assignment:
        assignment = Assignment(name, self.sources)
        if not self.sources and "settings" not in folder.state:
            used = {x.source_digest[:16] for x in folder.records().values() if x.status == "graded"}
            if used - {*PUBLIC_IN_FORMAT_1, assignment.digest[:16]}:
                raise ValueError(
                    _(
                        "{path} was graded with other sources. Name them with --sources, "
                        "or pass --sources course/assignments to change to the public ones.",
                        path=folder.path,
                    )
                )
        return assignment


def _path(folder: Folder, kept: dict[str, str], option: str) -> Path | None:
    if not kept.get(option):
        return None
    if not Path(kept[option]).exists():
        raise ValueError(
            _(
                "{path} was graded with --{option} {place}, which is gone. "
                "Say where it is now with --{option}.",
                path=folder.path,
                option=option,
                place=kept[option],
            )
        )
    print(_("Using --{option} {place}, as last time.", option=option, place=kept[option]))
    return Path(kept[option])
