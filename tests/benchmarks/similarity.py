"""How many planted copies the search for similar work finds, how many honest pairs it lists, and what it costs.

python tests/benchmarks/similarity.py --only exam_2 --students 120 --seeds 2000 2010
"""

import argparse
import random
import time
from collections import Counter

from copied_class import Pool, copied_class

from grader.classroom.marking.questions import DeskQuestion
from grader.classroom.marking.sheets import JudgedWork, sheet_of
from grader.classroom.marking.similarity.pairs import Compared, similar_pairs
from grader.classroom.people.students import Student
from grader.course.course import Course
from grader.judging.results import ExerciseResult, ItemResult, Result


def questions_in(pool):
    for outline in pool.outlines:
        kinds = {item.name: "choice" if item.name in pool.letters else "function" for item in outline.items}
        if outline.written:
            kinds[outline.written] = "explanation"
        for name, kind in kinds.items():
            yield DeskQuestion(name=name, kind=kind, exercise=outline.id, title="", worth=1, problem="", asks="")


def judged(pool, id, work):
    """The generator knows which answers are wrong, so nothing need be run."""
    exercises = []
    for outline in pool.outlines:
        items = []
        for name in (item.name for item in outline.items):
            status = "failed" if name in work.wrong else "passed" if name in work.code | work.letters else "todo"
            path = None if status == "todo" else f"{outline.unit}/{outline.id}.py"
            message = work.letters.get(name, "")
            items.append(ItemResult(name=name, status=status, score=0, max_score=1, message=message, file=path))
        exercises.append(ExerciseResult.of(outline.id, outline.unit, "", items, work.prose.get(outline.written, "")))
    files = pool.files(work, random.Random(id))
    return JudgedWork(Student(id=id, name=id), id, Result.of(exercises), [], lambda: files)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="exam_2")
    parser.add_argument("--students", type=int, default=120)
    parser.add_argument("--seeds", type=int, nargs=2, default=[2000, 2010], metavar=("FIRST", "AFTER_LAST"))
    options = parser.parse_args()
    course = Course.open()
    pool = Pool(course, course.select(options.only.split(",")))
    questions = {question.name: question for question in questions_in(pool)}
    compared = [Compared(one.name, one.kind, one.exercise) for one in questions.values()]
    planted_by_kind, found_by_kind = Counter(), Counter()
    for seed in range(*options.seeds):
        works, planted = copied_class(pool, options.students, seed)
        works = [judged(pool, id, work) for id, work in works.items()]
        began = time.process_time()
        fingerprints = {work.student.id: sheet_of(work, questions, "").fingerprints for work in works}
        read = time.process_time()
        pairs = {frozenset(pair.students): pair.evidence for pair in similar_pairs(compared, fingerprints)}
        searched = time.process_time()
        planted_by_kind.update(planted.values())
        found_by_kind.update(kind for pair, kind in planted.items() if pair in pairs)
        print(
            f"seed {seed}: {len(pairs.keys() & planted.keys())} of {len(planted)} found, "
            f"{len(pairs.keys() - planted.keys())} false; CPU a student: "
            f"{1000 * (read - began) / len(works):.1f} ms to read, "
            f"{1000 * (searched - read) / len(works):.1f} to search"
        )
    for (share, restructure), count in sorted(planted_by_kind.items()):
        disguise = "restructured too" if restructure else "names, comments and layout"
        print(f"{share:.0%} copied, {disguise}: {found_by_kind[share, restructure]} of {count}")


if __name__ == "__main__":
    main()
