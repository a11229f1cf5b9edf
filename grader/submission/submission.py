"""One student's work: find each function wherever it was handed in, and plan what must run for it."""

import ast
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property

from grader.sandbox.processes.runner import WARM
from grader.sandbox.wire import Module, Program, Statement
from grader.submission.files import MAX_FILE_BYTES, MAX_FILES, code_of, read_folder, wanted, without_suffixes
from grader.submission.slicing import SourceFile
from grader.submission.source import SourceStatement
from grader.submission.written import Explanation, read_explanation
from grader.text import printable

__all__ = ["MAX_FILES", "MAX_FILE_BYTES", "Plan", "Submission", "read_folder", "wanted"]

_FILE_NAME = re.compile(r"(.*?)(?:-(\d+)|\s*\((\d+)\)|-[0-9a-f-]{36}|[ -]+copy ?(\d*))?(?:\.py|\.ipynb)*", re.S)
_SET_ASIDE = re.compile(r"(?<![a-z])(?:back-?ups?|bak|old|older|drafts?|previous|copy)(?![a-z])")


@dataclass
class Plan:
    entries: dict[str, str]
    needed: dict[str, set[SourceStatement]] = field(default_factory=dict)
    doubtful: dict[str, set[SourceStatement]] = field(default_factory=dict)
    imports: dict[str, dict[str, str]] = field(default_factory=dict)

    def program(self, with_doubts: bool = True) -> Program:
        def module(path: str) -> Module:
            statements = self.needed[path] | (self.doubtful[path] if with_doubts else set())
            ordered = sorted(statements, key=lambda statement: statement.position)
            sent = [Statement(p.line, p.source, sorted(p.binds), p not in self.needed[path]) for p in ordered]
            return Module(sent, self.imports[path])

        return Program(self.entries, {path: module(path) for path in self.needed})

    @property
    def warm(self) -> set[str]:
        """The slow imports that it may make."""
        text = "\n".join(
            statement.code for path in self.needed for statement in self.needed[path] | self.doubtful[path]
        )
        return {name for name in WARM if all(part in text and _word(part).search(text) for part in name.split("."))}

    def library_names(self) -> set[str]:
        """Names that the needed code takes from a library, as `rng.name` or by an import."""
        statements = [(path, statement) for path in self.needed for statement in self.needed[path] if statement.node]
        own = {name for _, statement in statements if not statement.is_import for name in statement.binds}
        names = {name for _, statement in statements for name in statement.uses} - own  # from `import *`
        for path, statement in statements:
            names |= {
                alias.name for module, alias in statement.imports if module.rpartition(".")[2] not in self.imports[path]
            }
            for node in ast.walk(statement.node) if statement.node else ():
                match node:
                    case ast.Attribute(value=ast.Name(id=holder)) if holder in self.imports[path]:
                        pass
                    case (
                        ast.Attribute(attr=name)
                        | ast.Call(func=ast.Name(id="getattr"), args=[_, ast.Constant(str(name))])
                    ):
                        names.add(name)
        return names

    @property
    def source(self) -> str:
        return "\n".join(statement.source for statements in self.needed.values() for statement in statements)

    def mentions(self, word: str) -> bool:
        return any(word in statement.source for statements in self.needed.values() for statement in statements)


class Submission:
    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.files: dict[str, SourceFile] = {}
        self.notes: list[str] = []
        self.originals: dict[str, bytes] = {}
        self._by_stem: dict[str, list[str]] = {}
        for name in sorted(filter(wanted, files)):
            path = printable(name)
            try:
                self.files[path] = SourceFile(code_of(path, files[name]))
                self.originals[path] = files[name]
                self._by_stem.setdefault(_original_name(path)[0], []).append(path)
            except ValueError as reason:
                self.notes.append(f"{path} was not read: {reason}.")

    def locate(self, name: str, id: str = "", unit: str = "") -> str | None:
        """The file whose version of a function is graded, or None if there is no work on it.

        An untouched stub never counts. Of the rest, `_rank` picks one.
        """
        named = self._by_stem.get(id.lower(), ())
        for paths in ([path for path in named if not _set_aside(path)], self.files):  # the first spares parsing all
            mentions = [path for path in paths if name in self.files[path].text]
            for path in sorted(mentions, key=lambda path: _rank(path, id, unit)):
                if self._defines(path, name, imported=path in named):
                    return path
        return None

    def others_defining(self, name: str, chosen: str) -> list[str]:
        """Files with another version of the function. An exact copy of the chosen file is none."""
        others = (path for path in self._headings.get(name, ()) if self.files[path].text != self.files[chosen].text)
        return [path for path in others if self._defines(path, name)]

    @cached_property
    def _headings(self) -> dict[str, list[str]]:
        """The files in which each name follows `def`."""
        paths: dict[str, list[str]] = {}
        for path, file in self.files.items():
            for name in set(re.findall(r"def (\w+)\(", file.text)):
                paths.setdefault(name, []).append(path)
        return paths

    def _defines(self, path: str, name: str, imported: bool = False) -> bool:
        file = self.files[path]
        statements = file.binders.get(name, ()) if name in file.text else ()
        return any(not statement.is_stub and (imported or not statement.is_import) for statement in statements)

    def plan(self, entries: dict[str, str]) -> Plan:
        """For these functions, each with its file."""
        plan = Plan(entries)
        names: dict[str, set[str]] = {}
        pending = [(path, {name}) for name, path in entries.items()]
        while pending:
            path, more = pending.pop()
            if path in names and more <= names[path]:
                continue
            file = self.files[path]
            names[path] = names.get(path, set()) | more
            needed = plan.needed[path] = file.needed(names[path])
            doubtful = plan.doubtful[path] = file.doubtful(needed)
            imports = plan.imports.setdefault(path, {})
            for stem, taken in self._own_imports(sorted(needed | doubtful, key=lambda statement: statement.position)):
                if stem not in imports:
                    imports[stem] = self._module_file(stem, taken)
                pending.append((imports[stem], taken))
        return plan

    def _own_imports(self, statements: list[SourceStatement]) -> Iterator[tuple[str, set[str]]]:
        """The stem of each own file that these statements import, and the names that they may take from it."""
        for statement in statements:
            for module, alias in statement.imports:
                stem = module.rpartition(".")[2]
                if stem.lower() in self._by_stem and alias.name != "*":
                    yield stem, {alias.name}
                elif (stem := stem if alias.name == "*" else alias.name.rpartition(".")[2]).lower() in self._by_stem:
                    yield stem, {word for other in statements for word in re.findall(r"\w+", other.source)}

    def _module_file(self, stem: str, names: Iterable[str]) -> str:
        paths = self._by_stem[stem.lower()]
        return min(
            paths, key=lambda path: (not any(self._defines(path, name) for name in names), _rank(path, stem, ""))
        )

    def explanation(self, variable: str, id: str, unit: str) -> Explanation:
        """The text that the student assigned to a variable."""
        paths = sorted(self.files, key=lambda path: _rank(path, id, unit))
        return read_explanation(variable, ((path, self.files[path].text, self.originals[path]) for path in paths))

    def sources(self, name: str, id: str, unit: str) -> set[str]:
        path = self.locate(name, id, unit)
        return set(self.plan({name: path}).needed) if path else set()

    def fingerprint(self, name: str, id: str, unit: str) -> str:
        path = self.locate(name, id, unit)
        return "\n".join(sorted(self.plan({name: path}).source.split("\n"))) if path else ""

    def written(self, variable: str, id: str, unit: str) -> str:
        """The text that the student assigned to a variable."""
        for path in sorted(
            (path for path in self.files if variable in self.files[path].text), key=lambda path: _rank(path, id, unit)
        ):
            for statement in reversed(self.files[path].binders.get(variable, [])):
                match statement.node:
                    case ast.Assign(value=ast.Constant(value=str(text))) if text.strip():
                        return printable(text.strip()[:20_000])
        return ""

    def broken_lines(self, path: str) -> list[int]:
        return [
            statement.line
            for statement in self.files[path].statements
            if statement.node is None and statement.source.strip()
        ]

    def line_at(self, path: str, number: int) -> str:
        lines = self.files[path].text.split("\n") if path in self.files else []
        return printable(lines[number - 1].strip()[:200]) if 0 < number <= len(lines) else ""


def _rank(path: str, id: str, unit: str) -> tuple[object, ...]:
    """Lowest wins: no backup; where `init` put it; named for the exercise; least nested; latest copy; a script."""
    stem, copy = _original_name(path)
    in_place = f"/{path}".endswith(f"/{unit}/{id}.py")
    is_notebook = path.lower().endswith(".ipynb")
    return _set_aside(path), not in_place, stem != id.lower(), path.count("/"), -copy, is_notebook, path


def _set_aside(path: str) -> int:
    """How often the path says it is a backup. A count, as all of the work may be in `hw - Copy.zip`."""
    return len(_SET_ASIDE.findall(path.lower()))


def _original_name(path: str) -> tuple[str, int]:
    """`Exam_2E (2).py` is copy 2 of exam_2e."""
    name = _FILE_NAME.fullmatch(without_suffixes(path.rpartition("/")[2].lower()))
    assert name
    return name[1].strip(), int(name[2] or name[3] or name[4] or 0)


@cache
def _word(word: str) -> re.Pattern[str]:
    return re.compile(rf"\b{word}\b")
