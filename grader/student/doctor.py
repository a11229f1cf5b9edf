"""What `doctor` looks at. Each finding that is not fine names its fix."""

import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from typing import Literal

from grader.course.cache import load_key
from grader.course.course import Course
from grader.errors import UserError
from grader.folders import cache_folder
from grader.reports.terminal import BLOCKS, some_of, stdout_blocks
from grader.sandbox.batches import Calls, ResultKind
from grader.sandbox.processes.child import MachineFailure
from grader.sandbox.processes.loaded import run_trial
from grader.sandbox.processes.runner import WARM, start_runner
from grader.sandbox.values import Slot, pack
from grader.sandbox.wire import CodeFailure
from grader.student.programs import find_editor
from grader.student.workspace.finding import how_to_find_one
from grader.student.workspace.handout import course_files
from grader.student.workspace.workspace import Workspace, digest

LIBRARIES = ("numpy", "scipy", "matplotlib", "textual", "pytest")
SMALLEST_TERMINAL = (80, 24)


@dataclass
class Finding:
    level: Literal["ok", "note", "problem"]
    text: str


def examine(course: Course, find_workspace: Callable[[], Workspace | None]) -> Iterator[tuple[str, Finding]]:
    """One part's failure is a finding, and the rest are still looked at."""
    workspace = None

    def own_folder() -> Finding:
        nonlocal workspace, course
        if not (workspace := find_workspace()):
            return Finding("note", how_to_find_one())
        course = workspace.course
        return _workspace(workspace)

    parts: dict[str, Callable[[], Finding]] = {
        "Python": lambda: Finding("ok", f"{sys.version.split()[0]} on {sys.platform}, at {sys.executable}"),
        "Packages": _packages,
        "Cache": _cache,
        "Workspace": own_folder,
        "Course": lambda: _course(course),
        "Trial run": lambda: _trial(course),
        "Editor": _editor,
        "Terminal": _terminal,
    }
    for name, look in parts.items():
        try:
            yield name, look()
        except (UserError, OSError, MachineFailure, ImportError) as error:
            yield name, Finding("problem", str(error))


def _packages() -> Finding:
    try:
        return Finding("ok", ", ".join(f"{name} {metadata.version(name)}" for name in ("bayeslings", *LIBRARIES)))
    except metadata.PackageNotFoundError as error:
        return Finding("problem", f"{error.name} is missing. Install bayeslings again.")


def _cache() -> Finding:
    try:
        tempfile.TemporaryFile(dir=cache_folder()).close()
    except OSError as error:
        return Finding("problem", f"It can't be written ({error}). Set BAYESLINGS_CACHE to a folder that can.")
    return Finding("ok", str(cache_folder()))


def _workspace(workspace: Workspace) -> Finding:
    handed, root = workspace.state.files, workspace.root
    tempfile.TemporaryFile(dir=root).close()
    behind = [
        name
        for name, data in course_files(workspace).items()
        if name not in handed or handed[name].digest != digest(data) or not (root / name).exists()
    ]
    libraries = {*sys.stdlib_module_names, *workspace.course.settings.packages, "grader"}
    folders = [root, *(root / unit.id for unit in workspace.course.settings.units)]
    shadows = [path.name for folder in folders for path in sorted(folder.glob("*.py")) if path.stem in libraries]
    notes = []
    if behind:
        notes.append(f"Missing or out of date: {some_of(behind)}. Run: bayeslings init")
    if shadows:
        notes.append(f"Rename {some_of(shadows)}: in a notebook or a script, it hides a library.")
    if workspace.is_edited("givens.py"):
        notes.append("Your own changes to givens.py have no effect on a check.")
    return Finding("note" if notes else "ok", "\n".join([str(root), *notes]))


def _course(course: Course) -> Finding:
    load_key(course, course.settings.public_seed, course.ids if course.is_edition else course.ids[:1])
    kind = "a student edition" if course.is_edition else "with solutions"
    return Finding("ok", f"{course.settings.title}: {len(course.ids)} exercises, {kind}, in {course.root}")


def _trial(course: Course) -> Finding:
    """Import what students may, and draw a plot, in a process like the one that runs their code."""
    packages = course.settings.packages
    plots = "matplotlib" in packages
    warm = [name for name in WARM if name.removesuffix(".pyplot") in packages]
    with closing(start_runner(course.setup())) as runner:

        def trouble(source: str, arguments: list[Slot], reading: ResultKind) -> CodeFailure | None:
            batch = Calls([pack(arguments)], reading, function="trial", seed=0, seconds_per_call=1)
            return run_trial(runner, source, batch, warm).failure

        for package in packages:
            if failure := trouble(f"import {package}; trial = int", [], "text"):
                return Finding("problem", f"Your code could not import {package} ({failure.text}). Install it again.")
        if plots and (failure := trouble("def trial(ax): ax.hist([1, 2, 2])", [Slot.AXES], "picture")):
            cause = failure.text or "it took too long"
            return Finding("problem", f"Your code could not draw a plot ({cause}). Install matplotlib again.")
    return Finding("ok", f"Your code can run{', draw a plot' if plots else ''}, and import {', '.join(packages)}.")


def _editor() -> Finding:
    try:
        return Finding("ok", f"The workbench opens files with {Path(find_editor().command[0]).name}.")
    except UserError as error:
        return Finding("note", str(error))


def _terminal() -> Finding:
    columns, lines = shutil.get_terminal_size()
    notes = []
    if columns < SMALLEST_TERMINAL[0] or lines < SMALLEST_TERMINAL[1]:
        notes.append("The workbench is cramped below 80 by 24: enlarge the window.")
    if stdout_blocks() != BLOCKS:
        notes.append("It has no Greek letters, so they are spelled out.")
    return Finding("note" if notes else "ok", " ".join([f"{columns} by {lines}, {sys.stdout.encoding}.", *notes]))
