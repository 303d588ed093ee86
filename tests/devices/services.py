"""These offline stand-ins for services are built from each SDK's real classes.

Each bills its jobs in bill.txt. While the file `queue` exists, no job ends.
"""

import time
from collections import Counter
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

from tests.devices.factories import TOKEN, generic


def _bill(shots):
    with Path("bill.txt").open("a") as stream:
        print(shots, file=stream)
    return f"job-{len(Path('bill.txt').read_text().split())}"


def _queue():
    Path("waiting").touch()
    while Path("queue").exists():
        time.sleep(0.02)


def hosted_cirq():
    import cirq

    class Hosted(cirq.Simulator):
        def _run(self, circuit, param_resolver, repetitions):
            _bill(repetitions)
            raise PermissionError(f"the token {TOKEN} has expired")

    return Hosted()


def plain_sampler():
    import cirq

    class Plain(cirq.Sampler):
        def run_sweep(self, program, params, repetitions=1):
            _bill(repetitions)
            return cirq.Simulator(seed=1).run_sweep(program, params, repetitions)

    return Plain()


def google():
    """Its processor refuses a circuit that is not in its own gates, on its own qubits."""
    from cirq_google.engine import virtual_engine_factory as virtual

    engine = virtual.create_noiseless_virtual_engine_from_latest_templates()
    return engine.get_processor("rainbow").get_sampler()


def queued():
    from qiskit import qpy
    from qiskit.providers import JobStatus, JobV1
    from qiskit_aer import AerSimulator

    class Job(JobV1):
        def submit(self):
            pass

        def status(self):
            return JobStatus.QUEUED

        def cancel(self):
            if not Path("cancels").exists():
                raise NotImplementedError
            Path(f"{self.job_id()}.qpy").unlink()

        def result(self):
            _queue()
            with Path(f"{self.job_id()}.qpy").open("rb") as stream:
                (circuit,) = qpy.load(stream)
            return AerSimulator().run(circuit, shots=circuit.metadata["shots"]).result()

    def run(circuit, shots):
        job, circuit.metadata = Job(backend, _bill(shots)), {"shots": shots}
        with Path(f"{job.job_id()}.qpy").open("wb") as stream:
            qpy.dump(circuit, stream)
        return job

    backend = generic()
    backend.run, backend.retrieve_job = run, lambda name: Job(backend, name)
    return backend


def ibm_service():
    """Its results list the registers backwards, which nothing forbids."""
    import qiskit_ibm_runtime
    from qiskit.primitives import DataBin, PrimitiveResult, SamplerPubResult, StatevectorSampler

    class Sampler:
        def __init__(self, backend):
            pass

        def run(self, circuits, shots):
            data = StatevectorSampler().run(circuits, shots=shots).result()[0].data
            turned = DataBin(**dict(reversed(list(data.items()))))
            result = PrimitiveResult([SamplerPubResult(turned)])
            return SimpleNamespace(job_id=lambda: _bill(shots), result=lambda: result)

    backend = generic()
    backend.run = qiskit_ibm_runtime.IBMBackend.run.__get__(backend)
    qiskit_ibm_runtime.SamplerV2 = Sampler
    return backend


def rigetti():
    """A real `QPU`, whose calls to the service are replaced. It runs X gates alone."""
    import json

    from pyquil.api import QPU, EncryptedProgram, QuantumComputer, _qpu
    from pyquil.api._compiler import _collect_memory_descriptors
    from pyquil.quilbase import Gate, Measurement

    from tests.devices.factories import pyqvm

    def translate(program, **_):
        flips, streams, sources = Counter(), {}, {}
        for each in program.instructions:
            if isinstance(each, Gate):
                flips[each.get_qubit_indices()[0]] += 1
            elif isinstance(each, Measurement):
                qubit = each.qubit.index
                streams[f"q{qubit}"] = [flips[qubit] % 2] * program.num_shots
                sources[each.classical_reg] = f"q{qubit}"
        return EncryptedProgram(json.dumps(streams), _collect_memory_descriptors(program), sources)

    def submit(program, **_):
        name = _bill(len(next(iter(json.loads(program).values()))))
        Path(name).write_text(program)
        return [name]

    def retrieve(job_id, **_):
        _queue()
        streams = json.loads(Path(job_id).read_text()).items()
        buffers = {k: mock.Mock(**{"data.inner.return_value": v}) for k, v in streams}
        return SimpleNamespace(buffers=buffers, memory={}, execution_duration_microseconds=1)

    _qpu.submit_with_parameter_batch, _qpu.retrieve_results = submit, retrieve
    _qpu.cancel_job = mock.Mock(side_effect=RuntimeError("it has begun"))
    compiler = pyqvm().compiler
    compiler.native_quil_to_executable = translate
    qpu = QPU(quantum_processor_id="stand-in")
    return QuantumComputer(name="stand-in", qam=qpu, compiler=compiler)


def noisier_cirq():
    import cirq

    return cirq.DensityMatrixSimulator(noise=cirq.depolarize(0.01), seed=1)


def miscompiling_cirq():
    """Once the file `faulty` exists, it drops the first two-qubit gate."""
    sampler = noisier_cirq()
    run = sampler.run

    def run_another(circuit, repetitions):
        circuit = circuit.unfreeze(copy=True)
        if Path("faulty").exists():
            circuit.batch_remove([next(circuit.findall_operations(lambda e: len(e.qubits) == 2))])
        return run(circuit, repetitions=repetitions)

    sampler.run = run_another
    return sampler
