"""This module quickly reads calls as exporters write them, such as `crz(pi/4) q[0], q[1];`."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache

from qdiff.qasm.v2.expressions import plain_angles
from qdiff.qasm.v2.gates import Template
from qdiff_adapters.circuit import Barrier, Gate

_CALL = re.compile(r"([A-Za-z0-9]++)(?:\(([^()]++)\)| )([^;]++);")
_QUBIT = re.compile(r" ?([A-Za-z0-9_]++)\[([0-9]{1,6})\]")

_library_gate = cache(Template.of_library)


class PlainCalls:
    """This reads plain gate calls, and leaves whatever is unusual or wrong to the full reader."""

    def __init__(
        self, registers: Mapping[str, Sequence[int]], means_library_gate: Callable[[str], bool]
    ) -> None:
        self._registers = registers
        self._means_library_gate = means_library_gate
        # Many calls differ only in their angles. They are kept by the text on either side.
        self._rotations: dict[tuple[str, str], Gate] = {}

    def forget(self) -> None:
        """Forgets the calls that were read, for when a name changes its meaning."""
        self._rotations.clear()

    def read(self, statement: str) -> list[Gate | Barrier]:
        name, _, rest = statement.partition("(")
        arguments, _, operands = rest.partition(")")
        if like := self._rotations.get((name, operands)):
            angles = plain_angles(arguments)
            return [Gate(like.name, like.qubits, angles)] if len(angles) == len(like.params) else []
        gates = self._read_anew(statement)
        if gates and isinstance(gates[0], Gate) and gates[0].params:
            self._rotations[name, operands] = gates[0]
        return gates

    def _read_anew(self, statement: str) -> list[Gate | Barrier]:
        call = _CALL.fullmatch(statement)
        if not call or not self._means_library_gate(call[1]):
            return []
        angles, qubits = plain_angles(call[2]) if call[2] else (), self._qubits(call[3])
        gate = _library_gate(call[1])
        is_read = qubits and (angles or not call[2])
        fits = is_read and gate.signature == (len(angles), len(qubits))
        return gate.apply(angles, qubits) if fits else []

    def _qubits(self, operands: str) -> tuple[int, ...]:
        qubits = []
        for operand in operands.split(","):
            found = _QUBIT.fullmatch(operand)
            if not found or int(found[2]) >= len(self._registers.get(found[1], ())):
                return ()
            qubits.append(self._registers[found[1]][int(found[2])])
        return tuple(qubits) if len(set(qubits)) == len(qubits) else ()
