"""This module holds the gates that an OpenQASM 2 program can call, and binds their parameters."""

from __future__ import annotations

from dataclasses import dataclass, field

from qdiff.qasm.errors import QasmUnsupportedError, quoted
from qdiff.qasm.library import signature, table_name
from qdiff.qasm.v2.expressions import Expression
from qdiff.qasm.vendors import QUANTINUUM_GATES, VendorGate
from qdiff_adapters.circuit import Barrier, Definition, Gate


@dataclass(frozen=True)
class Call:
    """This is a call inside a gate's body, whose parameters are still expressions."""

    gate: Template
    params: list[Expression]
    qubits: tuple[int, ...]


@dataclass
class Template:
    """A template is a gate before its parameters are known.

    Without a body, it is a library's, or opaque.
    """

    name: str
    signature: tuple[int, int]
    body: list[Call | Barrier] | None = None
    opaque: bool = False
    size: int = 1
    depth: int = 0
    vendor_gate: VendorGate | None = None
    is_barrier: bool = False
    _bound: dict[tuple[float, ...], Definition] = field(default_factory=dict)

    @classmethod
    def of_library(cls, name: str) -> Template:
        return cls(name, signature(name))

    @classmethod
    def of_body(cls, name: str, shape: tuple[int, int], body: list[Call | Barrier]) -> Template:
        size = sum(each.gate.size if isinstance(each, Call) else 1 for each in body)
        depth = max((each.gate.depth for each in body if isinstance(each, Call)), default=0)
        return cls(name, shape, body, size=max(1, size), depth=depth + 1)

    def apply(self, params: tuple[float, ...], qubits: tuple[int, ...]) -> list[Gate | Barrier]:
        if self.vendor_gate:
            return [self.vendor_gate.gate(self.name, params, qubits)]
        if self.is_barrier:
            return [Barrier(qubits)]
        if self.opaque:
            raise QasmUnsupportedError(
                f"gate {quoted(self.name)} is opaque: it has no definition to simulate"
            )
        if self.body is None:
            name = table_name(self.name)
            kept = () if name == "id" else params
            return [] if self.name == "delay" else [Gate(name, qubits, kept)]
        if params not in self._bound:
            operations: list[Gate | Barrier] = []
            for each in self.body:
                if isinstance(each, Barrier):
                    operations.append(each)
                else:
                    values = tuple([param(params) for param in each.params])
                    operations += each.gate.apply(values, each.qubits)
            self._bound[params] = Definition(self.signature[1], tuple(operations))
        return [Gate(self.name, qubits, definition=self._bound[params])]


def quantinuum_gates(library: str) -> dict[str, Template]:
    """Returns the gates of hqslib1.inc or hqslib1_dev.inc that qelib1.inc lacks or differs on."""
    gates = [
        Template(name, gate.signature, size=gate.size, vendor_gate=gate)
        for name, gate in QUANTINUUM_GATES.items()
    ]
    gates.append(Template("Rxxyyzz_zphase", (5, 2), opaque=True))  # pytket has no meaning for it
    if library == "hqslib1_dev.inc":
        gates.append(Template("sleep", (1, 1), is_barrier=True))
        gates += [
            Template(f"{name}{width}", (0, width), is_barrier=True)
            for name in ("order", "group")
            for width in range(2, 21)
        ]
    return {gate.name: gate for gate in gates}
