"""Canvas: the zip from "Download Submissions", the gradebook's CSV, and the zip for "Re-Upload Submissions"."""

import re
from collections.abc import Mapping, Set
from pathlib import Path

from grader.classroom.lms.exports import Download, HandIn, Tops, matching, renamed, unclaimed
from grader.classroom.lms.gradebooks import Gradebook
from grader.classroom.people import roster
from grader.classroom.people.students import Student, attempt_order, handle, slug
from grader.classroom.tables import Table, as_text, csv_bytes, heading, number
from grader.errors import UserError
from grader.zips import zipped

FILE_NAME = re.compile(
    r"(?:(?P<late_anon>LATE_)?anon_(?P<anon>[A-Za-z0-9]+)|(?P<name>.*?)(?P<late>_LATE|_late)?_(?P<user>[1-9]\d*))"
    r"_(?:(?P<attachment>[1-9]\d*)_(?P<file>.+)|(?P<entry>(?:text|link)\.html))"
)
# In the order that Canvas requires.
IDENTITY = (
    *("student", "lastname", "firstname", "id", "sisuserid", "sisloginid"),
    *("integrationid", "rootaccount", "section"),
)
RENAME_ME = b"<!-- Canvas gave this page your own file's name. To read it, rename it feedback.html. -->\n"


def read_export(tops: Tops) -> Download | None:
    found = matching(FILE_NAME, tops)
    files = [match for top, match in found.items() if tops[top][0].path == top]
    numbers = [(match["user"], match["attachment"]) for match in files if match["user"] and match["attachment"]]
    names = {(match["user"], match["name"]) for match in files if match["user"]}
    # Other names have two numbers in them too, such as a date. Only Canvas gives each user one name, and numbers a
    # user's files apart. Two users may share a file's number, as a group does.
    if not files or len(found) * 2 < len(tops) or len(set(numbers)) < len(numbers) or len(dict(names)) < len(names):
        return None
    hand_ins: dict[str, HandIn] = {}
    for top, match in found.items():
        name, user = match["name"] or "anon", match["user"] or match["anon"]
        student = Student(
            id=slug(name, user), name=name, account=f"canvas:{user}", handles=[user], anonymous=bool(match["anon"])
        )
        hand_in = hand_ins.setdefault(user, HandIn(student))
        hand_in.student.late |= bool(match["late"] or match["late_anon"])
        hand_in.members += renamed(tops[top], match["file"] or match["entry"])
        if match["attachment"] and attempt_order(match["attachment"]) > attempt_order(hand_in.student.attempt):
            hand_in.student.attempt, hand_in.student.filed_as = match["attachment"], top
    return Download("Canvas export", list(hand_ins.values()), unclaimed(tops, found))


class CanvasGradebook(Gradebook):
    def upload(self, grades: Mapping[int, float], corrections: Set[int]) -> bytes:
        # Canvas posts every cell it is given, blanks too. So other assignments and other students are left out.
        headings = [heading(cell) for cell in self.table.header]
        identity = [headings.index(name) for name in IDENTITY if name in headings]
        rows = [
            [self.table.header[at] for at in (*identity, self.column)],
            ["    Points Possible", *[""] * (len(identity) - 1), f"{self.points:.2f}"],
        ]
        for row, grade in sorted(grades.items()):
            rows.append([*(as_text(self.table.rows[row][at]) for at in identity), f"{grade:.2f}"])
        return csv_bytes(rows)


def read_gradebook(path: Path, table: Table, column: str | None) -> Gradebook | None:
    headings = [heading(cell) for cell in table.header]
    if "section" not in headings or "id" not in headings:
        return None
    titles = {at: m[1] for at, cell in enumerate(table.header) if (m := re.fullmatch(r"(.*) \(\d+\)", cell.strip()))}
    asked = handle(column or "")
    chosen = [at for at, title in titles.items() if not asked or asked in (handle(title), handle(table.header[at]))]
    if len(chosen) != 1:
        choices = "; ".join(table.header[at] for at in chosen or titles) or "none"
        fault = f"{path} has no one assignment called {column}." if column else f"{path} needs its assignment named."
        raise UserError(f"{fault} Name it with --column (or --assignment NAME). It has: {choices}.")
    possible = (row for row in table.rows.values() if "pointspossible" in map(heading, row))
    points = next((number(row[chosen[0]]) for row in possible), None)
    if not points:
        raise UserError(f"{path} gives no Points Possible for {titles[chosen[0]]}. Set them, and export it again.")
    people = roster.people(table)
    for row, person in people.items():
        person.account = f"canvas:{handle(table.rows[row][headings.index('id')])}"
    return CanvasGradebook(table, people, chosen[0], points)


def feedback_file(student: Student, page: bytes) -> tuple[str, bytes] | None:
    """Canvas takes a file only under the numbers of the user and of a file that they handed in.

    It then shows the file under that file's name (`infer_comment_context_from_filename`, in its source). So a student
    who handed in a zip gets a zip, and any other is told on the page's first line to rename it.
    """
    if not (match := FILE_NAME.fullmatch(student.filed_as)):
        return None
    numbers = student.filed_as[: match.start("file")]
    if match["file"].lower().endswith(".zip"):
        return f"{numbers}feedback.zip", zipped([("feedback.html", page)])
    return f"{numbers}feedback.html", RENAME_ME + page
