import io
import stat
import struct
import tarfile
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.submission.archives import MAX_ENTRIES, MAX_ZIP_INDEX_BYTES, Member, Refused
from grader.submission.files import MAX_FILE_BYTES, MAX_FILES
from grader.submission.unpacking import MAX_NESTING, unpack


def opened(name, content, size=None):
    return unpack([Member(name, size or len(content), lambda: io.BytesIO(content))])


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def link(name):
    info = zipfile.ZipInfo(name)
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return info


def index_only(index):
    """A zip whose last record claims one entry, whatever its index holds."""
    return index + struct.pack("<4s4H2LH", b"PK\5\6", 0, 0, 1, 1, len(index), 0, 0)


def tarred(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, content in files.items():
            info = tarfile.TarInfo(name)
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    return buffer.getvalue()


@pytest.mark.parametrize("path", ["../x.py", "a/../../x.py", "/etc/x.py", "..\\x.py", "C:\\x.py", "../.hidden"])
def test_a_path_that_leaves_its_folder_is_refused(path):
    with pytest.raises(Refused, match="leaves its folder"):
        opened("w.zip", zipped({"fine.py": "", path: ""}))


def test_only_links_that_leave_are_refused():
    assert list(opened("w.zip", zipped({"a.py": "1", link("b/c.py"): "../a.py"})).files) == ["w.zip/a.py"]
    for target in ("../../a.py", "/a.py"):
        with pytest.raises(Refused, match="link that leaves"):
            opened("w.zip", zipped({link("b/c.py"): target}))


def test_nesting_is_limited():
    content = zipped({"a.py": "1"})
    for _ in range(MAX_NESTING - 1):
        content = zipped({"w.zip": content})
    assert list(opened("w.zip", content).files.values()) == [b"1"]
    with pytest.raises(Refused, match="nested"):
        opened("w.zip", zipped({"w.zip": content}))


def test_sizes_and_counts_are_refused_before_anything_is_read():
    with pytest.raises(Refused, match="larger than"):
        opened("a.py", b"", size=MAX_FILE_BYTES + 1)
    with pytest.raises(Refused, match="archives come to"):
        opened("a.zip", b"", size=2 << 30)
    with pytest.raises(Refused, match="files or"):
        opened("a.zip", zipped({f"{n}.py": "" for n in range(MAX_FILES + 1)}))
    with pytest.raises(Refused, match="more than 200,000 files"):
        opened("a.zip", index_only(b"PK\1\2".ljust(46, b"\0") * (MAX_ENTRIES + 1)))
    with pytest.raises(Refused, match="more than 200,000 files"):
        opened("a.zip", index_only(bytes(MAX_ZIP_INDEX_BYTES + 1)))
    header = tarfile.TarInfo("big")
    header.size = 4 << 30
    with pytest.raises(Refused, match="unpacks to more"):
        opened("a.tar", header.tobuf() + bytes(1024))
    header.type = tarfile.XHDTYPE
    with pytest.raises(Refused, match="header is far too long"):
        opened("a.tar", header.tobuf() + bytes(1024))


def test_tars_windows_paths_and_repeated_paths():
    assert opened("w.tar.gz", tarred({"./hw/a.py": b"1"})).files == {"w.tar.gz/hw/a.py": b"1"}
    assert opened("w.zip", zipped({"hw\\a.py": "1"})).files == {"w.zip/hw/a.py": b"1"}
    twice = unpack(Member("a.py", 1, lambda code=code: io.BytesIO(code)) for code in (b"1", b"2"))
    assert sorted(twice.files.values()) == [b"1", b"2"]


def test_an_environment_made_in_the_students_own_folder_keeps_their_work():
    files = {"pyvenv.cfg": "", "a.py": "", "week/b.py": "", "Scripts/activate_this.py": "", link("bin/python"): "/usr"}
    assert list(opened("w.zip", zipped(files)).files) == ["w.zip/a.py", "w.zip/week/b.py"]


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


@pytest.mark.parametrize("name", ["w.zip", "w.tgz"])
def test_a_file_may_be_larger_than_an_index_or_a_header_may(name):
    code = bytes(MAX_ZIP_INDEX_BYTES + 1 if name == "w.zip" else 1 << 17)
    files = {"a.py": code, f"{'long' * 50}.py": b"2"}
    assert list(opened(name, (zipped if name == "w.zip" else tarred)(files)).files.values()) == [code, b"2"]
