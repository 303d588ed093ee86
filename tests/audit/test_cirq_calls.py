"""Each kind of Cirq call is judged: right as it comes, and wrong with a fault planted in it."""

from tests.audit.auditing import audited, only_in_the_program, tags_in

SET_UP = """
import cirq, networkx, numpy as np, sympy
from cirq.contrib.qasm_import import circuit_from_qasm

a, b, c, idle = cirq.LineQubit.range(4)
u = cirq.Circuit(cirq.ry(1)(a), cirq.CX(a, c), cirq.T(c), cirq.rx(2)(b), cirq.CZ(b, c) ** 0.3)
m, p = u + cirq.measure(c, a, key="m"), u + cirq.ry(sympy.Symbol("t"))(a)
sweep, simulator = cirq.Linspace("t", 0, 1, 3), cirq.Simulator(seed=1)
router = cirq.RouteCQC(networkx.path_graph([a, b, c]))
"""
CALLS = """
simulator.simulate(u, qubit_order=[c, idle, a, b], initial_state=9)  # state
simulator.simulate(u + cirq.measure(b), initial_state=np.full(8, 8**-0.5, "complex64"))  # collapsed
cirq.DensityMatrixSimulator().simulate(u.with_noise(cirq.amplitude_damp(0.1)))  # density
simulator.run_sweep(p + cirq.measure(a, b), sweep, 2000)  # shots
simulator.simulate_expectation_values_sweep(p, [cirq.Z(a) + cirq.X(a) * cirq.X(c)], sweep)  # values
m.unitary(qubit_order=[b, c, a])  # unitary
cirq.eject_z(m), cirq.eject_z(p)  # transformer
cirq.drop_negligible_operations(u + cirq.rx(0.002)(a), atol=0.002)  # tolerance
router.route_circuit(u)  # router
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
    before(cirq.RouteCQC, "route_circuit")
    for name in ("eject_z", "drop_negligible_operations"):
        before(cirq.transformers, name, 0)
        setattr(cirq, name, getattr(cirq.transformers, name))
    read = qasm_import.circuit_from_qasm
    qasm_import.circuit_from_qasm = lambda text: turned(read(text))
"""
NOT_JUDGED = """
cirq.drop_terminal_measurements(m)  # changes the meaning
cirq.merge_k_qubit_unitaries(u, k=1, rewriter=lambda _: [])  # rewriter
cirq.Simulator(noise=cirq.bit_flip(0.5)).run(m, repetitions=100)  # noisy
simulator.simulate_expectation_values(m, cirq.Z(a), permit_terminal_measurements=True)  # collapses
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
