"""Qiskit circuits as people write them."""

import os
from itertools import combinations

import numpy as np
import qiskit_aer  # noqa: F401 (gives circuits their save_ and set_ methods)
from qiskit import (
    AncillaRegister,
    ClassicalRegister,
    QuantumCircuit,
    QuantumRegister,
    qasm3,
    transpile,
)
from qiskit.circuit import Annotation, Clbit, library
from qiskit.circuit.classical import expr, types
from qiskit.quantum_info import Clifford, DensityMatrix
from qiskit.transpiler import CouplingMap


def unnamed_registers():
    circuit = QuantumCircuit(QuantumRegister(2), AncillaRegister(1), ClassicalRegister(3))
    circuit.x([0, 1])
    circuit.ccx(0, 1, 2)
    circuit.x(0)
    circuit.measure([0, 1, 2], [0, 1, 2])
    return circuit


def phase_estimation():
    """Of the phase 1/8. Qiskit gives the digits in reverse."""
    eighth = QuantumCircuit(1)
    eighth.t(0)
    circuit = QuantumCircuit(4)
    circuit.x(3)
    return circuit.compose(library.phase_estimation(3, eighth))


def power():
    root = QuantumCircuit(2)
    root.sx(0)
    return root.power(2)


def random_angle():
    circuit = unnamed_registers()
    circuit.rx(np.random.default_rng().random(), 0)
    return circuit


def random_wiring():
    circuit = QuantumCircuit(QuantumRegister(6))
    for qubit in np.random.default_rng().integers(6, size=40):
        circuit.x(qubit)
    return circuit.power(2)


def saves():
    inner = QuantumCircuit(2)
    inner.x(0)
    inner.save_probabilities()
    circuit = QuantumCircuit(2)
    circuit.append(inner.to_instruction(), [0, 1])
    circuit.save_statevector()
    circuit.save_unitary()
    with circuit.for_loop(range(2)):
        circuit.sx(1)
        circuit.save_density_matrix([1], label="each round")
    circuit.x(0)
    return circuit


def mid_circuit():
    from qiskit_ibm_runtime.circuit import MeasureReset, MidCircuitMeasure, MidCircuitReset

    circuit = QuantumCircuit(2, 4)
    circuit.x([0, 1])
    circuit.append(MidCircuitMeasure(), [0], [0])
    circuit.append(MeasureReset(), [0], [1])
    with circuit.if_test((0, 1)):
        circuit.append(MidCircuitReset(), [1])
    circuit.measure([0, 1], [2, 3])
    return circuit


def _with_bits(*bits):
    circuit = QuantumCircuit(QuantumRegister(3, "q"), *bits)
    circuit.x(2)
    circuit.measure([0, 1, 2], [0, 1, 2])
    return circuit


def loose_bit():
    return _with_bits([Clbit()], ClassicalRegister(2, "c"))


def taken_names():
    return _with_bits(*(ClassicalRegister(1, name) for name in ("values", "shape", "class")))


def shared_bits():
    bits = [Clbit() for _ in range(3)]
    return _with_bits(bits, ClassicalRegister(bits=bits[:0:-1]), ClassicalRegister(bits=bits[:2]))


def condition_on_a_taken_name():
    values = ClassicalRegister(2, "values")
    circuit = QuantumCircuit(QuantumRegister(3, "q"), values, [Clbit()])
    circuit.x(1)
    circuit.measure([0, 1], values)
    with circuit.if_test((values, 2)):
        circuit.x(2)
    circuit.measure(2, 2)
    return circuit


def _compiled(is_measured, width, change=lambda _: None):
    """As if the newer release chose another layout, with qubits between the two."""
    circuit, is_new = QuantumCircuit(2), "NEWER_RELEASE" in os.environ
    circuit.ry(0.7, 0)
    circuit.cx(0, 1)
    circuit.x(1)
    if is_new:
        change(circuit)
    if is_measured:
        circuit.measure_all()
    line = [[a, b] for a in range(width) for b in range(width) if abs(a - b) == 1]
    return transpile(
        circuit,
        coupling_map=line,
        basis_gates=["rz", "sx", "cx"],
        initial_layout=[3, 0] if is_new else [0, 1],
        optimization_level=2 if is_new else 0,
        seed_transpiler=1,
    )


def other_layout():
    return _compiled(True, 4)


def other_layout_unmeasured():
    return _compiled(False, 12)


def other_outcomes():
    return _compiled(True, 4, lambda circuit: circuit.swap(0, 1))


def other_phase():
    return _compiled(False, 12, lambda circuit: circuit.z(0))


def undefined_polynomial():
    """Qiskit makes the gate's definition only when it is asked for, and then meets a NaN."""
    gate = library.PiecewiseChebyshevGate(lambda x: np.sqrt(x - 1.0), 2, 1, [1, 4])
    circuit = QuantumCircuit(gate.num_qubits)
    circuit.append(gate, circuit.qubits)
    return circuit


def _after(method, value):
    circuit = QuantumCircuit(2)
    circuit.h(1)
    getattr(circuit, method)(value)
    return circuit


def set_state():
    return _after("set_statevector", [0, 1, 0, 0])


def set_unitary():
    return _after("set_unitary", np.roll(np.eye(4), 1, axis=0))


def set_stabilizer():
    gates = QuantumCircuit(2)
    gates.x(1)
    gates.swap(0, 1)
    return _after("set_stabilizer", Clifford(gates))


def set_pure_state():
    return _after("set_density_matrix", DensityMatrix.from_label("01"))


def set_mixed_state():
    return _after("set_density_matrix", np.diag([0.999, 0.001, 0, 0]))


def physical_qubits():
    return qasm3.loads('OPENQASM 3.0; include "stdgates.inc"; x $2; cx $2, $0;')


def unseeded_transpile():
    circuit = QuantumCircuit(6)
    circuit.x(0)
    for control, target in combinations(range(6), 2):
        circuit.cx(control, target)
    circuit.measure_all()
    return transpile(circuit, coupling_map=CouplingMap.from_line(8), basis_gates=["u", "cx"])


def stretches():
    """The last qubit is idle."""
    circuit = QuantumCircuit(3)
    gap = circuit.add_stretch("gap")
    circuit.delay(gap, 0)
    with circuit.box():
        circuit.x(0)
        circuit.delay(expr.mul(2, gap), 1)
    with circuit.for_loop(range(2)):
        circuit.global_phase = 1
        circuit.sx(1)
        circuit.delay(gap, 1)
    return circuit


def variables_in_boxes():
    circuit = QuantumCircuit(2, 2)
    outer = circuit.add_var("outer", expr.lift(1, types.Uint(2)))
    for qubit in range(2):
        with circuit.box():
            circuit.add_var("inner", expr.lift(qubit, types.Uint(2)))
            circuit.store(outer, expr.lift(2, types.Uint(2)))
            circuit.rx(np.pi * qubit, qubit)
    circuit.measure([0, 1], [0, 1])
    return circuit


def bool_variable():
    circuit = QuantumCircuit(1)
    circuit.add_var("flag", False)
    return circuit


def measured_in_a_block():
    circuit = QuantumCircuit(1, 1)
    with circuit.if_test((0, 0)):
        circuit.measure(0, 0)
    return circuit


def stretch_alone():
    circuit = QuantumCircuit(1)
    circuit.x(0)
    circuit.delay(circuit.add_stretch("gap"), 0)
    return circuit


class Twirl(Annotation):
    namespace = "twirl"


def annotated_box():
    circuit = QuantumCircuit(1)
    with circuit.box([Twirl()]):
        circuit.x(0)
    return circuit


class _AsInQiskit1(QuantumCircuit):
    """It lists a loop's counter among its parameters."""

    @property
    def parameters(self):
        return [each.operation.params[1] for each in self.data if each.name == "for_loop"]


def loop_counter():
    circuit = QuantumCircuit(2)
    with circuit.for_loop(range(3)) as counter:
        circuit.rx(counter * np.pi / 3, 1)
    circuit.__class__ = _AsInQiskit1
    return circuit
