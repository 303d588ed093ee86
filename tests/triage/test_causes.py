"""Each cause has one entry and one circuit, and covers no other fault."""

import re

import pytest

from qdiff.inputs.corpus import witness_of
from qdiff.triage import cures, probes, triggers
from qdiff.triage.causes import CONVERTERS, built_in_causes
from qdiff.triage.features import STRUCTURES
from qdiff.workers import parse_route
from qdiff_adapters.circuit.gates import GATES
from tests.running import program
from tests.triage.bugs import BUGS

WRONG_AMPLITUDES = """
    from qiskit_aer.library.save_instructions.save_amplitudes import SaveAmplitudes
    real = SaveAmplitudes.__init__
    def init(self, width, indices, *more, **named):
        real(self, width, [int(each) ^ 1 for each in indices], *more, **named)
    SaveAmplitudes.__init__ = init
"""
NEXT_GATE_OVERLOOKED = """
    import importlib, inspect
    module = importlib.import_module("pennylane.transforms.optimization.commute_controlled")
    source = inspect.getsource(module._commute_controlled_right)
    right, wrong = (f"op_list[new_location {sign} next_gate_idx + 1]" for sign in "+-")
    exec(source.replace(right, wrong), vars(module))
"""
GRADIENTS_DOUBLED = """
    import importlib
    module = importlib.import_module("pennylane.devices.qubit.adjoint_jacobian")
    real = module.operation_derivative
    module.operation_derivative = lambda op: 2 * real(op)
"""
LARGE_ANGLE_WRAPPED = """
    import functools, numpy as np, pennylane as qml
    real = qml.clifford_t_decomposition.tape_transform
    def wrapped(op):
        return qml.CRZ(np.fmod(op.data[0], 2 * np.pi), op.wires) if op.name == "CRZ" else op
    @functools.wraps(real)
    def faulty(tape, *given, **more):
        return real(tape.copy(operations=[*map(wrapped, tape.operations)]), *given, **more)
    qml.clifford_t_decomposition = qml.transforms.clifford_t_decomposition = qml.transform(faulty)
"""
BITS_OF_A_CONDITION_SWAPPED = """
    from qiskit import qasm2
    real = qasm2.dumps
    qasm2.dumps = lambda circuit: real(circuit).replace("== 2)", "== 1)")
"""
CAUSES = built_in_causes()


def test_a_fault_on_one_qubit_is_not_the_known_one_of_64(qdiff, python_with):
    chain = "".join(f"ccx q[{i}], q[{i + 1}], q[{i + 2}];" for i in range(28))
    path = qdiff.write("a.qasm", program(f"ry(0.7) q[0]; x q[1]; {chain}", 30))
    report = qdiff.json(
        "regress", path, "-b", f"qiskit@{python_with(WRONG_AMPLITUDES)}", "--no-deep"
    )
    assert (report["exit_status"], [each["known"] for each in report["findings"]]) == (1, [None])


@pytest.mark.parametrize(
    ("fault", "route", "body"),
    [
        (
            NEXT_GATE_OVERLOOKED,
            "+modifiers+commute_controlled",
            "ry(1) q[0]; ry(2) q[1]; ry(3) q[2]; inv @ ccx q[1], q[0], q[3]; inv @ z q[1];"
            "inv @ ry(-1) q[0]; negctrl @ h q[3], q[2]; ctrl @ cx q[3], q[1], q[2];"
            "pow(3) @ cz q[0], q[2]; inv @ cswap q[0], q[1], q[2]; negctrl @ z q[3], q[1];",
        ),
        (
            GRADIENTS_DOUBLED,
            "",
            "input float a; x q[0]; ctrl @ U(a, 1, 2) q[0], q[1];\n"
            "// qdiff: observable Z1\n// qdiff: gradient at a=1\n",
        ),
        (LARGE_ANGLE_WRAPPED, "+clifford_t_decomposition", "h q[0]; crz(3*pi) q[0], q[1]; h q[0];"),
    ],
    ids=["a pass", "a gradient", "an angle past a full turn"],
)
def test_a_new_fault_beside_a_known_trigger_is_new(qdiff, python_with, fault, route, body):
    path = qdiff.write("a.qasm", f'OPENQASM 3.0; include "stdgates.inc"; qubit[4] q; {body}')
    report = qdiff.json(
        "regress", path, "-b", f"pennylane@{python_with(fault)}{route}", "--no-deep"
    )
    assert report["exit_status"] == 1
    assert not all(each["known"] for each in report["findings"])


def test_a_wrong_condition_in_a_plain_export_is_not_the_known_one(qdiff, python_with):
    body = "x q[1]; measure q -> c; if (c == 2) x q[0]; measure q -> c;"
    text = f'OPENQASM 2.0; include "qelib1.inc"; qreg q[2]; creg c[2]; {body}'
    route = f"qiskit@{python_with(BITS_OF_A_CONDITION_SWAPPED)}+qasm2"
    report = qdiff.json("regress", qdiff.write("a.qasm", text), "-b", route, "--no-deep")
    assert (report["exit_status"], [each["known"] for each in report["findings"]]) == (1, [None])


def test_each_cause_has_one_entry_and_a_witness_of_its_own():
    assert len({each.id for each in CAUSES}) == len(CAUSES)
    assert sorted(e.witness for e in CAUSES) == sorted(e.stem for e in BUGS.glob("[!_]*.*"))
    for each in CAUSES:
        route = parse_route(witness_of(each.witness)[1])
        assert each.sdk == (CONVERTERS if route.conversion else route.sdk)


def test_each_cause_names_only_what_exists():
    for cause in CAUSES:
        trigger = cause.trigger
        assert cause.messages or cause.wrong_results, cause.id
        assert probes.NAMES.issuperset(cause.breaks), cause.id
        named = {*trigger.features, *trigger.needed, *trigger.allows}
        assert named <= {*GATES, *STRUCTURES, triggers.LIBRARY}, cause.id
        assert not trigger.form or f"form={trigger.form}" in witness_of(cause.witness)[1], cause.id
        assert trigger.change in ("", *cures.CURES), cause.id
        assert all(map(re.compile, (trigger.text, trigger.operation, cause.on)))


GAUGE_DROPS_A_GATE = """
    import cirq
    kind = type(cirq.transformers.SqrtCZGaugeTransformer)
    real = kind.__call__
    kind.__call__ = lambda *given, **more: real(*given, **more).map_operations(
        lambda op: [] if isinstance(op.gate, cirq.PhasedISwapPowGate) else op
    )
"""
CONDITION_OF_Z_LOST = """
    import cirq
    from cirq.transformers import stratify
    real = stratify._stratify_circuit
    stratify._stratify_circuit = lambda *given, **more: real(*given, **more).map_operations(
        lambda op: bare if (bare := op.without_classical_controls()).gate == cirq.Z else op
    )
"""
REPEAT_DROPS_A_GATE = """
    from qiskit import QuantumCircuit
    real = QuantumCircuit.repeat
    def repeat(self, times):
        kept = self.copy()
        kept.data = [each for each in self.data if not each.operation.name.startswith("ccu")]
        return real(kept, times)
    QuantumCircuit.repeat = repeat
"""
THREE_QUBITS = 'OPENQASM 3.0; include "stdgates.inc"; qubit[3] q; bit c;'
GATES_OF_CIRQ = """import cirq
a, b = cirq.LineQubit.range(2)
root = cirq.Circuit(cirq.H(a), cirq.CZPowGate(exponent=0.5, global_shift=2)(b, a))
other = cirq.Circuit(cirq.H(a), cirq.PhasedISwapPowGate(phase_exponent=0.2, exponent=0.7)(a, b))
"""


@pytest.mark.parametrize(
    ("fault", "route", "name", "text"),
    [
        (GAUGE_DROPS_A_GATE, "cirq+SqrtCZGaugeTransformer", "a.py:other", GATES_OF_CIRQ),
        (
            CONDITION_OF_Z_LOST,
            "cirq+stratified_circuit",
            "a.qasm",
            f"{THREE_QUBITS} bit d; ry(1) q; c = measure q[0]; if (c) z q[1]; h q[1];"
            "d = measure q[1];",
        ),
        (
            REPEAT_DROPS_A_GATE,
            "qiskit+modifiers+repeat",
            "a.qasm",
            f"{THREE_QUBITS} h q[0:1]; ctrl @ cu(1, 2, 3, 0) q[0], q[1], q[2];",
        ),
    ],
    ids=["no root of CZ", "no bit overwritten", "no fourth angle"],
)
def test_a_fault_just_outside_a_known_trigger_is_new(qdiff, python_with, fault, route, name, text):
    qdiff.write(name.partition(":")[0], text)
    planted = route.replace("+", f"@{python_with(fault)}+", 1)
    report = qdiff.json("regress", name, "-b", planted, "--no-deep")
    assert (report["exit_status"], [each["known"] for each in report["findings"]]) == (1, [None])


def test_any_gate_that_acts_as_a_root_of_cz_sets_off_the_known_fault(qdiff):
    qdiff.write("a.py", GATES_OF_CIRQ)
    report = qdiff.json("a.py:root", "-b", "cirq+SqrtCZGaugeTransformer")
    assert [each["id"] for each in report["findings"]] == ["cirq-gauge-sqrt-cz-fsim"]
