"""Read one of a course's optional TOML files."""

import tomllib
from pathlib import Path
from typing import TypeVar

import msgspec

from grader.errors import UserError

T = TypeVar("T")


def read_toml(path: Path, shape: type[T]) -> T:
    """A missing file counts as an empty one."""
    try:
        return msgspec.convert(tomllib.loads(path.read_text("utf-8-sig")) if path.is_file() else {}, shape)
    except UnicodeDecodeError:
        raise UserError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise UserError(f"{path}: {error}") from None
