"""What editors, systems and installers leave among a student's files, which is never their work."""

import os
import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

_CLUTTER = {"__macosx", "__pycache__", "site-packages", "dist-packages", "node_modules", "thumbs.db", "desktop.ini"}
_ENVIRONMENT_MARK = re.compile(r"(|.*/)(?:pyvenv\.cfg$|conda-meta/)")
# Only these go, not the whole environment: `python -m venv .` makes one of the student's own folder.
_ENVIRONMENT_PARTS = {
    *("bin", "scripts", "lib", "lib64", "library", "include", "share", "etc", "ssl", "man", "dlls", "tools"),
    "conda-meta",
}


def is_clutter(name: str) -> bool:
    """Whether a file or folder of this name is clutter wherever it is. Hidden ones are."""
    return name.lower() in _CLUTTER or (name.startswith(".") and name != "..")


def environments(paths: Iterable[str]) -> set[str]:
    """Return the folders that these paths show to be virtual environments. A folder's path ends in a slash."""
    return {mark[1] for path in paths if (mark := _ENVIRONMENT_MARK.match(path))}


def in_clutter(path: str, environments: Collection[str] = ()) -> bool:
    """Whether a relative path is clutter, lies in clutter, or lies in what one of these environments installed."""
    folder = ""
    for name in path.split("/"):
        if is_clutter(name) or (folder in environments and name.lower() in _ENVIRONMENT_PARTS):
            return True
        folder += f"{name}/"
    return False


def walk(root: Path) -> Iterator[str]:
    """Yield the relative posix path of each file below a folder, without entering clutter or following links."""
    for parent, folders, names in os.walk(root):
        here = environments([*names, *(f"{name}/" for name in folders)])
        folders[:] = [name for name in folders if not in_clutter(name, here)]
        prefix = f"{Path(parent).relative_to(root).as_posix()}/".removeprefix("./")
        yield from (prefix + name for name in names if not is_clutter(name))
