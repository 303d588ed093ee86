"""This module turns labels and jumps into ifs and loops, by merging control-flow blocks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from qdiff_adapters.circuit import Condition, Equals, If, Logic, Measure, Not, Store, While
from qdiff_adapters.circuit.conditions import TRUE
from qdiff_adapters.lift_logic import negated
from qdiff_adapters.lifter_interface import NoMeaning

_MAX_COPIED = 1_000_000  # operations: each loop that tests at its end doubles its body


class Label(NamedTuple):
    """A label is a place that a jump can go to."""

    name: str
    scope: Hashable  # each use of a DEFCIRCUIT has labels of its own


class Jump(NamedTuple):
    """A jump goes to a label or halts, always or on a condition."""

    target: Label | None  # None halts
    condition: Condition | None = None


@dataclass(eq=False)
class _Block:
    """A block is operations and then one exit, or two, of which `condition` chooses the first."""

    name: str
    body: list[Any] = field(default_factory=list)
    exits: list[_Block] = field(default_factory=list)
    condition: Condition = TRUE

    def condition_for(self, target: _Block) -> Condition:
        return self.condition if target is self.exits[0] else negated(self.condition)


def structured(items: Sequence[Any], new_bit: Callable[[], int]) -> list[Any]:
    """Turns operations, labels and jumps into ifs and loops. `new_bit` gives a scratch bit."""
    blocks = _blocks(items)
    graph = _Graph(blocks, new_bit)
    while blocks[0].exits != [blocks[-1]]:
        if not sum(graph.absorb(block) for block in blocks if graph.entries[block]):
            names = [*dict.fromkeys(b.name for b in blocks if graph.entries[b] > 1 and b.name)]
            raise NoMeaning(f"the jumps to {', '.join(names[:4])} form no if, else or loop")
        blocks = [block for block in blocks[:-1] if graph.entries[block]] + blocks[-1:]
    return blocks[0].body


def _blocks(items: Sequence[Any]) -> list[_Block]:
    """Cuts the items into blocks.

    The first is the start, to which nothing jumps, and the last is the empty end.
    """
    labelled: dict[Label | None, _Block] = {None: _Block("")}
    for label in (each for each in items if type(each) is Label):
        labelled[label] = _Block(label.name)
    blocks = [_Block("")]
    for each in items:
        last = blocks[-1]
        if type(each) is Label:
            blocks.append(labelled[each])
            last.exits = blocks[-1:]
        elif type(each) is Jump:
            blocks.append(_Block(""))
            last.exits = [labelled[each.target], *(blocks[-1:] if each.condition else ())]
            last.condition = each.condition or TRUE
        else:
            last.body.append(each)
    blocks[-1].exits = [labelled[None]]
    return [*blocks, labelled[None]]


class _Graph:
    def __init__(self, blocks: list[_Block], new_bit: Callable[[], int]) -> None:
        self._new_bit, self._end, self._copied = new_bit, blocks[-1], 0
        self.entries = Counter(blocks[:1])  # how many exits lead to each block that is reached
        waiting = blocks[:1]
        while waiting:
            for target in waiting.pop().exits:
                self.entries[target] += 1
                if self.entries[target] == 1:
                    waiting.append(target)

    def absorb(self, block: _Block) -> bool:
        """Merges into the block all that it can, and says whether there was any."""
        merged = False
        while block.exits and (self._two_ways if block.exits[1:] else self._one_way)(block):
            merged = True
        return merged

    def _is_inner(self, block: _Block) -> bool:
        return self.entries[block] == 1 and block is not self._end

    def _redirect(self, block: _Block, exits: list[_Block], *absorbed: _Block) -> bool:
        self.entries.subtract(target for each in (block, *absorbed) for target in each.exits)
        self.entries.update(exits)
        block.exits = exits
        return True

    def _one_way(self, block: _Block) -> bool:
        (after,) = block.exits
        if after is block:
            block.body = [While(TRUE, tuple(block.body))]
            return self._redirect(block, [self._end])
        if not self._is_inner(after):
            return False
        block.body += after.body
        block.condition = after.condition
        return self._redirect(block, after.exits, after)

    def _two_ways(self, block: _Block) -> bool:
        first, second = block.exits
        if first is second:
            return self._redirect(block, [first])
        if all(map(self._is_inner, block.exits)) and first.exits == second.exits == first.exits[:1]:
            block.body += _if(block.condition, first.body, second.body)
            return self._redirect(block, first.exits, first, second)
        for arm, other in ((second, first), (first, second)):
            condition = block.condition_for(arm)
            if arm is block:
                block.body.append(While(condition, tuple(self._copy(block.body))))
                return self._redirect(block, [other])
            if not self._is_inner(arm):
                continue
            if arm.exits == [other]:
                block.body += _if(condition, arm.body, [])
                return self._redirect(block, [other], arm)
            if arm.exits == [block]:
                block.body.append(While(condition, tuple(arm.body + self._copy(block.body))))
                return self._redirect(block, [other], arm)
            if len(arm.exits) == 1 and not arm.body:
                return self._redirect(
                    block, [*(arm.exits[0] if e is arm else e for e in block.exits)], arm
                )
            if len(arm.exits) == 2 and arm.exits.count(other) == 1:
                return self._join_tests(block, arm, other)
        return False

    def _join_tests(self, block: _Block, arm: _Block, shared: _Block) -> bool:
        """Joins two tests in a row, either of which may leave for the same block."""
        onward = arm.exits[arm.exits[0] is shared]
        first, second = block.condition_for(arm), arm.condition_for(onward)
        if not set(_read(first)).isdisjoint(_written(arm.body)):
            flag = self._new_bit()
            block.body.append(Store(flag, first))
            first = Equals((flag,), 1)
        block.body += _if(first, arm.body, [])
        block.condition = _both(first, second)
        return self._redirect(block, [onward, shared], arm)

    def _copy(self, body: list[Any]) -> list[Any]:
        self._copied += sum(1 for _ in _walk(body))
        if self._copied > _MAX_COPIED:
            raise NoMeaning("its loops are nested too deeply")
        return list(body)


def _if(condition: Condition, then: list[Any], otherwise: list[Any]) -> list[Any]:
    if not then:
        return [If(negated(condition), tuple(otherwise), ())] if otherwise else []
    return [If(condition, tuple(then), tuple(otherwise))]


def _both(first: Condition, second: Condition) -> Condition:
    if isinstance(first, Equals) and isinstance(second, Equals):
        bits = (*first.bits, *second.bits)
        if len(set(bits)) == len(bits):
            return Equals(bits, first.value | second.value << len(first.bits))
    if isinstance(first, Logic) and first.operator == "and":
        return Logic("and", (*first.operands, second))
    return Logic("and", (first, second))


def _read(condition: Condition) -> Sequence[int]:
    if isinstance(condition, Equals):
        return condition.bits
    operands = [condition.operand] if isinstance(condition, Not) else condition.operands
    return [bit for operand in operands for bit in _read(operand)]


def _written(body: Sequence[Any]) -> set[int]:
    return {each.bit for each in _walk(body) if isinstance(each, (Measure, Store))}


def _walk(body: Sequence[Any]) -> Iterator[Any]:
    for each in body:
        yield each
        if isinstance(each, If):
            yield from _walk([*each.then, *each.otherwise])
        elif isinstance(each, While):
            yield from _walk(each.body)
