"""Circuits reach another compiler, and come back, as OpenQASM 2 that Qiskit writes and reads.

Each text is also read here, so that a fault of Qiskit's on the way is not the compiler's.
"""

from __future__ import annotations

import math
import re
from typing import Any, NamedTuple

from qiskit import QuantumCircuit, qasm2

from qdiff_adapters.interface import Unsupported

ANGLE_ERROR = 1e-11  # Qiskit writes an angle within 1e-12 of a fraction of pi as that fraction

_STATEMENT = re.compile(r"(\w+)\s*(?:\((.*)\))?\s*(.*)", re.DOTALL)
_BIT = re.compile(r"(\w+)\[(\d+)\]")
_FACTOR = re.compile(r"([*/]?)(\([^()]*\)|[^*/()]+)")

Statement = tuple[str, list[int], list[float]]  # a name, its qubits and then its bits, its angles


class _Text(NamedTuple):
    """This is what a text without definitions says."""

    qubits: int
    clbits: int
    statements: list[Statement]


def require_well_written(circuit: Any) -> None:
    """Refuses a plain circuit that Qiskit's exporter fails on, or changes."""
    try:
        is_right = _are_alike(_read(qasm2.dumps(circuit)), circuit)
    except Exception:
        is_right = False
    if not is_right:
        raise Unsupported("Qiskit's exporter does not keep this circuit; +qasm2 judges that")


def require_well_read(text: str) -> None:
    """Refuses a plain text that Qiskit's reader fails on, or changes.

    Any other text is let through, since the compiler that wrote it is then at fault.
    """
    try:
        read = _read(text)
    except (ValueError, KeyError):
        return
    try:
        is_right = _are_alike(read, QuantumCircuit.from_qasm_str(text))
    except Exception:
        is_right = not all(map(_is_valid, read.statements))
    if not is_right:
        raise Unsupported("Qiskit's reader does not keep the compiler's text; +import judges that")


def _read(text: str) -> _Text:
    """Reads a text without definitions. Raises ValueError or KeyError on any other."""
    places: dict[tuple[str, str], int] = {}
    counts, statements = {"qreg": 0, "creg": 0}, []
    for line in filter(None, map(str.strip, text.split(";"))):
        if not (match := _STATEMENT.fullmatch(line)) or "{" in line:
            raise ValueError(line)
        name, angles, bits = match[1], match[2], _BIT.findall(match[3])
        if name in counts:
            ((register, size),) = bits
            if (register, "0") in places:
                raise ValueError(line)
            places.update({(register, str(at)): counts[name] + at for at in range(int(size))})
            counts[name] += int(size)
        elif name not in ("OPENQASM", "include"):
            values = [_value(each) for each in angles.split(",")] if angles else []
            statements.append((name, [places[each] for each in bits], values))
    return _Text(counts["qreg"], counts["creg"], statements)


def _value(product: str) -> float:
    """Returns the value of an angle such as `-3*pi/4` or `1/(2*pi)`."""
    value = 1.0
    for operator, factor in _FACTOR.findall(product.replace("pi", repr(math.pi))):
        number = _value(factor[1:-1]) if factor.startswith("(") else float(factor)
        value = value / number if operator == "/" else value * number
    if not math.isfinite(value):
        raise ValueError(product)
    return value


def _is_valid(statement: Statement) -> bool:
    name, bits, angles = statement
    shapes = {e.name: (e.num_qubits, e.num_params) for e in qasm2.LEGACY_CUSTOM_INSTRUCTIONS}
    shapes.update(measure=(2, 0), reset=(1, 0), barrier=(len(bits), 0))
    is_apart = name == "measure" or len(set(bits)) == len(bits)
    return is_apart and shapes.get(name) == (len(bits), len(angles))


def _are_alike(text: _Text, circuit: Any) -> bool:
    held = [
        (e.operation, [circuit.find_bit(bit).index for bit in (*e.qubits, *e.clbits)])
        for e in circuit.data
    ]
    sizes = text.qubits, text.clbits, len(text.statements)
    return sizes == (circuit.num_qubits, circuit.num_clbits, len(held)) and all(
        (name, bits, len(angles)) == (operation.name, places, len(operation.params))
        and all(abs(a - float(b)) <= ANGLE_ERROR for a, b in zip(angles, operation.params))
        for (name, bits, angles), (operation, places) in zip(text.statements, held)
    )
