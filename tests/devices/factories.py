"""These factories make real offline devices of each SDK, some with a planted fault."""

from pathlib import Path

TOKEN = "hunter2-very-secret"


def generic():
    from qiskit.providers.fake_provider import GenericBackendV2

    return GenericBackendV2(5, coupling_map=[[0, 1], [1, 2], [2, 3], [3, 4]], seed=1)


def ibm():
    from qiskit_ibm_runtime.fake_provider import FakeManilaV2

    return FakeManilaV2()


def _generic_with(before_each_job):
    backend = generic()
    run = backend.run
    backend.run = lambda circuit, **options: run(before_each_job(circuit, options), **options)
    return backend


def elsewhere():
    """Its `run` is not Qiskit's, so it could go anywhere. It keeps a bill."""

    def bill(circuit, options):
        with Path("bill.txt").open("a") as stream:
            print(options["shots"], file=stream)
        return circuit

    return _generic_with(bill)


def _flipped(circuit):
    wrong = circuit.copy_empty_like()
    for each in circuit.data:
        if each.operation.name == "measure" and circuit.find_bit(each.clbits[0]).index == 0:
            wrong.x(each.qubits)
        wrong.append(each)
    return wrong


def flipping():
    return _generic_with(lambda circuit, _: _flipped(circuit))


def flipping_once():
    jobs = iter(range(1000))
    return _generic_with(lambda circuit, _: _flipped(circuit) if next(jobs) == 2 else circuit)


def refusing():
    def refuse(*_):
        raise PermissionError(f"the token {TOKEN} has expired")

    return _generic_with(refuse)


def locked_out():
    Path("ran.txt").touch()
    raise ValueError(f"cannot log in with {TOKEN}")


def noisy_cirq():
    import cirq

    return cirq.DensityMatrixSimulator(noise=cirq.depolarize(0.002), seed=1)


def cirq_grid():
    import cirq

    class Line(cirq.Device):
        qubits = cirq.GridQubit.rect(1, 4)
        gateset = cirq.SqrtIswapTargetGateset()
        metadata = cirq.GridDeviceMetadata(
            list(zip(qubits, qubits[1:], strict=False)),  # noqa: RUF007
            gateset,
            compilation_target_gatesets=[gateset],
        )

        def validate_operation(self, op):
            assert op in self.gateset and set(op.qubits) <= set(self.qubits)
            assert len(op.qubits) == 1 or op.qubits[0].is_adjacent(op.qubits[1])

    class Checked(cirq.Sampler):
        device = Line()

        def run_sweep(self, program, params, repetitions=1):
            self.device.validate_circuit(program)
            return cirq.Simulator(seed=1).run_sweep(program, params, repetitions)

    return Checked()


def mixed():
    import pennylane as qml

    device = qml.device("default.mixed", wires=["a", "b", "c"], seed=1)
    return qml.noise.insert(device, qml.AmplitudeDamping, 0.01, position="all")


def pyqvm():
    import networkx as nx
    from pyquil.api import QuantumComputer
    from pyquil.api._abstract_compiler import AbstractCompiler
    from pyquil.pyqvm import PyQVM
    from pyquil.quantum_processor import NxQuantumProcessor

    class WithoutQuilc(AbstractCompiler):
        def __init__(self):
            self.quantum_processor = NxQuantumProcessor(nx.complete_graph(3))

        def quil_to_native_quil(self, program, *, protoquil=None):
            return program

        def native_quil_to_executable(self, nq_program, **_):
            return nq_program

        def reset(self):
            pass

    return QuantumComputer(name="local", qam=PyQVM(3, seed=1), compiler=WithoutQuilc())
