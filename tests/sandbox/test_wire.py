import contextlib

import msgspec
import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from grader.sandbox import outputs, wire
from grader.sandbox.batches import MAX_NUMBERS
from grader.sandbox.values import Given, Slot, pack, unpack

seeded = settings(derandomize=True, deadline=None, database=None)
ARRAYS = arrays(st.sampled_from([np.float64, np.int64, np.bool_]), array_shapes(min_dims=0, min_side=0))
ARGUMENTS = st.recursive(
    st.floats() | st.integers(-(2**63), 2**63) | st.text() | st.sampled_from(Slot) | ARRAYS,
    lambda inner: (
        st.lists(inner) | st.tuples(inner, inner) | st.builds(Given, st.text(), st.dictionaries(st.text(), inner))
    ),
    max_leaves=8,
)


@seeded
@given(ARGUMENTS)
def test_arguments_come_back_as_they_were(value):
    assert repr(unpack(pack(value))) == repr(value)


@seeded
@given(ARRAYS)
def test_a_result_crosses_the_wire_as_floats_of_its_shape(array):
    framed = wire.frame(wire.Reply([outputs.numbers(array)]))
    [received] = outputs.arrays_of(wire.decode_reply(framed[wire.HEADER_BYTES :]).outputs[0])
    np.testing.assert_array_equal(received, array.astype(float), strict=True)


@seeded
@given(st.integers(0, 200), st.binary(max_size=4))
def test_a_damaged_reply_is_refused_or_is_still_only_data(at, junk):
    body = msgspec.msgpack.encode(
        wire.Reply([outputs.numbers([1.0, 2.0])], wire.CodeFailure("slow", "x", [("a.py", 1)]))
    )
    at %= len(body)
    with contextlib.suppress(msgspec.DecodeError, UnicodeDecodeError):
        reply = wire.decode_reply(body[:at] + junk + body[at + 1 :])
        assert all(0 <= side <= MAX_NUMBERS for output in reply.outputs for shape in output.shapes for side in shape)
