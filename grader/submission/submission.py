"""One student's work: find each function wherever it was handed in, and gather the files that go with it."""

import ast
import copy
import hashlib
import posixpath
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property

from grader.sandbox.processes.runner import WARM
from grader.sandbox.program import Program
from grader.submission.choosing import original_name, rank, set_aside
from grader.submission.codefile import CodeFile, names_by_text
from grader.submission.files import read_code, wanted
from grader.submission.reach import Reach
from grader.submission.written import Explanation, read_explanation
from grader.text import printable

_PLOTTING = frozenset({"matplotlib", "pylab", "mpl_toolkits"})


class Submission:
    """A student's scripts and notebooks, by path. `notes` says which could not be read, and why."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.files: dict[str, CodeFile] = {}
        self.notes: list[str] = []
        self.originals: dict[str, bytes] = {}
        self._by_stem: dict[str, list[str]] = {}
        self._imported: dict[str, frozenset[str]] = {}
        written: dict[str, bytes] = {}
        for name in sorted(filter(wanted, files)):
            written |= self._read(_readable(name), files[name])
        for path in filter(wanted, written.keys() - self.files.keys()):
            self._read(path, written[path])
        # What a child finds in its folder. Notebooks are run from their text, and their pictures are large.
        self.scripts = {path: data for path, data in self.originals.items() if not self.files[path].is_notebook}

    def _read(self, path: str, data: bytes) -> dict[str, bytes]:
        """Add a file, and return any that it would write."""
        try:
            text, notebook = read_code(path, data)
        except ValueError as reason:
            self.notes.append(f"{path} was not read: {reason}.")
            return {}
        self._add(CodeFile(path, text, notebook.counts if notebook else None))
        self.originals[path] = data
        written = notebook.written.items() if notebook else ()
        return {printable(posixpath.join(posixpath.dirname(path), name)): code.encode() for name, code in written}

    def _add(self, file: CodeFile) -> None:
        if file.path not in self.files:
            stem = original_name(file.path)[0]
            self._by_stem[stem] = [*self._by_stem.get(stem, ()), file.path]
        self.files[file.path] = file

    def edited(self, path: str, text: str, trusted: bool = False) -> "Submission":
        """A copy in which this file holds this text. A trusted file is the course's, and may import anything."""
        return self.with_file(CodeFile(path, text, self.files[path].counts if path in self.files else None, trusted))

    def with_file(self, file: CodeFile) -> "Submission":
        """A copy that holds this file, in place of any with the same path."""
        edited = copy.copy(self)
        edited.files, edited._by_stem, edited._imported = dict(self.files), dict(self._by_stem), {}
        edited._add(file)
        return edited

    # Finding a function.

    def locate(self, name: str, id: str = "", unit: str = "") -> str | None:
        """The file whose version of a function is graded, or None if there is no work on it.

        An untouched stub never counts. Of the rest, `rank` picks one.
        """
        named = self._by_stem.get(id.lower(), [])
        for paths in ([path for path in named if not set_aside(path)], self.files):  # the first spares parsing all
            mentions = [path for path in paths if path in named or name in self.files[path].text]
            for path in sorted(mentions, key=lambda path: rank(path, id, unit)):
                if self.files[path].defines(name, path in named) or (path in named and self._takes(path, name)):
                    return path
        return None

    def _takes(self, path: str, name: str) -> bool:
        """Whether a file gets a function from another by `import *`."""
        binders = self.files[path].binders
        if name in binders or "*" not in binders:
            return False
        return any(name in statement.binds and not statement.is_stub for _, statement in self.reach(name, path))

    def others_defining(self, name: str, chosen: str) -> list[str]:
        """Files with another version of the function, other than copies of the chosen file and those that it uses."""
        others = (path for path in self._headings.get(name, ()) if self.files[path].text != self.files[chosen].text)
        defining = [path for path in others if self.files[path].defines(name)]
        used = {path for path, one in self.reach(name, chosen) if name in one.binds} if defining else set()
        return [path for path in defining if path not in used]

    @cached_property
    def _headings(self) -> dict[str, list[str]]:
        """The files in which each name follows `def`."""
        paths: dict[str, list[str]] = {}
        for path, file in self.files.items():
            for name in set(re.findall(r"def (\w+)\(", file.text)):
                paths.setdefault(name, []).append(path)
        return paths

    # What goes with it.

    def program(self, paths: Iterable[str]) -> Program:
        """These files, and all that they may import, ready for a child."""
        included = sorted({other for path in paths for other in self.importable_from(path)})
        modules = {path: self.files[path].module for path in included}
        stems = {original_name(path)[0] for path in included}
        names = {stem: [path for path in self._paths_named(stem) if path in modules] for stem in stems}
        return Program(modules, names)

    def importable_from(self, path: str) -> frozenset[str]:
        """A file, every other whose name is a word in it, and so on.

        A file whose name is computed is missed. Python then imports it by itself, only without the mercies.
        """
        if path not in self._imported:
            found, pending = {path}, [path]
            while pending:
                file = self.files[pending.pop()]
                words = {word.lower() for word in (*file.words, *file.path.split("/")[:-1])}  # its packages too
                named = {other for stem in words & self._by_stem.keys() for other in self._by_stem[stem]} - found
                found |= named
                pending += named
            self._imported[path] = frozenset(found)
        return self._imported[path]

    def warm(self, path: str) -> frozenset[str]:
        """The slow imports that running a file may make."""
        words = frozenset[str]().union(*(self.files[other].words for other in self.importable_from(path)))
        if words & _PLOTTING or {"pandas", "plot"} <= words:
            words |= {"matplotlib", "pyplot"}
        return frozenset(name for name in WARM if words.issuperset(name.split(".")))

    def reach(self, name: str, path: str) -> Reach:
        return Reach(self.files, self.find_module, path, {name})

    def find_module(self, name: str, importer: str) -> str | None:
        """The student's file that an import of this name most likely gives."""
        stem = name.rpartition(".")[2].lower()
        paths = [path for path in self._paths_named(stem) if path != importer and stem != "givens"]
        beside = posixpath.join(posixpath.dirname(importer), f"{name.rpartition('.')[2]}.py")
        return beside if beside in paths and not self.files[beside].module.is_untouched else next(iter(paths), None)

    def _paths_named(self, stem: str) -> list[str]:
        paths = self._by_stem.get(stem, [])
        if len(paths) < 2:
            return paths
        return sorted(paths, key=lambda path: (self.files[path].module.is_untouched, rank(path, stem, "")))

    # When to check it again.

    def sources(self, name: str, id: str, unit: str) -> set[str]:
        """The files that a function's verdict can rest on."""
        path = self.locate(name, id, unit)
        return set(self.importable_from(path)) if path else set()

    def fingerprint(self, name: str, id: str, unit: str) -> str:
        """It changes with any edit to those files, except to comments, loose text and functions that nothing uses."""
        if not (path := self.locate(name, id, unit)):
            return ""
        reach = self.reach(name, path)
        files = {source: self.files[source].statements for source in sorted(self.importable_from(path))}
        used = {statement for _, statement in reach}
        for source, statements in files.items():
            acting = [one for one in statements if not one.is_inert and not one.is_main_block]
            names = {name for one in acting if reach.may_be_changed_by(source, one) for name in one.uses}
            used |= {*acting, *(statement for _, statement in Reach(self.files, self.find_module, source, names))}
        everything = any(map(names_by_text, used))
        kept = (
            (source, ast.dump(statement.node) if statement.node else statement.source)
            for source, statements in files.items()
            for statement in statements
            if everything or statement in used or (statement.is_main_block and self.files[source].is_notebook)
        )
        return hashlib.sha256(repr([path, *kept]).encode()).hexdigest()

    # Its text.

    def explanation(self, variable: str, id: str, unit: str) -> Explanation:
        """The text that the student assigned to a variable."""
        paths = sorted(self.originals, key=lambda path: rank(path, id, unit))
        return read_explanation(variable, ((path, self.files[path].text, self.originals[path]) for path in paths))

    def broken_lines(self, path: str) -> list[int]:
        """Where a file has syntax errors, other than in a string that is only assigned to a name."""
        broken = (one for one in self.files[path].statements if one.node is None and one.source.strip())
        return [statement.line for statement in broken if not statement.assigns_text]

    def text_of(self, path: str) -> str:
        return self.files[path].text if path in self.files else ""

    def line_at(self, path: str, number: int) -> str:
        lines = self.text_of(path).split("\n")
        return printable(lines[number - 1].strip()[:200]) if 0 < number <= len(lines) else ""


def _readable(name: str) -> str:
    """A file's name as text. In an ASCII locale, its UTF-8 bytes arrive undecoded."""
    with suppress(UnicodeError):
        name = name.encode(errors="surrogateescape").decode()
    return printable(name)
