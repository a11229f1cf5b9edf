import click

from grader.cli.options import full_course_option
from grader.course.course import Course


@click.command("stubs")
@click.argument("names", metavar="[ID]...", nargs=-1)
@full_course_option
def command(names: tuple[str, ...], course: Course) -> None:
    """Write the stubs in exercises/ from the references."""
    from grader.authoring.definition import Definition
    from grader.authoring.stubs import stub_of

    for id in course.select(names):
        path, stub = course.stub(id), stub_of(Definition.load(course, id)).encode()
        if not path.exists() or path.read_bytes() != stub:
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(stub)
            click.echo(f"Wrote {path.relative_to(course.root)}")
