"""`transpile`, and late binding of parameters."""

from __future__ import annotations

from collections.abc import Iterator
from math import pi
from typing import Any

from qiskit.circuit import ControlFlowOp
from qiskit.circuit.library import get_standard_gate_name_mapping
from qiskit.transpiler import passes

from qdiff_adapters.interface import Promise, Step, TooLarge, Unsupported
from qdiff_adapters.qiskit import synthesis
from qdiff_adapters.qiskit.native import Program, count_operations, operations_in, own_gate_names
from qdiff_adapters.script import Script

_BASES = {
    "sx_cx": ["rz", "sx", "x", "cx"],
    "sx_cz": ["rz", "sx", "x", "cz"],
    "sx_ecr": ["rz", "sx", "x", "ecr"],
    "u_cx": ["u", "cx"],
    "rx_rzz": ["rx", "rz", "rzz"],
    "ry_rxx": ["rx", "ry", "rxx"],
    "clifford_t": ["h", "s", "sdg", "t", "tdg", "x", "y", "z", "cx"],
    "none": None,
}
_SEED = 1
_MAX_OPERATIONS = 200_000
_MAX_ROTATIONS = 600  # for Clifford+T, where each takes about 20 ms and 300 gates

# One-qubit synthesis drops angles below 1e-12.
_TRANSLATION_ERROR = 1e-9
# SubstitutePi4Rotations rounds to a multiple of pi/4 at a fidelity of 1 - 1e-12, which moves the
# state by up to 1.2e-6. A gate is translated into as many as eight rotations.
_CLIFFORD_T_ERROR = 1e-5
# These synthesise, or take a tolerance or an approximation degree.
_APPROXIMATING = (
    *("UnitarySynthesis", "HighLevelSynthesis", "TwoQubitPeepholeOptimization"),
    *("RemoveIdentityEquivalent", "Split2QUnitaries", "ConsolidateBlocks"),
    *("CommutativeCancellation", "CommutativeOptimization"),
    *("SubstitutePi4Rotations", "SynthesizeRZRotations"),
)


def _transpile(script: Script, program: Program, bind: str, **options: str) -> Program:
    keywords = _keywords(script, program, **options)
    circuit, values = _prepare(script, program, bind, options["basis"])
    compiled = script.let("compiled", script.take("qiskit", "transpile")(circuit, **keywords))
    wires = program.wires
    if wires is not None and script.peek(compiled).layout is not None:
        layout = script.let("layout", compiled.layout.final_index_layout())
        wires = [layout[wire] for wire in wires]
    return Program(_assigned(script, compiled, values), program.bits, wires)


def _split(
    script: Script, program: Program, bind: str, **options: str
) -> Iterator[tuple[str, Program]]:
    keywords = _keywords(script, program, **options)
    circuit, values = _prepare(script, program, bind, options["basis"])
    stages = script.let("stages", script.helper(_after_each_pass)(circuit, **keywords))
    for index, (name, _) in enumerate(script.peek(stages)):
        yield name, Program(_assigned(script, stages[index][1], values), program.bits, None)


def _after_each_pass(circuit: Any, **options: Any) -> list[tuple[str, Any]]:
    from qiskit import transpile
    from qiskit.converters import dag_to_circuit

    stages = []

    def keep(pass_: Any, dag: Any, **_: Any) -> None:
        if pass_.is_transformation_pass:
            stages.append((pass_.name(), dag_to_circuit(dag)))

    transpile(circuit, callback=keep, **options)
    return stages


def _keywords(
    script: Script, program: Program, level: str, basis: str, coupling: str, routing: str
) -> dict[str, Any]:
    circuit = script.peek(program.circuit)
    if count_operations(circuit, {}) > _MAX_OPERATIONS:
        raise TooLarge(f"transpile is given up to {_MAX_OPERATIONS:,} operations")
    if basis == "clifford_t":
        _check_clifford_t(circuit)
    _check_preconditions(circuit, basis, coupling, routing)
    keywords: dict[str, Any] = {"optimization_level": int(level)}
    gates = _BASES[basis]
    if gates:
        keywords["basis_gates"] = gates + _control_flow_in(circuit)
    if coupling != "none":
        keywords["coupling_map"] = _coupling_map(script, coupling, circuit.num_qubits)
    if routing != "default":
        keywords["routing_method"] = routing
    return {**keywords, "seed_transpiler": _SEED}


def _control_flow_in(circuit: Any) -> list[str]:
    return sorted({each.name for each in operations_in(circuit) if isinstance(each, ControlFlowOp)})


def _check_preconditions(circuit: Any, basis: str, coupling: str, routing: str) -> None:
    # Only some of the preset pipelines check this themselves.
    if routing == "basic" and _control_flow_in(circuit):
        raise Unsupported("BasicSwap does not route control flow")
    if basis == "none" and coupling == "oneway":
        raise Unsupported("only a few gates can be turned round, so one-way edges need a basis")
    names = {each.name for each in operations_in(circuit)}
    if basis != "none" and names & {"break_loop", "continue_loop"}:
        raise Unsupported("basis_gates cannot hold break or continue")
    own = own_gate_names(circuit)
    if taken := own and own.intersection(get_standard_gate_name_mapping()):
        raise Unsupported(f"transpile goes by names, and has a gate {min(taken)} of its own")


def _check_clifford_t(circuit: Any) -> None:
    if not hasattr(passes, "SynthesizeRZRotations"):
        raise Unsupported("this release has no Clifford+T synthesis of a stated precision")
    loops = (each for each in operations_in(circuit) if each.name == "for_loop")
    if any(each.blocks[0].parameters for each in loops):
        raise Unsupported("Clifford+T synthesis needs numbers, and an angle here is a loop's index")
    if _count_rotations(circuit) > _MAX_ROTATIONS:
        raise TooLarge(f"Clifford+T synthesis is given up to {_MAX_ROTATIONS} rotations")


def _count_rotations(circuit: Any) -> int:
    """Roughly, those that are no multiple of pi/4 once the circuit is unrolled."""
    total = 0
    for operation in operations_in(circuit):
        if operation.name in ("u", "p", "rx", "ry", "rz"):
            eighths = [each * 4 / pi for each in operation.params if isinstance(each, float)]
            total += sum(abs(each - round(each)) > 1e-12 for each in eighths)
        elif getattr(operation, "definition", None) is not None:
            total += _count_rotations(operation.definition)
    return total


def _coupling_map(script: Script, shape: str, count: int) -> Any:
    maps = script.take("qiskit.transpiler", "CouplingMap")
    count = max(count, 2)  # a map is made of edges
    if shape == "grid":
        return maps.from_grid(2, count // 2 + 1)
    if shape == "star":
        return maps([edge for rim in range(1, count) for edge in ([0, rim], [rim, 0])])
    if shape == "ring" and count > 2:
        return maps.from_ring(count)
    return (
        maps.from_line(count, bidirectional=False) if shape == "oneway" else maps.from_line(count)
    )


def _promise(level: str, basis: str, coupling: str, **_: str) -> Promise:
    optimises = int(level) >= 2
    translation_error = _CLIFFORD_T_ERROR if basis == "clifford_t" else _TRANSLATION_ERROR
    return Promise(
        synthesis.ERROR if optimises else translation_error,  # blocks are synthesised anew
        keeps_state=not optimises,  # diagonal gates before a measurement are removed
        widens=coupling != "none",
    )


def _prepare(script: Script, program: Program, bind: str, basis: str) -> tuple[Any, Any]:
    """The circuit to compile, and the values to give its parameters afterwards, if any."""
    if bind == "early":
        return program.circuit, None
    if basis == "clifford_t":
        raise Unsupported("Clifford+T synthesis needs the angles")
    symbolic = script.let("symbolic", script.helper(_with_parameters)(program.circuit))
    return symbolic[0], symbolic[1]


def _with_parameters(circuit: Any) -> tuple[Any, dict[Any, float]]:
    """The circuit with a parameter for each angle of a standard gate, and their values."""
    from qiskit.circuit import Parameter
    from qiskit.circuit.library import get_standard_gate_name_mapping

    standard = get_standard_gate_name_mapping()
    symbolic = circuit.copy_empty_like()
    values: dict[object, float] = {}
    for instruction in circuit.data:
        gate = instruction.operation
        is_standard = type(gate) is type(standard.get(gate.name)) and gate.name != "delay"
        if is_standard and gate.params and not getattr(gate, "condition", None):
            angles = {Parameter(f"a{len(values) + i}"): a for i, a in enumerate(gate.params)}
            values.update(angles)
            instruction = instruction.replace(operation=type(gate)(*angles))
        symbolic.append(instruction)
    return symbolic, values


def _assigned(script: Script, circuit: Any, values: Any) -> Any:
    if values is None:
        return circuit
    # Not strict, since a pass may remove a gate with its parameter.
    return script.let("bound", circuit.assign_parameters(values, strict=False))


def _bind(script: Script, program: Program) -> Program:
    symbolic = script.let("symbolic", script.helper(_with_parameters)(program.circuit))
    return program._replace(circuit=_assigned(script, symbolic[0], symbolic[1]))


STEPS = [
    Step(
        "transpile",
        "compile",
        "qiskit.transpile",
        _transpile,
        options={
            "level": ("2", "0", "1", "3"),
            "basis": tuple(_BASES),
            "coupling": ("none", "line", "ring", "star", "grid", "oneway"),
            "routing": ("default", "basic"),
            "bind": ("early", "late"),
        },
        promise=_promise,
        split=_split,
        approximating=_APPROXIMATING,
    ),
    Step("bind", "compile", "angles as Parameters, then assign_parameters", _bind),
]
