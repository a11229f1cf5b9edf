import io
import stat
import struct
import tarfile
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.submission.archives import Member, Refused
from grader.submission.submission import MAX_FILE_BYTES, MAX_FILES
from grader.submission.unpacking import MAX_NESTING, unpack


def opened(name, content, size=None):
    return unpack([Member(name, size or len(content), lambda: io.BytesIO(content))])


def link(name):
    info = zipfile.ZipInfo(name)
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return info


def tarred(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, content in files.items():
            info = tarfile.TarInfo(name)
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    return buffer.getvalue()


@pytest.mark.parametrize("path", ["../x.py", "a/../../x.py", "/etc/x.py", "..\\x.py", "C:\\x.py", "../.hidden"])
def test_a_path_that_leaves_its_folder_is_refused(work, path):
    with pytest.raises(Refused, match="leaves its folder"):
        opened("w.zip", work.zipped({"fine.py": "", path: ""}))


def test_only_links_that_leave_are_refused(work):
    assert list(opened("w.zip", work.zipped({"a.py": "1", link("b/c.py"): "../a.py"})).files) == ["w.zip/a.py"]
    for target in ("../../a.py", "/a.py"):
        with pytest.raises(Refused, match="link that leaves"):
            opened("w.zip", work.zipped({link("b/c.py"): target}))


def test_nesting_is_limited(work):
    content = work.zipped({"a.py": "1"})
    for _ in range(MAX_NESTING - 1):
        content = work.zipped({"w.zip": content})
    assert list(opened("w.zip", content).files.values()) == [b"1"]
    with pytest.raises(Refused, match="nested"):
        opened("w.zip", work.zipped({"w.zip": content}))


def test_sizes_and_counts_are_refused_before_anything_is_read(work):
    with pytest.raises(Refused, match="larger than"):
        opened("a.py", b"", size=MAX_FILE_BYTES + 1)
    with pytest.raises(Refused, match="archives come to"):
        opened("a.zip", b"", size=2 << 30)
    with pytest.raises(Refused, match="files or"):
        opened("a.zip", work.zipped({f"{n}.py": "" for n in range(MAX_FILES + 1)}))
    with pytest.raises(Refused, match="more than 200,000 files"):
        opened("a.zip", struct.pack("<4s4H2LH", b"PK\5\6", 0, 0, 1, 1, 1 << 30, 0, 0))
    header = tarfile.TarInfo("big")
    header.size = 4 << 30
    with pytest.raises(Refused, match="unpacks to more"):
        opened("a.tar", header.tobuf() + bytes(1024))
    header.type = tarfile.XHDTYPE
    with pytest.raises(Refused, match="header is far too long"):
        opened("a.tar", header.tobuf() + bytes(1024))


def test_tars_windows_paths_and_repeated_paths(work):
    assert opened("w.tar.gz", tarred({"./hw/a.py": b"1"})).files == {"w.tar.gz/hw/a.py": b"1"}
    assert opened("w.zip", work.zipped({"hw\\a.py": "1"})).files == {"w.zip/hw/a.py": b"1"}
    twice = unpack(Member("a.py", 1, lambda code=code: io.BytesIO(code)) for code in (b"1", b"2"))
    assert sorted(twice.files.values()) == [b"1", b"2"]


def test_an_environment_made_in_the_students_own_folder_keeps_their_work(work):
    files = {"pyvenv.cfg": "", "a.py": "", "week/b.py": "", "Scripts/activate_this.py": "", link("bin/python"): "/usr"}
    assert list(opened("w.zip", work.zipped(files)).files) == ["w.zip/a.py", "w.zip/week/b.py"]


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.sampled_from(["w.zip", "w.tgz"]), st.lists(st.tuples(st.integers(0, 999), st.integers(0, 255)), max_size=4))
def test_a_damaged_archive_is_read_right_or_refused(name, edits):
    code = b"x = 1\n" * 20
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(zipfile.ZipInfo("a.py"), code, zipfile.ZIP_DEFLATED)
    content = bytearray(buffer.getvalue() if name == "w.zip" else tarred({"a.py": code}))
    for position, byte in edits:
        content[position % len(content)] = byte
    with suppress(Refused):
        files = opened(name, bytes(content)).files
        assert edits or list(files.values()) == [code]


def test_a_refusal_costs_only_that_student(instructor, work):
    source = instructor.folder({"fine/q_load.py": work.right, "slip.zip": work.zipped({"../x.py": ""})})
    (source / "linked").mkdir()
    (source / "linked/q_load.py").symlink_to(source / "fine/q_load.py")
    instructor.grade(source)
    assert instructor.scores() == {"fine": "20", "linked": "", "slip": ""}
    assert "link that leaves its folder" in instructor.rows()["linked"]["notes"]
