"""Arguments and arrays as bytes, for keys and for the wire."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Any

import msgspec
import numpy as np
from msgspec.msgpack import Ext

_ARRAY, _TUPLE, _GIVEN, _SLOT, _ENTRY, _TABLE = range(6)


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


def is_table(value: object) -> bool:
    """Whether it is a pandas Series or DataFrame. This does not import pandas."""
    pandas: Any = sys.modules.get("pandas")
    return hasattr(pandas, "DataFrame") and isinstance(value, pandas.Series | pandas.DataFrame)


def table_source(table: Any, literal: Callable[[object], str]) -> str:
    """Python source for a Series or a DataFrame, given a way to write lists and dicts."""
    if table.ndim == 1:
        return f"pd.Series({literal(table.tolist())}, index={literal(table.index.tolist())}, name={table.name!r})"
    return f"pd.DataFrame({literal(table.to_dict('list'))}, index={literal(table.index.tolist())})"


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
        case np.ndarray() if value.dtype == object:  # its bytes would be addresses
            return np.array(value.tolist(), dtype=str if all(isinstance(x, str) for x in value.flat) else float)
    return Ext(_TABLE, pack(_table_parts(value))) if is_table(value) else value


def _table_parts(table: Any) -> list[object]:
    """Its index and the index's names, its columns with their labels and types, and whether it is a Series."""
    columns = [(table.name, table)] if table.ndim == 1 else table.items()
    typed = [[label, _values(column), str(column.dtype)] for label, column in columns]
    return [_values(table.index), list(table.index.names), typed, table.ndim == 1]


def _values(column: Any) -> object:
    array = column.to_numpy()
    return array.tolist() if array.dtype == object else array


def _table(labels: Any, names: list[Any], typed: list[Any], is_series: bool) -> object:
    import pandas as pd

    index = pd.MultiIndex.from_tuples(labels, names=names) if len(names) > 1 else pd.Index(labels, name=names[0])
    columns = {label: pd.Series(values, index, dtype, label) for label, values, dtype in typed}
    return next(iter(columns.values())) if is_series else pd.DataFrame(columns, index)


def _encode_numpy(value: object) -> object:
    if isinstance(value, np.ndarray):
        header = encode([value.dtype.str, value.shape])
        return Ext(_ARRAY, bytes([len(header)]) + header + value.tobytes())
    if isinstance(value, np.generic):
        return value.item()
    raise TypeError(
        f"{value!r} can't be stored: use numbers, text, arrays, lists, tuples, dicts, pandas tables or given(...)"
    )


def decode_extension(code: int, data: memoryview) -> object:
    if code == _ARRAY:
        start = 1 + data[0]
        dtype, shape = unpack(data[1:start])
        return np.frombuffer(bytearray(data[start:]), dtype).reshape(shape)
    if code == _TABLE:
        return _table(*unpack(data))
    if code == _SLOT:
        return Slot(str(data, "utf-8"))
    if code == _ENTRY:
        return Entry(str(data, "utf-8"))
    return tuple(unpack(data)) if code == _TUPLE else Given(*unpack(data))


encode = msgspec.msgpack.Encoder(enc_hook=_encode_numpy).encode
unpack = msgspec.msgpack.Decoder(ext_hook=decode_extension).decode
