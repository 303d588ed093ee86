"""Each kind of Qiskit call is judged: right as it comes, and wrong with a fault planted in it."""

from tests.audit.auditing import audited, only_in_the_program, tags_in

SET_UP = """
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from qiskit import QuantumCircuit, qasm2, qasm3, transpile
from qiskit.circuit import Parameter
from qiskit.converters import circuit_to_dag
from qiskit.primitives import StatevectorEstimator, StatevectorSampler
from qiskit.providers.basic_provider import BasicSimulator
from qiskit.quantum_info import DensityMatrix, Operator, Pauli, Statevector
from qiskit.transpiler import CouplingMap, PassManager, generate_preset_pass_manager, passes
from qiskit_aer import AerSimulator, UnitarySimulator, noise
from qiskit_aer.library import SaveStatevector
from qiskit_aer.primitives import EstimatorV2

c = QuantumCircuit(3)
c.ry(1, 0), c.cx(0, 2), c.t(2), c.rx(0.3, 1), c.cx(1, 0), c.h(2), c.cry(0.7, 2, 1)
m, saved, p = c.measure_all(inplace=False), c.copy(), c.copy()
saved.append(SaveStatevector(3), [2, 0, 1]), p.ry(Parameter("a"), 0)
midway, matrix, whole, value = (c.copy() for _ in range(4))
midway.save_statevector(), midway.x(0), midway.save_density_matrix(), midway.measure_all()
matrix.save_unitary(), whole.save_state(), value.save_expectation_value(Pauli("Z"), [0])
reset = c.copy()
reset.reset(0)
plain = QuantumCircuit(3)
plain.h(0), plain.cx(0, 1), plain.measure_all()
line, rows = CouplingMap.from_line(4), [[0.1], [2.0]]
"""
CALLS = """
transpile([c, m, p], coupling_map=line, basis_gates=["u", "cx"], optimization_level=3)  # transpile
generate_preset_pass_manager(1, coupling_map=line, initial_layout=[3, 0, 1]).run(c)  # preset
PassManager([passes.BasicSwap(CouplingMap.from_line(3))]).run(c)  # manager
passes.CommutativeCancellation()(c)  # pass
passes.Decompose().run(circuit_to_dag(c))  # dag
text = qasm2.dumps(m)  # export
QuantumCircuit.from_qasm_str(text)  # import
Statevector(c), DensityMatrix(c)  # state
Statevector.from_label("+r1").evolve(c)  # evolve
inputs = qasm3.dumps(p)  # export of inputs
qasm3.loads(inputs)  # import of inputs
passes.RemoveFinalMeasurements()(m)  # unmeasured
Statevector.from_label("+r10").evolve(c.to_gate(), [3, 0, 1])  # gate
StatevectorEstimator(seed=1).run([(reset, ["ZII", "IXI"])]).result()  # one run
BasicSimulator().run(plain, initial_statevector=np.arange(8) / 140**0.5).result()  # start
Operator(c)  # operator
ThreadPoolExecutor().submit(Statevector, c).result()  # thread pool
AerSimulator().run(m, seed_simulator=1).result()  # shots
AerSimulator().run(m, memory=True).result()  # memory
Statevector.from_label("0+r").expectation_value(Pauli("XY"), [0, 1])  # expectation
AerSimulator().run(saved).result()  # saved
AerSimulator().run(midway).result()  # saved midway
AerSimulator(method="unitary").run([matrix, whole]).result()  # saved matrix
UnitarySimulator().run(c).result()  # matrix unasked
AerSimulator().run(whole).result()  # saved by its method
StatevectorSampler(seed=1).run([(p.measure_all(inplace=False), rows)]).result()  # sampler
StatevectorEstimator().run([(p, [["ZXI"], ["IYZ"]], rows)]).result()  # estimator
EstimatorV2().run([(p, "IIZ", [0.1])], precision=1e-4).result()  # precision
"""
# These stand between the recorder and Qiskit, as a fault in Qiskit would.
FAULTS = """
    import qiskit, qiskit.providers.basic_provider, qiskit.qasm2, qiskit.qasm3, qiskit_aer
    from qiskit.quantum_info import DensityMatrix, Operator, Statevector
    from qiskit.transpiler import PassManager, passes

    def turned(circuit):
        return circuit.compose(qiskit.circuit.library.RYGate(0.8), [0], front=True)

    def before(owner, name, place=1):
        real = vars(owner)[name]
        real = getattr(real, "__func__", real)
        def faulty(*given, **named):
            given = list(given)
            if isinstance(given[place], list) and hasattr(given[place][0], "qubits"):
                given[place] = [*map(turned, given[place])]
            elif isinstance(given[place], qiskit.QuantumCircuit):
                given[place] = turned(given[place])
            elif type(given[place]) in (qiskit.circuit.Instruction, qiskit.circuit.Gate):
                given[place] = turned(given[place].definition)
            return real(*given, **named)
        setattr(owner, name, faulty)

    before(PassManager, "run"), before(qiskit.qasm2, "dumps", 0), before(Operator, "__init__")
    before(Statevector, "__init__"), before(DensityMatrix, "__init__")
    before(Statevector, "evolve")
    before(qiskit_aer.backends.aerbackend.AerBackend, "run")
    before(qiskit.qasm3, "dumps", 0), before(qiskit.providers.basic_provider.BasicSimulator, "run")
    remove, loads3 = passes.RemoveFinalMeasurements.run, qiskit.qasm3.loads
    passes.RemoveFinalMeasurements.run = lambda self, dag: remove(self, dag).reverse_ops()
    qiskit.qasm3.loads = lambda text: turned(loads3(text))
    value = Statevector.expectation_value
    Statevector.expectation_value = lambda *given: value(*given) + 1e-5
    loads, run = qiskit.qasm2.loads, passes.Decompose.run
    qiskit.qasm2.loads = lambda *given, **named: turned(loads(*given, **named))
    passes.Decompose.run = lambda self, dag: run(self, dag).reverse_ops()
"""
NOT_JUDGED = """
transpile(c, basis_gates=["u", "cx"], approximation_degree=0.5)  # approximate
passes.FilterOpNodes(lambda _: False)(m)  # changes the meaning
model = noise.NoiseModel()
model.add_all_qubit_quantum_error(noise.depolarizing_error(0.9, 1), "ry")
AerSimulator(noise_model=model).run(m).result()  # noisy
AerSimulator().run(value).result()  # saved value
names = (each.name for each in p.parameters)
StatevectorEstimator().run([(p, "ZZZ", {names: [1.0]})]).result()  # iterator
"""


def test_sound_calls_are_right_and_the_others_are_counted(qdiff):
    report = audited(qdiff, SET_UP + CALLS + NOT_JUDGED, "-v")
    assert report["statuses"] == {
        **{tag: {"agree"} for tag in tags_in(CALLS)},
        **{tag: {"unsupported"} for tag in tags_in(NOT_JUDGED)},
    }
    assert (report["exit_status"], report["stats"]["executions"]) == (0, 0)
    assert "AerSimulator.run: 3 right\n" in report["err"]
    assert "AerSimulator.run: 1 not judged (the simulator has a noise model)" in report["err"]
    assert "1 not judged: the simulator has a noise model" in report["err"]


def test_a_fault_in_each_is_found(qdiff):
    report = audited(qdiff, SET_UP + CALLS, fault=only_in_the_program(FAULTS))
    assert report["statuses"] == {tag: {"differ"} for tag in tags_in(CALLS)}
    assert report["exit_status"] == 1
    assert not any(each["confirmed"] for each in report["findings"])


def test_a_call_that_changes_the_state_that_it_is_given_is_found(qdiff):
    fault = """
        from qiskit.quantum_info import Statevector
        real = Statevector.evolve
        def in_place(state, *given):
            state._data *= 1j
            return real(state, *given)
        Statevector.evolve = in_place
    """
    text = """
        from qiskit.circuit.library import HGate
        from qiskit.quantum_info import Statevector
        Statevector([0.6, 0.8]).evolve(HGate(), [0])
    """
    (finding,) = audited(qdiff, text, fault=only_in_the_program(fault))["findings"]
    assert finding["message"] == "it changes the state that it is given, by 1.41"


def test_results_are_read_as_the_program_reads_them(qdiff):
    fault = """
        from qiskit.primitives import BitArray
        from qiskit.result import Result
        Result.get_memory = lambda *_: ["000"] * 1024
        BitArray.get_counts = lambda *_: {"000": 1024}
    """
    calls = [line for line in CALLS.splitlines() if line.endswith(("shots", "memory", "sampler"))]
    report = audited(qdiff, SET_UP + "\n".join(calls), fault=only_in_the_program(fault))
    due = {"shots": {"agree"}, "memory": {"differ"}, "sampler": {"differ"}}
    assert report["statuses"] == due
    assert "4 calls at 3 places" in report["err"]
