"""These observers take calls of Cirq's transformers and its router."""

from __future__ import annotations

import threading
from collections.abc import Callable, Mapping
from typing import Any

import cirq

from qdiff_adapters.cirq.audit.circuits import Given, subject_of, unmeasured
from qdiff_adapters.cirq.audit.qudits import has_qudits
from qdiff_adapters.cirq.transformers import ANGLE_ERROR, ATOL, TRANSFORMERS
from qdiff_adapters.interface import Promise, Unsupported
from qdiff_adapters.placement import Places, placed_at
from qdiff_adapters.protocol import Placed
from qdiff_adapters.recording.hooks import Begun, Subject
from qdiff_adapters.recording.observations import entry_of, plain_arguments
from qdiff_adapters.recording.taps import tap

_UNMEASURING = "drop_terminal_measurements"
_PROMISES: dict[str, Any] = {
    **{each.name: each.promise for each in TRANSFORMERS},
    "optimize_for_target_gateset": Promise(ANGLE_ERROR, per_result=True),
    **dict.fromkeys(("index_tags", "remove_tags", "toggle_tags", _UNMEASURING), Promise()),
}
_GATESETS = {
    "CZTargetGateset": "cz",
    "SqrtIswapTargetGateset": "sqrt_iswap",
    "SycamoreTargetGateset": "sycamore",
}
_TOLERANCES = ("atol", "tolerance")


def transformer(name: str, /, circuit: Any, *others: Any, **named: Any) -> list[Subject]:
    def promised() -> tuple[Promise, str]:
        if name not in _PROMISES:
            raise Unsupported(f"{name} is not known to keep a circuit's meaning")
        if others or named.get("rewriter"):
            raise Unsupported(f"{name} was given a rewriter, which may change the meaning")
        if name == _UNMEASURING and getattr(named.get("context"), "tags_to_ignore", None):
            raise Unsupported(f"{name} was told to keep some measurements")
        promise, route = _PROMISES[name], f"+{name}"
        tolerances = [named[each] for each in _TOLERANCES if each in named]
        if gateset := named.get("gateset"):
            kind = type(gateset)
            if not (kind.__module__.startswith("cirq") and kind.__name__ in _GATESETS):
                raise Unsupported(f"{kind.__name__} is not known to keep a circuit's meaning")
            if getattr(gateset, "tabulation", None):
                raise Unsupported("the gate set approximates by a table")
            tolerances.append(gateset.atol)
            route += f",gateset={_GATESETS[kind.__name__]}"
        # The steps' promises are for the default tolerance, and grow with it.
        error = (promise.error or ANGLE_ERROR) / ATOL * max(tolerances) if tolerances else 0
        error = max(error, promise.error)
        # That filter alone drops what no measurement follows.
        keeps_unmeasured = name != "lightcone_filter"
        return promise._replace(error=error, keeps_unmeasured_state=keeps_unmeasured), route

    return _in_place(circuit, promised, named, drops_measurements=name == _UNMEASURING)


def decompose(_: str, /, val: Any, **named: Any) -> list[Subject]:
    """Takes `cirq.decompose` of a circuit, which gates and operations go through too."""
    if not isinstance(val, cirq.AbstractCircuit):
        return []

    def promised() -> tuple[Promise, str]:
        if named.get("intercepting_decomposer") or named.get("fallback_decomposer"):
            raise Unsupported("the caller says how some of the gates are decomposed")
        if named.get("context"):  # whose manager may lend qubits that are in use
            raise Unsupported("the caller says which qubits a decomposition may take")
        return _PROMISES["expand_composite"], "+expand_composite"

    (subject,) = _in_place(val, promised, named)
    return [subject._replace(begin=lambda: entry_of(subject.begin(), _in_order))]


def _in_order(operations: Any) -> Any:
    return cirq.FrozenCircuit(map(cirq.Moment, operations))


def gauge(_: str, gauges: Any, /, circuit: Any, **named: Any) -> list[Subject]:
    def promised() -> tuple[Promise, str]:
        own = vars(cirq.transformers.gauge_compiling)
        if not (name := next((e for e in _PROMISES if own.get(e) is gauges), None)):
            raise Unsupported("the gauges are not Cirq's own")
        return _PROMISES[name], f"+{name}"

    return _in_place(circuit, promised, named)


def _in_place(
    circuit: Any,
    promised: Callable[[], tuple[Promise, str]],
    named: Mapping[str, Any],
    drops_measurements: bool = False,
) -> list[Subject]:
    """Returns the subject of a transformer that leaves each qubit where it is."""

    def begin() -> Begun:
        promise, route = promised()
        given = Given.of(unmeasured(circuit) if drops_measurements else circuit, takes_qudits=True)
        observation = given.observed(
            # Another input would reach numbers that are no level of a qudit.
            promise=promise._replace(keeps_unitary=not has_qudits(circuit.all_qubits())),
            arguments=plain_arguments(named),
            routes=[route],
        )
        return observation, lambda made: _placed(given, made, given.qubits, given.qubits)

    return [subject_of(circuit, begin)]


# A router's own call gives only the circuit, and drops the maps that say where the qubits are.
_routed = threading.local()
tap(cirq.RouteCQC, "route_circuit", lambda result, *_: setattr(_routed, "last", result))


def router(_: str, _router: Any, /, circuit: Any, **named: Any) -> list[Subject]:
    def begin() -> Begun:
        given = Given.of(circuit)

        def placed(result: Any) -> Placed:
            routed = vars(_routed).pop("last", None)
            if not (isinstance(result, tuple) or (routed and routed[0] == result)):
                return _placed(given, result, None, None)
            made, initial, swaps = result if isinstance(result, tuple) else routed
            starts = [initial[each] for each in given.qubits]
            return _placed(given, made, starts, [swaps[each] for each in starts])

        observation = given.observed(
            promise=Promise(keeps_unitary=True),
            arguments=plain_arguments(named),
            routes=["+RouteCQC", "+RouteCQC,device=grid"],
        )
        return observation, placed

    return [subject_of(circuit, begin)]


def _placed(given: Given, circuit: Any, starts: Any, ends: Any) -> Placed:
    made = Given.of(circuit, takes_qudits=True)
    keys = {each.name: each for each in made.circuit.bit_registers}
    bits = {
        bit: other
        for each in given.circuit.bit_registers
        if each.name in keys
        for bit, other in zip(each.indices, keys[each.name].indices)
    }
    return placed_at(made.circuit, made.qubits, Places(starts, ends, bits))
