"""This module holds Boolean functions of the inputs, and has z3 find an input that sets them.

A function is a parity of atoms, held as a mask. Atom 0 is true, the inputs follow, and each later
atom is a conjunction of functions. So what is computed and then uncomputed cancels without z3.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import reduce
from typing import Any

import z3

from qdiff.reference import OutOfReach
from qdiff.reference.wide.cones import bits_in

TRUE = 1
TURN = 1 << 40  # the units of phase in a whole turn
_QUARTER = TURN // 4
_MOST_ATOMS = 50_000
_MOST_TERMS = 200_000
_SOLVER_STEPS = 10_000_000  # z3's own measure, which is the same on every machine


class Logic:
    """This makes functions of `count` inputs. Past its limits, it raises OutOfReach."""

    def __init__(self, count: int) -> None:
        self.inputs = [2 << place for place in range(count)]
        self._conjunctions: dict[frozenset[int], int] = {}  # with their atoms, oldest first

    def all_of(self, functions: Iterable[int]) -> int:
        factors = frozenset(functions) - {TRUE}
        if 0 in factors or any(each ^ TRUE in factors for each in factors):
            return 0
        if len(factors) < 2:
            return next(iter(factors), TRUE)
        if (atom := 1 + len(self.inputs) + len(self._conjunctions)) > _MOST_ATOMS:
            raise OutOfReach
        return 1 << self._conjunctions.setdefault(factors, atom)

    def simplified(self, weights: Mapping[int, int]) -> dict[int, int]:
        """Returns weights that give the same phases, up to a global one.

        z3 is slow to see that long sums cancel, so half turns are rewritten to one form first.
        """
        rests: dict[int, int] = {}
        halves = 0  # half a turn on each of two functions is half a turn on their parity

        def add(function: int, weight: int) -> None:
            nonlocal halves
            weight = -weight if function & TRUE else weight  # up to a global phase
            function &= ~TRUE
            count, rest = divmod(rests.get(function, 0) + weight + _QUARTER, TURN // 2)
            rests[function] = rest - _QUARTER
            if count % 2:
                halves ^= function

        for function, weight in weights.items():
            add(function, weight)
        for factors, atom in reversed(self._conjunctions.items()):
            if len(factors) == 2 and halves >> atom & 1:
                halves ^= 1 << atom
                a, b = factors
                for function, sign in ((a, 1), (b, 1), (a ^ b, -1)):
                    add(function, sign * _QUARTER)
        rests[halves] = rests.get(halves, 0) + TURN // 2
        return {function: rest % TURN for function, rest in rests.items() if function and rest}

    def at(self, start: int) -> Callable[[int], int]:
        """Returns what gives a function's value on a basis input."""
        atoms = start << 1 | TRUE
        for factors, atom in self._conjunctions.items():
            atoms |= all((each & atoms).bit_count() & 1 for each in factors) << atom
        return lambda function: (function & atoms).bit_count() & 1

    def input_with_any(self, functions: Sequence[int]) -> int | None:
        """Returns a basis input on which one of the functions is true, or None if there is none."""
        functions = [each for each in functions if each]
        return self._solve(functions, z3.Or) if functions else None

    def input_with_phase(self, weights: Mapping[int, int], centre: int, slack: int) -> int | None:
        """Returns an input whose true functions' weights sum to over `slack` from `centre`."""
        if not weights:
            return None
        # Most phases are a few eighths of a turn, and need only a few bits.
        unit = min(weight & -weight for weight in weights.values())

        def is_far(formulas: list[Any]) -> Any:
            sort = z3.BitVecSort((TURN // unit).bit_length() - 1, formulas[0].ctx)
            terms = zip(formulas, weights.values(), strict=True)
            total = sum(z3.If(each, sort.cast(w // unit), sort.cast(0)) for each, w in terms)
            return z3.UGT(total - centre // unit + slack // unit, 2 * (slack // unit))

        return self._solve(list(weights), is_far)

    def _solve(self, functions: Sequence[int], goal: Callable[[list[Any]], Any]) -> int | None:
        needed, terms = reduce(operator.or_, functions), sum(map(int.bit_count, functions))
        for factors, atom in reversed(self._conjunctions.items()):
            if needed >> atom & 1:
                needed = reduce(operator.or_, factors, needed)
                terms += sum(map(int.bit_count, factors))
        if terms > _MOST_TERMS:
            raise OutOfReach
        context = z3.Context()  # the default one cannot be shared between threads
        inputs = [z3.Bool(place, context) for place in range(len(self.inputs))]
        atoms = dict(enumerate([z3.BoolVal(True, context), *inputs]))

        def formula(function: int) -> Any:
            return reduce(z3.Xor, (atoms[atom] for atom in bits_in(function)))

        for factors, atom in self._conjunctions.items():
            if needed >> atom & 1:
                atoms[atom] = z3.And([formula(each) for each in sorted(factors)])
        solver = z3.SolverFor("QF_BV", ctx=context)
        solver.set("rlimit", _SOLVER_STEPS)
        solver.add(goal([formula(each) for each in functions]))
        if (answer := solver.check()) == z3.unsat:
            return None
        if answer != z3.sat:
            raise OutOfReach
        model = solver.model()
        return sum(z3.is_true(model.eval(each)) << place for place, each in enumerate(inputs))
