"""The running grader, packed as a wheel. It needs no checkout and no build tools."""

import base64
import hashlib
import re
from collections.abc import Mapping
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path

import flashcards
import grader
import tablefiles
from grader.submission.clutter import walk
from grader.zips import zipped

COURSE_FOLDER = "grader/bundled"
# Python runs these as it starts, so they lie beside the packages.
STARTUP_FOLDER = "grader/student/startup/bayeslings_"


def wheel(kind: str, title: str, course_files: Mapping[str, bytes]) -> tuple[str, bytes]:
    """The wheel's file name and contents. `course_files` take the place of the installed course."""
    files = _engine_files() | {f"{COURSE_FOLDER}/{path}": data for path, data in course_files.items()}
    installed = metadata.distribution("bayeslings")
    version = f"{installed.version.partition('+')[0]}+{_local_version(kind, title, files)}"
    info = f"bayeslings-{version}.dist-info"
    header = ["Metadata-Version: 2.1", "Name: bayeslings", f"Version: {version}"]
    header += [f"Requires-Python: {installed.metadata['Requires-Python']}"]
    header += [f"Requires-Dist: {need}" for need in installed.requires or () if "extra ==" not in need]
    files[f"{info}/METADATA"] = "\n".join([*header, ""]).encode()
    files[f"{info}/WHEEL"] = b"Wheel-Version: 1.0\nGenerator: bayeslings\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    files[f"{info}/entry_points.txt"] = (installed.read_text("entry_points.txt") or "").encode()
    record = [f'"{path}",sha256={_digest(data)},{len(data)}' for path, data in files.items()]
    files[f"{info}/RECORD"] = "\n".join([*record, f"{info}/RECORD,,", ""]).encode()
    return f"bayeslings-{version}-py3-none-any.whl", zipped(files.items())


def _engine_files() -> dict[str, bytes]:
    files = {}
    for package in (grader, flashcards, tablefiles):
        folder = Path(str(package.__file__)).parent
        for relative in sorted(walk(folder)):
            if not (path := f"{package.__name__}/{relative}").startswith(f"{COURSE_FOLDER}/"):
                files[path] = (folder / relative).read_bytes()
    return files | {path.rpartition("/")[2]: data for path, data in files.items() if path.startswith(STARTUP_FOLDER)}


def _local_version(kind: str, title: str, files: Mapping[str, bytes]) -> str:
    """pip skips a version that is installed, so each build gets a later one, and its contents a mark of their own."""
    contents = hashlib.sha256(b"\0".join(files.values())).hexdigest()[:4]
    label = re.sub(r"[^a-z0-9]", "", title.lower())[:16]
    return f"{kind}.{datetime.now(UTC):%Y%m%d%H%M%S}.{label}x{contents}"


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
