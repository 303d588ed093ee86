"""A list of a register's values reaches Qiskit as the comparison that a user would write."""

from itertools import combinations

from qiskit.circuit.classical import expr

from qdiff_adapters.circuit import Circuit, Gate, If
from qdiff_adapters.circuit.conditions import Equals, any_of
from qdiff_adapters.qiskit.build import build
from qdiff_adapters.qiskit.comparisons import as_comparison
from qdiff_adapters.script import Script

BITS = (0, 1, 2)
MEANINGS = {
    "equal": int.__eq__,
    "not_equal": int.__ne__,
    "less": int.__lt__,
    "greater_equal": int.__ge__,
}


def one_of(values):
    return any_of(*(Equals(BITS, value) for value in values))


def test_a_comparison_holds_for_just_the_listed_values():
    operators = set()
    for values in (each for size in range(1, 9) for each in combinations(range(8), size)):
        if comparison := as_comparison(one_of(values), [BITS]):
            _, operator, mask, value = comparison
            holding = [each for each in range(8) if MEANINGS[operator](each & (mask or 7), value)]
            assert tuple(holding) == values
            operators.add(operator)
    assert operators == MEANINGS.keys()


def test_a_mask_is_built_as_one():
    choice = If(one_of([1, 3]), (Gate("x", (0,)),))
    circuit = build(Script(), Circuit.of(1, 3, [choice])).circuit
    assert circuit.data[0].operation.condition == expr.equal(expr.bit_and(circuit.cregs[0], 5), 1)
