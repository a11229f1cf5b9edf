"""A student's folder of exercises, and the state file that marks it as one."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

import msgspec
from msgspec import Struct

from grader.course.course import Course
from grader.errors import UserError
from grader.folders import write_atomically

FORMAT = 2  # 1 had one count of hints for an exercise, where 2 has one for each item
STATE = Path(".bayeslings", "workspace.json")


class Handed(Struct, omit_defaults=True):
    """A file as `init` handed it out."""

    digest: str
    signatures: dict[str, str] = {}


class State(Struct):
    """What `.bayeslings/workspace.json` holds."""

    format: int = FORMAT
    course: str | None = None  # its folder, unless it is the installed one
    files: dict[str, Handed] = {}


class _Versioned(Struct):
    format: int


class DamagedState(UserError):
    """The state file can't be read. `init` can write it again."""


def find_workspace(start: Path) -> Path | None:
    """The workspace that holds this file or folder."""
    start = start.resolve()
    return next((folder for folder in (start, *start.parents) if (folder / STATE).is_file()), None)


def read_state(root: Path) -> State:
    try:
        data = (root / STATE).read_bytes().removeprefix(b"\xef\xbb\xbf")
        if msgspec.json.decode(data, type=_Versioned).format > FORMAT:
            raise UserError(f"The workspace {root} was made by a newer bayeslings. Upgrade bayeslings to use it.")
        return msgspec.json.decode(data, type=State)
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise DamagedState(
            f"{root / STATE} is damaged. Your work is safe: to mend it, run `bayeslings init` in {root}, "
            "with --course if you gave one before."
        ) from None


def digest(data: bytes) -> str:
    """Blind to what an editor changes by merely saving a file."""
    return hashlib.sha256(data.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n").rstrip()).hexdigest()[:16]


@dataclass(frozen=True)
class Workspace:
    """A folder that `init` made, with its course."""

    root: Path
    course: Course
    state: State

    @classmethod
    def open(cls, root: Path, course: Course | None = None) -> "Workspace":
        """With the course that it remembers, unless another is given."""
        state = read_state(root)
        if not course and state.course and not Path(state.course).is_dir():
            raise UserError(
                f"This workspace's course was in {state.course}, which is no longer there. "
                "Say where it is now: bayeslings init --course DIR"
            )
        return cls(root, course or Course.open(Path(state.course) if state.course else None), state)

    def save(self) -> None:
        self.state.format = FORMAT
        (self.root / STATE).parent.mkdir(parents=True, exist_ok=True)
        write_atomically(self.root / STATE, msgspec.json.format(msgspec.json.encode(self.state)))

    def name_of(self, id: str) -> str:
        """An exercise's file, relative to the workspace."""
        return f"{self.course.units[id]}/{id}.py"

    def digest_of(self, name: str) -> str | None:
        try:
            return digest((self.root / name).read_bytes())
        except OSError:
            return None

    def is_edited(self, name: str) -> bool:
        handed = self.state.files.get(name)
        return self.digest_of(name) not in (None, handed and handed.digest)
