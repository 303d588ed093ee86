"""This step is BQSKit's `compile`, between its own translators from and to Qiskit."""

from __future__ import annotations

import functools
import math
from typing import Any

import bqskit.utils.random
from bqskit.passes import ForEachBlockPass

from qdiff_adapters.interface import Promise, Step, TooLarge
from qdiff_adapters.qiskit.native import Program
from qdiff_adapters.qiskit.optional import texts
from qdiff_adapters.qiskit.optional.plain_circuits import (
    NARROW_GATES,
    Row,
    circuit_of,
    plain,
    restore_bits,
)
from qdiff_adapters.qiskit.targets import SHAPES, Device
from qdiff_adapters.script import Script

_EPSILON = 1e-8  # the default of `synthesis_epsilon`
# Qiskit's names, and BQSKit's classes.
_BASES = {
    "u_cx": {"u3": "U3Gate", "cx": "CNOTGate"},
    "sx_cx": {"rz": "RZGate", "sx": "SXGate", "cx": "CNOTGate"},
    "sx_cz": {"rz": "RZGate", "sx": "SXGate", "cz": "CZGate"},
}
_MOST_GATES = 200
# The most of them on two qubits, by `max_synthesis_size` and then by level.
_MOST_PAIRS = {"3": {"1": 40, "2": 15, "3": 3, "4": 1}, "2": {"1": 40, "2": 30, "3": 15, "4": 6}}

# It seeds the C library before each pass, and would start a process each time to find it.
bqskit.utils.random.find_library = functools.cache(bqskit.utils.random.find_library)


def _compiler_in_this_process() -> Any:
    """Returns a compiler that runs each task in turn on a copy of its arguments, as a worker does.

    BQSKit's own connects to a fixed port, whoever listens there.
    """
    import inspect
    import random

    import dill
    import numpy
    from bqskit.compiler import CompilationTask, Compiler
    from bqskit.runtime import worker

    class InProcess(Compiler):  # type: ignore[misc]
        def __init__(self) -> None:
            pass  # so it starts no server

        async def map(self, function: Any, *columns: Any, **named: Any) -> list[Any]:
            named = {k: v for k, v in named.items() if k not in ("task_name", "log_context")}
            results = []
            for row in zip(*columns):
                call, arguments, keywords = dill.loads(dill.dumps((function, row, named)))
                result = call(*arguments, **keywords)
                results.append(await result if inspect.iscoroutine(result) else result)
            return results

        def compile(self, circuit: Any, workflow: Any, request_data: bool) -> Any:
            task = dill.loads(dill.dumps(CompilationTask(circuit, workflow)))
            states, worker._worker = (random.getstate(), numpy.random.get_state()), self
            try:
                next(task.run().__await__(), None)
            finally:
                worker._worker = None
                random.setstate(states[0])
                numpy.random.set_state(states[1])
            self.data = task.data
            return task.circuit, task.data

    return InProcess()


def _device(circuit: Any, basis: str, coupling: str) -> Device:
    return Device(list(_BASES[basis]), [], coupling, circuit.num_qubits)


def _model(script: Script, device: Device, basis: str) -> Any:
    width, edges = device.needed, None
    if device.shape != "none" and width > 1:
        coupling = device.coupling_map(Script())
        width, edges = coupling.size(), sorted({tuple(sorted(e)) for e in coupling.get_edges()})
    gates = [script.take("bqskit.ir.gates", name)() for name in _BASES[basis].values()]
    return script.let("model", script.take("bqskit", "MachineModel")(width, edges, gates))


def _require_quick(rows: list[Row], level: str, block: str) -> None:
    widths = [len(qubits) for operation, qubits, _ in rows if operation.name in NARROW_GATES]
    if len(widths) > _MOST_GATES or widths.count(2) > _MOST_PAIRS[block][level]:
        most = f"{_MOST_GATES} gates, and {_MOST_PAIRS[block][level]} on two qubits"
        raise TooLarge(f"BQSKit is given up to {most} at this level")


def _error_of_blocks(data: Any) -> float:
    """Returns how far the blocks that were replaced may have moved the state, in all.

    A block U of N rows is replaced by V if 1 - |tr U*V| / N < epsilon. At the best phase, the
    square of the Frobenius norm of U - V is 2N times that, and no state moves by more than it.
    """
    blocks = (block for each in data.get(ForEachBlockPass.key, ()) for block in each)
    sizes = (2**block.model.num_qudits for block in blocks if block["replaced"])
    return sum(math.sqrt(2 * rows * _EPSILON) for rows in sizes)


def _run(
    script: Script, program: Program, level: str, basis: str, coupling: str, block: str
) -> Program:
    real = script.peek(program.circuit)
    rows, error = plain(real, NARROW_GATES)
    _require_quick(rows, level, block)
    circuit = circuit_of(script, real, rows)
    texts.require_well_written(script.peek(circuit))
    given = script.let("given", script.take("bqskit.ext", "qiskit_to_bqskit")(circuit))
    model = _model(script, _device(real, basis, coupling), basis)
    compiler = script.let("compiler", script.helper(_compiler_in_this_process)())
    call, named = script.module("bqskit").compile, {"seed": 0, "with_mapping": True}
    result = script.let(
        "result", call(given, model, int(level), int(block), compiler=compiler, **named)
    )
    texts.require_well_read(script.peek(result)[0].to("qasm"))
    compiled = script.let("compiled", script.take("bqskit.ext", "bqskit_to_qiskit")(result[0]))
    restore_bits(script, compiled, real.num_clbits)
    error += _error_of_blocks(script.peek(compiler).data)
    if program.wires is None:
        return Program(compiled, program.bits, None, error=error)
    starts = [script.peek(result)[1][e] for e in program.starts or range(len(program.wires))]
    wires = [result[2][each] for each in program.wires]
    return Program(compiled, program.bits, wires, starts=starts, error=error)


def _misfit(
    script: Script, before: Program, after: Program, basis: str, coupling: str, **_: str
) -> Any:
    device = _device(script.peek(before.circuit), basis, coupling)
    edges = "undirected" if device.needed > 1 else None
    return device.misfit(script, after.circuit, gates=True, edges=edges)


PACKAGES = ("bqskit", "bqskitrs")
STEP = Step(
    "bqskit",
    "compile",
    "BQSKit's compile, with a fixed seed",
    _run,
    {
        "level": ["1", "2", "3", "4"],
        "basis": list(_BASES),
        "coupling": ["none", *SHAPES],
        "block": list(_MOST_PAIRS),
    },
    Promise(4 * texts.ANGLE_ERROR, widens=True, keeps_unitary=True),
    misfit=_misfit,
    on_any_input=True,
    error_in=lambda program: program.error,
)
