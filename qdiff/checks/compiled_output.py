"""This module reads back what a compiler or an exporter gave, and says what it must keep."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from qdiff import reference
from qdiff.checks import exports
from qdiff.checks.answer import Answer
from qdiff.checks.case import Case
from qdiff.checks.wide_references import wide_circuit
from qdiff.ir.compact import (
    is_measured,
    is_static,
    split_final_measurements,
)
from qdiff.qasm import Dialect, Program
from qdiff.reference.wide.circuits import WideCircuit
from qdiff.reference.wide.sides import Side
from qdiff.workers import lifted
from qdiff_adapters.circuit import Circuit
from qdiff_adapters.protocol import USER_PASS, Placed


class Output(NamedTuple):
    """An output is the circuit that a route gave, with where it has each qubit and bit."""

    circuit: Circuit
    starts: Sequence[int] | None
    ends: Sequence[int] | None
    bits: Mapping[int, int] | None
    exported: Program | None = None


def output_of(answer: Answer, dialect: Dialect = exports.SPECIFICATION) -> Output | None:
    """Returns the circuit that came out, if it can be read. Raises ValueError."""
    if isinstance(result := answer.reply.result, Placed):
        circuit = lifted.decode(result.payload)
        width = max([circuit.num_qubits, *(each + 1 for each in result.ends or ())])
        circuit = replace(circuit, qubit_registers=Circuit.of(width, 0, ()).qubit_registers)
        bits = None if result.bits is None else dict(result.bits)
        return Output(circuit, result.starts, result.ends, bits)
    export = exports.read(answer.export.text, dialect) if answer.export else None
    if not (answer.export and isinstance(export, Case)):
        return None
    first = {register.name: register.start for register in export.written.bit_registers}
    bits = {bit: first[name] + index for bit, name, index in answer.export.bits if name in first}
    is_in_place = answer.export.keeps_qubits and "compile" not in answer.catalogue.stages(
        answer.route
    )
    places = range(answer.given.num_qubits) if is_in_place else None
    return Output(export.written, places, places, bits, export.program)


def with_bits(source: Circuit, output: Output) -> tuple[Circuit, list[int | None]]:
    """Returns the output, and its bit for each of the source's. Raises OutOfReach."""
    if output.bits is not None:
        return output.circuit, [output.bits.get(bit) for bit in source.output_bits]
    if output.ends is None or not (is_static(source) and is_static(output.circuit)):
        raise reference.OutOfReach
    final = split_final_measurements(source)[1]
    moved = [replace(each, qubit=output.ends[each.qubit]) for each in final]
    body = [*split_final_measurements(output.circuit)[0], *moved]
    return Circuit.of(output.circuit.num_qubits, source.num_bits, body), [*source.output_bits]


def sides_of(
    answer: Answer, source: Circuit, output: Output, by_outcomes: bool
) -> tuple[Side, Side]:
    """Returns the two circuits in the form that the wide references take. Raises OutOfReach."""
    ours = wide_circuit(answer.case) if source is answer.case.circuit else WideCircuit(source)
    if not ours:
        raise reference.OutOfReach
    starts = output.starts or ()
    if not starts and _is_for_any_input(answer) and output.circuit.num_qubits == source.num_qubits:
        starts = range(source.num_qubits)  # a pass that keeps the state must leave them there
    inputs = range(source.num_qubits if starts else 0)
    if by_outcomes:
        circuit, bits = with_bits(source, output)
        theirs = Side(WideCircuit(circuit), starts, bits=bits)
        return Side(ours, inputs, bits=source.output_bits), theirs
    if output.ends is None:
        raise reference.OutOfReach
    theirs = Side(WideCircuit(output.circuit), starts, output.ends)
    return Side(ours, inputs, range(source.num_qubits)), theirs


def owes_the_state_too(answer: Answer, source: Circuit, output: Output) -> bool:
    """Says whether the steps must keep the state in which the circuit's last measurements come."""
    is_comparable = output.ends is not None and is_static(source) and is_static(output.circuit)
    return is_measured(source) and answer.keeps_state and is_comparable


def keeps_unitary(answer: Answer, source: Circuit) -> bool:
    """Says whether the output must have the source's unitary, and not only its state.

    To build a wider gate, a compiler may borrow a qubit that it knows to be still at 0.
    """
    if _is_for_any_input(answer):
        return not any(gate.library and gate.library.zeroed for gate in answer.case.gates())
    is_plain = all(len(gate.qubits) <= 3 and not gate.library for gate in answer.case.gates())
    steps = zip(answer.catalogue.stages(answer.route), answer.reply.promises, strict=False)
    promised = all(stage != "compile" or each.keeps_unitary for stage, each in steps)
    return promised and is_plain and is_static(source)


def _is_for_any_input(answer: Answer) -> bool:
    """Says whether all the steps are users' passes that must keep the state, on any input."""
    steps = zip(answer.route.steps, answer.reply.promises, strict=False)
    return all(step.name == USER_PASS and each.keeps_unitary for step, each in steps)
