"""Who handed something in, and how names are compared."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from difflib import get_close_matches

from msgspec import Struct

from grader.text import one_line

_UNSAFE = re.compile(r'[/\\<>:"|?*]' if os.name == "nt" else r"[/\\]")


class Student(Struct, kw_only=True):
    """A student, or a group, with what the download and the class lists say of them and their hand-in."""

    id: str  # names the student's files in the output
    name: str
    account: str = ""  # such as "canvas:1234": it outlasts a change of name
    handles: list[str] = []  # student numbers, logins and addresses
    late: bool = False
    submitted: str = ""  # ISO 8601, where the export says
    replaced_at: str = ""  # the time that a gradebook gave for the hand-in that this one replaced
    awaits_time: bool = False  # the gradebook has times of hand-in, but none for this work
    attempt: str = ""  # tells one hand-in from the next, where the export can; see `attempt_order`
    filed_as: str = ""  # the export's name for the work, where feedback must go back under it
    anonymous: bool = False
    number: str = ""  # the roster's ID
    email: str = ""
    group: str = ""
    works_with: str = ""  # the ID under which the group's work is filed, if that is what this student is graded on


class Directory:
    """Finds students by whatever an instructor may call them: ID, name, student number, login or address."""

    def __init__(self, students: Iterable[Student]) -> None:
        self._by_id = {student.id: student for student in students}
        self._by_handle, self._by_spelling, self._by_login = defaultdict(list), defaultdict(list), defaultdict(list)
        for student in self._by_id.values():
            for known in set(map(handle, (student.id, student.name, *student.handles))):
                self._by_handle[known].append(student)
            for spelling in spellings(student.name):
                self._by_spelling[spelling].append(student)
            for login in set(logins(student.handles)):
                self._by_login[login].append(student)

    def named(self, text: str) -> list[Student]:
        if text in self._by_id:
            return [self._by_id[text]]
        known = handle(text)
        return self._by_handle.get(known) or self._by_spelling.get(squashed(text)) or self._by_login.get(known, [])

    def one(self, text: str) -> Student:
        meant = self.named(text)
        if len(meant) > 1:
            raise LookupError(f"{text} could be {' or '.join(student.id for student in meant)}.")
        if not meant:
            known = [name for student in self._by_id.values() for name in (student.id, student.name)]
            raise LookupError(f"no student matches {text}.{suggestion(text, known)}")
        return meant[0]


def attempt_order(attempt: str) -> tuple[int, str]:
    """A system numbers or dates hand-ins as they arrive, so the later of two sorts higher."""
    return len(attempt), attempt


def file_name(text: str) -> str:
    """Make text safe as a file's name, with room for a suffix."""
    return _UNSAFE.sub("_", one_line(text)).encode()[:200].decode(errors="ignore").lstrip(".") or "_"


def slug(*parts: str) -> str:
    return file_name("_".join(re.findall(r"[\w-]+", unicodedata.normalize("NFC", " ".join(parts)))))


def handle(text: str) -> str:
    """An identifier without what spreadsheets change: case, spaces, leading zeros and a trailing .0."""
    text = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    number = re.fullmatch(r"'?0*(\d+)(\.0+)?", text)
    return number[1] if number else text


def logins(handles: Iterable[str]) -> list[str]:
    """The logins among some identifiers. An address stands for the login before its @."""
    return [login for text in handles if not (login := handle(text).partition("@")[0]).isdigit()]


def words(name: str) -> list[str]:
    """A name's words, without case, accents or punctuation."""
    letters = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", letters.casefold())


def squashed(name: str) -> str:
    """A name as one word, so that "Team 1" and "team1" are the same."""
    return "".join(words(name))


def spellings(name: str) -> set[str]:
    """A name run together from each of its words on, so that "Last, First", "First Last" and "lastfirst" meet."""
    parts = words(name)
    return {"".join(parts[start:] + parts[:start]) for start in range(len(parts))}


def shared_prefix(names: list[str], separators: str) -> str:
    """The assignment's name, where every name starts with it, up to and including a separator."""
    shared = os.path.commonprefix(names)  # noqa: RUF071 (these are not paths)
    return shared[: max(map(shared.rfind, separators)) + 1]


def without_prefix(name: str, prefix: str) -> list[str]:
    """What a repository's name may be after the assignment's. Logins can share their start, so any cut may be right."""
    return [name[cut.end() :] for cut in re.finditer("[-_]", prefix)]


def suggestion(text: str, choices: Iterable[str]) -> str:
    close = get_close_matches(text, list(choices), n=1)
    return f" Did you mean {close[0]}?" if close else ""
