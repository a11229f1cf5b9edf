"""The lessons and labs that go into a student edition."""

from collections.abc import Collection

from grader.course.course import Course
from grader.course.teaching.labs import has_lab, lab_file
from grader.course.teaching.lessons import declared_lessons
from grader.course.teaching.targets import Lab


def edition_files(course: Course, ids: Collection[str]) -> dict[str, bytes]:
    """The files for these exercises, by their paths in exercises/. A lesson that names no exercise is for all."""
    lessons = (one for one in declared_lessons(course) if not one.exercises or set(one.exercises) & set(ids))
    files = {lesson.path: lesson.path.read_bytes() for lesson in lessons}
    for lab in (Lab.open(course, id) for id in ids if has_lab(course, id)):
        files[lab_file(course, lab.id)] = lab_file(course, lab.id).read_bytes()
        files[lab.tables_file] = lab.tables()
    return {path.relative_to(course.exercises).as_posix(): data for path, data in files.items()}
