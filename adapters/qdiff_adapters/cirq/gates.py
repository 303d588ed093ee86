"""This module gives Cirq's own gate for each name of the table that it has, phase included.

The `u` family is absent: `QasmUGate` reduces theta modulo 2 pi, which can flip its sign.
"""

from __future__ import annotations

from collections.abc import Callable
from math import pi
from typing import Any

# Each takes the `cirq` module, as the script gives it, and the gate's parameters.
GATES: dict[str, Callable[..., Any]] = {
    "id": lambda cirq: cirq.I,
    "x": lambda cirq: cirq.X,
    "y": lambda cirq: cirq.Y,
    "z": lambda cirq: cirq.Z,
    "h": lambda cirq: cirq.H,
    "s": lambda cirq: cirq.S,
    "sdg": lambda cirq: cirq.S**-1,
    "t": lambda cirq: cirq.T,
    "tdg": lambda cirq: cirq.T**-1,
    "sx": lambda cirq: cirq.X**0.5,
    "sxdg": lambda cirq: cirq.X**-0.5,
    "rx": lambda cirq, angle: cirq.rx(angle),
    "ry": lambda cirq, angle: cirq.ry(angle),
    "rz": lambda cirq, angle: cirq.rz(angle),
    "p": lambda cirq, angle: cirq.ZPowGate(exponent=angle / pi),
    "u1": lambda cirq, angle: cirq.ZPowGate(exponent=angle / pi),
    "cx": lambda cirq: cirq.CNOT,
    "cy": lambda cirq: cirq.Y.controlled(),
    "cz": lambda cirq: cirq.CZ,
    "ch": lambda cirq: cirq.H.controlled(),
    "csx": lambda cirq: cirq.CNOT**0.5,
    "crx": lambda cirq, angle: cirq.rx(angle).controlled(),
    "cry": lambda cirq, angle: cirq.ry(angle).controlled(),
    "crz": lambda cirq, angle: cirq.rz(angle).controlled(),
    "cp": lambda cirq, angle: cirq.cphase(angle),
    "cu1": lambda cirq, angle: cirq.cphase(angle),
    "swap": lambda cirq: cirq.SWAP,
    "rxx": lambda cirq, angle: cirq.XXPowGate(exponent=angle / pi, global_shift=-0.5),
    "rzz": lambda cirq, angle: cirq.ZZPowGate(exponent=angle / pi, global_shift=-0.5),
    "ccx": lambda cirq: cirq.TOFFOLI,
    "cswap": lambda cirq: cirq.CSWAP,
    "c3x": lambda cirq: cirq.X.controlled(3),
    "c3sqrtx": lambda cirq: (cirq.X**0.5).controlled(3),
    "c4x": lambda cirq: cirq.X.controlled(4),
}
