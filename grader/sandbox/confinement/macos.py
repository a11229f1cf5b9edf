"""macOS: a `sandbox-exec` profile, applied from inside once the imports are done."""

import ctypes
import json
from pathlib import Path

from grader.sandbox.confinement.readable import readable, site_folders

PROFILE = """(version 1)
(deny default)
(allow sysctl-read file-read-metadata)
(allow signal (target self))
(allow file-read* file-map-executable (subpath "/System/Library") {readable})
(allow file-read-data {listable})
(allow file-read* file-write* (literal "/dev/null") (literal "/dev/urandom") {scratch})
"""


class MacWalls:
    def __init__(self, packages: list[str], scratch: str) -> None:
        self.profile = PROFILE.format(
            readable=_filters("subpath", readable(tuple(packages))),
            listable=_filters("literal", site_folders()),
            scratch=_filters("subpath", [Path(scratch).resolve()]),
        )

    def enter(self) -> list[str]:
        """Put up the wall, and name it if the system accepted it."""
        reason = ctypes.byref(ctypes.c_char_p())
        return [] if ctypes.CDLL(None).sandbox_init(self.profile.encode(), ctypes.c_uint64(0), reason) else ["sandbox"]

    def close(self) -> None:
        pass


def _filters(kind: str, paths: list[Path]) -> str:
    return " ".join(f"({kind} {json.dumps(str(path), ensure_ascii=False)})" for path in paths)
