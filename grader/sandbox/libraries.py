"""Which libraries a student may import. The rule is the same at home as in a class run."""

import re
import sys
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from importlib.metadata import Distribution

# A class run blocks what these do, so they must not work at home either.
BLOCKED = ("multiprocessing", "socket", "subprocess")


class AllowedLibraries:
    def __init__(self, packages: list[str]) -> None:
        self.packages = packages

    def is_reserved(self, name: str) -> bool:
        """Whether other libraries rely on this top-level name to be the library's."""
        return name in sys.stdlib_module_names or name in self.packages

    def allows(self, name: str) -> bool:
        return name not in BLOCKED and (self.is_reserved(name) or name in self._shipped)

    def refusal(self, name: str) -> ModuleNotFoundError:
        allowed = f"{', '.join(self.packages)}, and the standard library without {', '.join(BLOCKED)}"
        return ModuleNotFoundError(
            f"`{name}` is not one of your files, nor a module that this course allows ({allowed})", name=name
        )

    @cached_property
    def _shipped(self) -> set[str]:
        """What is installed with the packages, as pylab is with matplotlib."""
        installed = (distribution for package in self.packages for distribution in distributions_of(package))
        return {entry.partition(".")[0] for distribution in installed for entry in top_level_entries(distribution)}


def distributions_of(package: str) -> Iterator["Distribution"]:
    """The installed distributions that provide an importable package."""
    from importlib import metadata, util

    if named := next(iter(metadata.distributions(name=package)), None):
        yield named
    elif util.find_spec(package):
        yield from map(metadata.distribution, metadata.packages_distributions().get(package, []))


def top_level_entries(distribution: "Distribution") -> set[str]:
    """The files and folders that a distribution puts in site-packages."""
    return set(re.findall(r"^\w[^/,\n]*", distribution.read_text("RECORD") or "", re.MULTILINE)) - {"__pycache__"}
