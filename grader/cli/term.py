"""`bayeslings term`: one gradebook from several assignments."""

from pathlib import Path

import click

from grader.text import counted, one_line

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.argument("folders", nargs=-1, required=True, type=FOLDER)
@click.option("--out", type=FILE, default="term.csv", show_default=True, help="The CSV file to write.")
@click.option("--weights", metavar="N,…", help="One for each folder, in order. By default they count alike.")
@click.option(
    "--drop-lowest", type=click.IntRange(0), default=0, metavar="N", help="Leave out each student's N lowest."
)
@click.option("--never-drop", type=FOLDER, multiple=True, metavar="FOLDER", help="One that always counts, as an exam.")
@click.option("--roster", type=FILE, help="A class list, to join folders that know students by different names.")
def command(
    folders: tuple[Path, ...],
    out: Path,
    weights: str | None,
    drop_lowest: int,
    never_drop: tuple[Path, ...],
    roster: Path | None,
) -> None:
    """Join assignments into a gradebook for the term.

    Each of FOLDERS is the --out of `bayeslings grade`. Work that was not handed in counts as 0, excused work is left
    out, and a student with work that still needs a grade gets none for the term.
    """
    from grader.classroom.people.roster import read_roster
    from grader.classroom.tables import spreadsheet_bytes
    from grader.classroom.term import Component, Term
    from grader.folders import write_atomically

    places, kept = [folder.resolve() for folder in folders], {folder.resolve() for folder in never_drop}
    if len(set(places)) < len(places):
        raise click.UsageError("A folder is named twice. To make it count for more, use --weights.")
    if not kept <= set(places):
        raise click.UsageError("--never-drop must name one of FOLDERS.")
    if drop_lowest >= len(folders):
        raise click.UsageError(f"--drop-lowest {drop_lowest} would leave nothing of {counted(len(folders), 'folder')}.")
    if out.exists() and not out.read_bytes().removeprefix(b"\xef\xbb\xbf").startswith(b"student,name,roster_id,"):
        raise click.UsageError(f"{out} exists, and is not a term's gradebook. Choose another --out.")
    components = [
        Component(folder, weight, folder.resolve() not in kept)
        for folder, weight in zip(folders, _weights(weights, len(folders)), strict=True)
    ]
    term = Term(components, drop_lowest, read_roster(roster) if roster else [])
    out.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(out, spreadsheet_bytes(term.table()))
    total = sum(component.weight for component in components)
    lines = [f"{term.titles[one]}: {100 * one.weight / total:.3g}% of the grade" for one in components]
    graded = 0
    for student in term.students:
        grade = term.grade(student)
        graded += grade.share is not None
        if grade.reasons:
            lines.append(f"{student.id} has no grade for the term. {' '.join(grade.reasons)}")
        elif unlisted := term.unlisted(student):
            lines.append(f"{student.id} is not listed in {', '.join(unlisted)}, which counts as 0.")
    lines.append(f"Graded {graded} of {counted(len(term.students), 'student')}: {out}")
    click.echo("\n".join(map(one_line, lines)))


def _weights(typed: str | None, count: int) -> list[float]:
    from grader.classroom.tables import number

    if typed is None:
        return [1.0] * count
    weights = [number(part.removesuffix("%")) for part in typed.replace(",", " ").split()]
    if len(weights) != count or None in weights or not any(weights):
        example = ",".join(["1"] * (count - 1) + ["2"])
        raise click.UsageError(f"--weights needs {counted(count, 'number')}, one for each folder, as in {example}.")
    return [weight or 0.0 for weight in weights]
