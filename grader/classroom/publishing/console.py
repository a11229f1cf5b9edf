"""A run in the terminal. Markup is off throughout, so students' names and words stay text."""

import statistics
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeVar

from rich.console import Console
from rich.padding import Padding
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn
from rich.table import Table
from rich.text import Text

from grader.classroom.publishing.publisher import Published
from grader.judging.results import Result
from grader.reports.html import points
from grader.reports.overview import Overview
from grader.reports.terminal import show_result
from grader.text import one_line

T = TypeVar("T")
MOST_LINES = 12


class RunConsole:
    """Prints a run's steps and its report."""

    def __init__(self, quiet: bool = False) -> None:
        """A quiet one shows progress, but not the steps of the run."""
        self._quiet = quiet
        self._console = Console(markup=False, emoji=False, highlight=False)

    def step(self, text: str) -> None:
        if not self._quiet:
            self.say(text)

    def say(self, text: str = "", style: str = "") -> None:
        self._console.print(one_line(text), style=style, soft_wrap=True)

    def track(self, steps: Iterable[T], total: int, label: str) -> Iterator[T]:
        columns = (label, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
        with Progress(*columns, console=self._console, transient=True, disable=not self._console.is_terminal) as bar:
            yield from bar.track(steps, total)

    def report(self, published: Published, out: Path) -> None:
        overview = published.overview
        students = overview.students()
        names, missing = Counter(s.name for s in students), [s for s in students if s.status == "missing"]
        self.mistakes(overview, most=3)
        self._section(
            "Needs a look",
            [f"{s.id} ({points(s.grade) or 'blank'}): {' '.join(s.concerns)}" for s in students if s.concerns],
        )
        self._section("Handed in nothing", [s.id if names[s.name] > 1 else s.name for s in missing])
        self._section("Files that belong to no student", overview.strays)
        self._section("Notices", overview.notices, most=None)
        self._section("Late", [f"{s.id}: {s.lateness}" for s in students if s.lateness and s.grade is not None])
        self._section("Left as they are in the gradebook", published.left_alone, most=None)
        self._section("Changed since the last run", published.changes or [], most=None)
        self.say()
        if published.changes == []:
            self.say("No score changed since the last run.")
        self.totals(overview)
        self.say(f"Open {out / 'index.html'}. Grades: {out / 'grades.csv'}. To return: {out / 'feedback'}.")
        if book := published.gradebook:
            self.say(
                f"To upload: {out / 'upload.csv'}, for {book.title}, out of {book.points:g}. If any grade has been "
                "typed in there since your export, first export again, and give the new file to --gradebook."
            )
        if published.feedback_zip:
            self.say(f"To return every page in one upload: {published.feedback_zip}.")

    def replay(self, student: str, result: Result, differences: list[str], saved: bool) -> None:
        for exercise in result.exercises:  # one at a time, so that passed items are shown too
            show_result(Result.of([exercise]))
        for note in result.notes:
            self.say(f"Note: {note}")
        self.say(
            f"{student} scores {points(result.score)} of {points(result.max_score)} before overrides and lateness."
        )
        if not differences:
            self.say("The verdicts are those saved.")
        else:
            outcome = "The new ones are now saved." if saved else "To keep the new ones, add --save."
            self.say(f"The verdicts differ from those saved for {', '.join(differences)}. {outcome}")

    def totals(self, overview: Overview) -> None:
        grades, most = overview.grades(), points(overview.blank.max_score)
        spread = f": median {points(statistics.median(grades))} of {most}" if grades else ""
        self.say(f"Graded {len(grades)} of {len(overview.standings)} students{spread}.", "bold")

    def scores(self, overview: Overview, width: int = 24) -> None:
        table, most = Table.grid(padding=(0, 2)), overview.blank.max_score
        table.add_column()
        table.add_column(justify="right")
        for student in overview.students():
            filled = round(width * (student.grade or 0) / (most or 1))
            bar = Text.assemble(("█" * filled, "green"), ("░" * (width - filled), "dim"))
            table.add_row(f"  {student.name}", f"{points(student.grade) or 'blank'} / {points(most)}", bar)
        self._heading("Scores")
        self._console.print(table)

    def mistakes(self, overview: Overview, most: int) -> None:
        if mistakes := overview.mistakes()[:most]:
            table = Table.grid(padding=(0, 2))
            table.add_column(justify="right", no_wrap=True)
            for mistake in mistakes:
                said = Text.assemble((mistake.item, "cyan"), ": ", one_line(mistake.diagnosis))
                table.add_row(f"  {len(mistake.students)} of {overview.judged}", said)
            self._heading("Commonest mistakes")
            self._console.print(table)

    def example(self, overview: Overview) -> None:
        """One student's feedback on a common mistake: on random draws, if anyone's were wrong."""
        if diagnosed := [mistake for mistake in overview.mistakes() if mistake.example.diagnosis]:
            mistake = max(diagnosed, key=lambda mistake: mistake.example.comparison is not None)
            item = mistake.example
            self._heading(f"What a student is told about {item.name}")
            self._console.print(Padding(Text(f"{item.message}\nLikely cause: {item.diagnosis}"), (0, 2), expand=False))

    def _heading(self, text: str) -> None:
        self.say()
        self.say(text, "bold")

    def _section(self, heading: str, lines: list[str], most: int | None = MOST_LINES) -> None:
        if lines:
            self._heading(f"{heading} ({len(lines)})")
            for line in lines[:most]:
                self.say(f"  {line}")
            if most and len(lines) > most:
                self.say(f"  and {len(lines) - most} more in index.html")
