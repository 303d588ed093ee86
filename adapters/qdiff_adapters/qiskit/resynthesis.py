"""This step replaces runs of gates by what the functions of `qiskit.synthesis` make of them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple
from zlib import crc32

from qdiff_adapters.interface import Promise, Step, TooLarge
from qdiff_adapters.qiskit import synthesis
from qdiff_adapters.qiskit.native import Program, legacy_condition
from qdiff_adapters.qiskit.synthesis_methods import FAMILIES, Method
from qdiff_adapters.script import Script

_MAX_OPERATIONS = 500
_MOST_RUNS = 8
_ANY = "any"
_METHODS = {name: method for family in FAMILIES.values() for name, method in family.items()}


class _Run(NamedTuple):
    """A run is a slice of a circuit's instructions, with the name of the method that it gets."""

    start: int
    stop: int
    qubits: list[int]
    method: str


def _is_plain(gate: Any) -> bool:
    home = getattr(gate, "base_class", type(gate)).__module__
    is_standard = home.startswith("qiskit.circuit.library.standard_gates") and gate.num_qubits
    return bool(is_standard and not legacy_condition(gate) and not gate.is_parameterized())


def _longest_run(circuit: Any, start: int, name: str, used: set[int]) -> _Run | None:
    """Returns the most gates from `start` on that the method takes."""
    method: Method = _METHODS[name]
    qubits: list[int] = []
    stop = start
    for each in circuit.data[start : start + (1 if method.is_for_one_gate else 12)]:
        own = [circuit.find_bit(qubit).index for qubit in each.qubits]
        wider = list(dict.fromkeys(qubits + own))
        is_taken = method.gates is None or each.operation.name in method.gates
        if not (is_taken and _is_plain(each.operation) and len(wider) < method.widths.stop):
            break
        if method.needs_zeros and used.intersection(own):
            break
        qubits, stop = wider, stop + 1
    return _Run(start, stop, qubits, name) if len(qubits) in method.widths else None


def _runs(circuit: Any, by: str) -> Iterator[_Run]:
    """Yields the first runs. Its first gate picks each one's method, so other gates can go."""
    used: set[int] = set()
    start = count = 0
    while start < len(circuit.data) and count < _MOST_RUNS:
        first, run = circuit.data[start], None
        if _is_plain(first.operation):
            places = [circuit.find_bit(qubit).index for qubit in first.qubits]
            seed = f"{first.operation.name}{first.operation.params}{places}{circuit.num_qubits}"
            for family in sorted(FAMILIES, key=lambda name: crc32(f"{name}{seed}".encode()) % 251):
                names = [name for name in FAMILIES[family] if by in (_ANY, family, name)]
                if names and not run:
                    name = names[crc32(seed.encode()) % len(names)]
                    run = _longest_run(circuit, start, name, used)
        if run:
            count += 1
            yield run
        stop = run.stop if run else start + 1
        used.update(circuit.find_bit(q).index for e in circuit.data[start:stop] for q in e.qubits)
        start = stop


def _gates_of(circuit: Any, start: int, stop: int, qubits: list[int]) -> Any:
    from qiskit import QuantumCircuit

    run = QuantumCircuit(len(qubits))
    for each in circuit.data[start:stop]:
        run.append(each.operation, [qubits.index(circuit.find_bit(q).index) for q in each.qubits])
    return run


def _with_part(circuit: Any, start: int, stop: int, part: Any, qubits: list[int]) -> Any:
    made = circuit.copy_empty_like()
    for each in circuit.data[:start]:
        made.append(each)
    made.compose(part, qubits, inplace=True)
    for each in circuit.data[stop:]:
        made.append(each)
    return made


def _stages(script: Script, program: Program, by: str) -> Iterator[tuple[str, Program]]:
    real, circuit = script.peek(program.circuit), program.circuit
    if len(real.data) > _MAX_OPERATIONS:
        raise TooLarge(f"this step is given up to {_MAX_OPERATIONS} operations")
    # From the last, so that the places of the others stay good.
    for start, stop, qubits, name in reversed(list(_runs(real, by))):
        run = script.let("run", script.helper(_gates_of)(circuit, start, stop, qubits))
        part = script.let("part", _METHODS[name].make(script, run))
        spare = [qubit for qubit in range(real.num_qubits) if qubit not in qubits]
        wanted = script.peek(part).num_qubits - len(qubits)
        if wanted > (0 if "clean" in name else len(spare)):
            continue  # `+plugin` gives these their ancillas
        placed = script.helper(_with_part)(circuit, start, stop, part, qubits + spare[:wanted])
        circuit = script.let("resynthesised", placed)
        yield name, Program(circuit, program.bits, program.wires, starts=program.starts)


def _resynthesise(script: Script, program: Program, by: str) -> Program:
    stages = list(_stages(script, program, by))
    return stages[-1][1] if stages else program


STEP = Step(
    "resynthesise",
    "compile",
    "runs of gates, anew by the functions of qiskit.synthesis",
    _resynthesise,
    {"by": [_ANY, *FAMILIES, *_METHODS]},
    Promise(synthesis.ERROR),  # a tableau has no global phase
    split=_stages,
)
