"""Each kind of Cirq call is judged: right as it comes, and wrong with a fault planted in it."""

from tests.audit.auditing import audited, only_in_the_program, tags_in

SET_UP = """
import cirq, cirq_google, networkx, numpy as np, sympy
from cirq.contrib.qasm_import import circuit_from_qasm

a, b, c, idle = cirq.LineQubit.range(4)
u = cirq.Circuit(cirq.ry(1)(a), cirq.CX(a, c), cirq.T(c), cirq.rx(2)(b), cirq.CZ(b, c) ** 0.3)
m, p = u + cirq.measure(c, a, key="m"), u + cirq.ry(sympy.Symbol("t"))(a)
sweep, simulator = cirq.Linspace("t", 0, 1, 3), cirq.Simulator(seed=1)
t3, t4 = cirq.LineQid(7, 3), cirq.LineQid(8, 4)
up3, up4 = (cirq.XPowGate(dimension=each.dimension).on(each) for each in (t3, t4))
levels = cirq.Circuit(cirq.ry(1)(a), up3**0.5, up4.controlled_by(t3, control_values=[2]))
read = levels + [cirq.measure(t3, t4, key="k", invert_mask=(True,)), cirq.reset(t3)]
read += [cirq.X(a).with_classical_controls(sympy.Eq(sympy.Symbol("k"), 9)), cirq.measure(a)]
inverted, mixed = u + cirq.measure(a, invert_mask=(True,)), np.diag([0.5, 0.2, 0, 0.3, 0, 0, 0, 0])
dense = cirq.DensityMatrixSimulator(seed=1, dtype=np.complex128)
router = cirq.RouteCQC(networkx.path_graph([a, b, c]))
"""
CALLS = """
simulator.simulate(u, qubit_order=[c, idle, a, b], initial_state=9)  # state
simulator.simulate(u + cirq.measure(b), initial_state=np.full(8, 8**-0.5, "complex64"))  # collapsed
cirq.DensityMatrixSimulator().simulate(u.with_noise(cirq.amplitude_damp(0.1)))  # density
simulator.run_sweep(p + cirq.measure(a, b), sweep, 2000)  # shots
simulator.simulate_expectation_values_sweep(p, [cirq.Z(a) + cirq.X(a) * cirq.X(c)], sweep)  # values
simulator.simulate(levels, initial_state=17), dense.simulate(levels)  # qudits
simulator.run(read, repetitions=2000)  # shots of qudits
dense.simulate(u, initial_state=mixed.astype(complex))  # mixed start
simulator.simulate(u, initial_state=simulator._create_simulation_state(3, (c, a, b)))  # own state
simulator.simulate_expectation_values(u + cirq.reset(b), [cirq.Z(a), cirq.X(c)])  # one run
dense.simulate_expectation_values(u + cirq.amplitude_damp(0.2)(a), cirq.Z(a))  # noisy values
inverted.unitary(), inverted.final_state_vector(ignore_terminal_measurements=True)  # invert mask
cirq.drop_terminal_measurements(inverted)  # unmeasured
cirq.decompose(m)  # decompose
cirq.defer_measurements(levels + [cirq.measure(t3), up3, cirq.measure(a, t3, t4)])  # deferred
m.unitary(qubit_order=[b, c, a])  # unitary
cirq.eject_z(m), cirq.eject_z(p)  # transformer
cirq.drop_negligible_operations(u + cirq.rx(0.002)(a), atol=0.002)  # tolerance
cirq.optimize_for_target_gateset(u, gateset=cirq_google.SycamoreTargetGateset())  # Sycamore
router.route_circuit(u)  # router
router(u)  # router without its maps
text = m.to_qasm()  # export
cirq.qasm(m)  # protocol
circuit_from_qasm(text)  # import
"""
FAULTS = """
    import cirq
    from cirq.contrib import qasm_import

    def turned(circuit):
        return cirq.Circuit(cirq.ry(2).on(min(circuit.all_qubits()))) + circuit

    def before(owner, name, place=1):
        real = getattr(owner, name)
        def faulty(*given, **named):
            return real(*given[:place], turned(given[place]), *given[place + 1 :], **named)
        setattr(owner, name, __import__("functools").wraps(real)(faulty))

    for name in ("simulate_sweep_iter", "run_sweep_iter"):
        before(cirq.Simulator, name), before(cirq.DensityMatrixSimulator, name)
    before(cirq.AbstractCircuit, "unitary", 0)
    before(cirq.AbstractCircuit, "_to_qasm_output", 0)
    route = cirq.RouteCQC.route_circuit
    cirq.RouteCQC.route_circuit = lambda self, circuit, **k: route(self, turned(circuit), **k)
    names = "eject_z drop_negligible_operations defer_measurements optimize_for_target_gateset"
    for name in names.split():
        before(cirq.transformers, name, 0)
        setattr(cirq, name, getattr(cirq.transformers, name))
    before(cirq.AbstractCircuit, "final_state_vector", 0)
    parts = cirq.decompose
    cirq.decompose = lambda val, **named: parts(val, **named)[::-1]
    def unchanged(circuit, *, context: None = None):
        return circuit
    unchanged.__wrapped__ = unchanged
    cirq.drop_terminal_measurements = cirq.transformers.drop_terminal_measurements = unchanged
    read = qasm_import.circuit_from_qasm
    qasm_import.circuit_from_qasm = lambda text: turned(read(text))
"""
NOT_JUDGED = """
once = cirq.FrozenCircuit(cirq.H(a), cirq.measure(a, key="k"))
until = cirq.KeyCondition(cirq.MeasurementKey("k"))
loop = cirq.CircuitOperation(once, use_repetition_ids=False, repeat_until=until)
simulator.run(cirq.Circuit(loop), repetitions=200)  # padded records
cirq.dephase_measurements(m)  # changes the meaning
cirq.merge_k_qubit_unitaries(u, k=1, rewriter=lambda _: [])  # rewriter
cirq.Simulator(noise=cirq.bit_flip(0.5)).run(m, repetitions=100)  # noisy
simulator.simulate_expectation_values(u + cirq.bit_flip(0.1)(a), cirq.Z(a))  # run through noise
list(simulator.simulate_moment_steps(u))  # steps
list(simulator.simulate_sweep_iter(p, sweep))  # states one by one
list(simulator.run_sweep_iter(m, None))  # shots one by one
simulator.compute_amplitudes(u, [0])  # amplitudes
assert len(simulator.simulate_sweep(p, ({"t": t} for t in (1, 2)))) == 2  # iterator
"""
TOO_WIDE = "simulator.simulate(cirq.Circuit(map(cirq.X, cirq.LineQubit.range(50))))  # wide"


def test_sound_calls_are_right_and_the_others_are_counted(qdiff):
    report = audited(qdiff, SET_UP + CALLS + NOT_JUDGED + TOO_WIDE)
    assert report["statuses"] == {
        **{tag: {"agree"} for tag in tags_in(CALLS)},
        **{tag: {"unsupported"} for tag in tags_in(NOT_JUDGED)},
        "wide": {"limit"},
    }
    assert report["exit_status"] == 0


def test_a_fault_in_each_is_found(qdiff):
    report = audited(qdiff, SET_UP + CALLS, fault=only_in_the_program(FAULTS))
    assert report["statuses"] == {tag: {"differ"} for tag in tags_in(CALLS)}
