"""What every system's gradebook comes down to: who is listed, and one column of grades to fill in."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Set
from dataclasses import dataclass

from grader.classroom.people.roster import Person
from grader.classroom.tables import Table, number


@dataclass
class Gradebook(ABC):
    """A gradebook that the instructor exported."""

    table: Table
    people: dict[int, Person]  # by row
    column: int  # the assignment's
    points: float

    @abstractmethod
    def upload(self, grades: Mapping[int, float], corrections: Set[int]) -> bytes:
        """The file that sets the grades in these rows, and changes nothing else.

        The rows in `corrections` were given another grade in an upload file that this export does not reflect.
        """

    @property
    def title(self) -> str:
        return self.table.header[self.column]

    def cell(self, row: int) -> str:
        """What the system held for this row when it was exported."""
        return self.table.rows[row][self.column].strip()

    def grade(self, row: int) -> float | None:
        return number(self.cell(row))

    def scaled(self, share: float) -> float:
        """The grade to upload for this share of full marks."""
        return round(share * self.points, 2)

    def excused(self, row: int) -> bool:
        return self.cell(row).casefold() in ("ex", "excused")

    def late(self, row: int) -> bool:
        return False

    def has_times(self) -> bool:
        """Whether it says when any work came in."""
        return False

    def submitted(self, row: int) -> str:
        """When the work came in, in ISO 8601, if the gradebook says."""
        return ""
