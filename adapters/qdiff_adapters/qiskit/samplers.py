"""These are the samplers among the primitives, and `BasicSimulator`. They give shots alone."""

from __future__ import annotations

from functools import partial
from typing import Any

from qdiff_adapters.interface import Cost, Samples, Simulator, Size, Unsupported
from qdiff_adapters.qiskit import aer
from qdiff_adapters.qiskit.bindings import VALUES, in_rows
from qdiff_adapters.qiskit.foreign import refusing_undefined
from qdiff_adapters.qiskit.native import Program, bits_of, control_flow_in, count_dynamic
from qdiff_adapters.qiskit.registers import sampled_counts, with_readable_registers
from qdiff_adapters.qiskit.simulators import counts_of, require_applicable
from qdiff_adapters.script import Script

_BASIC_GATES = ["u", "u1", "u2", "u3", "p", "cx", "id", "rz", "sx", "x"]  # of every release


def _require_static(circuit: Any) -> None:
    if count_dynamic(circuit) or control_flow_in(circuit):
        raise Unsupported("this sampler takes no control flow and no mid-circuit measurement")


def _primitive(
    module: str, name: str, script: Script, program: Program, shots: int, seed: int, values: str
) -> Samples:
    circuit = with_readable_registers(script, program.circuit)
    real = script.peek(circuit)
    if not real.count_ops().get("measure"):
        raise Unsupported("a sampler needs a measurement")
    if module == "qiskit.primitives":
        _require_static(real)
        require_applicable(real)
        measured = [each.qubits[0] for each in real.data if each.operation.name == "measure"]
        if len(set(measured)) < len(measured):
            raise Unsupported("this sampler takes a second measurement for a mid-circuit one")
    else:
        circuit = aer.unroll(script, aer.simulator(Script(), "automatic"), circuit)
    sampler = script.let("sampler", script.take(module, name)(seed=seed))
    pub, row = circuit, []
    if values != "bound":
        unbound, rows, place = in_rows(script, circuit, values)
        pub, row = (unbound, rows), [place]
    data = script.let("data", sampler.run([pub], shots=shots).result()[0].data)
    return Samples(script.helper(sampled_counts)(data, circuit, *row), bits_of(program, real)[::-1])


def _basic(script: Script, program: Program, shots: int, seed: int) -> Samples:
    real = script.peek(program.circuit)
    if control_flow_in(real):
        raise Unsupported("BasicSimulator takes no control flow")
    kind = script.take("qiskit.providers.basic_provider", "BasicSimulator")
    backend = script.let("simulator", kind())
    known = sorted({*script.peek(backend).target.operation_names, *_BASIC_GATES})
    circuit = script.let("unrolled", script.helper(aer.unroll_gates)(program.circuit, known))
    if "store" in script.peek(circuit).count_ops():  # also from inside a definition
        raise Unsupported("BasicSimulator takes no store")
    result = script.let("result", backend.run(circuit, shots=shots, seed_simulator=seed).result())
    return Samples(counts_of(script, result, circuit, shots), bits_of(program, real)[::-1])


def _cost(size: Size) -> Cost:
    once = 2e-3 + size.operations * (1e-4 + 3e-8 * 2.0**size.qubits)
    return Cost(once, once, 2e-5 + (once if size.dynamic else 0))


SAMPLERS = [
    Simulator(
        "statevector_sampler",
        "qiskit.primitives.StatevectorSampler",
        None,
        partial(_primitive, "qiskit.primitives", "StatevectorSampler"),
        _cost,
        max_qubits=20,
        options=VALUES,
    ),
    Simulator(
        "aer_sampler",
        "Aer's SamplerV2",
        None,
        partial(_primitive, "qiskit_aer.primitives", "SamplerV2"),
        _cost,
        max_qubits=20,
        options=VALUES,
    ),
    Simulator("basic", "BasicSimulator", None, refusing_undefined(_basic), _cost, max_qubits=20),
]
