"""The filter, run by a small interpreter, so that processors other than this one are tested too."""

import struct

import pytest

from grader.sandbox.confinement import seccomp


def verdict(program, number, architecture):
    code, at, value = list(struct.iter_unpack("HBBI", program)), 0, 0
    while True:
        operation, if_true, if_false, operand = code[at]
        at += 1
        if operation == seccomp._RETURN:
            return operand
        if operation == seccomp._LOAD:
            value = {seccomp._NUMBER: number, seccomp._ARCHITECTURE: architecture}.get(operand, 0)
        elif operation == seccomp._AND:
            value &= operand
        else:
            at += if_true if (value == operand if operation == seccomp._IF_EQUAL else value > operand) else if_false


@pytest.mark.parametrize("machine", seccomp._MACHINES)
def test_only_the_listed_calls_are_allowed(machine):
    (column, architecture), program = seccomp._MACHINES[machine], seccomp.program(machine)
    numbers = {*range(600), *range(0x40000000, 0x40000100)} - {both[column] for both in seccomp._GUARDED.values()}
    allowed = {number for number in numbers if verdict(program, number, architecture) == seccomp._ALLOW}
    assert allowed == {both[column] for both in seccomp._FREE.values()} - {None}
    assert verdict(program, 0, architecture + 1) == seccomp._KILL
