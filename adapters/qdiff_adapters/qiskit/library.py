"""This module builds Qiskit's own class for each library operation.

A builder takes the module `qiskit.circuit.library`, the script and the payload's fields. It gives
the operation, and which of our qubits each of its qubits is: Qiskit puts the lowest digit first.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from qiskit.circuit import library

from qdiff_adapters.payloads import commute, complex_array, number_of, require
from qdiff_adapters.qiskit.gates import CLASSES
from qdiff_adapters.script import Script

Made = tuple[Any, Sequence[int]]


def _down(first: int, count: int) -> list[int]:
    return list(reversed(range(first, first + count)))


def _new(script: Script, name: str, *arguments: Any, **keywords: Any) -> Any:
    return script.take("qiskit.circuit.library", name)(*arguments, **keywords)


def _reversed(script: Script, made: Any) -> Made:
    return made, _down(0, script.peek(made).num_qubits)


def _in_order(script: Script, made: Any) -> Made:
    return made, range(script.peek(made).num_qubits)


def _matrix(script: Script, rows: Any) -> Made:
    return _reversed(script, _new(script, "UnitaryGate", complex_array(rows)))


def _diagonal(script: Script, phases: list[float]) -> Made:
    entries = np.exp(1j * np.array(phases)).tolist()
    return _reversed(script, _new(script, "DiagonalGate", entries))


def _state(script: Script, amplitudes: Any) -> Made:
    return _reversed(script, _new(script, "StatePreparation", complex_array(amplitudes)))


def _basis_state(script: Script, bits: list[int]) -> Made:
    return _reversed(script, _new(script, "StatePreparation", number_of(bits), len(bits)))


def _uniform_state(script: Script, width: int, count: int) -> Made:
    require(count > 1, "takes two or more states")
    return _reversed(script, _new(script, "UniformSuperpositionGate", count, width))


def _qft(script: Script, width: int) -> Made:
    return _reversed(script, _new(script, "QFTGate", width))


def _pauli_rotation(script: Script, pauli: str, angle: float) -> Made:
    if not hasattr(library, "PauliProductRotationGate"):
        return _evolution(script, [(pauli, 0.5)], angle)
    string = script.take("qiskit.quantum_info", "Pauli")(pauli)
    return _reversed(script, _new(script, "PauliProductRotationGate", string, angle))


def _sum(script: Script, terms: Any) -> Any:
    labels, weights = map(list, zip(*terms))
    return script.take("qiskit.quantum_info", "SparsePauliOp")(labels, weights)


def _evolution(script: Script, terms: Any, time: float) -> Made:
    """Returns an exact evolution, by its matrix if the terms do not commute.

    The default synthesis is one Trotter step, which is exact only if they do.
    """
    if commute(terms):
        return _reversed(script, _new(script, "PauliEvolutionGate", _sum(script, terms), time))
    return _reversed(script, _new(script, "HamiltonianGate", _sum(script, terms).to_matrix(), time))


def _product_formula(script: Script, terms: Any, time: float, order: int, steps: int) -> Made:
    name, arguments = ("LieTrotter", [steps]) if order == 1 else ("SuzukiTrotter", [order, steps])
    formula = script.take("qiskit.synthesis", name)(*arguments)
    exact = _new(script, "PauliEvolutionGate", _sum(script, terms), time)
    return _reversed(script, formula.synthesize(exact).to_gate())


def _multi_controlled(
    script: Script, gate: str, values: list[int], angles: list[float], targets: int, **_: Any
) -> Made:
    """Returns a gate under many controls.

    Its work qubits are left to the transpiler, which takes any that it finds.
    """
    base, count = _new(script, CLASSES[gate], *angles), len(values)
    opened = {} if all(values) else {"ctrl_state": number_of(values[::-1])}
    if targets > 1:
        require(count and hasattr(library, "MCMTGate"), "for several targets needs a control")
        return _in_order(script, _new(script, "MCMTGate", base, count, targets, **opened))
    if not count:
        require(_takes_no_control(), "needs a control in this release")
    return _in_order(script, base.control(count, **opened, annotated=False))


def _takes_no_control() -> bool:
    try:
        library.HGate().control(0, annotated=False)
    except Exception:  # of one class or another, by the release
        return False
    return True


def _select(script: Script, controls: int, targets: int, cases: Any, work: int) -> Made:
    require(targets == 1, "has one target")
    blocks = [_new(script, CLASSES[name], *angles).to_matrix() for name, _, angles in cases]
    blocks += [np.eye(2)] * (2**controls - len(cases))
    return _reversed(script, _new(script, "UCGate", script.let("blocks", blocks)))


def _multiplexed_rotation(script: Script, axis: str, angles: list[float]) -> Made:
    return _reversed(script, _new(script, f"UCR{axis.upper()}Gate", angles))


def _clifford(script: Script, width: int, word: Any) -> Made:
    circuit = script.let("word", script.take("qiskit", "QuantumCircuit")(width))
    for name, qubits, _ in word:
        script.do(getattr(circuit, name)(*qubits))
    return _in_order(script, script.take("qiskit.quantum_info", "Clifford")(circuit))


def _permutation(script: Script, sources: list[int]) -> Made:
    return _in_order(script, _new(script, "PermutationGate", sources))


def _linear_function(script: Script, rows: Any) -> Made:
    return _in_order(script, _new(script, "LinearFunction", rows))


def _adder(script: Script, a: int, b: int, work: int) -> Made:
    require(a == b, "adds registers of one width")
    return _new(script, "ModularAdderGate", a), _down(0, a) + _down(a, b)


def _carry_adder(script: Script, width: int, carry_in: bool) -> Made:
    qubits = [2 * width + 1] * carry_in + _down(0, width) + _down(width, width + 1)
    return _new(script, "FullAdderGate" if carry_in else "HalfAdderGate", width), qubits


def _multiplier(script: Script, a: int, b: int, c: int, fresh: bool) -> Made:
    require(fresh and a == b <= c <= 2 * a, "multiplies registers of one width into zeros")
    return _new(script, "MultiplierGate", a, c), _down(0, a) + _down(a, b) + _down(a + b, c)


def _weighted_sum(script: Script, weights: list[int], width: int, fresh: bool) -> Made:
    require(fresh and width == max(1, sum(weights).bit_length()), "sums into just enough zeros")
    count = len(weights)
    return _new(script, "WeightedSumGate", count, weights), [*range(count), *_down(count, width)]


def _comparator(script: Script, width: int, value: int, geq: bool, fresh: bool) -> Made:
    require(fresh, "writes to a qubit that is 0")
    return _new(script, "IntegerComparatorGate", width, value, geq), [*_down(0, width), width]


def _named(name: str, *signs: int) -> Callable[..., Made]:
    def build(script: Script, angles: list[float]) -> Made:
        signed = [sign * angle for sign, angle in zip(signs, angles)]
        return _in_order(script, _new(script, name, *signed))

    return build


# The class, and the sign that each angle has in it.
_NAMED: dict[str, tuple[Any, ...]] = {
    "iswap": ("iSwapGate",),
    "ecr": ("ECRGate",),
    "dcx": ("DCXGate",),
    "cs": ("CSGate",),
    "ccz": ("CCZGate",),
    "r": ("RGate", 1, 1),
    "ryy": ("RYYGate", 1),
    "rzx": ("RZXGate", 1),
    "xx_plus_yy": ("XXPlusYYGate", 1, -1),
    "xx_minus_yy": ("XXMinusYYGate", 1, 1),
}
# Each with the class that a release must have.
_ROWS: dict[str, tuple[str, Callable[..., Made]]] = {
    "matrix": ("UnitaryGate", _matrix),
    "diagonal": ("DiagonalGate", _diagonal),
    "state": ("StatePreparation", _state),
    "basis_state": ("StatePreparation", _basis_state),
    "uniform_state": ("UniformSuperpositionGate", _uniform_state),
    "qft": ("QFTGate", _qft),
    "pauli_rotation": ("PauliEvolutionGate", _pauli_rotation),
    "evolution": ("PauliEvolutionGate", _evolution),
    "product_formula": ("PauliEvolutionGate", _product_formula),
    "multi_controlled": ("MCXGate", _multi_controlled),
    "select": ("UCGate", _select),
    "multiplexed_rotation": ("UCRYGate", _multiplexed_rotation),
    "clifford": ("HGate", _clifford),
    "permutation": ("PermutationGate", _permutation),
    "linear_function": ("LinearFunction", _linear_function),
    "adder": ("ModularAdderGate", _adder),
    "carry_adder": ("HalfAdderGate", _carry_adder),
    "multiplier": ("MultiplierGate", _multiplier),
    "weighted_sum": ("WeightedSumGate", _weighted_sum),
    "comparator": ("IntegerComparatorGate", _comparator),
    **{kind: (name, _named(name, *signs)) for kind, (name, *signs) in _NAMED.items()},
}
BUILDERS = {kind: build for kind, (name, build) in _ROWS.items() if hasattr(library, name)}
