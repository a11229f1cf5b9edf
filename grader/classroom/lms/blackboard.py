"""Blackboard: the zip from "Assignment File Download"."""

import re
from collections import defaultdict

from grader.classroom.lms.exports import Download, HandIn, Tops, matching, renamed, unclaimed
from grader.classroom.people.students import Student, shared_prefix, slug
from grader.submission.archives import Member
from grader.text import one_line

FILE_NAME = re.compile(r"(?P<owner>.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))")


def read_export(tops: Tops) -> Download | None:
    found = matching(FILE_NAME, tops)
    attempts: dict[str, dict[str, list[Member]]] = defaultdict(lambda: defaultdict(list))
    receipts = {}
    for top, match in found.items():
        attempts[match["owner"]][match["time"]] += renamed(tops[top], match["file"]) if match["file"] else []
        if not match["file"]:
            receipts[match["owner"]] = tops[top][0]
    hand_ins, assignment = [], shared_prefix(list(attempts), "_")
    for owner, by_time in attempts.items():
        name, login = _receipt(receipts.get(owner))
        # Both the assignment and the login may hold underscores: only a receipt says for sure where they meet.
        login = login if login and owner.endswith(f"_{login}") else owner.removeprefix(assignment)
        last = max(by_time)
        submitted = f"{last[:10]}T{last[11:].replace('-', ':')}"
        student = Student(
            id=slug(login),
            name=name or login,
            account=f"blackboard:{login}",
            handles=[login],
            submitted=submitted,
            attempt=last,
        )
        dropped = {m.top for members in by_time.values() for m in members} - {m.top for m in by_time[last]}
        remarks = [f"The last attempt was graded. Only earlier ones had {', '.join(sorted(dropped))}."]
        members = by_time[last] or [receipts[owner]]  # text or a link typed into Blackboard is on the receipt
        hand_ins.append(HandIn(student, members, remarks if dropped else []))
    return Download("Blackboard export", hand_ins, unclaimed(tops, found)) if found else None


def _receipt(receipt: Member | None) -> tuple[str, str]:
    """The name and login on a Blackboard receipt, whose first line is "Name: First Last (login)" in any language."""
    if receipt is None or receipt.open is None:
        return "", ""
    with receipt.open() as stream:
        line = re.match(r"[^:：]*[:：]\s*(.*?)\s*\(([^()]+)\)\s*$", stream.readline(1000).decode(errors="replace"))
    return (one_line(line[1]), line[2]) if line else ("", "")
