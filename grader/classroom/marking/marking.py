"""Apply what people decided, at the desk and in files of overrides, to the judge's results."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from grader.classroom.marking.marks import MarkLog
from grader.classroom.marking.overrides import Override
from grader.classroom.marking.precedence import OverrideRules
from grader.classroom.marking.questions import questions_of
from grader.classroom.marking.rubrics import Rubric
from grader.classroom.marking.sheets import AnswerSheet, JudgedWork
from grader.classroom.marking.survey import ClassSurvey, SurveyFolder
from grader.classroom.people.students import Student
from grader.course.course import Course
from grader.course.key import Key
from grader.judging.results import ExerciseResult, ItemResult, Result
from grader.reports.ruling import Ruling, explanation_of
from grader.text import counted

PROSE_DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages", ".tex", ".rmd", ".qmd")


@dataclass
class MarkedResult:
    """A result with its marks and overrides. An explanation that carries points is one of its items."""

    result: Result
    rulings: dict[str, Ruling] = field(default_factory=dict)
    settled: set[str] = field(default_factory=set)  # the items that a person has scored, and every explanation
    holds: list[str] = field(default_factory=list)  # why the grade must stay blank
    concerns: list[str] = field(default_factory=list)  # why a person should look


class Marking:
    """Call `survey` once the whole class is judged, then `apply` and `total` for each student, and last `problems`."""

    def __init__(
        self,
        out: Path,
        course: Course,
        key: Key,
        blank: Result,
        shares: Mapping[str, float],
        rows: list[Override],
        students: list[Student],
    ) -> None:
        """`blank` is the result of handing in nothing, and `shares` what each exercise's explanation carries."""
        self._questions = {question.name: question for question in questions_of(course, key, blank, shares)}
        self._explanations = {one.exercise: one for one in self._questions.values() if one.kind == "explanation"}
        self._overrides = OverrideRules(rows, students, list(self._questions.values()), blank.max_score)
        self._folder, self._log = SurveyFolder(out), MarkLog(out)
        self._filed_under = {student.id: student.works_with or student.id for student in students}
        self._rubrics: dict[str, Rubric] = {}
        self._sheets: dict[str, AnswerSheet] = {}

    def survey(self, title: str, works: Iterable[JudgedWork]) -> dict[str, list[str]]:
        """Set the class's answers out for the desk. Return, for each student, those whose work is like theirs."""
        names = {}
        overridden: dict[str, dict[str, str]] = defaultdict(dict)
        for work in works:
            student = work.student.id
            names[student] = work.student.name
            sheet = self._sheets[student] = self._folder.renewed_sheet(work, self._questions)
            for exercise in work.result.exercises:
                for item in self._items(exercise):
                    if item.name in sheet.answers and (row := self._overrides.final_row(student, item)):
                        overridden[item.name][student] = row.where
        stamp, pairs = self._folder.pairs(self._sheets, self._questions.values())
        self._folder.keep(
            ClassSurvey(
                title=title, questions=self._questions, names=names, overridden=overridden, stamp=stamp, pairs=pairs
            )
        )
        self._log.refresh()
        self._rubrics = {
            name: Rubric(one.rubric, self._log.line_changes(name)) for name, one in self._questions.items()
        }
        similar_to = defaultdict(list)
        for first, second in (pair.students for pair in pairs):
            similar_to[first].append(second)
            similar_to[second].append(first)
        return dict(similar_to)

    def apply(self, student: str, judged: Result) -> MarkedResult:
        """Return the judge's result with the explanations' shares, the desk's marks and the overrides."""
        marked, exercises, unmarked, disputed = MarkedResult(judged), [], [], []
        for exercise in judged.exercises:
            items = []
            for item in self._items(exercise):
                is_explanation = self._questions[item.name].kind == "explanation"
                at_desk, is_disputed = self._at_desk(self._filed_under[student], item)
                ruling = self._overrides.ruling(student, item, at_desk)
                if ruling:
                    marked.rulings[explanation_of(exercise.id) if is_explanation else item.name] = ruling
                    item = replace(item, notes=[*item.notes, ruling.note])
                if ruling and ruling.score is not None:
                    item = replace(item, score=ruling.score)
                    marked.settled.add(item.name)
                if is_disputed and item.max_score and not self._overrides.final_row(student, item):
                    disputed.append(item.name)
                elif is_explanation and item.max_score and item.score is None:
                    unmarked.append(item.name)
                if is_explanation:
                    marked.settled.add(item.name)
                if item.max_score or not is_explanation:
                    items.append(item)
            totals = ExerciseResult.of(exercise.id, exercise.unit, exercise.title, items)
            exercises.append(replace(totals, written=exercise.written, written_notes=exercise.written_notes))
        marked.result = Result.of(exercises, judged.notes)
        if unmarked:
            marked.holds.append(f"{counted(len(unmarked), 'explanation')} still to be marked: {', '.join(unmarked)}.")
        if disputed:
            marked.holds.append(f"Two marks disagree, and one must be chosen: {', '.join(disputed)}.")
        marked.concerns = list(self._concerns(self._filed_under[student], judged))
        return marked

    def total(self, student: str, earned: float | None, maximum: float) -> Ruling | None:
        """Return the instructor's score or comment for the whole grade, if there is one."""
        return self._overrides.total(student, earned, maximum)

    def problems(self) -> list[str]:
        """Say which overrides and marks could not be applied as they were written."""
        return [*self._overrides.problems(), *self._log.damage]

    def _items(self, exercise: ExerciseResult) -> Iterator[ItemResult]:
        """Yield an exercise's items at what they are worth beside its explanation, and then the explanation."""
        for item in exercise.items:
            worth = self._questions[item.name].worth
            if worth != item.max_score:
                score = round(item.score * worth / item.max_score, 6) if item.score else item.score
                item = replace(item, score=score, max_score=worth)
            yield item
        if explanation := self._explanations.get(exercise.id):
            yield ItemResult(name=explanation.name, status="recorded", score=None, max_score=explanation.worth)

    def _at_desk(self, student: str, item: ItemResult) -> tuple[Ruling | None, bool]:
        """Return what the desk's marks come to, and whether they disagree."""
        answer = self._sheets[student].answers.get(item.name)
        marks = self._log.standing(item.name, student, answer.digest) if answer else []
        rubric = self._rubrics[item.name]
        return rubric.ruling(marks, item.max_score), len(rubric.shares(marks)) > 1

    def _concerns(self, student: str, judged: Result) -> Iterator[str]:
        for exercise in judged.exercises:
            yield from exercise.written_notes
        documents = [path for path in self._sheets[student].documents if path.lower().endswith(PROSE_DOCUMENTS)]
        if documents and self._explanations:
            yield f"Explanations may be in {', '.join(documents)}, which no page shows."
        kinds = [self._questions[item.name].kind for _, item in judged.items()]
        tried = [self._questions[item.name].kind for _, item in judged.items() if item.status != "todo"]
        if set(tried) == {"choice"} and "function" in kinds:
            yield "Only the choice questions are answered: there is no code."
