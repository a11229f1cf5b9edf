"""A course on disk: its settings, and which exercises it has."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import msgspec
from msgspec import Struct

from grader.errors import UserError
from grader.sandbox.wire import Setup

_PACKAGE = Path(__file__).parent.parent


class Unit(Struct, forbid_unknown_fields=True):
    id: str  # the folder that holds its exercises
    title: str
    points: float | None = None  # what its exercises must add up to, extra credit apart


class Settings(Struct, forbid_unknown_fields=True):
    title: str
    units: list[Unit]
    public_seed: int = 0
    packages: list[str] = msgspec.field(default_factory=lambda: ["numpy"])
    memory_mb: int = 1024
    data: dict[str, str] = {}  # from a name to a file, relative to course.toml
    handouts: list[str] = []  # other files that a student edition is to hold, likewise
    decks: list[str] | None = None  # flashcards: a bundled deck's name, or a file, likewise

    @property
    def deck_files(self) -> list[str]:
        """The decks that are files. A file's name has a suffix, and a bundled deck's has none."""
        return [name for name in self.decks or () if Path(name).suffix]

    def setup(self, givens: str, confined: bool) -> Setup:
        return Setup(givens, self.packages, self.memory_mb, confined)


@dataclass(frozen=True)
class Course:
    root: Path
    settings: Settings

    @classmethod
    def open(cls, root: Path | None = None) -> "Course":
        """The course in this folder, or the one that came with the grader."""
        root = (root or (_PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent)).resolve()
        path = root / "exercises" / "course.toml"
        try:
            return cls(root, msgspec.convert(tomllib.loads(path.read_text("utf-8-sig", "replace")), Settings))
        except OSError as error:
            raise UserError(
                f"{root} is not a course: exercises/course.toml can't be read ({error.strerror})."
            ) from None
        except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
            raise UserError(f"{path}: {error}") from None

    @property
    def exercises(self) -> Path:
        return self.root / "exercises"

    @property
    def solutions(self) -> Path:
        return self.root / "solutions"

    @property
    def decks(self) -> list[str | Path] | None:
        """The flashcard decks, each a bundled deck's name or a file; or None if course.toml does not say."""
        if self.settings.decks is None:
            return None
        return [self.exercises / name if name in self.settings.deck_files else name for name in self.settings.decks]

    @property
    def is_edition(self) -> bool:
        """A student edition has no solutions. It carries its key, prebuilt, in exercises/key."""
        return not self.solutions.is_dir()

    @cached_property
    def units(self) -> dict[str, str]:
        """Each exercise's unit, in course order."""
        base = self.exercises if self.is_edition else self.solutions
        paths = ((unit.id, path) for unit in self.settings.units for path in sorted((base / unit.id).glob("[!_]*.py")))
        return {path.stem: unit for unit, path in paths}

    @property
    def ids(self) -> list[str]:
        return list(self.units)

    @cached_property
    def givens(self) -> str:
        path = self.exercises / "givens.py"
        return path.read_text("utf-8-sig") if path.exists() else ""

    def setup(self, confined: bool = False) -> Setup:
        return self.settings.setup(self.givens, confined)

    def stub(self, id: str) -> Path:
        return self.exercises / self.units[id] / f"{id}.py"

    def reference(self, id: str) -> Path:
        return self.solutions / self.units[id] / f"{id}.py"

    def checks(self, id: str) -> Path:
        return self.solutions / "checks" / f"{id}.py"

    def variants(self, id: str) -> Path:
        return self.solutions / "variants" / f"{id}.py"

    def select(self, names: Iterable[str]) -> list[str]:
        """IDs in course order, from `2e`, `exam_2e`, a file's path, a unit or `exam_2`. No names means all."""
        wanted = [name.strip() for listed in names for name in listed.split(",") if name.strip()]
        chosen = {id for name in wanted for id in self._named(name)}
        return [id for id in self.ids if id in chosen or not wanted]

    def _named(self, name: str) -> list[str]:
        typed = _loose(re.split(r"[/\\]", name.rstrip("/\\"))[-1].lower().removesuffix(".py"))
        for matches in (
            [id for id in self.ids if typed in (_loose(id), _loose(self.units[id]))],
            [id for id in self.ids if typed == _loose(id.rpartition("_")[2])],
            [id for id in self.ids if typed == _loose(id)[:-1] and id[-1].isalpha() and id[-2:-1].isdigit()],
        ):
            if matches:
                return matches
        import difflib

        spellings = {_loose(spelling): id for id in self.ids for spelling in (id.rpartition("_")[2], id)}
        close = difflib.get_close_matches(typed, spellings, n=1, cutoff=0.5)
        suggestion = f" Did you mean {spellings[close[0]]}?" if close else ""
        raise UserError(f"There is no exercise {name!r}.{suggestion} `bayeslings list` shows them all.")


@cache
def _loose(name: str) -> str:
    """Without case, punctuation or leading zeros: `Card 6` is `card_06`."""
    return re.sub(r"(?<!\d)0+(?=\d)", "", re.sub(r"[\W_]", "", name.lower()))
