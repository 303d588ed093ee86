"""These Hypothesis strategies serve properties of circuits. docs/testing.md shows them.

Each shrinks toward zeros, no gates and the angle 0.
"""

from __future__ import annotations

import math as _math

try:
    from hypothesis import strategies as _st
except ModuleNotFoundError as _error:
    raise ImportError("qdiff.strategies needs: pip install 'qdiff-quantum[hypothesis]'") from _error

from qdiff.inputs import states as _states
from qdiff_adapters import circuit as _ir

__all__ = [
    "angles",
    "basis_states",
    "circuits",
    "entangled_states",
    "observables",
    "product_states",
]

_FIXED = {1: ("x", "h", "z", "s", "t", "y", "sdg", "tdg"), 2: ("cx", "cz", "swap"), 3: ("ccx",)}
_TURNING = {1: ("rz", "rx", "ry"), 2: ("cu1", "crz"), 3: ()}


def _width(qubits: int, least: int = 1) -> int:
    if not isinstance(qubits, int) or qubits < least:
        raise ValueError(f"qubits is a whole number from {least} up, not {qubits!r}")
    return qubits


def angles() -> _st.SearchStrategy[float]:
    """Draws angles from −2π to 2π, and multiples of π/4 far more often than chance would."""
    eighths = _st.integers(-8, 8).map(lambda count: count * _math.pi / 4)
    return eighths | _st.floats(-_math.tau, _math.tau, allow_subnormal=False)


def basis_states(qubits: int) -> _st.SearchStrategy[_states.State]:
    values = _st.integers(0, 2 ** _width(qubits) - 1)
    return values.map(lambda value: _states.State.basis(value, qubits))


def product_states(qubits: int) -> _st.SearchStrategy[_states.State]:
    def made(turns: list[tuple[float, float]]) -> _states.State:
        gates = (_ir.Gate("u3", (q,), (*each, 0.0)) for q, each in enumerate(turns) if each[0])
        return _states.State("0" * qubits, tuple(gates))

    pairs = _st.tuples(angles(), angles())
    return _st.lists(pairs, min_size=_width(qubits), max_size=qubits).map(made)


def entangled_states(qubits: int) -> _st.SearchStrategy[_states.State]:
    """Draws states that are a product across no split of the qubits. They shrink toward GHZ."""

    def made(tilt: float, order: list[int], local: _states.State) -> _states.State:
        links = (_ir.Gate("cx", (order[0], qubit)) for qubit in order[1:])
        first = _ir.Gate("ry", (order[0],), (_math.pi / 2 + tilt,))
        return _states.State(local.label, (first, *links, *local.gates))

    orders = _st.permutations(range(_width(qubits, 2)))
    return _st.builds(
        made, _st.floats(-1, 1, allow_subnormal=False), orders, product_states(qubits)
    )


def observables(qubits: int) -> _st.SearchStrategy[str]:
    """Draws sums of Pauli strings, as `--observable` takes them."""
    places = _st.integers(0, _width(qubits) - 1)
    strings = _st.dictionaries(places, _st.sampled_from("ZXY"), min_size=1).map(
        lambda factors: " ".join(f"{letter}{qubit}" for qubit, letter in sorted(factors.items()))
    )
    factors = _st.sampled_from(("+ 1", "- 1", "+ 0.5", "- 0.25", "+ 3"))
    sums = _st.dictionaries(strings, factors, min_size=1, max_size=4)
    return sums.map(lambda terms: " ".join(f"{v} {k}" for k, v in terms.items()).removeprefix("+ "))


def circuits(qubits: int, max_gates: int = 20) -> _st.SearchStrategy[str]:
    """Draws OpenQASM 2 texts of gates alone, on one register `q`."""

    def on(places: list[int]) -> _st.SearchStrategy[str]:
        names, turning = _st.sampled_from(_FIXED[len(places)]), _TURNING[len(places)]
        if turning:
            names |= _st.builds("{}({:.17f})".format, _st.sampled_from(turning), angles())
        return names.map(lambda name: f"{name} {', '.join(f'q[{each}]' for each in places)};\n")

    places = _st.lists(_st.integers(0, _width(qubits) - 1), min_size=1, max_size=3, unique=True)
    heading = f'OPENQASM 2.0;\ninclude "qelib1.inc";\nqreg q[{qubits}];\n'
    return _st.lists(places.flatmap(on), max_size=max_gates).map(lambda e: heading + "".join(e))
