"""A file's text, in any encoding that spreadsheets and editors save."""

import re
from pathlib import Path


class FileError(Exception):
    """A user's file can't be read. The message gives the cause and the fix."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.line = line

    def naming(self, path: Path) -> str:
        """Return the message with the file's name, and the line if one is at fault."""
        return f"Can't read {path}. {self}" if self.line is None else f"{path}, line {self.line}: {self}"


def read_text(path: Path, max_bytes: int) -> str:
    """Return the text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252, with every line ending in a bare newline."""
    from charset_normalizer import from_bytes

    try:
        with path.open("rb") as file:
            content = file.read(max_bytes + 1)
    except OSError as error:
        raise FileError(f"{error.strerror}.") from None
    if len(content) > max_bytes:
        raise FileError(f"It is over the limit of {max_bytes >> 20} MB.")
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise FileError("It is a workbook. Save it as CSV.")
    # Maths looks like noise to the library, which would then prefer Windows-1252 even for valid UTF-8.
    readings = from_bytes(content, cp_isolation=["utf_8", "utf_16", "utf_32", "cp1252"], threshold=100)
    best = min(readings, key=lambda reading: reading.encoding == "cp1252", default=None)
    if best is None or "\0" in (text := str(best)):
        raise FileError("It is not text in an encoding that we know. Save it as UTF-8.")
    return re.sub("\r+\n?", "\n", text).replace("\ufeff", "").removesuffix("\x1a")
