"""These are Cirq's transformers that take a circuit and give an equivalent one."""

from __future__ import annotations

import functools
import importlib
from collections.abc import Mapping
from inspect import signature
from math import pi
from typing import Any

import cirq

from qdiff_adapters.cirq.native import Native, limit_work, unbound_form, with_circuit
from qdiff_adapters.interface import Promise, Step, Unsupported
from qdiff_adapters.script import Script
from qdiff_adapters.signatures import harmless_choices, keywords_of, options_of

ATOL = 1e-8  # the default of every transformer that takes one
ANGLE_ERROR = 2 * pi * ATOL  # where `atol` bounds an angle, Cirq measures that angle in turns

_SEED = 1
_GAUGES = "cirq.transformers.gauge_compiling"
_YES_OR_NO = ["no", "yes"]


def find(script: Script, name: str, module: str = "cirq.transformers") -> Any:
    """Returns one of Cirq's transformers, by the shortest path that this release has to it."""
    if hasattr(cirq, name):
        return getattr(script.module("cirq"), name)
    try:
        getattr(importlib.import_module(module), name)
    except (ModuleNotFoundError, AttributeError):
        raise Unsupported(f"this release has no {name}") from None
    return script.take(module, name)


def _transformer(
    name: str,
    summary: str,
    promise: Promise | None = None,
    module: str = "cirq.transformers",
    numbers: Mapping[str, list[str]] | None = None,
    goes_deep: bool = True,
) -> Step:
    """Returns the step for a transformer. `numbers` are options that it takes as integers."""
    choices = harmless_choices(getattr(cirq, name, None))

    def run(script: Script, native: Native, deep: str = "no", **options: str) -> Native:
        transform = find(script, name, module)
        limit_work(script, native)
        keywords = keywords_of(script, choices, options)
        keywords.update({option: int(options[option]) for option in numbers or ()})
        if deep == "yes":
            keywords["context"] = script.module("cirq").TransformerContext(deep=True)
        # That option bears on symbols alone, so the user's get their values only afterwards.
        unbound = options.get("eject_parameterized") == "yes" and unbound_form(script, native)
        if unbound:
            made = script.let("symbolic", transform(unbound[0], **keywords))
            made = script.module("cirq").resolve_parameters(made, unbound[1])
        else:
            made = transform(native.circuit, **keywords)
        return with_circuit(script, native, made)

    options = {**(numbers or {}), **({"deep": _YES_OR_NO} if goes_deep else {})}
    options.update(options_of(choices))
    return Step(name, "compile", summary, run, options, promise or Promise(), with_symbols=run)


def _unrolled_misfit(script: Script, before: Native, after: Native) -> Any:
    return script.helper(_first_stray)(before.circuit, after.circuit)


def _first_stray(given: Any, unrolled: Any) -> str | None:
    """Unrolling only moves operations. This tells a lost one from one that is out of order."""
    from collections import Counter

    import cirq

    def matrix_of(op: Any) -> bytes:
        gate = op.without_classical_controls().gate
        matrix = cirq.unitary(gate, None) if gate and len(op.qubits) <= 4 else None
        return b"" if matrix is None else (matrix.round(6) + 0j).tobytes()

    def flat(circuit: Any) -> Any:
        for op in (each.untagged for each in circuit.all_operations()):
            if not isinstance(op, cirq.CircuitOperation):
                if op.qubits:  # a global phase is judged as such
                    name = f"{type(op.gate).__name__} on {[*map(str, op.qubits)]}"
                    yield name, len(op.classical_controls), matrix_of(op)
            elif op.repeat_until is None:
                yield from flat(op.mapped_circuit())

    before, after = Counter(flat(given)), Counter(flat(unrolled))
    strays = [f"{name} is lost" for name, *_ in before - after]
    strays += [f"{name} is new" for name, *_ in after - before]
    return f"input's operations: {strays[0]}" if strays else None


def _unroll(name: str, script: Script, native: Native) -> Native:
    limit_work(script, native)
    unrolled = find(script, name)(native.circuit, deep=True, tags_to_check=None)
    return with_circuit(script, native, unrolled)


def _wrap_unitaries(script: Script, native: Native, k: str) -> Native:
    limit_work(script, native)
    merge = find(script, "merge_k_qubit_unitaries_to_circuit_op")
    return with_circuit(script, native, merge(native.circuit, k=int(k)))


def _decouple(script: Script, native: Native, schema: str, moments: str) -> Native:
    decouple = find(script, "add_dynamical_decoupling")
    limit_work(script, native)
    keywords: dict[str, Any] = {} if schema == "DEFAULT" else {"schema": schema}
    if moments == "all":
        if "single_qubit_gate_moments_only" not in signature(script.peek(decouple)).parameters:
            raise Unsupported("this release cannot choose the moments to fill")
        keywords["single_qubit_gate_moments_only"] = False
    return with_circuit(script, native, decouple(native.circuit, **keywords))


def _generator(script: Script) -> Any:
    return script.module("numpy", "np").random.default_rng(_SEED)


def _gauge(name: str, script: Script, native: Native) -> Native:
    gauge = find(script, name, _GAUGES)
    limit_work(script, native)
    return with_circuit(script, native, gauge(native.circuit, prng=_generator(script)))


def _gauge_moments(script: Script, native: Native) -> Native:
    gauge = find(script, "CPhaseGaugeTransformerMM", _GAUGES)()
    limit_work(script, native)
    return with_circuit(script, native, gauge(native.circuit, rng_or_seed=_SEED))


def _gauge_idle(script: Script, native: Native, gauges: str) -> Native:
    gauge = find(script, "IdleMomentsGauge", _GAUGES)(min_length=2, gauges=gauges)
    limit_work(script, native)
    return with_circuit(script, native, gauge(native.circuit, rng_or_seed=_SEED))


_ROUNDS = Promise(error=ANGLE_ERROR)
_MEASURED_ONLY = Promise(keeps_state=False)
_K = {"k": ["2", "1", "3"]}

TRANSFORMERS = [
    _transformer("align_left", "moves operations as early as they can go"),
    _transformer("align_right", "moves operations as late as they can go"),
    _transformer("stratified_circuit", "repacks the moments"),
    _transformer("synchronize_terminal_measurements", "moves final measurements to the end"),
    _transformer("insertion_sort_transformer", "sorts what commutes to within `atol`", _ROUNDS),
    _transformer("drop_empty_moments", "drops empty moments"),
    _transformer("drop_negligible_operations", "drops tiny rotations", Promise(error=2 * ATOL)),
    _transformer("expand_composite", "decomposes every operation", _ROUNDS),
    _transformer("eject_z", "pushes Z rotations into the measurements", _MEASURED_ONLY),
    _transformer(
        "eject_phased_paulis",
        "pushes X and Y gates to the end",
        Promise(error=ANGLE_ERROR, keeps_state=False),
    ),
    _transformer(
        "drop_diagonal_before_measurement", "drops phases that no measurement sees", _MEASURED_ONLY
    ),
    _transformer(
        "lightcone_filter",
        "drops gates that no measurement sees",
        _MEASURED_ONLY,
        module="cirq.transformers.lightcone_filter",
        goes_deep=False,
    ),
    _transformer(
        "defer_measurements",
        "replaces classical control by quantum control",
        Promise(keeps_state=False, widens=True),
        goes_deep=False,
    ),
    _transformer("merge_k_qubit_unitaries", "merges neighbours into matrices", numbers=_K),
    *(
        _transformer(name, summary, _ROUNDS)
        for name, summary in (
            ("merge_single_qubit_gates_to_phxz", "merges runs of gates into PhasedXZ"),
            ("merge_single_qubit_gates_to_phased_x_and_z", "merges them into PhasedX and Z"),
            ("merge_single_qubit_moments_to_phxz", "merges moments of one-qubit gates"),
        )
    ),
    Step(
        "merge_k_qubit_unitaries_to_circuit_op",
        "compile",
        "wraps neighbours in subcircuits",
        _wrap_unitaries,
        _K,
    ),
    *(
        Step(
            name,
            "compile",
            summary,
            functools.partial(_unroll, name),
            # Its known change of order may move just the phase, and pass for another bug.
            promise=Promise(keeps_phase=not name.endswith("earliest")),
            misfit=_unrolled_misfit,
        )
        for name, summary in (
            ("unroll_circuit_op", "unrolls subcircuits, and keeps the moments"),
            ("unroll_circuit_op_greedy_earliest", "unrolls subcircuits to the left"),
            ("unroll_circuit_op_greedy_frontier", "unrolls subcircuits to the right"),
        )
    ),
    Step(
        "add_dynamical_decoupling",
        "compile",
        "fills idle moments with Pauli gates",
        _decouple,
        {
            "schema": ["DEFAULT", "XX_PAIR", "X_XINV", "YY_PAIR", "Y_YINV"],
            "moments": ["single_qubit", "all"],
        },
        _ROUNDS,
    ),
    *(
        Step(name, "compile", f"twirls {gate} gates", functools.partial(_gauge, name), {}, _ROUNDS)
        for name, gate in (
            ("CZGaugeTransformer", "CZ"),
            ("SqrtCZGaugeTransformer", "square-root CZ"),
            ("CPhaseGaugeTransformer", "controlled phase"),
            ("SpinInversionGaugeTransformer", "ZZ"),
            ("ISWAPGaugeTransformer", "iSWAP"),
            ("SqrtISWAPGaugeTransformer", "square-root iSWAP"),
        )
    ),
    Step(
        "CPhaseGaugeTransformerMM",
        "compile",
        "twirls runs of moments with controlled phases",
        _gauge_moments,
        promise=_ROUNDS,
    ),
    Step(
        "IdleMomentsGauge",
        "compile",
        "puts a gate and its inverse around idle moments",
        _gauge_idle,
        {"gauges": ["clifford", "pauli"]},
        _ROUNDS,
    ),
]
