"""The private key that a class is graded on, kept with its grades."""

import hashlib
from pathlib import Path

from grader.classroom.folder import ClassFolder
from grader.course.cache import load_key
from grader.course.course import Course
from grader.course.key import Key
from grader.errors import UserError


def check_class_key(store: ClassFolder) -> None:
    """Stop if the key is not as the last run left it. Other versions of our libraries may not build it alike."""
    present = _digests(store.out / "key")
    rebuilt = {_exercise(name) for name in present.keys() - store.memory.key_files.keys()}  # by an interrupted run
    for name, digest in store.memory.key_files.items():
        if present.get(name) != digest and _exercise(name) not in rebuilt:
            fault = "damaged" if name in present else "missing"
            raise UserError(
                f"{store.out / 'key' / name}, a part of this class's key, is {fault}. Restore it from a backup, or add "
                "--rebuild-key to build the key again from the same seed and judge everyone on it."
            )


def discard_class_key(store: ClassFolder) -> None:
    """Delete the key, and mark every verdict that was reached on it as out of date."""
    for student in store.records:
        verdicts = store.verdicts(student)
        verdicts.versions = {}
        store.save_verdicts(student, verdicts)
    store.memory.key_files = {}
    store.remember()
    for path in (store.out / "key").glob("*.key"):
        path.unlink()


def load_class_key(store: ClassFolder, course: Course, exercises: list[str]) -> Key:
    """Build whatever part of the key the course now needs, and note it for `check_class_key`."""
    memory, folder = store.memory, store.out / "key"
    key = load_key(course, memory.seed, exercises, folder if memory.saves_key else None)
    memory.key_files = _digests(folder)
    return key


def _digests(folder: Path) -> dict[str, str]:
    return {path.name: hashlib.sha256(path.read_bytes()).hexdigest()[:16] for path in sorted(folder.glob("*.key"))}


def _exercise(file_name: str) -> str:
    return file_name.partition(".")[0]
