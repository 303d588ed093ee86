"""A fault in one of Qiskit's or Cirq's less usual calls is found, and a clean refusal is none."""

import pytest

from qdiff.checks import Case
from qdiff.inputs.files import Input
from qdiff.load.cases import read_case
from qdiff.oracles.consistency import Consistency
from qdiff.oracles.estimation import Estimation
from qdiff.oracles.independence import Independence
from qdiff.run import Run
from qdiff.workers import parse_route
from tests.running import program

IN_QISKIT = """
    import pickle, sys
    from qiskit import QiskitError, QuantumCircuit, qpy, synthesis
    from qiskit.primitives.containers.sampler_pub import SamplerPub
    from qiskit.providers import BackendV2
    from qiskit.transpiler.passes import BasicSwap, UnrollCustomDefinitions
    from qiskit_aer.primitives import EstimatorV2

    def plant(owner, name):
        real = getattr(owner, name)
        return lambda fault: setattr(owner, name, lambda *a, **k: fault(real, *a, **k))

    @plant(SamplerPub, "coerce")
    def by_names(real, pub, *rest):
        if type(pub) is tuple:
            pub = pub[0], {tuple(sorted(pub[0].parameters, key=str)): pub[1]}
        return real(pub, *rest)

    @plant(EstimatorV2, "_run_pub")
    def without_blocks(real, self, pub):
        pub.circuit.data = [each for each in pub.circuit.data if each.name != "if_else"]
        return real(self, pub)

    @plant(qpy, "load")
    def forgetful(real, file):
        (circuit,) = real(file)
        circuit._layout = None
        circuit.data = [each for each in circuit.data if each.name != "delay"]
        return [circuit.assign_parameters({"x": 0.3} if circuit.parameters else {})]

    @plant(BackendV2, "__init__")
    def stubborn(real, self, *given, **named):
        real(self, *given, **named)
        if type(self).__name__ == "MadeUp":
            raise QiskitError("no backend")

    @plant(BasicSwap, "run")
    def alone(real, self, dag):
        self.property_set["final_layout"] = None
        return real(self, dag)

    @plant(UnrollCustomDefinitions, "run")
    def refusing(real, self, dag):
        raise QiskitError("Instruction defined not found in equivalence library")

    @plant(synthesis, "synth_mcx_1_dirty_kg24")
    def choosy(real, count):
        raise QiskitError("kg24 synthesis requires at least 3 control qubits.")

    @plant(QuantumCircuit, "__reduce_ex__")
    def unpicklable(real, *given):
        if sys._getframe(2).f_globals["__name__"] == "copy":
            return real(*given)
        raise pickle.PicklingError("Can't pickle it")

    QuantumCircuit.__deepcopy__ = lambda self, memo: self
"""
IN_CIRQ = """
    import functools
    import cirq
    from cirq.sim.simulator_base import SimulatorBase

    def plant(owner, name):
        real = getattr(owner, name)
        def put(fault):
            setattr(owner, name, functools.wraps(real)(lambda *a, **k: fault(real, *a, **k)))
        return put

    @plant(SimulatorBase, "_create_simulation_state")
    def other_end(real, self, state, qubits):
        return real(self, state << len(qubits) - 1 if type(state) is int else state, qubits)

    @plant(cirq.DensityMatrixSimulator, "simulate_sweep")
    def first_row(real, self, circuit, rows, *given, **named):
        rows = [rows[0]] * len(rows) if type(rows) is list else rows
        return real(self, circuit, rows, *given, **named)

    @plant(cirq, "eject_z")
    def inverting(real, circuit, **named):
        is_symbolic_z = lambda op: isinstance(op.gate, cirq.ZPowGate) and cirq.is_parameterized(op)
        flip = lambda op, _: op**-1 if is_symbolic_z(op) else op
        return real(cirq.map_operations(circuit, flip), **named)

    @plant(cirq.CliffordTableau, "apply_cz")
    def with_z(real, self, control, target, *rest):
        real(self, control, target, *rest)
        self.apply_z(target)

    @plant(cirq.Simulator, "__init__")
    def halved(real, self, seed=None, **named):
        real(self, seed=seed and seed >> 1, **named)

    cirq.Circuit.__copy__ = lambda self: self
"""
QISKIT_CIRCUITS = """
import numpy as np
from qiskit import QuantumCircuit
from qiskit.circuit import Gate, Parameter

class OnlyMatrix(Gate):
    def __array__(self, dtype=None, copy=None):
        return np.diag([1, 1j])

matrix, both, timed, symbolic = (QuantumCircuit(1) for _ in range(4))
matrix.append(OnlyMatrix("own", 1, []), [0])
timed.h(0)
timed.delay(1337, 0, unit="ps")
symbolic.ry(Parameter("x"), 0)
both.append(QuantumCircuit(1, name="defined").to_gate(), [0])
both.compose(matrix, inplace=True)
"""
CIRQ_CIRCUIT = """
import cirq, sympy
a = cirq.LineQubit(0)
circuit = cirq.Circuit(cirq.H(a), cirq.Z(a) ** sympy.Symbol("x"), cirq.rx(1)(a))
"""
TURNS = "ry(1) q[0]; cx q[0], q[1]; rx(2) q[2];"
MANY_ANGLES = "".join(f"ry({k * k / 9}) q[{k % 3}]; cx q[0], q[1];" for k in range(12))
ALL_PAIRS = "".join(f"ry({a + 1}) q[{b}]; cx q[{a}], q[{b}];" for b in range(4) for a in range(b))


DYNAMIC = "ry(1) q[0]; measure q[0] -> c[0]; if (c == 1) x q[1];\n// qdiff: observable Z1"


@pytest.fixture
def on_own(asker, tmp_path, monkeypatch):
    """Gives the results of a user's own circuit, with no search for their causes."""
    monkeypatch.setattr(Run, "explain", lambda *_, **__: {})

    def results(source, name, *backends, **options):
        (path := tmp_path / "own.py").write_text(source)
        run = Run(*asker.using(backends=backends, **options), ())
        return run.compare_all([Input.named(f"{path}:{name}")]).circuits[0].results

    return results


def status(asker, spec, body):
    return asker.examine(Case.of_text(program(body, 4)), parse_route(spec)).status


def test_faults_in_qiskit(asker, python_with, on_own):
    faulty = f"qiskit@{python_with(IN_QISKIT)}"
    for route, body, expected in [
        (":statevector_sampler,values=rows", MANY_ANGLES, "differ"),
        ("+copy", TURNS, "differ"),
        ("+transpile,level=1,coupling=line+qpy", TURNS, "differ"),
        ("+BasicSwap,after=star_routing", ALL_PAIRS, "differ"),
        ("+transpile,level=1,target=timed,call=backend", TURNS, "crash"),
    ]:
        found = [status(asker, each + route, body) for each in ("qiskit", faulty)]
        assert found == ["agree", expected], route

    oracle = Estimation("EstimatorV2, over shots", "sampled value")
    assert asker.examine(Case.of_text(program(DYNAMIC)), parse_route(faulty), oracle).has_failed

    (timed,) = on_own(QISKIT_CIRCUITS, "timed", f"{faulty}+qpy")
    (symbolic,) = on_own(QISKIT_CIRCUITS, "symbolic", f"{faulty}+qpy", params={"x": 0.3})
    assert "durations" in timed.message
    assert "parameters" in symbolic.message

    # These are the words of clean refusals, of what Qiskit should take.
    (both,) = on_own(QISKIT_CIRCUITS, "both", f"{faulty}+UnrollCustomDefinitions")
    assert both.status == "crash"
    assert status(asker, f"{faulty}+pickle", TURNS) == "crash"
    choosy = f"{faulty}+modifiers+resynthesise,by=synth_mcx_1_dirty_kg24"
    assert status(asker, choosy, "cx q[0], q[1];") == "unsupported"
    assert status(asker, choosy, "c3x q[0], q[1], q[2], q[3];") == "crash"


def test_a_gate_with_only_a_matrix_may_be_refused(on_own):
    routes = ":basic", "+transpile", "+UnrollCustomDefinitions", "+repeat", "+qasm3", "+pickle"
    results = on_own(QISKIT_CIRCUITS, "matrix", *(f"qiskit{each}" for each in routes))
    assert [each.status for each in results] == ["unsupported"] * len(routes)


@pytest.mark.parametrize(("names", "expected"), [('"measure"', True), ('"t", "measure"', False)])
def test_litinski_may_refuse_a_measurement_alone(names, expected):
    from qiskit.transpiler import TranspilerError

    from qdiff_adapters.qiskit.refusals import is_refusal

    error = TranspilerError(f"the circuit contains gates not supported by the pass: [{names}]")
    assert is_refusal(error, "compile") == expected


def test_faults_in_cirq(asker, python_with, on_own):
    faulty = f"cirq@{python_with(IN_CIRQ)}"
    for route, body in [
        (":state_vector,start=index", TURNS),
        (":density_matrix,start=index", TURNS),
        (":clifford,start=index", "h q[1];"),
        (":density_matrix,values=rows", TURNS),
        (":stabilizer_sampler", "h q[1]; cz q[0], q[1]; h q[1];"),
        ("+copy", TURNS),
        ("+bind,after=eject_z", "h q[0]; rz(1) q[0]; rx(1) q[0];"),
    ]:
        found = [status(asker, each + route, body) for each in ("cirq", faulty)]
        assert found == ["agree", "differ"], route

    routes = [f"{each}+eject_z,eject_parameterized=yes" for each in ("cirq", faulty)]
    results = on_own(CIRQ_CIRCUIT, "circuit", *routes, params={"x": 0.3})
    assert [each.status for each in results if not each.variant] == ["agree", "differ"]

    case = Case.of_text(program("h q[0]; h q[1];"))
    assert "two by two" in asker.examine(case, parse_route(faulty), Independence()).message


def test_a_users_own_cirq_gate_is_no_fault_of_pickling(asker, tmp_path):
    (path := tmp_path / "app.py").write_text(
        "import cirq\n"
        "class Own(cirq.Gate):\n"
        "    def _num_qubits_(self): return 1\n"
        "    def _unitary_(self): return cirq.unitary(cirq.T)\n"
        "circuit = cirq.Circuit(Own().on(cirq.q(0)))\n"
    )
    case = read_case(*asker, Input.named(f"{path}:circuit"))
    assert asker.examine(case, parse_route("cirq"), Consistency()).status == "agree"


def test_a_state_in_single_precision_is_allowed_its_own_rounding_alone(
    asker, tmp_path, python_with
):
    (path := tmp_path / "app.py").write_text(
        "import pennylane as qml, numpy as np\n"
        "circuit = qml.tape.QuantumScript([qml.StatePrep(np.float32([0.6, 0.8]), 0)])\n"
    )
    fault = """
        import pennylane as qml
        real = qml.StatePrep.state_vector
        qml.StatePrep.state_vector = lambda *a, **k: real(*a, **k) * (1 + 1e-5)
    """
    case = read_case(*asker, Input.named(f"{path}:circuit"))
    routes = map(parse_route, ["pennylane", f"pennylane@{python_with(fault)}"])
    assert [asker.examine(case, each).status for each in routes] == ["agree", "differ"]
