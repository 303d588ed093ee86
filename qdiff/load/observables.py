"""This module gives a case its observables, and the symbols for their gradient."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from qdiff import qasm
from qdiff.checks import Case
from qdiff.checks.observables import Observed, observed
from qdiff.config.options import Options
from qdiff.inputs.observables import GivenObservable
from qdiff.ir import gradient_inputs
from qdiff.ir.compact import is_static
from qdiff.ir.observables import label, norm
from qdiff_adapters.circuit import Circuit, Observable, Term

_STEP = 1e-4
_CHECKING_STEPS = 1e-4, 1e-7  # the second for an angle that is a large multiple of its input


def with_observables(case: Case, options: Options) -> Case:
    """Returns the case with the observables given, or else its circuit's own. Raises QasmError."""
    asked = _observables(case, options)
    if not asked:
        if options.asked.gradient:
            raise qasm.QasmError("--gradient needs an observable: give one with --observable")
        return case
    is_given = options.asked.observables or options.asked.gradient or not case.native
    # Only its call tells which of a QNode's measurements come before its values.
    is_of_the_call = not is_given and case.native and case.native.lifted.measures_observables
    if options.asked.noise or case.has_channels:
        why = "observables need a circuit without noise"
    elif (options.asked.gradient or is_of_the_call) and not is_static(case.written):
        what = "a gradient needs" if is_given else "a QNode's observables need"
        why = f"{what} a circuit without reset, branch or mid-circuit measurement"
    else:
        return case.asking(replace(case.written, observables=asked))
    if is_given:
        raise qasm.QasmError(why)
    if case.has_channels and is_of_the_call and not options.asked.noise:
        case.notes = (*case.notes, "under its noise, only its own call gives expectation values")
    else:
        case.notes = (*case.notes, f"its expectation values were not compared: {why}")
    case.unaskable = tuple(label(each, number) for number, each in enumerate(asked))
    return case


def _observables(case: Case, options: Options) -> tuple[Observable, ...]:
    lifted, given = case.native.lifted if case.native else None, options.asked.observables
    if lifted and not given:
        given = tuple(GivenObservable("its observable", each) for each in lifted.observables)
    labels = lifted.labels if lifted else ()
    made = tuple(each.on(case.written.num_qubits, labels) for each in given)
    if made or case.written.observables or not options.asked.gradient:
        return made or case.written.observables
    # The gradient of probabilities holds that of each qubit's Z, which every SDK can be asked.
    read = {qubit for each in case.returned if each.kind == "probs" for qubit in each.qubits}
    return tuple((Term(1.0, ((qubit, "Z"),)),) for qubit in sorted(read))


def with_symbols(case: Case, options: Options, read: Callable[[qasm.Params], qasm.Program]) -> Case:
    """Returns an OpenQASM case with its inputs as symbols, for a gradient.

    Raises QasmError. `read` reads the program again with the values that it is given.
    """
    assert case.program
    program = read({qasm.AS_SYMBOLS: 1})
    if not program.point:
        raise qasm.QasmError("--gradient needs an `input` that is a float or an angle")
    asked, as_read = case.written.observables, observed(case)
    case = case.asking(replace(program.circuit, observables=asked), tuple(program.point))
    if (ours := observed(case)).num_qubits > options.max_qubits:
        return case
    # A cast, a rounding or a branch may have dropped a symbol. Reading again shows that.
    rng = np.random.default_rng(0)
    way = rng.uniform(0.5, 1, len(program.point)) * rng.choice([-1, 1], len(program.point))

    def values_at(step: float) -> np.ndarray:
        shifts = dict(zip(program.point, (step * way).tolist(), strict=True))
        moved = read({qasm.AS_SYMBOLS: 1, **{qasm.MOVED + n: e for n, e in shifts.items()}})
        return Observed(replace(gradient_inputs.plain(moved.circuit), observables=asked)).values

    near, far = ((values_at(h) - values_at(-h)) / (2 * h) for h in _CHECKING_STEPS)
    slope, bound = ours.gradients(case.trainable) @ way, np.array([*map(norm, asked)])
    miss = min(np.max(abs(each - slope) - 1e-4 * (bound + abs(slope))) for each in (near, far))
    if miss > 0 or any(abs(ours.values - as_read.values) > 1e-4 * bound):
        raise qasm.QasmError(
            "it cannot be differentiated here: an input goes through a cast, a rounding, a branch,"
            " or an `angle` that wraps around"
        )
    return case


def with_slopes(case: Case, options: Options, lift: Callable[[Mapping[str, float]], Case]) -> Case:
    """Prepares an SDK's own circuit for a gradient.

    Raises QasmError. `lift` lifts the circuit again with other values of its parameters.
    """
    assert case.native
    point = case.native.original.values
    if not point:
        raise qasm.QasmError("--gradient needs a circuit with parameters")

    def moved(name: str, step: float) -> Circuit:
        return with_observables(lift({**point, name: point[name] + step}), options).written

    pairs = {name: (moved(name, -_STEP), moved(name, _STEP)) for name in point}
    asked = case.written.observables
    is_fixed = all(each.observables == asked for pair in pairs.values() for each in pair)
    linear = gradient_inputs.linearised(case.written, point, pairs, _STEP) if is_fixed else None
    try:
        linear = linear and gradient_inputs.exposed(linear)
    except gradient_inputs.NotDifferentiable:
        linear = None
    case = case.asking(linear or case.written, tuple(point))
    if not linear and observed(case).num_qubits <= options.max_qubits:
        gaps = [Observed(high).values - Observed(low).values for low, high in pairs.values()]
        case.differences = np.transpose(gaps) / (2 * _STEP)
        note = "a parameter is no gate's angle: the reference's gradient is by central differences"
        case.notes = (*case.notes, f"{note}, and only a QNode's own is compared with it")
    return case
