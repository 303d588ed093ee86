"""These are the gates that Quantinuum's and Amazon Braket's files call without defining them.

Each is exact, global phase included. tests/qasm/test_vendor_sdks.py compares them with the SDKs.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import pi

from qdiff_adapters.circuit import Definition, Gate
from qdiff_adapters.circuit.gates import GATES


@dataclass(frozen=True)
class VendorGate:
    """This is a vendor's built-in gate, with its meaning in the gates of the table."""

    num_params: int
    num_qubits: int
    meaning: str | Callable[..., Sequence[Gate]]  # a gate of the table, or a body
    defaults: tuple[float, ...] = ()  # of the last parameters

    @property
    def signature(self) -> tuple[int, int]:
        return self.num_params, self.num_qubits

    @cached_property
    def size(self) -> int:
        return 1 if isinstance(self.meaning, str) else len(self.meaning(*[0.0] * self.num_params))

    def completed(self, params: tuple[float, ...]) -> tuple[float, ...]:
        missing = self.num_params - len(params)
        return params + self.defaults[-missing:] if 0 < missing <= len(self.defaults) else params

    def gate(self, name: str, params: tuple[float, ...], qubits: tuple[int, ...]) -> Gate:
        if isinstance(self.meaning, str):
            return Gate(self.meaning, qubits, params)
        body = tuple(self.meaning(*params))
        return Gate(name, qubits, definition=Definition(self.num_qubits, body))


def _alias(name: str) -> VendorGate:
    return VendorGate(GATES[name].num_params, GATES[name].num_qubits, name)


def _on(name: str, qubit: int, *params: float) -> Gate:
    return Gate(name, (qubit,), params)


def _on_both(name: str, *params: float) -> Gate:
    return Gate(name, (0, 1), params)


def _about_axis(gate: Gate, *azimuths: float) -> list[Gate]:
    """Returns `gate` with the X axis of each qubit turned towards Y."""
    before = [_on("rz", qubit, -angle) for qubit, angle in enumerate(azimuths)]
    return [*before, gate, *(_on("rz", qubit, angle) for qubit, angle in enumerate(azimuths))]


def _phased_rx(theta: float, phi: float) -> list[Gate]:
    return _about_axis(_on("rx", 0, theta), phi)


def _molmer_sorensen(first: float, second: float, theta: float) -> list[Gate]:
    return _about_axis(_on_both("rxx", theta), first, second)


def _ryy(theta: float) -> list[Gate]:
    return _molmer_sorensen(pi / 2, pi / 2, theta)


def _rxxyyzz(alpha: float, beta: float, gamma: float) -> list[Gate]:
    return [_on_both("rxx", alpha), *_ryy(beta), _on_both("rzz", gamma)]


def _xy(theta: float) -> list[Gate]:
    return [_on_both("rxx", -theta / 2), *_ryy(-theta / 2)]


def _pswap(theta: float) -> list[Gate]:
    return [_on_both("cx"), _on("p", 1, theta), _on_both("cx"), _on_both("swap")]


def _ecr() -> list[Gate]:
    return [_on("h", 1), _on_both("rzz", pi / 2), _on("h", 1), _on("x", 0)]


def _inverse_c3sqrtx() -> list[Gate]:
    return [Gate("c3sqrtx", (0, 1, 2, 3)), Gate("c3x", (0, 1, 2, 3))]


def _phase_where_zero(*qubits: int) -> VendorGate:
    flips = [_on("x", qubit) for qubit in qubits]
    return VendorGate(1, 2, lambda angle: [*flips, _on_both("cp", angle), *flips])


# What hqslib1.inc adds to qelib1.inc, or defines otherwise.
QUANTINUUM_GATES: Mapping[str, VendorGate] = {
    "Rz": _alias("rz"),
    "RZZ": _alias("rzz"),
    "U1q": VendorGate(2, 1, _phased_rx),
    "ZZ": VendorGate(0, 2, lambda: [_on_both("rzz", pi / 2)]),
    "Rxxyyzz": VendorGate(3, 2, _rxxyyzz),
    "cs": VendorGate(0, 2, lambda: [_on_both("cp", pi / 2)]),
    "csdg": VendorGate(0, 2, lambda: [_on_both("cp", -pi / 2)]),
    "c3sqrtx": VendorGate(0, 4, _inverse_c3sqrtx),
}

BRAKET_GATES: Mapping[str, VendorGate] = {
    "i": _alias("id"),
    "si": _alias("sdg"),
    "ti": _alias("tdg"),
    "v": _alias("sx"),
    "vi": _alias("sxdg"),
    "cv": _alias("csx"),
    "cnot": _alias("cx"),
    "ccnot": _alias("ccx"),
    "phaseshift": _alias("p"),
    "cphaseshift": _alias("cp"),
    "cphaseshift00": _phase_where_zero(0, 1),
    "cphaseshift01": _phase_where_zero(0),
    "cphaseshift10": _phase_where_zero(1),
    "xx": _alias("rxx"),
    "yy": VendorGate(1, 2, _ryy),
    "zz": _alias("rzz"),
    "xy": VendorGate(1, 2, _xy),
    "iswap": VendorGate(0, 2, lambda: _xy(pi)),
    "pswap": VendorGate(1, 2, _pswap),
    "ecr": VendorGate(0, 2, _ecr),
    "prx": VendorGate(2, 1, _phased_rx),
    "gpi": VendorGate(1, 1, lambda phi: _about_axis(_on("x", 0), phi)),
    "gpi2": VendorGate(1, 1, lambda phi: _phased_rx(pi / 2, phi)),
    "ms": VendorGate(3, 2, _molmer_sorensen, defaults=(pi / 2,)),
}

# By `Program.vendor`.
VENDOR_GATES: Mapping[str | None, Mapping[str, VendorGate]] = {
    None: {},
    "Quantinuum": QUANTINUUM_GATES,
    "Braket": BRAKET_GATES,
}
