"""This table holds Qiskit's passes, one a row. docs/sdks.md says which are left out, and why."""

from __future__ import annotations

from typing import Any

from qdiff_adapters.interface import Promise
from qdiff_adapters.qiskit import inputs, passes, synthesis
from qdiff_adapters.qiskit import pass_arguments as given
from qdiff_adapters.qiskit.pass_rows import (
    Arguments,
    Row,
    at_most,
    few_rotations,
    no_jumps,
    static,
    straight,
    timed,
)
from qdiff_adapters.qiskit.targets import BASES, SHAPES

_ROUNDS = Promise(passes.TRANSLATION_ERROR, keeps_phase=True)
_PLACES = _ROUNDS._replace(widens=True)
_APPROXIMATES = Promise(synthesis.ERROR, keeps_phase=True)
_UP_TO_PHASE = Promise(passes.TRANSLATION_ERROR)
_OUTCOMES = Promise(keeps_state=False)
_CLIFFORD_T = Promise(passes.CLIFFORD_T_ERROR, keeps_phase=True)
# Solovay-Kitaev states no precision. At the degree 3, 20,000 random gates were off by up to 0.003.
_SOLOVAY_KITAEV = Promise(0.006, keeps_phase=True)

_BASIS = {"basis": tuple(name for name in BASES if name not in ("clifford_t", "none"))}
_COUPLING = {"coupling": SHAPES}
_ROTATIONS = {"rotations": ("100", "3")}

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


def _layout(summary: str, arguments: Arguments = given.coupling, **more: Any) -> Row:
    """Returns the row of a layout pass.

    One that finds nothing leaves the trivial layout in place.
    """
    before, after = (*_TRANSLATED, "TrivialLayout"), (*_APPLIED, "SabreSwap")
    return Row(summary, _PLACES, arguments, before, after, _COUPLING, fits=_EDGES, **more)


def _router(summary: str, arguments: Arguments, **more: Any) -> Row:
    options = _COUPLING | {"after": ("nothing", "star_routing")}
    return Row(summary, _PLACES, arguments, _PLACED, options=options, fits=_EDGES, **more)


def _collector(summary: str, promise: Promise) -> Row:
    def promised(do_commutative_analysis: str, **_: str) -> Promise:
        """Allows an error with the commutation checker, which lets nearly commuting gates pass."""
        is_approximate = do_commutative_analysis == "yes"
        return promise._replace(error=synthesis.ERROR) if is_approximate else promise

    return Row(summary, promised, after=["synthesise objects"])


def _scheduler(summary: str) -> Row:
    fits = {"timing": "in order"}
    return Row(summary, _PLACES, given.target, _PHYSICAL, requires=[timed], fits=fits)


# These are no steps of their own.
HELPERS = {
    "FullAncillaAllocation": Row(arguments=given.coupling),
    "Collect2qBlocks": Row(),
    "Collect1qRuns": Row(),
    "CollectMultiQBlocks": Row(constants={"max_block_size": 3}),
    "Size": Row(constants={"recurse": True}),
    "star_routing": Row(
        arguments=lambda s: {"coupling_map": s.device.star_map(s.script), "trials": 2} | given.SEED,
        # A swap after a measurement would leave only outcomes to compare, which show no layout.
        before=["BarrierBeforeFinalMeasurements"],
        kind="SabreSwap",
    ),
    "FindCommutingPauliEvolutions": Row(),
    "synthesise objects": Row(kind="HighLevelSynthesis"),
    "to Clifford+RZ: high level": Row(
        arguments=given.gate_set("basis_gates", _CLIFFORD_RZ),
        kind="HighLevelSynthesis",
        requires=[no_jumps],
    ),
    "to Clifford+RZ": Row(
        arguments=given.gate_set("target_basis", _CLIFFORD_RZ), kind="BasisTranslator"
    ),
}

_SYNTHESIS = {
    "BasisTranslator": Row(
        "translates by the equivalence library",
        _ROUNDS,
        lambda s: given.library(s) | {"target_basis": s.device.basis_gates},
        before=_TRANSLATED[:2],
        options=_BASIS,
        requires=[no_jumps],
        fits=_GATES,
    ),
    "HighLevelSynthesis": Row(
        "synthesises objects, and unrolls definitions",
        _ROUNDS,
        lambda s: given.library(s) | given.basis(s),
        options=_BASIS,
        requires=[no_jumps],
    ),
    "UnitarySynthesis": Row(
        "synthesises each gate from its matrix",
        _APPROXIMATES,
        given.basis_or_target("basis_gates"),
        options=_BASIS,
        recast=lambda s: s.made_by(inputs.as_matrices),
        requires=[at_most(500)],
    ),
    "Decompose": Row("replaces each gate by its definition", _ROUNDS),
    "Unroll3qOrMore": Row("unrolls gates on three or more qubits", _ROUNDS),
    "UnrollCustomDefinitions": Row(
        "unrolls what the equivalence library lacks",
        _ROUNDS,
        lambda s: given.library(s) | given.basis(s),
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
        constants={"recursion_degree": 3},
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
        requires=[static, at_most(200, 6)],
    ),
    "WrapAngles": Row(
        "keeps rzz within a target's bounds", _ROUNDS, given.bounded_rzz, recast=given.with_rzz
    ),
}

_OPTIMISATION = {
    "CollectCliffords": _collector("makes Clifford objects of runs of gates", _UP_TO_PHASE),
    "CollectLinearFunctions": _collector("makes linear functions of cx and swap", _ROUNDS),
    "OptimizeCliffords": Row(
        "merges Clifford objects",
        _UP_TO_PHASE,
        recast=given.cliffords,
        after=["synthesise objects"],
    ),
    "LinearFunctionsToPermutations": Row(
        "makes permutations of linear functions",
        _ROUNDS,
        before=["CollectLinearFunctions"],
        recast=given.with_swap,
        after=["synthesise objects"],
    ),
    "CommutativeCancellation": Row("cancels and merges through what commutes", _APPROXIMATES),
    "CommutativeInverseCancellation": Row(
        "cancels inverses through what commutes",
        _APPROXIMATES,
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
        constants={"force_consolidate": True},
        before=["Collect2qBlocks"],
        options={"after": ("nothing", "Collect1qRuns", "CollectMultiQBlocks")},
    ),
    "Split2QUnitaries": Row(
        "splits matrices that are products",
        _APPROXIMATES,
        before=["Collect2qBlocks", "ConsolidateBlocks"],
    ),
    "TwoQubitPeepholeOptimization": Row(
        "synthesises two-qubit blocks anew",
        _APPROXIMATES._replace(widens=True),
        given.target,
        _PHYSICAL,
        options=_BASIS,
        fits=_GATES | _EDGES,
    ),
    "Optimize1qGates": Row("merges u, p, u1, u2 and u3", _ROUNDS._replace(error=3e-8)),
    "Optimize1qGatesDecomposition": Row(
        "synthesises runs of one-qubit gates anew",
        _PLACES,
        given.basis_or_target("basis"),
        _PHYSICAL,
        options=_BASIS | {"target": ("none", "timed", "fixed_angles")},
        fits=_GATES,
    ),
    "Optimize1qGatesSimpleCommutation": Row(
        "does so through two-qubit gates",
        _ROUNDS,
        given.basis_or_target("basis"),
        _TRANSLATED,
        options=_BASIS,
        requires=[at_most(200)],
        fits=_GATES,
    ),
    "OptimizeAnnotated": Row(
        "simplifies modifiers", _APPROXIMATES, given.opaque_basis, recast=given.annotated
    ),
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
        given.templates,
        recast=given.with_template,
        requires=[static, at_most(20, 5)],
    ),
    "LightCone": Row(
        "drops gates that no measurement sees",
        _OUTCOMES._replace(error=synthesis.ERROR),
        requires=[static, at_most(200)],
    ),
    "OptimizeSwapBeforeMeasure": Row(
        "moves measurements instead of swapping", _OUTCOMES, recast=given.with_last_swap
    ),
    "RemoveDiagonalGatesBeforeMeasure": Row("drops phases that no measurement sees", _OUTCOMES),
    "RemoveFinalReset": Row(
        "drops a reset that ends its qubit", _OUTCOMES, recast=given.with_last_reset
    ),
    "RemoveResetInZeroState": Row(
        "drops a reset that begins its qubit", recast=given.with_first_reset
    ),
    "ResetAfterMeasureSimplification": Row("makes a conditional x of a reset"),
    "ContractIdleWiresInControlFlow": Row("takes idle qubits out of blocks"),
    "BarrierBeforeFinalMeasurements": Row("adds a barrier"),
    "MergeAdjacentBarriers": Row("merges barriers", recast=given.with_barriers),
    "RemoveBarriers": Row("drops barriers", recast=given.with_barriers),
    "FilterOpNodes": Row(
        "drops id and barriers",
        arguments=lambda s: {"predicate": s.script.helper(inputs.does_something)},
    ),
    "MinimumPoint": Row(
        "keeps the best circuit of a loop",
        before=["Size"],
        constants={"property_set_list": ["size"], "prefix": "best"},
    ),
}

_LAYOUT_AND_ROUTING = {
    "TrivialLayout": _layout("places qubit i on i")._replace(before=_TRANSLATED),
    "DenseLayout": _layout("places on the best connected qubits"),
    "VF2Layout": _layout(
        "looks for a layout that needs no swap",
        lambda s: given.seeded(s) | {"call_limit": 10_000, "max_trials": 20},
    ),
    "SabreLayout": _layout(
        "places and routes by Sabre",
        lambda s: given.seeded(s) | {"swap_trials": 2, "layout_trials": 2},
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
    "BasicSwap": _router("routes along shortest paths", given.coupling, requires=[straight]),
    "LookaheadSwap": _router(
        "routes by a search",
        given.coupling,
        requires=[straight, lambda s: passes.limit_lookahead(s.real)],
    ),
    "SabreSwap": _router(
        "routes by Sabre",
        lambda s: given.seeded(s) | {"trials": 2},
    ),
    "GateDirection": Row(
        "turns gates round to fit one-way edges",
        _PLACES,
        given.coupling,
        _PHYSICAL,
        options={"coupling": ("oneway",)} | _BASIS,
        fits={"edges": "directed"},
    ),
    "ElidePermutations": Row(
        "relabels qubits instead of swapping",
        recast=given.with_swap,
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
        given.strategy,
        before=["FindCommutingPauliEvolutions"],
        recast=given.evolutions,
        requires=[static, at_most(300)],
        options={"strategy": ("shortest", "line"), "blocks": ("runs", "gates")},
    ),
}

_SCHEDULING = {
    "TimeUnitConversion": Row(
        "brings delays to one unit", _PLACES, given.target, _PHYSICAL, requires=[timed]
    ),
    "ALAPScheduleAnalysis": _scheduler("schedules as late as possible"),
    "ASAPScheduleAnalysis": _scheduler("schedules as soon as possible"),
    "ConstrainedReschedule": Row(
        "moves start times onto the target's grid",
        _PLACES,
        given.target,
        _PHYSICAL,
        options={"after": ("ASAPScheduleAnalysis", "ALAPScheduleAnalysis")},
        requires=[timed],
        fits=_ALIGNED,
    ),
    "PadDelay": Row(
        "fills idle time with delays", _PLACES, given.target, _SCHEDULED, fits=_ALIGNED
    ),
    "PadDynamicalDecoupling": Row(
        "fills idle time with pulses",
        _PLACES,
        given.decoupling,
        _SCHEDULED,
        options={"sequence": ("xx", "xxxx")},
        fits=_ALIGNED,
    ),
    "ContextAwareDynamicalDecoupling": Row(
        "does so with regard to neighbours",
        _PLACES,
        given.target,
        (*_SCHEDULED, "PadDelay"),
        requires=[at_most(200)],
        fits=_GATES,
    ),
}

PASSES = {**_SYNTHESIS, **_OPTIMISATION, **_LAYOUT_AND_ROUTING, **_SCHEDULING}
