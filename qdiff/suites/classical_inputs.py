"""This module finds `input` values that take each arm of each `if`, and runs them to be sure."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from qdiff import qasm
from qdiff.inputs.listing import Listing
from qdiff.qasm.tokens import splice, token_at
from qdiff_adapters.circuit import Gate, walk

_MARK = 5 * 10**15
_SOLVER_STEPS = 20_000_000  # z3's own measure, which is the same on every machine
_MOST_CANDIDATES = 4

Arm = tuple[int, bool]  # the offset of an `if`, and whether its condition holds


@dataclass
class Solved:
    """This holds the `input` values that were found, and the arms that are dead or undecided."""

    params: list[Mapping[str, str]] = field(default_factory=list)
    dead: list[Arm] = field(default_factory=list)
    unknown: list[Arm] = field(default_factory=list)


def solve_inputs(listing: Listing) -> Solved:
    import z3

    from qdiff.qasm.v3.parser import parse
    from qdiff.suites.formulas import NotFollowed, Paths

    source, solved = listing.source, Solved()
    top = (each for each in qasm.statements(listing.text) if each.keyword != "OPENQASM")
    try:
        paths = Paths(tree for each in top for tree in parse(source, each.start, each.end))
    except (NotFollowed, qasm.QasmError):
        paths = Paths([])
    ways = {(source.offset(*key[:2]), key[2]): z3.Or(e) for key, e in paths.reaching.items()}
    ifs = (body.head.start for body in listing.outline.bodies if body.head.text == "if")
    arms = [(offset, side) for offset in ifs for side in (True, False)]
    marked = _marked(listing, arms)
    taken = _taken(listing, marked, arms, {})
    for arm in reversed(ways):  # the innermost first, which take their outer ones along
        if arm in taken:
            continue
        solver = z3.Solver()
        solver.set(rlimit=_SOLVER_STEPS)
        solver.add(*paths.ranges, ways[arm])
        if solver.check() == z3.unsat:
            solved.dead.append(arm)
            continue
        for attempt in range(_MOST_CANDIDATES):
            assumed = paths.followed if attempt % 2 == 0 else []
            if solver.check(*assumed) != z3.sat:
                continue
            found = {name: solver.model().eval(e[0], True) for name, e in paths.inputs.items()}
            params = {name: _spelled(value) for name, value in found.items()}
            if arm in (now := _taken(listing, marked, arms, params)):
                solved.params.append(params)
                taken |= now
                break
            solver.add(z3.Or([paths.inputs[name][0] != value for name, value in found.items()]))
    solved.unknown = [arm for arm in arms if arm not in taken and arm not in solved.dead]
    return solved


def _spelled(value: Any) -> str:
    import z3

    if z3.is_bool(value) or z3.is_int(value):
        return str(value).lower()
    exact = value.approx(20) if z3.is_algebraic_value(value) else value
    return repr(float(exact.as_fraction()))


def _marked(listing: Listing, arms: list[Arm]) -> str:
    """Returns the text with a global phase in each arm, which shows if the arm is taken."""
    numbers, edits = {arm: number for number, arm in enumerate(arms)}, []
    bodies = listing.outline.bodies
    elses = {each.head.start: each for each in bodies if each.head.text == "else"}
    for order, body in enumerate(bodies):
        if (body.head.start, True) not in numbers:
            continue
        holds, fails = (
            f" gphase({_MARK + numbers[body.head.start, e]}.0); " for e in (True, False)
        )
        other = elses.get(token_at(listing.text, body.end).start)
        # At one offset, an inner body closes first.
        edits += [(body.start, -order, "{" + holds + "if (true) "), (body.end, order, "}")]
        if other:
            edits += [(other.start, -order, "{" + fails + "if (true) ")]
            edits += [(other.end, bodies.index(other), "}")]
        else:
            edits[-1] = (body.end, order, f"}} else {{{fails}}}")
    merged: dict[int, str] = {}
    for offset, _, text in sorted(edits):
        merged[offset] = merged.get(offset, "") + text
    return splice(listing.text, [(offset, offset, text) for offset, text in merged.items()])


def _taken(listing: Listing, marked: str, arms: list[Arm], params: Mapping[str, str]) -> set[Arm]:
    try:
        body = replace(listing, params={**listing.params, **params}).reread(marked).body
    except qasm.QasmError:  # such as an index that these values put out of range
        return set()
    phases = (op.params[0] for op in walk(body) if isinstance(op, Gate) and op.name == "gphase")
    return {arms[int(each - _MARK)] for each in phases if 0 <= each - _MARK < len(arms)}
