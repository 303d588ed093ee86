"""Reads a Program's instructions as moves for `branches.follow`.

Quil has jumps where the moves have blocks. So a branch that jumps records the label that it waits
for, and passes over all instructions until it gets there. A jump backwards closes a loop, which
repeats while a branch waits for its first label.
"""

from __future__ import annotations

import functools
import itertools
from collections.abc import Callable, Sequence
from typing import Any

from pyquil import Program
from pyquil.gates import MOVE
from pyquil.pyqvm import PyQVM
from pyquil.quilatom import Label
from pyquil.quilbase import Declare, Gate, Jump, JumpTarget, JumpUnless, JumpWhen, Measurement

from qdiff_adapters.branches import Apply, Assign, Choose, Collapse, Move, Records, Repeat

_AWAITED = "awaited label"  # its number, or 0 in a branch that is running
_JUMPS = (Jump, JumpWhen, JumpUnless)


def read_moves(instructions: Sequence[Any], places: Sequence[int]) -> list[Move]:
    """`places` holds each qubit's place. A bit's record is its region's name and its offset."""
    body = [each for each in instructions if type(each) is not Declare]
    labels = {each.label: n for n, each in enumerate(body, 1) if type(each) is JumpTarget}
    loop_ends = {
        labels[each.target]: n
        for n, each in enumerate(body, 1)
        if type(each) in _JUMPS and labels[each.target] < n
    }
    ahead: set[int] = set()  # the labels for which some branch may be waiting
    blocks: list[list[Move]] = [[]]
    closers: list[int] = []
    for is_flow, run in itertools.groupby(enumerate(body, 1), lambda pair: _is_flow(pair[1])):
        if not is_flow:
            moves = [_plain_move(instruction, places) for _, instruction in run]
            blocks[-1] += [Choose(_is_running, moves)] if ahead else moves
            continue
        for number, instruction in run:
            if number in loop_ends:
                inner: list[Move] = [_arrive(number)]
                blocks[-1] += [_leave_for(number), Repeat(_awaits(number), inner)]
                blocks.append(inner)
                closers.append(loop_ends[number])
            elif type(instruction) is JumpTarget:
                blocks[-1].append(_arrive(number))
            else:
                blocks[-1].append(_jump(instruction, labels[instruction.target]))
                ahead.add(labels[instruction.target])
            ahead.discard(number)
            if closers and closers[-1] == number:
                ahead.discard(labels[instruction.target])
                del blocks[-1], closers[-1]
    return blocks[0]


def _is_flow(instruction: Any) -> bool:
    return type(instruction) is JumpTarget or type(instruction) in _JUMPS


def _plain_move(instruction: Any, places: Sequence[int]) -> Move:
    if type(instruction) is Gate:
        return Apply(instruction, [places[qubit] for qubit in instruction.get_qubit_indices()])
    if type(instruction) is Measurement:
        return Collapse(places[instruction.qubit.index], _record(instruction.classical_reg))
    constant = instruction.right  # of a MOVE
    return Assign(_record(instruction.left), lambda _: constant)


def _record(reference: Any) -> tuple[str, int]:
    return reference.name, reference.offset


def _is_running(records: Records) -> bool:
    return not records.get(_AWAITED)


def _awaits(label: int) -> Callable[[Records], bool]:
    return lambda records: records.get(_AWAITED) == label


def _arrive(label: int) -> Assign:
    return Assign(_AWAITED, lambda r: 0 if r.get(_AWAITED) == label else r.get(_AWAITED, 0))


def _leave_for(label: int) -> Assign:
    return Assign(_AWAITED, lambda records: records.get(_AWAITED) or label)


def _jump(jump: Any, label: int) -> Assign:
    if type(jump) is Jump:
        return _leave_for(label)
    kind: Any = type(jump)
    bit = _record(jump.condition)
    return Assign(_AWAITED, lambda r: r.get(_AWAITED) or label * _is_taken(kind, r.get(bit, 0)))


@functools.cache
def _is_taken(kind: Any, value: int) -> bool:
    """Whether PyQVM takes this kind of jump on a bit of this value."""
    program, end = Program(), Label("end")
    bit, passed = program.declare("bit"), program.declare("passed")
    program.inst(MOVE(bit, value), kind(end, bit), MOVE(passed, 1), JumpTarget(end))
    return not PyQVM(1).execute(program).read_memory(region_name="passed").item()
