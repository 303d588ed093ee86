"""The random circuits that the plain programs are given, and their text in OpenQASM."""

import random
from typing import NamedTuple

QUBITS = 4
WIDE_QUBITS = 30
GATES = {  # the numbers of angles and of qubits
    **dict.fromkeys(["h", "x", "y", "z", "s", "t"], (0, 1)),
    **dict.fromkeys(["rx", "ry", "rz", "p"], (1, 1)),
    **dict.fromkeys(["cx", "cz", "swap"], (0, 2)),
    **dict.fromkeys(["ccx", "cswap"], (0, 3)),
    "cp": (1, 2),
}
CLIFFORDS = ["h", "x", "y", "z", "s", "cx", "cz", "swap"]
MODIFIERS = ["inv", "pow(3)", "ctrl", "negctrl"]


class Op(NamedTuple):
    """A gate, a `reset`, or a `measure` into the bit `key`. A gate with a `key` needs a 1 there."""

    name: str
    qubits: tuple[int, ...]
    angles: tuple[float, ...] = ()
    modifier: str = ""  # a control is the first of the qubits
    key: str = ""


def _gate(draw, name, width=QUBITS, modifier=""):
    angles, count = GATES[name]
    qubits = tuple(draw.sample(range(width), count + ("ctrl" in modifier)))
    return Op(name, qubits, tuple(round(draw.uniform(-3, 3), 3) for _ in range(angles)), modifier)


def _start(draw):
    return [Op("ry", (qubit,), (round(draw.uniform(0.3, 2.8), 3),)) for qubit in range(QUBITS)]


def static(draw):
    """Some gates come twice, so that passes have work to do."""
    gates = [_gate(draw, name) for name in draw.choices(list(GATES), k=12)]
    return _start(draw) + [gate for gate in gates for _ in range(draw.choice([1, 1, 1, 2]))]


def modified(draw):
    names = draw.choices(list(GATES), k=8)
    return _start(draw) + [_gate(draw, name, modifier=draw.choice(MODIFIERS)) for name in names]


def measured(draw):
    gates = [_gate(draw, name) for name in draw.choices(list(GATES), k=6)]
    return _start(draw)[:2] + gates + _last_measurements()


def dynamic(draw):
    ops = _start(draw)
    for key in ("m0", "m1"):
        first, second = draw.sample(range(QUBITS), 2)
        ops += [Op("measure", (first,), key=key), *[Op("reset", (first,))] * draw.choice([0, 1])]
        ops += [Op(draw.choice("xy"), (second,), key=key), _gate(draw, draw.choice(list(GATES)))]
    return ops + _last_measurements()


def wide(draw):
    ops = [Op("h", (qubit,)) for qubit in range(WIDE_QUBITS)]
    gates = [_gate(draw, name, WIDE_QUBITS) for name in draw.choices(CLIFFORDS, k=40)]
    return ops + [gate for gate in gates for _ in range(draw.choice([1, 1, 1, 2]))]


def _last_measurements():
    return [Op("measure", (qubit,), key=f"c{qubit}") for qubit in range(QUBITS)]


def circuit_of(kind, seed):
    """Returns the circuit that one of the five functions above, by its name, draws from a seed."""
    return globals()[kind](random.Random(seed))


def width_of(ops):
    return max(QUBITS, *(qubit + 1 for op in ops for qubit in op.qubits))


def keys_of(ops):
    return [op.key for op in ops if op.name == "measure"]


def text_of(ops):
    """Returns the circuit in OpenQASM 3."""
    lines = ["OPENQASM 3.0;", 'include "stdgates.inc";', f"qubit[{width_of(ops)}] q;"]
    lines += [f"bit[1] {key};" for key in keys_of(ops)]
    for name, qubits, angles, modifier, key in ops:
        call = f"{name}({angles[0]})" if angles else name
        line = f"{call} {', '.join(f'q[{qubit}]' for qubit in qubits)};"
        if name == "measure":
            line = f"{key}[0] = {line}"
        elif key:
            line = f"if ({key} == 1) {line}"
        lines.append(f"{modifier} @ {line}" if modifier else line)
    return "\n".join(lines) + "\n"
