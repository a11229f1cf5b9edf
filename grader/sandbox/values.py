"""Arguments and arrays as bytes, for keys and for the wire."""

from dataclasses import dataclass
from enum import Enum
from typing import Any

import msgspec
import numpy as np
from msgspec.msgpack import Ext

_ARRAY, _TUPLE, _GIVEN, _SLOT, _ENTRY = range(5)


class Slot(Enum):
    """An argument that the child supplies."""

    RNG = "rng"
    SIZE = "size"
    AXES = "ax"
    STATE = "state"


@dataclass(frozen=True)
class Given:
    """A function in givens.py, with some keyword arguments fixed."""

    name: str
    parameters: dict[str, Any]


@dataclass(frozen=True)
class Entry:
    """Another function of the loaded program."""

    name: str


def pack(value: object) -> bytes:
    """Encode arguments so that tuples, arrays and placeholders come back as they were."""
    return encode(_tagged(value))


def _tagged(value: object) -> object:
    match value:
        case tuple():
            return Ext(_TUPLE, pack(list(value)))
        case list():
            return [_tagged(part) for part in value]
        case dict():
            return {name: _tagged(part) for name, part in value.items()}
        case Given(name, parameters):
            return Ext(_GIVEN, pack([name, parameters]))
        case Entry(name):
            return Ext(_ENTRY, name.encode())
        case Slot():
            return Ext(_SLOT, value.value.encode())
    return value


def _encode_numpy(value: object) -> object:
    if isinstance(value, np.ndarray):
        header = encode([value.dtype.str, value.shape])
        return Ext(_ARRAY, bytes([len(header)]) + header + value.tobytes())
    if isinstance(value, np.generic):
        return value.item()
    raise TypeError(f"{value!r} can't be stored: use numbers, text, arrays, lists, tuples, dicts or given(...)")


def decode_extension(code: int, data: memoryview) -> object:
    if code == _ARRAY:
        start = 1 + data[0]
        dtype, shape = unpack(data[1:start])
        return np.frombuffer(bytearray(data[start:]), dtype).reshape(shape)
    if code == _SLOT:
        return Slot(str(data, "utf-8"))
    if code == _ENTRY:
        return Entry(str(data, "utf-8"))
    return tuple(unpack(data)) if code == _TUPLE else Given(*unpack(data))


encode = msgspec.msgpack.Encoder(enc_hook=_encode_numpy).encode
unpack = msgspec.msgpack.Decoder(ext_hook=decode_extension).decode
