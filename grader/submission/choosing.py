"""The stated rule that chooses between files that define the same function."""

import re

from grader.submission.files import without_suffixes

_FILE_NAME = re.compile(r"(.*?)(?:-(\d+)|\s*\((\d+)\)|-[0-9a-f-]{36}|[ -]+copy ?(\d*))?(?:\.py|\.ipynb)*", re.S)
_SET_ASIDE = re.compile(r"(?<![a-z])(?:back-?ups?|bak|old|older|drafts?|previous|copy)(?![a-z])")


def rank(path: str, id: str, unit: str) -> tuple[object, ...]:
    """Lowest wins: no backup; where `init` put it; named for the exercise; least nested; latest copy; a script."""
    stem, copy = original_name(path)
    in_place = f"/{path}".endswith(f"/{unit}/{id}.py")
    is_notebook = path.lower().endswith(".ipynb")
    return set_aside(path), not in_place, stem != id.lower(), path.count("/"), -copy, is_notebook, path


def set_aside(path: str) -> int:
    """How often the path says it is a backup. A count, as all of the work may be in `hw - Copy.zip`."""
    return len(_SET_ASIDE.findall(path.lower()))


def original_name(path: str) -> tuple[str, int]:
    """`Exam_2E (2).py` is copy 2 of exam_2e. A package's __init__.py goes by its folder's name."""
    name = _FILE_NAME.fullmatch(without_suffixes(path.lower().removesuffix("/__init__.py").rpartition("/")[2]))
    assert name
    return name[1].strip(), int(name[2] or name[3] or name[4] or 0)
