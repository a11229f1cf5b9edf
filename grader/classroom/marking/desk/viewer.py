"""Who is marking, and how students are named to them."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from msgspec.structs import replace

from grader.classroom.marking.sheets import digest_of
from grader.reports.parts.excerpts import Excerpt

SHORTEST_MASKED = 5  # characters; a shorter name could be any word of an answer


@lru_cache(maxsize=1 << 15)
def alias_of(student: str) -> str:
    """Return what stands for a student in addresses, which show even while names are hidden."""
    return digest_of(student)[:10]


@dataclass
class Viewer:
    marker: str
    hides_names: bool
    names: Mapping[str, str]  # by ID

    def name(self, student: str) -> str:
        if self.hides_names:
            return f"Student {alias_of(student)[:5].upper()}"
        name = self.names[student]
        return f"{name} ({student})" if self._counts[name] > 1 else name

    def masked(self, text: str, student: str) -> str:
        """Return text of a student's, without their name or ID if names are hidden."""
        if not self.hides_names:
            return text
        words = re.findall(r"[^\W_]+", self.names[student])
        spellings = [re.escape(whole) for whole in (student, self.names[student]) if len(whole) >= SHORTEST_MASKED]
        if len(words) > 1:  # two or more of the name's words, in any order
            word = "|".join(sorted(set(words), key=len, reverse=True))
            spellings.append(rf"(?<![a-z])(?:{word})(?:[ ,._-]*(?:{word})){{1,5}}(?![a-z])")
        return re.sub("|".join(spellings), "NAME", text, flags=re.I) if spellings else text

    def masked_code(self, excerpts: list[Excerpt], student: str) -> list[Excerpt]:
        return [
            replace(one, path=self.masked(one.path, student), source=self.masked(one.source, student))
            for one in excerpts
        ]

    @cached_property
    def _counts(self) -> Counter[str]:
        return Counter(self.names.values())
