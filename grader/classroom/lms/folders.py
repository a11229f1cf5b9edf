"""A plain download, such as GitHub Classroom's: one folder, repository, file or zip for each student."""

import re
from collections.abc import Collection

from grader.classroom.lms.exports import Download, HandIn, Tops, paths
from grader.classroom.people.students import Student, file_name
from grader.submission.archives import is_archive
from grader.submission.files import wanted
from grader.submission.unpacking import is_document


def read_entries(tops: Tops, course_names: Collection[str]) -> Download:
    folders = {top for top, members in tops.items() if members[0].path != top}
    names = {top: top if top in folders else stem(top) for top in tops if top not in ("", "..")}
    names = {top: name for top, name in names.items() if name not in course_names}
    code = {top for top in names if top not in folders and (wanted(top) or is_archive(top))}
    owners = {names[top] for top in names if top in folders or top in code}
    hand_ins: dict[str, HandIn] = {}
    strays = []
    for top, members in sorted(tops.items()):
        # Among folders, a loose PDF is the instructor's. Among other loose work, it is a student's.
        if top in names and (names[top] in owners or (is_document(top) and (code or not folders))):
            student = Student(id=file_name(names[top]), name=names[top])
            hand_in = hand_ins.setdefault(names[top], HandIn(student))
            hand_in.members += [member.inside() for member in members] if top in folders else members
        else:
            strays += paths(members)
    return Download("folder with one entry per student", list(hand_ins.values()), strays)


def stem(name: str) -> str:
    return re.sub(r"(?i)(\.(?:py|ipynb)\.(?:txt|json)|\.tar\.gz|\.[^.]*)$", "", name)
