"""`bayeslings lesson`: list the lessons, or show one."""

import difflib
import sys
from contextlib import suppress

import click

from grader.cli.options import course_option
from grader.course.course import Course
from grader.course.teaching.lessons import Lesson, lessons_for, load_lessons
from grader.errors import UserError
from grader.student.workspace.finding import nearby_workspace, one_exercise
from grader.text import one_line


@click.command("lesson")
@click.argument("words", metavar="[NAME]", nargs=-1)
@course_option
def command(words: tuple[str, ...], course: Course) -> None:
    """List the lessons, or read one.

    NAME is a lesson's number, its name or some of its title. An exercise's ID shows the lessons that it uses.
    """
    workspace = nearby_workspace(course)
    course = workspace.course if workspace else course
    if not (lessons := load_lessons(course)):
        click.echo("This course has no lessons.")
    elif words:
        _show(_named(" ".join(words), lessons, course))
    else:
        width = max(len(lesson.name) for lesson in lessons)
        for number, lesson in enumerate(lessons, 1):
            click.echo(one_line(f"{number:>2}  {lesson.name:<{width}}  {lesson.title}"))
        click.echo(f"\nRead one, as in: bayeslings lesson {lessons[0].name}")


def _named(name: str, lessons: list[Lesson], course: Course) -> list[Lesson]:
    typed = name.strip().lower().removesuffix(".md")
    for number, lesson in enumerate(lessons, 1):
        if typed.lstrip("0") == str(number) or typed in (lesson.name.lower(), lesson.path.stem.lower()):
            return [lesson]
    id = None
    with suppress(UserError):
        id = one_exercise(course, name)
    if id and not lessons_for(lessons, id):
        raise UserError(f"{id} has no lesson. `bayeslings lesson` lists those that there are.")
    if id:
        return lessons_for(lessons, id)
    matches = [lesson for lesson in lessons if typed in f"{lesson.name} {lesson.title}".lower()]
    if len(matches) == 1:
        return matches
    close = [one.name for one in matches] or difflib.get_close_matches(typed, [one.name for one in lessons], n=1)
    suggestion = f" Did you mean {' or '.join(close)}?" if close else ""
    raise UserError(f"There is no lesson {name!r}.{suggestion} `bayeslings lesson` lists them all.")


def _show(lessons: list[Lesson]) -> None:
    from rich.console import Console

    from grader.student.lessons.page import LessonPage

    console = Console()
    with console.capture() as captured:
        console.print(LessonPage("\n".join(lesson.page for lesson in lessons)))
    text = "\n".join(line.rstrip() for line in captured.get().splitlines())
    if sys.stdout.isatty() and text.count("\n") >= console.height:
        click.echo_via_pager(text)
    else:
        click.echo(text)
