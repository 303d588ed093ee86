"""These are the transforms that promise to keep a circuit's meaning."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from qdiff_adapters.interface import Promise, Step, TooLarge, Unsupported
from qdiff_adapters.pennylane import inputs
from qdiff_adapters.pennylane.lift import require_bounds_kept
from qdiff_adapters.pennylane.native import (
    Native,
    Taped,
    added_wires,
    has_stale_values,
    listing,
    size,
    taped,
)
from qdiff_adapters.pennylane.sdk import Conditional, find, pennylane, takes
from qdiff_adapters.pennylane.simulators import sample
from qdiff_adapters.recorder import real
from qdiff_adapters.script import Script
from qdiff_adapters.signatures import harmless_choices, keywords_of, options_of, spelled

_ATOL = 1e-8  # passes and decompositions drop an angle below this
# Euler angles come from an arccos or arcsin, which near 1 turns a rounding of 2e-16 into 2e-8.
_EULER_ERROR = 3e-8
FUSION_ERROR = _ATOL + _EULER_ERROR
_EPSILON = 1e-4  # what clifford_t_decomposition is allowed for each operation

_GATE_SETS = {
    "rotations": ["RX", "RY", "RZ", "CNOT", "GlobalPhase"],
    "rot": ["Rot", "RX", "RY", "RZ", "PhaseShift", "Hadamard", "CNOT", "Toffoli", "GlobalPhase"],
}
_COMPILE_PASSES = ("commute_controlled", "cancel_inverses", "merge_rotations")
_MAX_OPERATIONS = 10_000  # most passes copy the rest of the circuit at each gate


def transformed(script: Script, given: Native, path: str, **settings: Any) -> Taped:
    native = taped(given)
    limit(native, _MAX_OPERATIONS)
    # On a copy, because merge_rotations empties the tape that it is given.
    tapes = find(script, path)(script.watch("tape", native.tape.copy(), listing), **settings)[0]
    native = native._replace(tape=script.let("tape", tapes[0]))
    if has_stale_values(real(native.tape)):
        # A device's error on such a tape is this pass's fault, so it must come up at this stage.
        sample("default.qubit", script, native, shots=1, seed=0, mcm="one-shot")
    return native


def limit(native: Taped, operations: int) -> None:
    if len(native.tape.operations) > operations:
        raise TooLarge(f"this pass is too slow for over {operations:,} operations")


def _plain(
    name: str, summary: str, error: float = 0.0, takes_symbols: bool = True, **listed: list[str]
) -> Step:
    """Returns the step of a transform. `listed` are options that its signature lacks."""
    choices = {**harmless_choices(getattr(pennylane.transforms, name, None))}
    choices.update({keyword: spelled(*values) for keyword, values in listed.items()})

    def run(apply: Callable[..., Any], script: Script, given: Any, **options: str) -> Any:
        return apply(script, given, f"transforms.{name}", **keywords_of(script, choices, options))

    return Step(
        name,
        "compile",
        summary,
        functools.partial(run, transformed),
        options_of(choices),
        Promise(error, keeps_phase=True),
        with_symbols=functools.partial(run, _on_qnode) if takes_symbols else None,
    )


def _on_qnode(script: Script, qnode: Any, path: str, **settings: Any) -> Any:
    return script.let("qnode", find(script, path)(qnode, **settings))


def _simplify(script: Script, native: Native) -> Taped:
    return transformed(script, native, "simplify")


def _defer_measurements(script: Script, native: Native) -> Taped:
    conditions = (op for op in real(taped(native).tape).operations if isinstance(op, Conditional))
    if sum(2 ** len(op.meas_val.measurements) for op in conditions) > _MAX_OPERATIONS:
        raise TooLarge("its conditions have too many cases to defer")
    return transformed(script, native, "defer_measurements")


def _decompose(script: Script, native: Native, gates: str, graph: str) -> Taped:
    names = _GATE_SETS[gates]
    if graph == "false":
        return transformed(script, native, "transforms.decompose", gate_set=names)
    limit(taped(native), 2_000)
    find(script, "decomposition.enable_graph")
    require_bounds_kept(real(taped(native).tape))
    tape = script.helper(_decompose_by_graph)(taped(native).tape, names)
    return taped(native)._replace(tape=script.let("tape", tape))


def _decompose_by_graph(tape: Any, names: list[str]) -> Any:
    import pennylane as qml

    qml.decomposition.enable_graph()
    try:
        return qml.transforms.decompose(tape, gate_set={*names, "MidMeasureMP", "Barrier"})[0][0]
    finally:
        qml.decomposition.disable_graph()


def _compile(
    script: Script, given: Any, basis: str, passes: str, apply: Callable[..., Any] = transformed
) -> Any:
    repeats = {} if passes == "1" else {"num_passes": int(passes)}
    return apply(script, given, "compile", **_basis(basis), **repeats)


def _split_compile(
    script: Script, native: Native, basis: str, passes: str
) -> Iterator[tuple[str, Native]]:
    native = transformed(script, native, "compile", pipeline=[], **_basis(basis))
    yield "decompose", native
    for name in _COMPILE_PASSES * int(passes):
        native = transformed(script, native, f"transforms.{name}")
        yield name, native


def _basis(basis: str) -> dict[str, Any]:
    return {} if basis == "default" else {"basis_set": _GATE_SETS[basis]}


def _clifford_t(script: Script, given: Native, angles: str) -> Taped:
    native = taped(given)
    find(script, "ops.rs_decomposition")  # the older Solovay-Kitaev method may miss epsilon
    if size(real(native)).dynamic:
        raise Unsupported("it approximates the circuit's unitary, and this circuit has none")
    operations = real(native.tape).operations
    # A gate on many wires hides rotations that its parameters do not show.
    if sum(len(op.data) + 10 * (len(op.wires) > 3) for op in operations) > int(angles):
        raise TooLarge(f"it has over {angles} angles to approximate")
    limit(native, 2_000)
    script.do(script.module("random").seed(0))  # gridsynth factors numbers at random
    # Or it would reuse a finer result of some earlier circuit.
    has_tolerance = takes(script.peek(find(script, "clifford_t_decomposition")), "cache_eps_rtol")
    return transformed(
        script,
        native,
        "clifford_t_decomposition",
        epsilon=_EPSILON * (len(operations) + 1),
        method="gridsynth",
        **({"cache_eps_rtol": 0} if has_tolerance else {}),
    )


def _transpile(script: Script, given: Native, coupling: str) -> Taped:
    native = taped(given)
    if any(len(op.wires) > 2 for op in real(native.tape).operations):
        native = transformed(
            script, native, "compile", pipeline=[], basis_set=_GATE_SETS["rotations"]
        )
    limit(native, 1_500)
    wires = [*real(native.wires), *added_wires(native)]
    if len(wires) < 2:
        raise Unsupported("there is no coupling map of one qubit")
    edges = [(wires[0], wire) for wire in wires[1:]] if coupling == "star" else _line(wires)
    if coupling == "ring" and len(wires) > 2:
        edges.append((wires[-1], wires[0]))
    routed = transformed(script, native, "transforms.transpile", coupling_map=edges)
    return routed._replace(wires=script.let("wires", routed.tape.measurements[0].wires))


def _line(wires: list[Any]) -> list[tuple[Any, Any]]:
    return list(zip(wires, wires[1:]))


def _match(path: str, width: int) -> Callable[[Script, Native], Taped]:
    def run(script: Script, given: Native) -> Taped:
        return transformed(script, _matchable(given, width), f"transforms.{path}")

    return run


def _pattern_matching(script: Script, given: Native) -> Taped:
    native = _matchable(given, 2)
    patterns = script.helper(inputs.identities)()
    return transformed(
        script, native, "transforms.pattern_matching_optimization", pattern_tapes=patterns
    )


def _matchable(given: Native, width: int) -> Taped:
    native = taped(given)
    extent = size(real(native))
    if extent.qubits < width:
        raise Unsupported(f"the pattern needs {width} qubits")
    if extent.dynamic:
        raise Unsupported("patterns are matched by matrices, which measurements lack")
    if extent.operations > 40 or extent.qubits > 6:
        raise TooLarge("matching patterns is too slow for over 40 operations or 6 qubits")
    return native


def _unitary_to_rot(script: Script, given: Native) -> Taped:
    native = taped(given)
    limit(native, 1_000)
    tape = script.let("tape", script.helper(inputs.as_unitaries)(native.tape))
    return transformed(script, native._replace(tape=tape), "transforms.unitary_to_rot")


def _rowcol(script: Script, given: Native) -> Taped:
    native = taped(given)
    find(script, "transforms.rowcol")
    limit(native, _MAX_OPERATIONS)
    tape = script.helper(inputs.rowcol_each_run)(native.tape)
    return native._replace(tape=script.let("tape", tape))


def _bind(script: Script, given: Native) -> Taped:
    native = taped(given)
    limit(native, _MAX_OPERATIONS)
    angles = script.let("angles", native.tape.get_parameters(trainable_only=False))
    indices = range(len(angles))
    # An array stays: zeros would be no state, and no unitary matrix.
    zeros = [angles[i] if np.ndim(each) else 0.0 for i, each in enumerate(script.peek(angles))]
    blank = script.let("blank", native.tape.bind_new_parameters(zeros, indices))
    return native._replace(tape=script.let("tape", blank.bind_new_parameters(angles, indices)))


PASSES = [
    _plain("cancel_inverses", "cancel neighbouring inverses"),
    _plain("combine_global_phases", "sum the global phases"),
    _plain(
        "commute_controlled", "push gates through controlled gates", direction=["right", "left"]
    ),
    _plain("merge_rotations", "add up rotations", FUSION_ERROR),
    _plain("remove_barrier", "drop barriers"),
    # Its documentation says that the fused angles have no derivative at some points.
    _plain("single_qubit_fusion", "fuse gates into Rot", FUSION_ERROR, takes_symbols=False),
    _plain("undo_swaps", "relabel wires instead of swapping"),
    Step(
        "simplify",
        "compile",
        "simplify each operator",
        _simplify,
        promise=Promise(_ATOL, keeps_phase=True),
        with_symbols=functools.partial(_on_qnode, path="simplify"),
    ),
    Step(
        "defer_measurements",
        "compile",
        "turn conditions into controls",
        _defer_measurements,
        promise=Promise(keeps_state=False, widens=True),
    ),
    Step(
        "decompose",
        "compile",
        "decompose into a gate set",
        _decompose,
        options={"gates": tuple(_GATE_SETS), "graph": ("false", "true")},
        promise=Promise(FUSION_ERROR, keeps_phase=True),
    ),
    Step(
        "compile",
        "compile",
        "the default pipeline",
        _compile,
        options={"basis": ("default", *_GATE_SETS), "passes": ("1", "2")},
        promise=Promise(FUSION_ERROR),
        split=_split_compile,
        with_symbols=functools.partial(_compile, apply=_on_qnode),
    ),
    Step(
        "clifford_t_decomposition",
        "compile",
        "approximate in Clifford+T",
        _clifford_t,
        options={"angles": ("100", "4")},
        promise=Promise(_EPSILON),
    ),
    Step(
        "transpile",
        "compile",
        "route onto a coupling map",
        _transpile,
        options={"coupling": ("line", "ring", "star")},
        promise=Promise(FUSION_ERROR),  # of decomposing its wide gates
    ),
    Step(
        "pattern_matching_optimization", "compile", "replace parts of identities", _pattern_matching
    ),
    Step(
        "match_controlled_iX_gate",
        "compile",
        "replace controlled iX gates",
        _match("match_controlled_iX_gate", 3),
    ),
    Step(
        "match_relative_phase_toffoli",
        "compile",
        "replace relative-phase Toffolis",
        _match("match_relative_phase_toffoli", 4),
    ),
    Step(
        "unitary_to_rot",
        "compile",
        "synthesise each gate from its matrix",
        _unitary_to_rot,
        promise=Promise(_EULER_ERROR),
    ),
    Step("rowcol", "compile", "resynthesise each run of CNOTs", _rowcol),
    Step("bind", "compile", "blank the angles, then bind them", _bind),
]
