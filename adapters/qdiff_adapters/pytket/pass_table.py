"""This table says how to make each of pytket's passes, and what its documentation promises."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from qdiff_adapters.interface import Promise
from qdiff_adapters.pytket.native import ANGLE_ERROR
from qdiff_adapters.script import Script

_SYNTHESIS_ERROR = 1e-7  # Euler angles and KAK take the root of a rounding error

EXACT = Promise(ANGLE_ERROR, keeps_phase=True, keeps_unitary=True, per_result=True)
_NUMERIC = EXACT._replace(error=_SYNTHESIS_ERROR, per_result=False)
_UP_TO_PHASE = _NUMERIC._replace(keeps_phase=False)
# RemoveRedundancies, which most optimisers call, drops diagonal gates before a measurement.
_OUTCOMES = _NUMERIC._replace(keeps_state=False, keeps_unmeasured_state=True)
_OUTCOMES_UP_TO_PHASE = _OUTCOMES._replace(keeps_phase=False)
_FROM_ZEROS = Promise(_SYNTHESIS_ERROR, keeps_state=False)

_GATE_SETS = {
    "cx": ("CX", "Rz", "Rx"),
    "ibm": ("ECR", "Rz", "SX", "X"),
    "cz": ("CZ", "PhasedX", "Rz"),
    "zzphase": ("ZZPhase", "PhasedX", "Rz"),
    "zzmax": ("ZZMax", "PhasedX", "Rz"),
    "tk2": ("TK2", "TK1"),
    "ionq": ("AAMS", "GPI", "GPI2"),
    "zx": ("CX", "CZ", "H", "X", "Z", "Rz", "Rx"),
}
_ONE_QUBIT_SETS = {"zx": ("Rz", "Rx"), "phased_x": ("PhasedX", "Rz"), "sx": ("Rz", "SX", "X")}


class Choice(NamedTuple):
    """A choice is an argument of a pass: its values' names, the default first, and their maker."""

    values: Sequence[str]
    make: Callable[[Script, str], Any]


class Row(NamedTuple):
    """A row describes a pass, whose keywords are the step's options."""

    summary: str
    promise: Promise
    choices: Mapping[str, Choice] = {}
    fixed: Mapping[str, Any] = {}  # further keywords
    discards: bool = False  # it works only on qubits that are marked as discarded
    takes_bits: bool = True
    takes_boxes: bool = True


def _flag(*values: str) -> Choice:
    return Choice(values, lambda _, value: value == "yes")


def _member(module: str, enum: str, *values: str) -> Choice:
    return Choice(values, lambda script, value: getattr(script.take(module, enum), value))


def _op_type(*values: str) -> Choice:
    return _member("pytket.circuit", "OpType", *values)


def _op_types(sets: Mapping[str, Sequence[str]]) -> Choice:
    def make(script: Script, value: str) -> Any:
        kinds = [_op_type().make(script, name) for name in sets[value]]
        return script.take("builtins", "set")(kinds)

    return Choice(list(sets), make)


_SWAPS = {"allow_swaps": _flag("yes", "no")}
_TARGET = {**_SWAPS, "target_2qb_gate": _op_type("CX", "TK2")}
_CX_CONFIG = {
    "cx_config": _member("pytket.circuit", "CXConfigType", "Snake", "Star", "Tree", "MultiQGate")
}
_PAULI = {
    "strat": _member("pytket.transform", "PauliSynthStrat", "Sets", "Pairwise", "Individual"),
    **_CX_CONFIG,
}

PASSES = {
    "DecomposeBoxes": Row("opens every box", _NUMERIC),
    "DecomposeArbitrarilyControlledGates": Row("decomposes CnX and its like", _NUMERIC),
    "CnXPairwiseDecomposition": Row("decomposes CnX, so that pairs may cancel", _OUTCOMES),
    "DecomposeMultiQubitsCX": Row("turns wider gates into CX", _NUMERIC),
    "DecomposeSingleQubitsTK1": Row("turns one-qubit gates into TK1", _NUMERIC),
    "DecomposeClassicalExp": Row("turns expressions into classical gates", EXACT),
    "RebaseTket": Row("rebases to CX and TK1", _NUMERIC),
    "AutoRebase": Row(
        "rebases to a gate set",
        _NUMERIC,
        {"gateset": _op_types(_GATE_SETS), "allow_swaps": _flag("no", "yes")},
    ),
    "AutoSquash": Row(
        "merges one-qubit gates of a set", _NUMERIC, {"singleqs": _op_types(_ONE_QUBIT_SETS)}
    ),
    "SquashTK1": Row("merges one-qubit gates into TK1", _NUMERIC),
    "SquashRzPhasedX": Row("merges one-qubit gates into Rz and PhasedX", _OUTCOMES),
    "EulerAngleReduction": Row(
        "merges rotations about two axes",
        _OUTCOMES,
        {"q": _op_type("Rx", "Ry"), "strict": _flag("no", "yes"), "p": _op_type("Rz")},
    ),
    "RxFromSX": Row("turns SX into Rx", EXACT),
    "ZZPhaseToRz": Row("turns a half-turn of ZZPhase into Rz", EXACT),
    "NormaliseTK2": Row("brings TK2's angles into the Weyl chamber", _NUMERIC),
    "DecomposeTK2": Row("turns TK2 into CX", _NUMERIC, _SWAPS),
    "CommuteThroughMultis": Row("moves one-qubit gates to the front", EXACT),
    "RemoveRedundancies": Row("cancels and merges neighbours", _OUTCOMES),
    "RemoveBarriers": Row("removes barriers", EXACT),
    "RemovePhaseOps": Row("removes global phases", EXACT._replace(keeps_phase=False)),
    "RemoveImplicitQubitPermutation": Row("turns implicit swaps into gates", EXACT),
    "FlattenRegisters": Row("merges all registers", EXACT),
    "DelayMeasures": Row(
        "moves measurements to the end", EXACT, {"allow_partial": _flag("yes", "no")}
    ),
    "CombineCondPass": Row("puts gates with one condition into a box", EXACT),
    "SynthesiseTket": Row("optimises, to CX and TK1", _OUTCOMES),
    "SynthesiseTK": Row("optimises, to TK2 and TK1", _OUTCOMES),
    "KAKDecomposition": Row("resynthesises two-qubit blocks", _OUTCOMES, _TARGET),
    "ThreeQubitSquash": Row("resynthesises three-qubit blocks", _OUTCOMES, _SWAPS),
    "PeepholeOptimise2Q": Row("optimises two-qubit blocks", _OUTCOMES, _SWAPS),
    "FullPeepholeOptimise": Row("optimises two- and three-qubit blocks", _OUTCOMES, _TARGET),
    "CliffordSimp": Row("rewrites Clifford gates", _OUTCOMES, _SWAPS),
    "CliffordResynthesis": Row("resynthesises Clifford blocks", _OUTCOMES_UP_TO_PHASE, _SWAPS),
    "CliffordPushThroughMeasures": Row(
        "turns the last Clifford gates into classical ones", _OUTCOMES_UP_TO_PHASE
    ),
    "OptimisePhaseGadgets": Row("resynthesises phase gadgets", _OUTCOMES, _CX_CONFIG),
    "ComposePhasePolyBoxes": Row("gathers CX and Rz into boxes", _NUMERIC),
    "PauliExponentials": Row("rewrites it as Pauli exponentials", _UP_TO_PHASE, _PAULI),
    "PauliSimp": Row("resynthesises Pauli exponentials", _UP_TO_PHASE, _PAULI),
    "GuidedPauliSimp": Row("runs PauliSimp in each CircBox", _UP_TO_PHASE, _PAULI),
    "PauliSquash": Row("runs PauliSimp and FullPeepholeOptimise", _OUTCOMES_UP_TO_PHASE, _PAULI),
    "GreedyPauliSimp": Row(
        "resynthesises Pauli exponentials greedily",
        _OUTCOMES_UP_TO_PHASE,
        {"allow_zzphase": _flag("no", "yes")},
    ),
    "ZXGraphlikeOptimisation": Row("simplifies it as a ZX diagram", _UP_TO_PHASE, takes_bits=False),
    "SimplifyInitial": Row(
        "evaluates gates on known states",
        _FROM_ZEROS,
        {"allow_classical": _flag("yes", "no")},
        {"create_all_qubits": True},
    ),
    "SimplifyMeasured": Row(
        "turns the last classical maps into classical gates", _FROM_ZEROS, discards=True
    ),
    "RemoveDiscarded": Row("removes what no measurement follows", _FROM_ZEROS, discards=True),
}
