# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0, bqskit 1.2.1, bqskitrs 0.4.1; passes once mended.
import bqskit
import dill
import inspect
import numpy
import random
from bqskit import MachineModel
from bqskit.compiler import CompilationTask, Compiler
from bqskit.ext import bqskit_to_qiskit, qiskit_to_bqskit
from bqskit.ir.gates import CNOTGate, U3Gate
from bqskit.runtime import worker
from qiskit import QuantumCircuit
from qiskit_aer import AerSimulator

def compiler_in_this_process():
    """Returns a compiler that runs each task in turn on a copy of its arguments, as a worker does.

    BQSKit's own connects to a fixed port, whoever listens there.
    """

    class InProcess(Compiler):

        def __init__(self):
            pass

        async def map(self, function, *columns, **named):
            named = {k: v for k, v in named.items() if k not in ('task_name', 'log_context')}
            results = []
            for row in zip(*columns):
                call, arguments, keywords = dill.loads(dill.dumps((function, row, named)))
                result = call(*arguments, **keywords)
                results.append(await result if inspect.iscoroutine(result) else result)
            return results

        def compile(self, circuit, workflow, request_data):
            task = dill.loads(dill.dumps(CompilationTask(circuit, workflow)))
            states, worker._worker = ((random.getstate(), numpy.random.get_state()), self)
            try:
                next(task.run().__await__(), None)
            finally:
                worker._worker = None
                random.setstate(states[0])
                numpy.random.set_state(states[1])
            self.data = task.data
            return (task.circuit, task.data)
    return InProcess()

circuit = QuantumCircuit(1, 2)
circuit.h(0)
circuit.measure([0, 0], [0, 1])
given = qiskit_to_bqskit(circuit)
model = MachineModel(1, None, [U3Gate(), CNOTGate()])
compiler = compiler_in_this_process()
result = bqskit.compile(given, model, 1, 3, compiler=compiler, seed=0, with_mapping=True)
result_2 = AerSimulator().run(bqskit_to_qiskit(result[0]), shots=500, seed_simulator=177).result()
counts = result_2.get_counts()
share = sum(n for key, n in counts.items() if key.replace(" ", "") == "10") / 500
assert abs(share - 0) < 0.26, f"WRONG: 10 has {share} of the shots, not 0"
