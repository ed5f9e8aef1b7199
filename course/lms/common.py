"""What the grader asks of each system."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from prfkit.text import Phrase

from .tables import Row, Table


@dataclass(frozen=True)
class Label:
    """What a system wrote into the name of a downloaded file or folder."""

    system: str
    prefix: str  # all that the system wrote
    rest: str  # the student's own name for the file
    name: str = ""
    number: str = ""  # the system's number for the student
    student_ids: tuple[str, ...] = ()
    alias: str = ""  # what stands for the student in an anonymous download
    upload: int = 0  # a later upload has a higher number
    is_late: bool | None = None


class Export(ABC):
    """A system's own list of the class, from which the files to send back are made."""

    system: ClassVar[str]
    encoding: ClassVar[str]
    how_to_upload: ClassVar[Phrase]
    numbers_by_assignment: ClassVar[bool] = False  # a student has another number in each
    renames_feedback: ClassVar[bool] = False  # to the name of the student's own file

    def __init__(self, table: Table) -> None:
        self.table = table

    @staticmethod
    @abstractmethod
    def fits(table: Table) -> bool: ...

    @abstractmethod
    def identifier(self, row: Row) -> str:
        """The cell by which the importer knows the student. It ends in their number."""

    @abstractmethod
    def column(self, titles: list[str], wanted: str | None) -> str:
        """The key of the column for this assignment's grades, or a ValueError."""

    @abstractmethod
    def most(self, row: Row, column: str) -> float | None:
        """What the assignment is out of in the system, if it says."""

    @abstractmethod
    def grades(self, column: str, graded: list[tuple[Row, str]]) -> list[list[str]]:
        """The table to import, with its header."""

    @abstractmethod
    def feedback_path(self, row: Row, downloaded: str, file_name: str) -> str | None:
        """Where the importer looks for a student's feedback, given their `Label.prefix`."""

    def is_late(self, row: Row) -> bool | None:
        return None

    def obstacle(self, row: Row, column: str, grade: float) -> Phrase | None:
        """Why the importer would not take this grade for this student."""
        return None
