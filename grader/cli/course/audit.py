import click

from grader.cli.options import full_course_option
from grader.judging.course import Course


@click.command("audit")
@click.argument("names", metavar="[ID]...", nargs=-1)
@click.option("--quick", is_flag=True, help="Skip the variants marked slow.")
@click.option("--seed", type=int, help="Audit the key of this seed, not the public one.")
@click.option("--seeds", type=click.IntRange(1), help="Measure the rates of wrong verdicts over this many streams.")
@full_course_option
def command(names: tuple[str, ...], quick: bool, seed: int | None, seeds: int | None, course: Course) -> None:
    """Prove that stubs score 0, right answers pass, and each mistake fails with its own diagnosis."""
    from grader.authoring.audit import audit_exercise, course_problems
    from grader.authoring.keys import load_key

    ids = course.select(names)
    key = load_key(course, course.settings.public_seed if seed is None else seed, ids)
    if seeds:
        from grader.authoring.rates import rates

        for id in ids:
            for rate in rates(course, key, id, seeds, quick):
                click.echo(f"{id} {rate.variant.item} {rate.variant.name}: {rate.wrong} wrong of {rate.runs}")
        return
    problems = [] if names else list(course_problems(course, key))
    for problem in problems:
        click.echo(f"PROBLEM {problem}")
    for id in ids:
        audit = audit_exercise(course, key, id, quick)
        timing = f"reference checked in {audit.reference_seconds * 1000:.0f} ms, audited in {audit.seconds:.1f} s"
        click.echo(f"{id}: {audit.variants} variants, {timing}")
        for problem in audit.problems:
            click.echo(f"  PROBLEM {problem}")
        problems += audit.problems
    click.echo(f"{len(problems)} problems in {len(ids)} exercises.")
    raise SystemExit(bool(problems))
