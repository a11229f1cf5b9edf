"""`bayeslings doctor`: check the set-up."""

import click

from grader.cli.options import course_option
from grader.course.course import Course
from grader.student.workspace.finding import nearby_workspace

COLOURS = {"ok": "green", "note": "yellow", "problem": "red"}


@click.command("doctor")
@course_option
def command(course: Course) -> None:
    """Check that this computer is set up for the course.

    Exits with 1 if there is a problem. When you ask for help, send what it prints.
    """
    from grader.student.doctor import examine

    problems = 0
    for name, finding in examine(course, lambda: nearby_workspace(course)):
        level = click.style(f"{finding.level:<8}", fg=COLOURS[finding.level])
        click.echo(f"{level}{name:<11}" + finding.text.replace("\n", "\n" + " " * 19))
        problems += finding.level == "problem"
    click.echo(f"\nProblems to mend: {problems}." if problems else "\nEverything that is needed works.")
    raise SystemExit(1 if problems else 0)
