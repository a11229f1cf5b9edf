"""Take a download's hand-ins into the store, beside those of earlier downloads."""

import hashlib
import unicodedata
from collections.abc import Iterable
from datetime import timedelta
from itertools import chain, count

from msgspec.structs import replace

from grader.classroom.folder import ClassFolder, SavedHandIn
from grader.classroom.lms.exports import HandIn
from grader.classroom.people.students import Student, attempt_order
from grader.submission.archives import Refused
from grader.submission.unpacking import Unpacked, unpack

MAX_LISTED = 20
ONE_SITTING = timedelta(minutes=1)  # zips that were made this close together are in no order


def take_in(store: ClassFolder, hand_ins: Iterable[HandIn], source: str) -> list[str]:
    """Save each student's code. Return the students for whom the store already has something newer."""
    by_account = {record.student.account: id for id, record in store.records.items() if record.student.account}
    owners = {_folded(id): record.student for id, record in store.records.items()}
    by_attempt = {(student.anonymous, student.attempt): student for student in owners.values()}
    seen: set[str] = set()

    def is_free(id: str, student: Student) -> bool:
        owner = owners.get(_folded(id))
        if owner is None:
            return True
        return owner.id == id and id not in seen and len({owner.account, student.account} - {""}) < 2

    outdated = []
    for hand_in in hand_ins:
        student = hand_in.student
        # Once grades are posted, Canvas names the work that it had kept anonymous. The file's number is the same.
        if (twin := by_attempt.get((not student.anonymous, student.attempt))) and student.attempt:
            if student.anonymous:
                continue
            twin.account = student.account
            by_account[student.account] = twin.id
        ids = chain([by_account.get(student.account, student.id)], (f"{student.id}~{n}" for n in count(2)))
        student.id = next(id for id in ids if is_free(id, student))
        owners[_folded(student.id)] = student
        seen.add(student.id)
        record, work = _read(hand_in, source)
        if old := store.records.get(student.id):
            if _is_older(record, old):
                if record.stamp != old.stamp:
                    outdated.append(student.id)
                continue
            _succeed(record, old)
        store.save_record(record, work.files)
    return outdated


def note_times(store: ClassFolder, students: Iterable[Student]) -> None:
    """Remember the first time that a gradebook gives for each hand-in, to tell later if the two are out of step."""
    for student in students:
        record = store.records.get(student.id)
        if record and student.submitted and not (record.student.submitted or record.listed_at):
            store.save_record(replace(record, listed_at=student.submitted), {})


def _succeed(new: SavedHandIn, old: SavedHandIn) -> None:
    """Give `new` what must be remembered of the hand-in that it replaces."""
    new.earlier = [stamp for stamp in (*old.earlier, old.stamp) if stamp != new.stamp]
    if not new.student.account:  # work that the instructor repaired, in a folder named after the student
        new.student, new.listed_at = replace(old.student, works_with=""), old.listed_at
    elif new.work != old.work and old.listed_at:
        new.student.replaced_at = old.listed_at
    else:
        new.student.replaced_at = old.student.replaced_at


def _is_older(new: SavedHandIn, old: SavedHandIn) -> bool:
    """Whether `new` came before `old`: by the system's count, by its zips' dates, or as `old` has replaced it once."""
    if new.student.attempt and old.student.attempt and new.student.attempt != old.student.attempt:
        return attempt_order(new.student.attempt) < attempt_order(old.student.attempt)
    if new.downloaded and old.downloaded and abs(new.downloaded - old.downloaded) > ONE_SITTING:
        return new.downloaded < old.downloaded
    return new.stamp in old.earlier and new.source != old.source


def _read(hand_in: HandIn, source: str) -> tuple[SavedHandIn, Unpacked]:
    refusal = ""
    try:
        work = unpack(hand_in.members)
    except Refused as reason:
        work, refusal = Unpacked(), str(reason)
    digest = work.digest() if work.files else ""
    contents = repr((digest, work.documents, refusal, hand_in.student.attempt))
    record = SavedHandIn(
        student=hand_in.student,
        source=source,
        downloaded=hand_in.downloaded,
        stamp=hashlib.sha256(contents.encode()).hexdigest()[:16],
        work=digest,
        unread=(work.documents if digest else work.documents or work.unread)[:MAX_LISTED],
        remarks=hand_in.remarks,
        refusal=refusal,
    )
    return record, work


def _folded(id: str) -> str:
    """IDs that differ only in case would share one file on macOS and Windows."""
    return unicodedata.normalize("NFC", id).casefold()
