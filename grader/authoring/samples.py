"""Synthetic submissions, put together from a course's references, variants and stubs."""

import random
from collections.abc import Iterator, Sequence

from grader.authoring.variants import standalone, variants_of
from grader.course.cache import load_outlines
from grader.course.course import Course
from grader.submission.slicing import SourceFile


def sample_class(
    course: Course, ids: Sequence[str], students: int, seed: int
) -> Iterator[tuple[str, dict[str, bytes]]]:
    """Each student's name and files. The first is always right; the rest slip more or less often."""
    outlines = load_outlines(course, ids)
    references = {id: SourceFile(course.reference(id).read_text("utf-8-sig")) for id in ids}
    variants = {id: [variant for variant in variants_of(course, id) if not variant.slow] for id in ids}
    right = {item.name: standalone(references[one.id], item.name, item.name) for one in outlines for item in one.items}
    for number in range(1, students + 1):
        rng = random.Random(f"{seed} {number}")
        slips = 0 if number == 1 else rng.uniform(0.05, 0.45)
        files = {}
        for outline in outlines:
            path = f"{outline.unit}/{outline.id}.py"
            if rng.random() < slips / 5:
                files[path] = course.stub(outline.id).read_bytes()
                continue
            answers = []
            for item in outline.items:
                correct = rng.random() >= slips
                pool = [one.source for one in variants[outline.id] if one.item == item.name and one.correct == correct]
                answers.append(rng.choice([*pool, right[item.name]] if correct or not pool else pool))
            if outline.written:
                answers.append(f'{outline.written} = "A synthetic explanation, number {number}."\n')
            files[path] = "\n".join(answers).encode()
        yield f"student_{number:0{max(2, len(str(students)))}}", files
