"""What confined code may read: Python, the course's packages and what they need. Never the grader's own folder."""

import re
import site
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import metadata, util
from itertools import islice
from pathlib import Path

import grader
from grader.sandbox.libraries import distributions_of, top_level_entries

SYSTEM = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/etc/ld.so.cache", "/usr/share/fonts", "/usr/share/zoneinfo")


def site_folders() -> list[Path]:
    """Listable, so that imports work, but not readable as a whole: the solutions may be installed there."""
    folders = [sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()]
    return [Path(folder).resolve() for folder in folders if Path(folder).is_dir()]


@cache
def readable(packages: tuple[str, ...]) -> list[Path]:
    wanted = [*map(Path, SYSTEM), Path(sys.base_prefix, "lib"), Path(sysconfig.get_path("stdlib"))]
    wanted += _package_folders(packages)
    secret = [Path(grader.__file__).resolve().parent, *site_folders()[1:]]
    paths = {path.resolve() for path in wanted if path.exists()}
    return sorted({allowed for path in paths for allowed in _without(path, secret)})


def _without(path: Path, secret: list[Path]) -> Iterator[Path]:
    """Landlock has no deny rules, so a folder that holds a secret is allowed entry by entry."""
    holds = {parent for hidden in secret for parent in hidden.parents}
    if path in holds:
        for entry in path.iterdir():
            if not entry.is_symlink():
                yield from _without(entry, secret)
    elif path not in secret:
        yield path


def _package_folders(packages: Iterable[str]) -> Iterator[Path]:
    pending: list[metadata.Distribution] = []
    seen: set[str] = set()
    for package in packages:
        if spec := util.find_spec(package):
            yield from map(Path, spec.submodule_search_locations or [spec.origin or ""])
            pending += distributions_of(package)
    while pending:
        distribution = pending.pop()
        yield from (Path(str(distribution.locate_file(entry))) for entry in top_level_entries(distribution))
        # `distribution.requires` parses the whole of METADATA, licences and all, which takes ten times as long.
        required = re.findall(r"^Requires-Dist: ([\w.-]+)(?!.*extra)", distribution.read_text("METADATA") or "", re.M)
        pending += (found for name in set(required) - seen for found in islice(metadata.distributions(name=name), 1))
        seen.update(required)
