"""These steps run `transpile`, and bind parameters late."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from math import pi
from typing import Any

from qiskit.circuit.library import get_standard_gate_name_mapping
from qiskit.transpiler import passes

from qdiff_adapters.interface import Options, Promise, Step, TooLarge, Unsupported
from qdiff_adapters.protocol import TARGET
from qdiff_adapters.qiskit import backends, synthesis, transpile_options
from qdiff_adapters.qiskit.backends import MADE_UP
from qdiff_adapters.qiskit.bindings import with_parameters
from qdiff_adapters.qiskit.layouts import ends_of
from qdiff_adapters.qiskit.native import (
    JUMPS,
    Program,
    control_flow_in,
    count_operations,
    operations_in,
    own_gate_names,
)
from qdiff_adapters.qiskit.targets import BASES, SHAPES, Device, as_backend
from qdiff_adapters.recorder import real
from qdiff_adapters.script import Script

SEED = 1
_PRESETS = "qiskit.transpiler.preset_passmanagers"
_MAX_LOOKAHEAD = 30
_MAX_SYMBOLIC = 40
_MAX_OPERATIONS = 200_000

# One-qubit synthesis drops angles below 1e-12.
TRANSLATION_ERROR = 1e-9
# SubstitutePi4Rotations rounds to a multiple of pi/4 at a fidelity of 1 - 1e-12, which moves the
# state by up to 1.2e-6. A gate is translated into as many as eight rotations.
CLIFFORD_T_ERROR = 1e-5
# These synthesise, or take a tolerance or an approximation degree.
APPROXIMATING = (
    *("UnitarySynthesis", "HighLevelSynthesis", "TwoQubitPeepholeOptimization"),
    *("RemoveIdentityEquivalent", "Split2QUnitaries", "ConsolidateBlocks"),
    *("CommutativeCancellation", "CommutativeOptimization"),
    *("SubstitutePi4Rotations", "SynthesizeRZRotations"),
)


def _transpile(script: Script, program: Program, bind: str, call: str, **options: str) -> Program:
    keywords = _keywords(script, program, bind=bind, call=call, **options)
    circuit, values = _prepare(script, program, bind)
    if call == "pass_manager":
        generate = script.take(_PRESETS, "generate_preset_pass_manager")
        compiled = generate(**keywords).run(circuit)
    elif call == "pickled":  # as Qiskit does it for its own child processes
        dill = script.module("dill")
        manager = script.let(
            "manager", script.take(_PRESETS, "generate_preset_pass_manager")(**keywords)
        )
        script.do(manager.run(circuit))
        compiled = dill.loads(dill.dumps(manager)).run(circuit)
    elif call == "list":  # the passes have then met another circuit before
        circuits = [script.helper(_with_qubits_reversed)(circuit), circuit]
        compiled = script.take("qiskit", "transpile")(circuits, **keywords)[1]
    else:
        compiled = script.take("qiskit", "transpile")(circuit, **keywords)
    laid_out = through_layout(script, program, script.let("compiled", compiled))
    return laid_out._replace(circuit=_assigned(script, laid_out.circuit, values))


def _transpile_symbols(script: Script, program: Program, **options: str) -> Program:
    _keywords(Script(), real(program), **{**options, "bind": "late"})  # for what it refuses
    return _transpile(script, program, **{**options, "bind": "early"})


def _with_qubits_reversed(circuit: Any) -> Any:
    """`reverse_bits` would also make up registers for nested conditions, whose names may clash."""
    other, places = circuit.copy_empty_like(), dict(zip(circuit.qubits, circuit.qubits[::-1]))
    for each in circuit.data:
        other.append(each.replace(qubits=[places[qubit] for qubit in each.qubits]))
    return other


def through_layout(script: Script, program: Program, compiled: Any) -> Program:
    wires, starts = program.wires, program.starts
    if wires is not None and script.peek(compiled).layout is not None:
        first = script.peek(compiled).layout.initial_index_layout()
        starts = [first[each] for each in starts or range(len(wires))]
        layout = script.let("layout", ends_of(script, compiled))
        wires = [layout[wire] for wire in wires]
    return Program(compiled, program.bits, wires, starts=starts)


def _split(
    script: Script, program: Program, bind: str, call: str, **options: str
) -> Iterator[tuple[str, Program]]:
    keywords = _keywords(script, program, bind=bind, call=call, **options)
    circuit, values = _prepare(script, program, bind)
    run = script.take("qiskit", "transpile")
    for name, stage in stages_of(script, program, run, circuit, **keywords):
        yield name, stage._replace(circuit=_assigned(script, stage.circuit, values))


def stages_of(
    script: Script, program: Program, run: Any, circuit: Any, **keywords: Any
) -> Iterator[tuple[str, Program]]:
    stages = script.let("stages", script.helper(_after_each_pass)(run, circuit, **keywords))
    for index, (name, _, has_moved) in enumerate(script.peek(stages)):
        yield name, Program(stages[index][1], program.bits, None if has_moved else program.wires)


def _after_each_pass(run: Any, circuit: Any, **options: Any) -> list[tuple[str, Any, bool]]:
    from qiskit.converters import dag_to_circuit

    stages = []

    def keep(pass_: Any, dag: Any, property_set: Any, **_: Any) -> None:
        layouts = ("layout", "final_layout", "virtual_permutation_layout")
        has_moved = any(property_set[each] is not None for each in layouts)
        if pass_.is_transformation_pass:
            stages.append((pass_.name(), dag_to_circuit(dag), has_moved))

    run(circuit, callback=keep, **options)
    return stages


def conflict(options: Mapping[str, str]) -> str | None:
    """Returns why these options of `transpile` do not go together."""
    basis, coupling, target = options["basis"], options["coupling"], options["target"]
    is_late, synthesises = options["bind"] == "late", options["translation"] == "synthesis"
    conflicts = {
        "only a few gates can be turned round, so one-way edges need a basis": (
            basis == "none" and coupling == "oneway"
        ),
        "Clifford+T synthesis needs the angles": basis == "clifford_t" and is_late,
        "translation by synthesis needs the angles, and a continuous basis to aim at": (
            synthesises and (is_late or basis in ("clifford_t", "none") or target == "aer")
        ),
        "a backend has its own gates and coupling map": (
            target not in MADE_UP and (basis, coupling) != ("sx_cx", "none")
        ),
        "a made-up backend needs a made-up target": (
            options.get("call") == "backend" and target not in ("timed", "fixed_angles")
        ),
        "a target needs a basis": target != "none" and basis == "none",
        "Aer's target has its own gates, and no coupling map": (
            target == "aer" and (basis, coupling) != ("sx_cx", "none")
        ),
        "a rotation by a fixed angle makes a basis no longer Clifford+T": (
            target == "fixed_angles" and basis == "clifford_t"
        ),
        "scheduling needs a target with durations": (
            options["scheduling"] != "default" and target in ("none", "aer")
        ),
    }
    return next((why for why, holds in conflicts.items() if holds), None)


def _keywords(script: Script, program: Program, **options: str) -> dict[str, Any]:
    circuit = script.peek(program.circuit)
    if why := conflict(options):
        raise Unsupported(why)
    if count_operations(circuit, {}) > _MAX_OPERATIONS:
        raise TooLarge(f"transpile is given up to {_MAX_OPERATIONS:,} operations")
    if options["basis"] == "clifford_t":
        check_clifford_t(circuit, int(options["rotations"]))
    grows = options["bind"] == "late" and options["basis"] not in ("sx_cx", "none")
    if grows and count_operations(circuit, {}) > _MAX_SYMBOLIC:
        raise TooLarge(f"in this basis, expressions grow too long past {_MAX_SYMBOLIC} operations")
    _check_preconditions(circuit, **options)
    keywords: dict[str, Any] = {"optimization_level": int(options["level"])}
    device = _device(circuit, **options)
    if options["target"] == "aer":
        keywords["backend"] = script.take("qiskit_aer", "AerSimulator")()
    elif options["target"] not in MADE_UP:
        keywords["backend"] = backends.backend_for(script, options["target"], circuit)
    elif options["target"] != "none":
        target = device.target(script)
        if options["call"] == "backend":
            keywords["backend"] = script.helper(as_backend)(target)
        else:
            keywords["target"] = target
    else:
        if device.gates:
            keywords["basis_gates"] = device.basis_gates
        if device.shape != "none":
            keywords["coupling_map"] = device.coupling_map(script)
    keywords.update(transpile_options.keywords_of(script, options))
    return {**keywords, "seed_transpiler": int(options["seed"])}


def _device(circuit: Any, basis: str, coupling: str, target: str, **_: str) -> Device:
    return Device.around(circuit, basis, coupling, "u_fixed" if target == "fixed_angles" else None)


def _misfit(script: Script, before: Program, after: Program, **options: str) -> Any:
    if options["target"] == "aer":
        return None
    if options["target"] not in MADE_UP:
        return backends.misfit(script, options["target"], after.circuit)
    device = _device(script.peek(before.circuit), **options)
    timing = "aligned" if options["scheduling"] != "default" else None
    # With no basis, a gate on three qubits is left as it is, and no edge holds three.
    is_routed = device.gates or not _has_wide_gates(script.peek(before.circuit))
    edges = "directed" if is_routed else None
    return device.misfit(script, after.circuit, gates=True, edges=edges, timing=timing)


def _has_wide_gates(circuit: Any) -> bool:
    gates = (op for op in operations_in(circuit) if op.name != "barrier")
    return any(op.num_qubits > 2 and not hasattr(op, "blocks") for op in gates)


def _check_preconditions(
    circuit: Any, basis: str, routing: str, scheduling: str, target: str, **_: str
) -> None:
    # Only some of the preset pipelines check this themselves.
    if routing in ("basic", "lookahead"):
        require_straight(circuit, f"{routing.title()}Swap does not route")
    if routing == "lookahead":
        limit_lookahead(circuit)
        if basis == "none" and _has_wide_gates(circuit):
            raise Unsupported(
                "LookaheadSwap routes gates on two qubits, so wider ones need a basis"
            )
    if scheduling != "default":
        require_timed(circuit)
    if basis != "none" and target == "none":
        require_no_jumps(circuit)
    require_own_names(circuit)


def require_straight(circuit: Any, who_does_not: str) -> None:
    if control_flow_in(circuit):
        raise Unsupported(f"{who_does_not} control flow")


def require_timed(circuit: Any) -> None:
    require_straight(circuit, "Qiskit does not schedule")
    if "store" in circuit.count_ops():
        raise Unsupported("an assignment has no duration")


def require_no_jumps(circuit: Any) -> None:
    if JUMPS.intersection(control_flow_in(circuit)):
        raise Unsupported("basis_gates cannot hold break or continue")


def require_own_names(circuit: Any) -> None:
    own = own_gate_names(circuit)
    if taken := own and own.intersection(get_standard_gate_name_mapping()):
        raise Unsupported(f"passes go by names, and Qiskit has a gate {min(taken)} of its own")


def limit_lookahead(circuit: Any) -> None:
    """Refuses a large circuit, on which LookaheadSwap may go round in circles for ever."""
    if count_operations(circuit, {}) > _MAX_LOOKAHEAD or circuit.num_qubits > 4:
        raise TooLarge(f"LookaheadSwap is given up to {_MAX_LOOKAHEAD} operations on 4 qubits")


def check_clifford_t(circuit: Any, most: int) -> None:
    if not hasattr(passes, "SynthesizeRZRotations"):
        raise Unsupported("this release has no Clifford+T synthesis of a stated precision")
    loops = (each for each in operations_in(circuit) if each.name == "for_loop")
    if any(each.blocks[0].parameters for each in loops):
        raise Unsupported("Clifford+T synthesis needs numbers, and an angle here is a loop's index")
    if count_rotations(circuit) > most:
        raise TooLarge(f"Clifford+T synthesis is given up to {most} rotations")


def count_rotations(circuit: Any) -> int:
    """Counts roughly the rotations that are no multiple of pi/4 once the circuit is unrolled."""
    total = 0
    for operation in operations_in(circuit):
        if operation.name in ("u", "p", "rx", "ry", "rz"):
            eighths = [each * 4 / pi for each in operation.params if isinstance(each, float)]
            total += sum(abs(each - round(each)) > 1e-12 for each in eighths)
        elif getattr(operation, "definition", None) is not None:
            total += count_rotations(operation.definition)
    return total


def _promise(
    level: str, basis: str, coupling: str, translation: str, target: str, **_: str
) -> Promise:
    optimises = int(level) >= 2
    error = CLIFFORD_T_ERROR if basis == "clifford_t" else TRANSLATION_ERROR
    return Promise(
        synthesis.ERROR
        if optimises or translation == "synthesis"
        else error,  # blocks are made anew
        keeps_state=not optimises,  # diagonal gates before a measurement are removed
        widens=coupling != "none" or target != "none",
        keeps_phase=not optimises,
        keeps_unitary=True,
        keeps_unmeasured_state=True,
    )


def _prepare(script: Script, program: Program, bind: str) -> tuple[Any, Any]:
    """Returns the circuit to compile, and any values to give its parameters afterwards."""
    if bind == "early":
        return program.circuit, None
    symbolic = script.let("symbolic", script.helper(with_parameters)(program.circuit))
    return symbolic[0], symbolic[1]


def _assigned(script: Script, circuit: Any, values: Any) -> Any:
    if values is None:
        return circuit
    # Not strict, since a pass may remove a gate with its parameter.
    return script.let("bound", circuit.assign_parameters(values, strict=False))


def _bind(script: Script, program: Program) -> Program:
    symbolic = script.let("symbolic", script.helper(with_parameters)(program.circuit))
    return program._replace(circuit=_assigned(script, symbolic[0], symbolic[1]))


# Routes are spelled in this order, and baselines hold their spellings.
OPTIONS: Options = {
    "level": ("2", "0", "1", "3"),
    "basis": tuple(BASES),
    "coupling": ("none", *SHAPES, "oneway", "heavy_hex", "disjoint"),
    "routing": transpile_options.METHODS["routing"],
    "bind": ("early", "late"),
    "layout": transpile_options.METHODS["layout"],
    "translation": transpile_options.METHODS["translation"],
    "target": MADE_UP,
    **transpile_options.METHODS,
    "call": ("single", "list", "pass_manager", "pickled", "backend"),
    "rotations": ("600", "6"),  # at most, for Clifford+T: each takes about 20 ms and 300 gates
    "seed": (str(SEED), "2", "3", "4", "5"),
    **transpile_options.SWITCHES,
}

STEPS = [
    Step(
        "transpile",
        "compile",
        "qiskit.transpile",
        _transpile,
        options=OPTIONS,
        promise=_promise,
        split=_split,
        approximating=APPROXIMATING,
        misfit=_misfit,
        open_options=[TARGET],
        with_symbols=_transpile_symbols,
        error_on=lambda program: synthesis.error_on(program.circuit),
    ),
    Step(
        "bind",
        "compile",
        "angles as Parameters, then assign_parameters",
        _bind,
        promise=Promise(keeps_phase=True),
    ),
]
