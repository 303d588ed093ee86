"""This module reads a Program's instructions as moves for `branches.follow`.

Quil has jumps where the moves have blocks. So a branch that jumps records the label that it waits
for, and passes over all instructions until it gets there. A jump backwards closes a loop, which
repeats while a branch waits for one of its labels.
"""

from __future__ import annotations

import functools
import itertools
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any

from pyquil import Program
from pyquil.gates import MOVE
from pyquil.pyqvm import PyQVM
from pyquil.quilatom import Label, MemoryReference
from pyquil.quilbase import (
    ClassicalExchange,
    Declare,
    Gate,
    Halt,
    Jump,
    JumpTarget,
    JumpUnless,
    JumpWhen,
    Measurement,
    Nop,
    Pragma,
    Reset,
)

from qdiff_adapters.branches import Apply, Assign, Choose, Collapse, Move, Records, Repeat

_AWAITED = "awaited label"  # its number, or 0 in a branch that is running
_HELD = "held bit"  # during an EXCHANGE
_PASSED_OVER = (Declare, Nop, Pragma)
_JUMPS = (Jump, JumpWhen, JumpUnless)


def read_moves(instructions: Sequence[Any], places: Sequence[int]) -> list[Move]:
    """Returns the instructions as moves.

    `places` holds each qubit's place. A bit's record is its region's name and its offset.
    """
    body = [each for each in instructions if type(each) not in _PASSED_OVER]
    body = list(itertools.dropwhile(lambda each: type(each) is Reset, body))  # all is still |0>
    if body and type(body[-1]) is Halt:
        del body[-1]
    labels = {each.label: n for n, each in enumerate(body, 1) if type(each) is JumpTarget}
    loop_ends = _loop_ends(body, labels)
    ahead: set[int] = set()  # the labels for which some branch may be waiting
    blocks: list[list[Move]] = [[]]
    open_loops: list[int] = []
    for is_flow, run in itertools.groupby(enumerate(body, 1), lambda pair: _is_flow(pair[1])):
        if not is_flow:
            moves = [move for _, each in run for move in _plain_moves(each, places)]
            blocks[-1] += [Choose(_is_running, moves)] if ahead else moves
            continue
        for number, instruction in run:
            if number in loop_ends:
                inner: list[Move] = [_arrive(number)]
                repeat = Repeat(_awaits(range(number, loop_ends[number])), inner)
                blocks[-1] += [_leave_for(number), repeat]
                blocks.append(inner)
                open_loops.append(number)
            elif type(instruction) is JumpTarget:
                blocks[-1].append(_arrive(number))
            else:
                label = len(body) + 1 if type(instruction) is Halt else labels[instruction.target]
                blocks[-1].append(_jump(instruction, label))
                ahead.add(label)
            ahead.discard(number)
            while open_loops and loop_ends[open_loops[-1]] == number:
                ahead.discard(open_loops.pop())
                del blocks[-1]
    return blocks[0]


def _loop_ends(body: Sequence[Any], labels: Mapping[Any, int]) -> dict[int, int]:
    """Returns each loop's end, by its first label.

    A loop lasts until those that begin inside it have ended.
    """
    ends = {
        labels[each.target]: n
        for n, each in enumerate(body, 1)
        if type(each) in _JUMPS and labels[each.target] < n
    }
    later: list[int] = []
    for start in sorted(ends, reverse=True):
        while later and later[-1] < ends[start]:
            ends[start] = max(ends[start], ends[later.pop()])
        later.append(start)
    return ends


def _is_flow(instruction: Any) -> bool:
    return type(instruction) in (JumpTarget, Halt, *_JUMPS)


def _plain_moves(instruction: Any, places: Sequence[int]) -> list[Move]:
    kind = type(instruction)
    if kind is Gate:
        return [Apply(instruction, [places[qubit] for qubit in instruction.get_qubit_indices()])]
    if kind is Measurement:
        return [Collapse(places[instruction.qubit.index], _record(instruction.classical_reg))]
    if kind is Reset:
        return [Collapse(place, None, reset=True) for place in places]
    left, right = _record(instruction.left), instruction.right
    if not isinstance(right, MemoryReference):
        return [Assign(left, lambda _: right)]
    if kind is ClassicalExchange:
        return [_copy(_HELD, left), _copy(left, _record(right)), _copy(_record(right), _HELD)]
    return [_copy(left, _record(right))]


def _copy(target: Hashable, source: Hashable) -> Assign:
    return Assign(target, lambda records: records.get(source, 0))


def _record(reference: Any) -> tuple[str, int]:
    return reference.name, reference.offset


def _is_running(records: Records) -> bool:
    return not records.get(_AWAITED)


def _awaits(labels: range) -> Callable[[Records], bool]:
    return lambda records: records.get(_AWAITED, 0) in labels


def _arrive(label: int) -> Assign:
    return Assign(_AWAITED, lambda r: 0 if r.get(_AWAITED) == label else r.get(_AWAITED, 0))


def _leave_for(label: int) -> Assign:
    return Assign(_AWAITED, lambda records: records.get(_AWAITED) or label)


def _jump(jump: Any, label: int) -> Assign:
    if type(jump) in (Jump, Halt):
        return _leave_for(label)
    kind: Any = type(jump)
    bit = _record(jump.condition)
    return Assign(_AWAITED, lambda r: r.get(_AWAITED) or label * _is_taken(kind, r.get(bit, 0)))


@functools.cache
def _is_taken(kind: Any, value: int) -> bool:
    """Says whether PyQVM takes this kind of jump on a bit of this value."""
    program, end = Program(), Label("end")
    # One region, since the PyQVM of 5.0.0rc3 skips one of several declarations at random.
    bits = program.declare("bits", "BIT", 2)
    bit, passed = bits[0], bits[1]
    program.inst(MOVE(bit, value), kind(end, bit), MOVE(passed, 1), JumpTarget(end))
    return not PyQVM(1).execute(program).read_memory(region_name="bits")[0, 1]
