"""This module builds PennyLane's own operator for each library operation.

A builder takes the module and the wires.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from qdiff_adapters.circuit import Gate
from qdiff_adapters.payloads import complex_array, require
from qdiff_adapters.pennylane.sdk import pennylane, takes
from qdiff_adapters.pennylane.standard_gates import standard

Wires = list[int]


def _plain(qml: Any, name: str, wires: Wires, angles: list[float]) -> Any:
    return standard(qml, Gate(name, tuple(wires), tuple(angles), (), None))


def _sum(qml: Any, w: Wires, terms: Any) -> Any:
    places = {wire: place for place, wire in enumerate(w)}
    words = [qml.pauli.string_to_pauli_word(pauli, places) for pauli, _ in terms]
    return qml.dot([weight for _, weight in terms], words)


def _product_formula(qml: Any, w: Wires, terms: Any, time: float, order: int, steps: int) -> Any:
    """Returns PennyLane's operator for a product formula.

    TrotterProduct is documented as a product of matrices, so its last term acts first.
    """
    require(len(terms) > 1, "takes two or more terms")
    if order == 1 and steps > 1 and len(dict(terms)) == len(terms):
        return qml.ApproxTimeEvolution(_sum(qml, w, terms), time, steps)
    ordered = terms[::-1] if order == 1 else terms
    return qml.TrotterProduct(_sum(qml, w, ordered), -time, n=steps, order=order)


def _multi_controlled(
    qml: Any,
    w: Wires,
    gate: str,
    values: list[int],
    angles: list[float],
    targets: int,
    work: int,
    dirty: bool,
) -> Any:
    require(values, "needs a control")
    count, keywords = len(values), dict[str, Any]()
    bases = [_plain(qml, gate, [wire], angles) for wire in w[count : count + targets]]
    if work:
        require(
            takes(pennylane.ctrl, "work_wire_type"), "has one kind of work wire in this release"
        )
        kinds = ("clean", "dirty") if _calls_them_clean() else ("zeroed", "borrowed")
        keywords = {"work_wires": w[-work:], "work_wire_type": kinds[dirty]}
    base = qml.prod(*bases) if targets > 1 else bases[0]
    return qml.ctrl(base, w[:count], control_values=values, **keywords)


def _calls_them_clean() -> bool:
    return "borrowed" not in (pennylane.ctrl.__doc__ or "")


def _select(qml: Any, w: Wires, controls: int, targets: int, cases: Any, work: int) -> Any:
    require(not work or takes(pennylane.Select.__init__, "work_wires"), "takes no work wires")
    chosen = [
        _plain(qml, name, [w[controls + q] for q in on], angles) for name, on, angles in cases
    ]
    return qml.Select(chosen, w[:controls], **({"work_wires": w[-work:]} if work else {}))


def _adder(qml: Any, w: Wires, a: int, b: int, work: int) -> Any:
    require(work >= b - 1, "needs a work wire for each carry")
    return qml.SemiAdder(w[:a], w[a : a + b], w[a + b :])


def _permutation(qml: Any, w: Wires, sources: list[int]) -> Any:
    require(len(w) > 1, "takes two or more wires")
    return qml.Permute([w[source] for source in sources], w)


def _named(name: str) -> tuple[str, Callable[..., Any]]:
    return name, lambda qml, w, angles: getattr(qml, name)(*angles, wires=w)


def _comparator(qml: Any, w: Wires, width: int, value: int, geq: bool, fresh: bool) -> Any:
    return qml.IntegerComparator(value, geq=geq, wires=w)


# Each with the class that a release must have.
_ROWS: dict[str, tuple[str, Callable[..., Any]]] = {
    "matrix": ("QubitUnitary", lambda qml, w, rows: qml.QubitUnitary(complex_array(rows), w)),
    "diagonal": (
        "DiagonalQubitUnitary",
        lambda qml, w, phases: qml.DiagonalQubitUnitary(np.exp(1j * np.array(phases)), wires=w),
    ),
    "state": ("StatePrep", lambda qml, w, amplitudes: qml.StatePrep(complex_array(amplitudes), w)),
    "basis_state": ("BasisState", lambda qml, w, bits: qml.BasisState(np.array(bits), w)),
    "qft": ("QFT", lambda qml, w, width: qml.QFT(w)),
    "pauli_rotation": ("PauliRot", lambda qml, w, pauli, angle: qml.PauliRot(angle, pauli, w)),
    "evolution": ("evolve", lambda qml, w, terms, time: qml.evolve(_sum(qml, w, terms), time)),
    "product_formula": ("TrotterProduct", _product_formula),
    "multi_controlled": ("ctrl", _multi_controlled),
    "select": ("Select", _select),
    "multiplexed_rotation": (
        "SelectPauliRot",
        lambda qml, w, axis, angles: qml.SelectPauliRot(
            np.array(angles), w[:-1], w[-1], rot_axis=axis.upper()
        ),
    ),
    "permutation": ("Permute", _permutation),
    "adder": ("SemiAdder", _adder),
    "constant_adder": ("Adder", lambda qml, w, width, constant: qml.Adder(constant, w)),
    "multiplier": (
        "OutMultiplier",
        lambda qml, w, a, b, c, fresh: qml.OutMultiplier(w[:a], w[a : a + b], w[a + b :]),
    ),
    "comparator": ("IntegerComparator", _comparator),
    "iswap": _named("ISWAP"),
    "sqrt_iswap": _named("SISWAP"),
    "ecr": _named("ECR"),
    "ccz": _named("CCZ"),
    "ryy": _named("IsingYY"),
    "pswap": _named("PSWAP"),
    "fermionic_swap": _named("FermionicSWAP"),
    "single_excitation": _named("SingleExcitation"),
    "single_excitation_plus": _named("SingleExcitationPlus"),
    "single_excitation_minus": _named("SingleExcitationMinus"),
    "double_excitation": _named("DoubleExcitation"),
}
BUILDERS = {kind: build for kind, (name, build) in _ROWS.items() if hasattr(pennylane, name)}
