"""The student edition: a wheel with the grader, the stubs and a prebuilt public key, and nothing from solutions/."""

import base64
import hashlib
import io
import zipfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

import flashcards
import grader
import tablefiles
from grader.authoring.definition import Definition
from grader.authoring.stubs import stub_of
from grader.checks.choice import Choice
from grader.course.cache import KeyCache, load_key
from grader.course.course import Course
from grader.errors import UserError
from grader.sandbox.values import encode

COURSE_FOLDER = Path("grader/bundled")


def student_edition(course: Course, with_answers: bool) -> tuple[str, bytes]:
    """The wheel's file name and contents."""
    for name in course.settings.data.values():
        if not (course.exercises / name).resolve().is_relative_to(course.exercises):
            raise UserError(f"Students need the data file {name}. Move it into exercises/data, and name it there.")
    files = dict(_files(course.exercises, COURSE_FOLDER / "exercises"))
    keys, outlines = KeyCache(course, course.settings.public_seed), KeyCache(course, None)
    for exercise in load_key(course, course.settings.public_seed).exercises:
        for check in (check for item in exercise.items.values() for check in item.checks):
            if isinstance(check, Choice) and not with_answers:
                check.right, check.feedback = None, {}
        # Written afresh, in case the author has been trying the exercise out in its stub.
        stub = stub_of(Definition.load(course, exercise.id))
        files[COURSE_FOLDER / course.stub(exercise.id).relative_to(course.root)] = stub.encode()
        files[keys.in_edition(COURSE_FOLDER, exercise.id)] = encode(exercise)
        files[outlines.in_edition(COURSE_FOLDER, exercise.id)] = encode(exercise.outline)
    return wheel("student", files)


def wheel(label: str, course_files: dict[Path, bytes]) -> tuple[str, bytes]:
    """The running grader repacked with these files for its course. It needs no checkout and no build tools."""
    installed = metadata.distribution("bayeslings")
    version = f"{installed.version.partition('+')[0]}+{label}"
    info = Path(f"bayeslings-{version}.dist-info")
    files: dict[Path, bytes] = {}
    for package in (grader, flashcards, tablefiles):
        files |= dict(_files(Path(str(package.__file__)).parent, Path(package.__name__)))
    files = {path: data for path, data in files.items() if not path.is_relative_to(COURSE_FOLDER)} | course_files
    header = ["Metadata-Version: 2.1", "Name: bayeslings", f"Version: {version}"]
    header += [f"Requires-Python: {installed.metadata['Requires-Python']}"]
    header += [f"Requires-Dist: {need}" for need in installed.requires or () if "extra ==" not in need]
    files[info / "METADATA"] = "\n".join([*header, ""]).encode()
    files[info / "WHEEL"] = b"Wheel-Version: 1.0\nGenerator: bayeslings\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    files[info / "entry_points.txt"] = (installed.read_text("entry_points.txt") or "").encode()
    record = [f"{path.as_posix()},sha256={_digest(data)},{len(data)}" for path, data in files.items()]
    files[info / "RECORD"] = "\n".join([*record, f"{info.as_posix()}/RECORD,,", ""]).encode()
    return f"bayeslings-{version}-py3-none-any.whl", zipped(files)


def zipped(files: dict[Path, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, data in files.items():
            entry = zipfile.ZipInfo(path.as_posix())
            entry.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _files(folder: Path, destination: Path) -> Iterator[tuple[Path, bytes]]:
    for path in sorted(folder.rglob("*")):
        relative = path.relative_to(folder)
        if path.is_file() and not any(part.startswith(".") or part == "__pycache__" for part in relative.parts):
            yield destination / relative, path.read_bytes()


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
