"""This table holds Qiskit's passes, one a row. docs/qiskit.md says which are left out, and why."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from qdiff_adapters.interface import Promise
from qdiff_adapters.qiskit import inputs, passes, synthesis
from qdiff_adapters.qiskit.pass_rows import (
    Row,
    Setting,
    at_most,
    few_rotations,
    no_jumps,
    static,
    straight,
    timed,
)
from qdiff_adapters.qiskit.targets import BASES, SHAPES

Keywords = dict[str, Any]

_ROUNDS = Promise(passes.TRANSLATION_ERROR, keeps_phase=True)
_PLACES = _ROUNDS._replace(widens=True)
_APPROXIMATES = Promise(synthesis.ERROR, keeps_phase=True)
_UP_TO_PHASE = Promise(passes.TRANSLATION_ERROR)
_OUTCOMES = Promise(keeps_state=False)
_CLIFFORD_T = Promise(passes.CLIFFORD_T_ERROR, keeps_phase=True)
# Solovay-Kitaev states no precision. At the degree 3, 20,000 random gates were off by up to 0.003.
_SOLOVAY_KITAEV = Promise(0.006, keeps_phase=True)

_NO_YES = ("no", "yes")
_BASIS = {"basis": tuple(name for name in BASES if name not in ("clifford_t", "none"))}
_COUPLING = {"coupling": SHAPES}
_ROTATIONS = {"rotations": ("100", "3")}
_SEED = {"seed": passes.SEED}

_TRANSLATED = ("UnitarySynthesis", "HighLevelSynthesis", "BasisTranslator")
_APPLIED = ("FullAncillaAllocation", "EnlargeWithAncilla", "ApplyLayout")
_PLACED = (*_TRANSLATED, "TrivialLayout", *_APPLIED)
_PHYSICAL = (*_PLACED, "SabreSwap", "BasisTranslator")
_SCHEDULED = (*_PHYSICAL, "ALAPScheduleAnalysis", "ConstrainedReschedule")
_IN_CLIFFORD_RZ = ("to Clifford+RZ: high level", "to Clifford+RZ")
_CLIFFORD_RZ = ["rz", "h", "x", "y", "z", "s", "sdg", "sx", "sxdg", "t", "tdg", "cx", "cz", "swap"]

_GATES = {"gates": True}
_EDGES = {"edges": "undirected"}
_ALIGNED = {"gates": True, "edges": "undirected", "timing": "aligned"}


def _library(s: Setting) -> Keywords:
    library = s.script.take("qiskit.circuit.equivalence_library", "SessionEquivalenceLibrary")
    return {"equivalence_library": library}


def _basis(s: Setting) -> Keywords:
    return {"basis_gates": s.device.basis_gates}


def _coupling(s: Setting) -> Keywords:
    return {"coupling_map": s.device.coupling_map(s.script)}


def _seeded(s: Setting) -> Keywords:
    return _coupling(s) | _SEED


def _target(s: Setting) -> Keywords:
    return {"target": s.device.target(s.script)}


def _basis_or_target(keyword: str) -> Callable[[Setting], Keywords]:
    return lambda s: (
        _target(s) if s.options.get("target", "none") != "none" else {keyword: s.device.basis_gates}
    )


def _gate_set(keyword: str, names: list[str]) -> Callable[[Setting], Keywords]:
    return lambda s: _library(s) | {keyword: names + s.device.control_flow}


def _decoupling(s: Setting) -> Keywords:
    sequence = [s.take(f"{letter}Gate")() for letter in s.options["sequence"].upper()]
    return _target(s) | {"dd_sequence": sequence}


def _strategy(s: Setting) -> Keywords:
    if s.options["strategy"] == "shortest" or s.real.num_qubits < 2:
        return {"swap_strategy": s.made_by(inputs.swaps_for)}
    module = "qiskit.transpiler.passes.routing.commuting_2q_gate_routing"
    line = list(range(s.real.num_qubits))
    return {"swap_strategy": s.script.take(module, "SwapStrategy").from_line(line)}


def _evolutions(s: Setting) -> Any:
    if s.options["blocks"] == "gates":
        s = s._replace(circuit=s.made_by(inputs.with_barriers_after_pairs))
    return s.made_by(inputs.as_evolutions)


def _bounded_rzz(s: Setting) -> Keywords:
    script = s.script
    kinds = script.module("qiskit.transpiler", "transpiler")
    target = script.let("bounded", kinds.Target(num_qubits=s.real.num_qubits))
    rzz = s.take("RZZGate")(script.take("qiskit.circuit", "Parameter")("angle"))
    script.do(target.add_instruction(rzz, angle_bounds=[(0.0, 1.0)]))
    registry = script.let("registry", kinds.WrapAngleRegistry())
    script.do(registry.add_wrapper("rzz", script.helper(inputs.small_turns)))
    return {"target": target, "registry": registry}


def _layout(summary: str, arguments: Callable[[Setting], Keywords] = _coupling, **more: Any) -> Row:
    """Returns the row of a layout pass.

    One that finds nothing leaves the trivial layout in place.
    """
    before, after = (*_TRANSLATED, "TrivialLayout"), (*_APPLIED, "SabreSwap")
    return Row(summary, _PLACES, arguments, before, after, _COUPLING, fits=_EDGES, **more)


def _router(summary: str, arguments: Callable[[Setting], Keywords], **more: Any) -> Row:
    options = _COUPLING | {"after": ("nothing", "star_routing")} | more.pop("options", {})
    return Row(summary, _PLACES, arguments, _PLACED, options=options, fits=_EDGES, **more)


def _collector(summary: str, promise: Promise) -> Row:
    options = dict.fromkeys(
        ["do_commutative_analysis", "collect_from_back", "split_layers"], _NO_YES
    )

    def promised(do_commutative_analysis: str, **_: str) -> Promise:
        """Allows an error with the commutation checker, which lets nearly commuting gates pass."""
        is_approximate = do_commutative_analysis == "yes"
        return promise._replace(error=synthesis.ERROR) if is_approximate else promise

    return Row(
        summary, promised, after=["synthesise objects"], options=options, passed_on=[*options]
    )


def _scheduler(summary: str) -> Row:
    fits = {"timing": "in order"}
    return Row(summary, _PLACES, _target, _PHYSICAL, requires=[timed], fits=fits)


# These are no steps of their own.
HELPERS = {
    "FullAncillaAllocation": Row(arguments=_coupling),
    "Collect2qBlocks": Row(),
    "Size": Row(arguments=lambda _: {"recurse": True}),
    "star_routing": Row(
        arguments=lambda s: {"coupling_map": s.device.star_map(s.script), "trials": 2} | _SEED,
        kind="SabreSwap",
    ),
    "FindCommutingPauliEvolutions": Row(),
    "synthesise objects": Row(kind="HighLevelSynthesis"),
    "to Clifford+RZ: high level": Row(
        arguments=_gate_set("basis_gates", _CLIFFORD_RZ),
        kind="HighLevelSynthesis",
        requires=[no_jumps],
    ),
    "to Clifford+RZ": Row(
        arguments=_gate_set("target_basis", _CLIFFORD_RZ), kind="BasisTranslator"
    ),
}

_SYNTHESIS = {
    "BasisTranslator": Row(
        "translates by the equivalence library",
        _ROUNDS,
        lambda s: _library(s) | {"target_basis": s.device.basis_gates},
        before=_TRANSLATED[:2],
        options=_BASIS,
        requires=[no_jumps],
        fits=_GATES,
    ),
    "HighLevelSynthesis": Row(
        "synthesises objects, and unrolls definitions",
        _ROUNDS,
        lambda s: _library(s) | _basis(s),
        options=_BASIS,
        requires=[no_jumps],
    ),
    "UnitarySynthesis": Row(
        "synthesises each gate from its matrix",
        _APPROXIMATES,
        _basis_or_target("basis_gates"),
        options=_BASIS,
        recast=lambda s: s.made_by(inputs.as_matrices),
        requires=[at_most(500)],
    ),
    "Decompose": Row("replaces each gate by its definition", _ROUNDS),
    "Unroll3qOrMore": Row("unrolls gates on three or more qubits", _ROUNDS),
    "UnrollCustomDefinitions": Row(
        "unrolls what the equivalence library lacks",
        _ROUNDS,
        lambda s: _library(s) | _basis(s),
        requires=[no_jumps],
    ),
    "TranslateParameterizedGates": Row(
        "translates the gates that have parameters",
        _ROUNDS,
        lambda s: {"supported_gates": ["rx", "ry", "rz", "cx", "h", *s.device.control_flow]},
    ),
    "UnrollForLoops": Row("unrolls for loops"),
    "SolovayKitaev": Row(
        "approximates one-qubit gates in H and T",
        _SOLOVAY_KITAEV,
        lambda _: {"recursion_degree": 3},
        options=_ROTATIONS,
        requires=[few_rotations, at_most(200)],
    ),
    "SynthesizeRZRotations": Row(
        "approximates RZ in Clifford+T",
        _CLIFFORD_T,
        before=_IN_CLIFFORD_RZ,
        options=_ROTATIONS,
        requires=[few_rotations],
    ),
    "SubstitutePi4Rotations": Row("makes Clifford+T of multiples of pi/4", _CLIFFORD_T),
    "ConvertToPauliRotations": Row(
        "makes Pauli rotations of all gates",
        _ROUNDS,
        before=["Unroll3qOrMore"],
        after=_TRANSLATED[1:],
        requires=[at_most(200, 6)],
    ),
    "LitinskiTransformation": Row(
        "moves Clifford gates to the end",
        _CLIFFORD_T,
        before=_IN_CLIFFORD_RZ,
        after=_TRANSLATED[1:],
        options={"use_ppr": _NO_YES},
        passed_on=["use_ppr"],
        requires=[static, at_most(200, 6)],
    ),
    "WrapAngles": Row("keeps rzz within a target's bounds", _ROUNDS, _bounded_rzz),
}

_OPTIMISATION = {
    "CollectCliffords": _collector("makes Clifford objects of runs of gates", _UP_TO_PHASE),
    "CollectLinearFunctions": _collector("makes linear functions of cx and swap", _ROUNDS),
    "OptimizeCliffords": Row(
        "merges Clifford objects",
        _UP_TO_PHASE,
        before=["CollectCliffords"],
        after=["synthesise objects"],
    ),
    "LinearFunctionsToPermutations": Row(
        "makes permutations of linear functions",
        _ROUNDS,
        before=["CollectLinearFunctions"],
        after=["synthesise objects"],
    ),
    "CommutativeCancellation": Row("cancels and merges through what commutes", _APPROXIMATES),
    "CommutativeInverseCancellation": Row(
        "cancels inverses through what commutes",
        _APPROXIMATES,
        options={"matrix_based": _NO_YES},
        passed_on=["matrix_based"],
        requires=[at_most(300)],
    ),
    "CommutativeOptimization": Row("unites the last two", _APPROXIMATES),
    "InverseCancellation": Row(
        "cancels neighbouring inverses",
        _ROUNDS,
        lambda s: {"gates_to_cancel": s.made_by(inputs.inverse_pairs)},
    ),
    "ConsolidateBlocks": Row(
        "makes matrices of two-qubit blocks",
        _APPROXIMATES,
        lambda _: {"force_consolidate": True},
        before=["Collect2qBlocks"],
    ),
    "Split2QUnitaries": Row(
        "splits matrices that are products",
        _APPROXIMATES,
        before=["Collect2qBlocks", "ConsolidateBlocks"],
        options={"split_swap": _NO_YES},
        passed_on=["split_swap"],
    ),
    "TwoQubitPeepholeOptimization": Row(
        "synthesises two-qubit blocks anew",
        _APPROXIMATES._replace(widens=True),
        _target,
        _PHYSICAL,
        options=_BASIS,
        fits=_GATES | _EDGES,
    ),
    "Optimize1qGates": Row("merges u, p, u1, u2 and u3", _ROUNDS._replace(error=3e-8)),
    "Optimize1qGatesDecomposition": Row(
        "synthesises runs of one-qubit gates anew",
        _PLACES,
        _basis_or_target("basis"),
        _PHYSICAL,
        options=_BASIS | {"target": ("none", "timed", "fixed_angles")},
        fits=_GATES,
    ),
    "Optimize1qGatesSimpleCommutation": Row(
        "does so through two-qubit gates",
        _ROUNDS,
        _basis_or_target("basis"),
        _TRANSLATED,
        options=_BASIS,
        requires=[at_most(200)],
        fits=_GATES,
    ),
    "OptimizeAnnotated": Row("simplifies the modifiers that +annotated leaves", _APPROXIMATES),
    "OptimizeCliffordT": Row("shortens runs of Clifford+T gates"),
    "RemoveIdentityEquivalent": Row("drops gates that are near the identity", _APPROXIMATES),
    "HoareOptimizer": Row(
        "drops gates and controls that the input |0...0> makes idle",
        _UP_TO_PHASE,
        requires=[static, at_most(60)],
    ),
    "TemplateOptimization": Row(
        "replaces parts of identities",
        _ROUNDS,
        lambda s: {"template_list": s.made_by(inputs.templates_for)},
        requires=[static, at_most(20, 5)],
    ),
    "LightCone": Row(
        "drops gates that no measurement sees",
        _OUTCOMES._replace(error=synthesis.ERROR),
        requires=[static, at_most(200)],
    ),
    "OptimizeSwapBeforeMeasure": Row("moves measurements instead of swapping", _OUTCOMES),
    "RemoveDiagonalGatesBeforeMeasure": Row("drops phases that no measurement sees", _OUTCOMES),
    "RemoveFinalReset": Row("drops a reset that ends its qubit", _OUTCOMES),
    "RemoveResetInZeroState": Row("drops a reset that begins its qubit"),
    "ResetAfterMeasureSimplification": Row("makes a conditional x of a reset"),
    "ContractIdleWiresInControlFlow": Row("takes idle qubits out of blocks"),
    "BarrierBeforeFinalMeasurements": Row("adds a barrier"),
    "MergeAdjacentBarriers": Row("merges barriers"),
    "RemoveBarriers": Row("drops barriers"),
    "FilterOpNodes": Row(
        "drops id and barriers",
        arguments=lambda s: {"predicate": s.script.helper(inputs.does_something)},
    ),
    "MinimumPoint": Row(
        "keeps the best circuit of a loop",
        before=["Size"],
        arguments=lambda _: {"property_set_list": ["size"], "prefix": "best"},
    ),
}

_LAYOUT_AND_ROUTING = {
    "TrivialLayout": _layout("places qubit i on i")._replace(before=_TRANSLATED),
    "DenseLayout": _layout("places on the best connected qubits"),
    "VF2Layout": _layout(
        "looks for a layout that needs no swap",
        lambda s: _seeded(s) | {"call_limit": 10_000, "max_trials": 20},
    ),
    "SabreLayout": _layout(
        "places and routes by Sabre",
        lambda s: _seeded(s) | {"swap_trials": 2, "layout_trials": 2},
    )._replace(before=_TRANSLATED, after=()),
    "EnlargeWithAncilla": Row(
        "adds the device's spare qubits",
        _PLACES,
        before=["TrivialLayout", _APPLIED[0]],
        after=_APPLIED[2:],
        options={"coupling": ("grid",)},
    ),
    "ApplyLayout": Row(
        "moves the circuit to physical qubits",
        _PLACES,
        before=[*_TRANSLATED, "DenseLayout", *_APPLIED[:2]],
        options={"coupling": ("grid",)},
    ),
    "BasicSwap": _router("routes along shortest paths", _coupling, requires=[straight]),
    "LookaheadSwap": _router(
        "routes by a search",
        _coupling,
        requires=[straight, lambda s: passes.limit_lookahead(s.real)],
    ),
    "SabreSwap": _router(
        "routes by Sabre",
        lambda s: _seeded(s) | {"trials": 2},
        options={"heuristic": ("basic", "lookahead", "decay")},
        passed_on=["heuristic"],
    ),
    "GateDirection": Row(
        "turns gates round to fit one-way edges",
        _PLACES,
        _coupling,
        _PHYSICAL,
        options={"coupling": ("oneway",)} | _BASIS,
        fits={"edges": "directed"},
    ),
    "ElidePermutations": Row(
        "relabels qubits instead of swapping",
        options={"after": ("nothing", "StarPreRouting")},
    ),
    "StarPreRouting": Row(
        "makes a line of a star of gates",
        _ROUNDS,
        before=["Unroll3qOrMore"],
        options={"after": ("nothing", "ElidePermutations")},
    ),
    "Commuting2qGateRouter": Row(
        "routes commuting evolutions by a swap strategy",
        _ROUNDS,
        _strategy,
        before=["FindCommutingPauliEvolutions"],
        recast=_evolutions,
        requires=[static, at_most(300)],
        options={"strategy": ("shortest", "line"), "blocks": ("runs", "gates")},
    ),
}

_SCHEDULING = {
    "TimeUnitConversion": Row(
        "brings delays to one unit", _PLACES, _target, _PHYSICAL, requires=[timed]
    ),
    "ALAPScheduleAnalysis": _scheduler("schedules as late as possible"),
    "ASAPScheduleAnalysis": _scheduler("schedules as soon as possible"),
    "ConstrainedReschedule": Row(
        "moves start times onto the target's grid",
        _PLACES,
        _target,
        _PHYSICAL,
        options={"after": ("ASAPScheduleAnalysis", "ALAPScheduleAnalysis")},
        requires=[timed],
        fits=_ALIGNED,
    ),
    "PadDelay": Row("fills idle time with delays", _PLACES, _target, _SCHEDULED, fits=_ALIGNED),
    "PadDynamicalDecoupling": Row(
        "fills idle time with pulses",
        _PLACES,
        _decoupling,
        _SCHEDULED,
        options={"sequence": ("xx", "xxxx"), "extra_slack_distribution": ("middle", "edges")},
        passed_on=["extra_slack_distribution"],
        fits=_ALIGNED,
    ),
    "ContextAwareDynamicalDecoupling": Row(
        "does so with regard to neighbours",
        _PLACES,
        _target,
        (*_SCHEDULED, "PadDelay"),
        requires=[at_most(200)],
        fits=_GATES,
    ),
}

PASSES = {**_SYNTHESIS, **_OPTIMISATION, **_LAYOUT_AND_ROUTING, **_SCHEDULING}
