"""Hand a course's files to a student, and later bring them up to date. A student's work is never changed."""

import ast
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from grader.course.assignment import announced
from grader.course.course import Course
from grader.course.path import in_order, load_path
from grader.course.teaching.lessons import workspace_files
from grader.errors import UserError
from grader.folders import write_atomically
from grader.student.workspace.workspace import DamagedState, Handed, State, Workspace, digest, find_workspace
from grader.submission.source import statements_of

README = """\
# {title}

Each exercise is one file, such as `{name}`. Open it in any editor, replace
`raise NotImplementedError` with your code, and save. In a terminal, in this folder:

| Type | To |
|---|---|
| `bayeslings` | Open the workbench, which checks a file each time that you save it |
| `bayeslings check {id}` | Check one exercise; with no name, all of them |
| `bayeslings hint {id}` | Get the next hint |
| `bayeslings lesson` | Read the course's lessons, which are also in the folder `lessons` |
| `bayeslings lab ID` | Watch an exercise's sampler or chain run |
| `bayeslings debug FUNCTION` | Make its failing call here, with prints and the debugger |
| `bayeslings list` | See the exercises in the order to do them, and how far you are |
| `bayeslings reset {id}` | Start an exercise again; your version is kept as a backup |
| `bayeslings submit` | Write the zip to hand in |
| `bayeslings init` | Get new and corrected exercises; your work is never changed |
| `bayeslings doctor` | Find out why something does not work |

`pytest` runs the same checks. In a notebook kept in this folder, so does `import grader; grader.check(my_function)`.

To try a docstring's `>>>` example yourself, start Python in this folder and define the names that it uses:

```python
import givens, grader, numpy as np, matplotlib.pyplot as plt
from functools import partial
rng, ax = np.random.default_rng(), plt.gca()
```

`givens.py` holds functions that the checks pass to yours, and `course.toml` names the data files. Read them, but
changes to them have no effect on a check.
You may import {packages}, the standard library and your own files.
"""
PLUGIN, FORMAT_1_PLUGIN = "grader.student.pytest_plugin", "grader.workbench.pytest_plugin"
PYTEST_INI = f"""\
# Makes `pytest`, and an editor's test panel, run the course's checks.
[pytest]
addopts = -p {PLUGIN}
"""


@dataclass
class HandoutReport:
    """The files that `init` wrote, and what it has to say of those that it left."""

    added: list[str] = field(default_factory=list)
    refreshed: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


def prepare(root: Path, course: Course | None) -> Workspace:
    """The workspace that is in this folder, or an empty one that may be made there."""
    root = root.resolve()
    if (around := find_workspace(root)) == root:
        try:
            return Workspace.open(root, course)
        except DamagedState:
            pass  # with no record of what was handed out, every file that differs counts as edited
    elif around:
        raise UserError(f"{root} is inside the workspace {around}. To update that one, run: bayeslings init")
    course = course or Course.open()
    if root == course.root or any(map(root.is_relative_to, (course.exercises, course.solutions))):
        raise UserError(f"{root} holds the course itself. Name a new folder for your work: bayeslings init DIR")
    return Workspace(root, course, State())


def hand_out(workspace: Workspace) -> HandoutReport:
    course, state, changes = workspace.course, workspace.state, HandoutReport()
    files = course_files(workspace)
    state.course = None if course.root == Course.open().root else str(course.root)
    for name, data in files.items():
        new, old, present = _handed(name, data), state.files.get(name), workspace.digest_of(name)
        if present == new.digest:
            pass
        elif not (workspace.root / name).exists():
            _write(workspace.root / name, data)
            changes.added.append(name)
        elif old and present == old.digest:
            _write(workspace.root / name, data)
            changes.refreshed.append(name)
        elif name == "pytest.ini" and _rename_plugin(workspace.root / name):
            changes.notices.append(f"{name} now names {PLUGIN}, which has moved. Your own lines are as they were.")
        elif moved := _moved(workspace.root / name, old, new):
            changes.notices += [f"{name}: {sentence}" for sentence in moved]
            new.signatures = old.signatures if old else {}  # so that it is said again until it is mended
        elif not old or old.digest != new.digest:
            changes.notices.append(f"{name} is as you left it, though the course's version is different now.")
        state.files[name] = new
    if not announced(course):  # an assignment's edition lacks the earlier assignments, which are not gone
        for name in sorted(state.files.keys() - files.keys()):
            changes.notices.append(f"{name} is no longer part of the course. It was left where it is.")
            del state.files[name]
    workspace.save()
    return changes


def reset(workspace: Workspace, id: str) -> Path | None:
    """Put the stub back. Returns the backup, if there was work to keep."""
    name, stub = workspace.name_of(id), _stub(workspace.course, id)
    path, backup = workspace.root / name, None
    if path.exists() and digest(work := path.read_bytes()) != digest(stub):
        # Not named *.py, or the grader would still find the old functions in it.
        backup = next(free for n in count(1) if not (free := path.with_name(f"{path.name}.{n}.bak")).exists())
        write_atomically(backup, work)
    _write(path, stub)
    workspace.state.files[name] = _handed(name, stub)
    workspace.save()
    return backup


def course_files(workspace: Workspace) -> dict[str, bytes]:
    course = workspace.course
    if not course.ids:
        raise UserError(f"The course in {course.root} has no exercises yet.")
    first, settings = next(iter(in_order(load_path(course)))), course.settings
    readme = README.format(
        title=settings.title, name=workspace.name_of(first), id=first, packages=", ".join(settings.packages)
    )
    named = [course.exercises / name for name in ("givens.py", "course.toml", *settings.data.values())]
    # Scripts that made the data stay behind: in a workspace they would count as the student's code.
    data = [path for path in sorted((course.exercises / "data").rglob("*")) if path.suffix not in (".py", ".pyc")]
    others = [path for path in (*named, *data) if path.is_file()]
    return {
        **{workspace.name_of(id): _stub(course, id) for id in course.ids},
        **{_place(path, course): path.read_bytes() for path in others},
        **workspace_files(course),
        "README.md": readme.encode(),
        "pytest.ini": PYTEST_INI.encode(),
    }


def _rename_plugin(path: Path) -> bool:
    """The one change that is made to an edited file, as pytest can't start without it. Returns whether it was due."""
    text = path.read_bytes()
    if FORMAT_1_PLUGIN.encode() not in text:
        return False
    write_atomically(path, text.replace(FORMAT_1_PLUGIN.encode(), PLUGIN.encode()))
    return True


def _place(path: Path, course: Course) -> str:
    """A course may keep its data anywhere, but a workspace's copy stays inside the workspace."""
    inside = path.is_relative_to(course.exercises) and ".." not in path.parts
    return path.relative_to(course.exercises).as_posix() if inside else f"data/{path.name}"


def _stub(course: Course, id: str) -> bytes:
    if not course.stub(id).is_file():
        raise UserError(f"The course has no stub for {id}. Its author should run: bayeslings course stubs")
    return course.stub(id).read_bytes()


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, data)


def _handed(name: str, data: bytes) -> Handed:
    return Handed(digest(data), _signatures(data) if name.endswith(".py") and "/" in name else {})


def _signatures(data: bytes) -> dict[str, str]:
    nodes = (statement.node for statement in statements_of(data.decode("utf-8-sig", "replace").replace("\r\n", "\n")))
    return {
        node.name: f"{node.name}({', '.join(argument.arg for argument in node.args.posonlyargs + node.args.args)})"
        for node in nodes
        if isinstance(node, ast.FunctionDef)
    }


def _moved(path: Path, old: Handed | None, new: Handed) -> list[str]:
    """What the student must change by hand, in a file that we may not."""
    before = old.signatures if old else {}
    if before == new.signatures:
        return []
    theirs = _signatures(path.read_bytes())
    return [
        f"your {theirs[name]} must become {signature}." if name in theirs else f"add the new function {signature}."
        for name, signature in new.signatures.items()
        if signature not in (before.get(name), theirs.get(name))
    ]
