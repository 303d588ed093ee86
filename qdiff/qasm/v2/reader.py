"""This module reads OpenQASM 2 statements by recursive descent."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from qdiff.qasm import library
from qdiff.qasm.builder import (
    Builder,
    Operand,
    broadcast,
    broadcast_size,
    check_call,
    check_measurement,
    out_of_range,
    within_limits,
)
from qdiff.qasm.errors import QasmError, quoted
from qdiff.qasm.limits import MAX_OPERATIONS, check_nesting
from qdiff.qasm.program import Dialect, Program
from qdiff.qasm.scratch_bits import tidy
from qdiff.qasm.source import Source
from qdiff.qasm.tokens import Token, token_at
from qdiff.qasm.v2.classical import COMPARISONS, Classical, outside_call
from qdiff.qasm.v2.cursor import Cursor
from qdiff.qasm.v2.expressions import Expression, parse_expression
from qdiff.qasm.v2.gates import Call, Template, quantinuum_gates
from qdiff.qasm.v2.plain_calls import PlainCalls
from qdiff_adapters.circuit import Barrier, Circuit, If, Measure, Operation, Reset

_UP_TO_SEMICOLON = re.compile(r"(?:\s++|//[^\n]*+)*+([^;]{0,200}+;)?")
_NEEDS_HQSLIB = "which needs Quantinuum's hqslib1.inc to be included"
_BARE_CALL = re.compile(r"\s*+\([^();]*+\)\s*+;")
_KEPT_CALLS = 10_000  # most that come later differ in their angles, and never come again


def read(source: Source, start: int, dialect: Dialect, strict: bool) -> Program:
    """Reads the statements from `start`, which lies past the version line."""
    return within_limits(lambda builder: _Reader(source, builder, dialect, strict).read(start))


class _Reader:
    def __init__(self, source: Source, builder: Builder, dialect: Dialect, strict: bool) -> None:
        self.source = source
        self.dialect = dialect
        self.cursor = Cursor(source, strict)
        self.builder = builder
        self.qubits: dict[str, Sequence[int]] = {}
        self.bits: dict[str, Sequence[int]] = {}
        self.gates: dict[str, Template] = {}
        self.included = False
        self.vendor_gates: dict[str, Template] = {}
        self.sensitive: set[str] = set()
        # Long programs repeat a few statements. Each is kept with its operations and their count.
        self.seen: dict[str, tuple[Sequence[Operation], int]] = {}
        self.plain_calls = PlainCalls(self.qubits, self._means_library_gate)
        self.body: list[Operation] = []
        self.classical = Classical(self.cursor, builder, self.body, self._bits)
        self.assignments = 0

    def read(self, offset: int) -> Program:
        text, builder, cursor, seen = self.source.text, self.builder, self.cursor, self.seen
        read_plain, body = self.plain_calls.read, self.body
        while found := _UP_TO_SEMICOLON.match(text, offset):
            known = seen.get(found[1])
            if known and builder.size + known[1] <= MAX_OPERATIONS:
                body += known[0]
                builder.size += known[1]
                offset = found.end()
                continue
            if builder.size < MAX_OPERATIONS and (gates := read_plain(found[1] or "")):
                body += gates
                builder.size += 1
                offset = found.end()
                if len(seen) < _KEPT_CALLS:
                    seen[found[1]] = gates, 1
                continue
            if offset != cursor.consumed:
                cursor.seek(offset)
            first, size, assignments = cursor.next, builder.size, self.assignments
            if first.kind == "end":
                break
            try:
                operations = self._statement()
            except QasmError as error:
                raise self.source.place(error, first.start) from None
            offset = cursor.consumed
            if operations is not None:
                body += operations
                # What an assignment comes to depends on the bits that are known.
                if offset == found.end() and assignments == self.assignments:
                    seen[found[1]] = operations, builder.size - size
        registers = tuple(builder.qubit_registers), tuple(builder.bit_registers)
        circuit = Circuit(*registers, builder.num_bits, tuple(body))
        return Program(
            tidy(circuit, self.classical.scratch) if self.classical.scratch else circuit,
            2,
            text,
            tuple(self.classical.notes),
            dialect_sensitive=frozenset(self.sensitive),
            vendor="Quantinuum" if cursor.is_quantinuum else None,
        )

    def _means_library_gate(self, name: str) -> bool:
        """Says whether the name means a library's gate that may be used here without fault."""
        if name in self.gates or name in self.vendor_gates:
            return False
        is_listed = name in library.QELIB1 or name in library.QISKIT_ADDITIONS
        return name in ("U", "CX") or (is_listed and (self.included or not self.cursor.strict))

    def _statement(self) -> Sequence[Operation] | None:
        """Reads a statement, and returns its operations, or None for a declaration."""
        match self.cursor.next.text:
            case "include":
                self._include()
            case "qreg" | "creg":
                self._register()
            case "gate" | "opaque":
                self._gate_declaration()
            case "if":
                return [self._conditional()]
            case ";":
                self.cursor.tolerate("a statement is never empty", self.cursor.take())
                return []
            case "extern" if self.cursor.is_quantinuum and "extern" not in self.gates:
                self._extern()
            case "OPENQASM":
                raise QasmError("the version line must come first, and only once")
            case _:
                return self._operation()
        return None

    def _include(self) -> None:
        self.cursor.take()
        if self.cursor.next.kind != "string":
            raise self.cursor.expected("a file name in quotes")
        file = self.cursor.take()
        self.cursor.expect(";")
        if file.text[1:-1] != "qelib1.inc":
            self.cursor.tolerate("the standard library is qelib1.inc", file)
        if file.text[1:-1] in library.QUANTINUUM_LIBRARIES:
            self.cursor.is_quantinuum = True
            self.vendor_gates |= quantinuum_gates(file.text[1:-1])
            self.seen.clear()
            self.plain_calls.forget()
            return
        for name in sorted(library.QELIB1 & self.gates.keys()):
            if self.gates[name].body is not None:
                raise QasmError(f"the library defines gate '{name}', which is already defined")
        self.included = True

    def _extern(self) -> None:
        """Skips a declaration such as `extern [32] = add([32], [32]);`. Only a call is refused."""
        cursor = self.cursor

        def width() -> None:
            cursor.expect("[")
            cursor.integer()
            cursor.expect("]")

        cursor.take()
        cursor.listed(width, "=")
        cursor.name()
        cursor.expect("(")
        cursor.listed(width, ")")
        cursor.expect(";")

    def _register(self) -> None:
        cursor = self.cursor
        is_quantum = cursor.take().text == "qreg"
        name = cursor.new_name()
        if name.text in self.qubits or name.text in self.bits:
            raise cursor.error(f"register {quoted(name.text)} is already declared", name)
        cursor.expect("[")
        size = cursor.integer()
        cursor.expect("]")
        cursor.expect(";")
        if is_quantum:
            self.qubits[name.text] = self.builder.add_qubits(name.text, size)
            self.seen.clear()  # a bare `barrier;` now covers more
        else:
            self.bits[name.text] = tuple(self.builder.add_bits(name.text, size))

    def _gate_declaration(self) -> None:
        cursor = self.cursor
        opaque = cursor.take().text == "opaque"
        token = cursor.new_name()
        name = token.text
        if name in self.gates or (self.included and name in library.QELIB1):
            raise cursor.error(f"gate {quoted(name)} is already defined", token)
        params = cursor.listed(cursor.new_name, ")") if cursor.accept("(") else []
        qubits = cursor.listed(cursor.new_name, ";" if opaque else "{")
        if not qubits:
            raise cursor.error(f"gate {quoted(name)} needs at least one qubit", token)
        names: set[str] = set()
        for each in params + qubits:
            if each.text in names:
                raise cursor.error(f"{quoted(each.text)} is already declared", each)
            names.add(each.text)
        shape = len(params), len(qubits)
        vendor_gate = self.vendor_gates.get(name)
        if opaque and vendor_gate and vendor_gate.signature == shape:
            gate = vendor_gate
        elif opaque:
            gate = Template(name, shape, opaque=(name, shape) != ("delay", (1, 1)))
        else:
            gate = Template.of_body(name, shape, self._body(_places(params), _places(qubits)))
            check_nesting(gate.depth, "gate definitions")
        if not opaque and name in library.QISKIT_ADDITIONS and shape == library.signature(name):
            self.sensitive.add("library_wins")
            gate = Template.of_library(name) if self.dialect.library_wins else gate
        self.gates[name] = gate
        if name in library.KNOWN_GATES or vendor_gate:
            self.seen.clear()
            self.plain_calls.forget()

    def _body(self, params: Mapping[str, int], qubits: Mapping[str, int]) -> list[Call | Barrier]:
        cursor = self.cursor

        def qubit() -> int:
            token = cursor.name()
            if token.text not in qubits:
                raise cursor.error(f"{quoted(token.text)} is not a qubit of this gate", token)
            return qubits[token.text]

        body: list[Call | Barrier] = []
        while not cursor.accept("}"):
            first = cursor.next
            if first.kind != "name":
                raise cursor.expected("a gate or '}'")
            if first.text in ("measure", "reset", "if", "gate", "opaque", "qreg", "creg"):
                raise cursor.error(f"'{first.text}' is not allowed inside a gate", first)
            if cursor.accept("barrier"):
                body.append(Barrier(tuple(dict.fromkeys(cursor.listed(qubit, ";")))))
                continue
            gate, arguments = self._gate_and_arguments(params)
            operands: list[Operand] = [*cursor.listed(qubit, ";")]
            try:
                (row,) = broadcast(_checked_operands(gate, arguments, operands))
                body.append(Call(gate, arguments, row))
            except QasmError as error:
                raise self.source.place(error, first.start) from None
        return body

    def _conditional(self) -> If:
        cursor = self.cursor
        cursor.take()
        cursor.expect("(")
        register = cursor.next
        bits = self._bits()
        if isinstance(bits, int):
            cursor.tolerate("a condition tests a whole register", register)
            bits = (bits,)
        symbol = cursor.next.text if cursor.next.text in COMPARISONS else "=="
        if symbol != "==" and not cursor.is_quantinuum:
            raise cursor.error(f"expected '==', found '{symbol}', {_NEEDS_HQSLIB}", cursor.next)
        cursor.expect(symbol)
        value = cursor.integer()
        cursor.expect(")")
        if cursor.next.text == "barrier":
            cursor.tolerate("a barrier cannot be conditional", cursor.next)
        self.builder.charge(1)
        return If(self.classical.comparison(tuple(bits), symbol, value), tuple(self._operation()))

    def _operation(self) -> Sequence[Operation]:
        cursor = self.cursor
        if cursor.next.kind != "name":
            raise cursor.expected("a statement")
        if cursor.accept("measure"):
            qubits = _several(self._qubits())
            cursor.expect("->")
            bits = _several(self._bits())
            cursor.expect(";")
            check_measurement(len(qubits), len(bits))
            return list(map(Measure, qubits, bits)) if self.builder.admit(len(qubits)) else []
        if cursor.accept("reset"):
            qubits = _several(self._qubits())
            cursor.expect(";")
            return list(map(Reset, qubits)) if self.builder.admit(len(qubits)) else []
        if cursor.accept("barrier"):
            if cursor.next.text == ";":
                cursor.tolerate("a barrier names its qubits", cursor.next)
            operands = cursor.listed(self._barrier_operand, ";")
            return self.builder.barrier(operands or [range(self.builder.num_qubits)])
        if cursor.is_quantinuum:
            name, text = cursor.next, self.source.text
            if token_at(text, name.end).text in ("=", "[", ","):
                self.assignments += 1
                return self.classical.assignment()
            if _BARE_CALL.match(text, name.end) and name.text not in self._gate_names():
                raise outside_call(name.text)
        gate, arguments = self._gate_and_arguments({})
        operands = _checked_operands(gate, arguments, cursor.listed(self._qubits, ";"))
        if not self.builder.admit(gate.size * broadcast_size(operands)):
            return []
        params = tuple([argument(()) for argument in arguments])
        return [operation for row in broadcast(operands) for operation in gate.apply(params, row)]

    def _gate_and_arguments(self, params: Mapping[str, int]) -> tuple[Template, list[Expression]]:
        cursor = self.cursor
        token = cursor.take()
        gate = self.gates.get(token.text) or self.vendor_gates.get(token.text)
        gate = gate or self._library_gate(token)
        if not cursor.accept("("):
            return gate, []
        return gate, cursor.listed(lambda: parse_expression(cursor, params), ")")

    def _library_gate(self, token: Token) -> Template:
        name = token.text
        if name in library.QELIB1 or name in library.QISKIT_ADDITIONS:
            if not self.included:
                self.cursor.tolerate(f"gate '{name}' needs qelib1.inc to be included", token)
        elif name not in library.KNOWN_GATES:
            if name in library.QASM3_KEYWORDS - library.QASM2_KEYWORDS:
                raise self.cursor.error(f"'{name}' belongs to OpenQASM 3, not 2", token)
            if name in library.QASM2_KEYWORDS or name in self.qubits or name in self.bits:
                raise self.cursor.error(f"expected a gate, found {quoted(name)}", token)
            error = library.undefined_gate(name, self._gate_names())
            raise self.source.place(error, token.start)
        elif name not in ("U", "CX"):
            self.cursor.tolerate(f"gate '{name}' is not defined", token)
        return Template.of_library(name)

    def _gate_names(self) -> frozenset[str]:
        return library.KNOWN_GATES.union(self.gates, self.vendor_gates)

    def _barrier_operand(self) -> Operand:
        """Reads a barrier's operand.

        Quantinuum's may name bits too, which nothing here could reorder.
        """
        name = self.cursor.next.text
        if self.cursor.is_quantinuum and name in self.bits:
            self._bits()
            return ()
        return self._qubits()

    def _bits(self) -> Operand:
        return self._operand(self.bits, "classical")

    def _qubits(self) -> Operand:
        return self._operand(self.qubits, "quantum")

    def _operand(self, registers: Mapping[str, Sequence[int]], kind: str) -> Operand:
        cursor = self.cursor
        name = cursor.name()
        register = registers.get(name.text)
        if register is None:
            declared = name.text in self.qubits or name.text in self.bits
            problem = f"not a {kind} register" if declared else "not declared"
            raise cursor.error(f"register {quoted(name.text)} is {problem}", name)
        if not cursor.accept("["):
            return register
        start = cursor.next.start
        index = cursor.integer()
        if index >= len(register):
            raise self.source.place(out_of_range(index, len(register)), start)
        cursor.expect("]")
        return register[index]


def _checked_operands(
    gate: Template, arguments: list[Expression], operands: list[Operand]
) -> list[Operand]:
    if gate.name == "gphase" and gate.body is None:
        operands = []  # PennyLane names qubits here, which a global phase has no use for
    check_call(gate.name, gate.signature, len(arguments), len(operands))
    return operands


def _several(operand: Operand) -> Sequence[int]:
    return (operand,) if isinstance(operand, int) else operand


def _places(names: list[Token]) -> dict[str, int]:
    return {token.text: place for place, token in enumerate(names)}
