"""These observers take calls for a circuit's state and unitary, and for OpenQASM."""

from __future__ import annotations

from typing import Any

from qdiff_adapters.circuit import Circuit
from qdiff_adapters.circuit.wire import encode
from qdiff_adapters.interface import Promise, Unsupported
from qdiff_adapters.protocol import Text
from qdiff_adapters.pytket.lifter import bits_in_order, lift_at, parameters
from qdiff_adapters.pytket.native import ANGLE_ERROR
from qdiff_adapters.pytket.texts import is_in_order
from qdiff_adapters.recorded_calls import Imported, Observation
from qdiff_adapters.recording import observations
from qdiff_adapters.recording.hooks import Begun, Subject


def lifted(circuit: Any) -> tuple[Circuit, list[str]]:
    """Returns the circuit in the IR, and what is trusted in it. Symbols get made-up values."""
    made = lift_at(circuit, observations.values_for(parameters(circuit)))
    return made.circuit, list(made.trusted)


def _observed(circuit: Circuit, trusted: list[str], route: str) -> Observation:
    promise = Promise(ANGLE_ERROR)
    return Observation(encode(circuit), promise=promise, trusted=trusted, routes=[route])


def statevector(_: str, circuit: Any, /) -> list[Subject]:
    def begin() -> Begun:
        given, trusted = lifted(circuit)
        observations.require_unitary(given)
        qubits = range(given.num_qubits)
        observation = _observed(given, trusted, ":statevector")
        return observation, lambda state: observations.final_state(state, qubits)

    return [Subject(circuit.n_qubits, circuit.n_gates, begin)]


def unitary(_: str, circuit: Any, /) -> list[Subject]:
    def begin() -> Begun:
        given, trusted = lifted(circuit)
        turned, image = observations.on_a_product_state(given, range(given.num_qubits))
        return _observed(turned, trusted, ":unitary"), image

    return [Subject(circuit.n_qubits, circuit.n_gates, begin)]


def exporter(
    _: str, /, circ: Any, header: str = "qelib1", include_gate_defs: Any = None, maxwidth: int = 0
) -> list[Subject]:
    def begin() -> Begun:
        if header != "qelib1" or include_gate_defs:
            raise Unsupported("the text is not to be plain OpenQASM")
        if circ.free_symbols():
            raise Unsupported("the circuit has symbols without a value")
        given, trusted = lifted(circ)
        outputs = bits_in_order(circ)[: len(given.output_bits)]
        bits = [(at, bit.reg_name, bit.index[0]) for at, bit in enumerate(outputs)]
        is_whole = sum(each.size for each in circ.q_registers) == circ.n_qubits
        keeps_qubits = is_whole and is_in_order(circ, circ.qubits)
        return _observed(given, trusted, "+qasm2"), lambda text: Text(text, bits, keeps_qubits)

    return [Subject(circ.n_qubits, circ.n_gates, begin)]


def importer(_: str, /, qasm_str: str, maxwidth: int = 0) -> list[Subject]:
    def imported(circuit: Any) -> Imported:
        made = lifted(circuit)[0]
        outputs = bits_in_order(circuit)[: len(made.output_bits)]
        qubits, bits = ([(e.reg_name, e.index[0]) for e in s] for s in (circuit.qubits, outputs))
        return Imported(encode(made), qubits, bits)

    observation = Observation(qasm_str, promise=Promise(ANGLE_ERROR), routes=["+import"])
    return [Subject(0, qasm_str.count(";"), lambda: (observation, imported))]
