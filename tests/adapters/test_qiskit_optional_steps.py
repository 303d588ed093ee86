"""PyZX and BQSKit are held to their own precision, and are not blamed for Qiskit's faults."""

from importlib.util import find_spec

import pytest
from qiskit import QuantumCircuit, qasm2
from qiskit.circuit.library import DiagonalGate, ECRGate
from qiskit.quantum_info import Operator

from qdiff.checks import Case
from qdiff.inputs.corpus import corpus_inputs, witness_of
from qdiff.load.stated_routes import routes_stated_in
from qdiff.run import Run
from qdiff.triage.causes import built_in_causes
from qdiff.triage.evidence import failure_of
from qdiff.workers import Route, parse_route
from qdiff_adapters.interface import Unsupported
from qdiff_adapters.qiskit.optional import texts
from qdiff_adapters.qiskit.optional.plain_circuits import NARROW_GATES, circuit_of, plain
from qdiff_adapters.script import Script
from tests.running import program

STEPS = ("pyzx", "bqskit")
CAUSES = [each for each in built_in_causes() if each.package in STEPS]
NEEDS = {e: pytest.mark.skipif(not find_spec(e), reason=f"{e} is not installed") for e in STEPS}
HEADER = 'OPENQASM 2.0; include "qelib1.inc"; qreg q[2];'

# The circuit's width picks the fault, so that one worker serves for all.
FAULTY_PYZX = """
    import pyzx
    read, write = pyzx.Circuit.from_qasm, pyzx.Circuit.to_qasm
    def from_qasm(text):
        if "q[3];" in text:
            raise TypeError("Invalid specification")
        return read(text)
    def full_optimize(circuit):
        raise TypeError("This method only works on Clifford+T circuits")
    pyzx.Circuit.from_qasm, pyzx.full_optimize = staticmethod(from_qasm), full_optimize
    pyzx.Circuit.to_qasm = lambda e: write(e) + "ry(0.00005) q[0];" * (e.qubits == 1)
"""
FAULTY_BQSKIT = """
    import bqskit
    real = bqskit.compile
    def compile(circuit, model, *given, **named):
        if circuit.num_qudits == 1:
            named["synthesis_epsilon"] = 1e-5
        if circuit.num_qudits == 3:
            model = bqskit.MachineModel(3)
        made, starts, ends = real(circuit, model, *given, **named)
        return made, starts, ends[::-1] if circuit.num_qudits == 2 else ends
    bqskit.compile = compile
"""


def verdict_on(asker, spec, body, qubits):
    return asker.using(mode="exact").examine(Case.of_text(program(body, qubits)), parse_route(spec))


def test_other_gates_become_plain_ones_that_mean_the_same():
    inner, circuit = QuantumCircuit(2), QuantumCircuit(3)
    inner.ecr(1, 0)
    inner.crx(0.3, 0, 1, ctrl_state=0)
    circuit.append(inner.to_gate(), [2, 0])
    circuit.ccx(2, 0, 1)
    made = circuit_of(Script(), circuit, plain(circuit, NARROW_GATES).rows)
    assert NARROW_GATES.issuperset(made.count_ops())
    assert Operator(made).equiv(Operator(circuit))


def test_a_definition_that_is_wrong_or_cannot_be_checked_is_not_handed_on():
    wrong = ECRGate().to_mutable()
    wrong.definition = QuantumCircuit(2)
    for gate, why in [(wrong, "is off by"), (DiagonalGate([1, 1, 1, -1]), "not made of plain")]:
        circuit = QuantumCircuit(2)
        circuit.append(gate, [0, 1])
        with pytest.raises(Unsupported, match=why):
            plain(circuit, NARROW_GATES)


def test_a_fault_of_the_exporter_is_not_handed_on(monkeypatch):
    circuit = qasm2.loads(f"{HEADER} rx(1/(2*pi)) q[1]; rz(-3*pi/4) q[0]; ry(1.0e-7) q[0];")
    texts.require_well_written(circuit)
    dumps = qasm2.dumps
    monkeypatch.setattr(qasm2, "dumps", lambda each: dumps(each).replace("1.e-07", "0"))
    with pytest.raises(Unsupported, match="exporter"):
        texts.require_well_written(circuit)


@pytest.mark.parametrize("instead", ["cx q[1], q[0];", "not a program"])
def test_a_fault_of_the_reader_is_not_the_compilers(monkeypatch, instead):
    text = f"{HEADER} cx q[0], q[1];"
    texts.require_well_read(text)
    monkeypatch.setattr(QuantumCircuit, "from_qasm_str", lambda _: qasm2.loads(HEADER + instead))
    with pytest.raises(Unsupported, match="reader"):
        texts.require_well_read(text)


@pytest.mark.parametrize("body", ["cx q[0], q[0];", "h q[2];", "zz q[0];", "rx(nan) q[0];"])
def test_a_compilers_invalid_text_is_not_excused(body):
    texts.require_well_read(HEADER + body)
    with pytest.raises(qasm2.QASM2ParseError):
        QuantumCircuit.from_qasm_str(HEADER + body)


def test_the_corpus_names_no_optional_step_to_a_plain_run(asker):
    catalogue = asker.engine.catalogue(Route("qiskit"))
    witnesses = {witness_of(each.witness)[0].path for each in CAUSES}
    assert witnesses <= {each.path for each in corpus_inputs()}
    assert not any(routes_stated_in(path.read_text(), catalogue) for path in witnesses)


@pytest.mark.parametrize(
    "cause", [pytest.param(each, marks=NEEDS[each.package], id=each.id) for each in CAUSES]
)
def test_a_witness_shows_its_own_cause(asker, monkeypatch, cause):
    monkeypatch.setattr("qdiff.triage.triage.with_reproduction", lambda finding, *_: finding)
    route = parse_route(witness_of(cause.witness)[1])
    failure = failure_of(cause, asker.engine, route.installation)
    (found,) = Run(*asker.using(scripts_known=False), CAUSES).explain("a", [failure]).values()
    assert [(each.id, each.package) for each in found] == [(cause.id, cause.package)]


@NEEDS["bqskit"]
def test_a_fault_beside_bqskits_known_triggers_is_new(asker, monkeypatch, python_with):
    monkeypatch.setattr("qdiff.triage.triage.with_reproduction", lambda finding, *_: finding)
    fault = """
        from bqskit.ir.gates import RYGate, RZGate
        RYGate.get_unitary = RZGate.get_unitary
    """
    registers = "qreg a[1]; qreg b[1]; creg c[2];"
    body = "rx(2/pi) a; ry(1) b; measure b[0] -> c[0]; measure b[0] -> c[1];"
    case = Case.of_text(f'OPENQASM 2.0; include "qelib1.inc"; {registers} {body}')
    failure = asker.examine(case, parse_route(f"qiskit@{python_with(fault)}+bqskit"))
    (found,) = Run(*asker, CAUSES).explain("a", [failure]).values()
    assert not all(each.known for each in found)


@NEEDS["pyzx"]
@pytest.mark.parametrize(
    "by", ["full_reduce", "clifford_simp", "teleport_reduce", "basic_optimization", "full_optimize"]
)
def test_each_of_pyzxs_pipelines_keeps_a_circuit(asker, by):
    body = "h q[0]; t q[0]; ch q[0], q[1]; ccx q[0], q[1], q[2]; swap q[0], q[2]; s q[1];"
    assert verdict_on(asker, f"qiskit+pyzx,by={by}", body, 3).has_held


@NEEDS["pyzx"]
def test_pyzxs_rounding_and_refusals_excuse_nothing_else(asker, python_with):
    def status(body, qubits, option=""):
        return verdict_on(asker, route + option, body, qubits).status

    route = f"qiskit@{python_with(FAULTY_PYZX)}+pyzx"
    rounded = verdict_on(asker, route, "rx(pi + 0.0000014) q[0];", 2)
    assert rounded.has_held and rounded.detail.error > 5e-7
    assert status("rx(pi + 0.0000014) q[0];", 1) == "differ"
    assert status("rx(1/(2*pi)) q[0];", 2) == "unsupported"
    assert status("rx(0.3) q[0];", 3) == "crash"
    assert status("crz(pi/4) q[0], q[1];", 2, ",by=full_optimize") == "unsupported"
    assert status("crz(pi/2) q[0], q[1];", 2, ",by=full_optimize") == "crash"
    assert status("h q[0]; reset q[0];", 2) == "unsupported"
    assert status("h q[0]; barrier q;", 1) == "differ"


@NEEDS["bqskit"]
def test_bqskits_output_is_read_through_its_mapping(asker):
    body = "ry(1) q[0]; ry(2) q[1]; cx q[0], q[1]; cx q[1], q[2]; cx q[0], q[2];"
    assert verdict_on(asker, "qiskit+bqskit,basis=sx_cz,coupling=grid", body, 3).has_held


@NEEDS["bqskit"]
def test_bqskits_precision_excuses_nothing_else(asker, python_with):
    route = f"qiskit@{python_with(FAULTY_BQSKIT)}+bqskit"
    turned = "h q[0]; barrier q; rz({}) q[0];".format
    dropped = verdict_on(asker, "qiskit+bqskit,level=2", turned(0.0002), 1)
    assert dropped.has_held and dropped.detail.error > 5e-5
    assert verdict_on(asker, f"{route},level=2", turned(0.005), 1).status == "differ"
    assert verdict_on(asker, route, "ry(1) q[0];", 2).status == "differ"
    triangle = "cx q[0], q[1]; cx q[1], q[2]; cx q[0], q[2];"
    assert "coupling map" in verdict_on(asker, f"{route},coupling=line", triangle, 3).message
