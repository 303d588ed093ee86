"""These observers take calls of `transpile`, of pass managers and of single passes."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from qiskit import QuantumCircuit
from qiskit.converters import dag_to_circuit
from qiskit.transpiler import PropertySet, TranspileLayout
from qiskit.transpiler.passes import RemoveFinalMeasurements

from qdiff_adapters.circuit.wire import encode
from qdiff_adapters.interface import Promise, Unsupported
from qdiff_adapters.protocol import Placed
from qdiff_adapters.qiskit import passes, synthesis
from qdiff_adapters.qiskit.audit.circuits import (
    lifted_copy,
    observed,
    require_whole_jumps,
    subject_of,
    unmeasured,
)
from qdiff_adapters.qiskit.layouts import starts_and_ends
from qdiff_adapters.qiskit.pass_table import PASSES
from qdiff_adapters.recording.hooks import Begun, Subject
from qdiff_adapters.recording.observations import all_of, entry_of, plain_arguments

_ROUNDS = Promise(passes.TRANSLATION_ERROR, keeps_unitary=True)
_SYNTHESISES = _ROUNDS._replace(error=synthesis.ERROR)
_RENUMBERING = ("ApplyLayout", "SabreLayout")
_PERMUTING = (
    *("BasicSwap", "LookaheadSwap", "SabreSwap", "StochasticSwap"),
    *("ElidePermutations", "StarPreRouting", "Commuting2qGateRouter"),
)
_FROM_ZEROS = ("HoareOptimizer", "RemoveResetInZeroState")
# These keep the meaning only under what `pass_table` gives them, and a user's call may give more.
_BY_ARGUMENTS = (
    *("FilterOpNodes", "SolovayKitaev", "LightCone", "WrapAngles", "LitinskiTransformation"),
    *("TemplateOptimization", "MinimumPoint"),
)
_OF_PRESETS = ("FilterOpNodes", "MinimumPoint", "WrapAngles")
_APPROXIMATING = ("approximation_degree", "_approximation_degree")
_PRECISIONS = ("requested_fidelity", "_requested_fidelity", "synthesis_error", "cache_error")


class _Compiler(NamedTuple):
    """This says what a call promises, how it moves the qubits, and which routes are like it."""

    promise: Promise
    routes: Sequence[str]
    moves: bool = False  # it may leave qubits in other places than they had
    says_where: bool = True  # its output's layout is true, if it has a new one
    is_whole: bool = False  # a whole pipeline, whose output has a layout if any qubit has moved
    arguments: Mapping[str, str] = {}
    drops_measurements: bool = False  # those that end the circuit


def transpile(_: str, /, circuits: Any, backend: Any = None, *others: Any, **named: Any) -> Any:
    def compiler() -> _Compiler:
        if named.get("approximation_degree", 1.0) != 1.0:
            raise Unsupported("it was asked to approximate")
        plugins = (named.get(each) for each in ("hls_config", "unitary_synthesis_plugin_config"))
        if (
            others[1:]
            or any(plugins)
            or named.get("unitary_synthesis_method", "default") != "default"
        ):
            raise Unsupported("its synthesis was chosen by the caller, and may be approximate")
        level = named.get("optimization_level")
        # Which default holds depends on the release and on the user's settings.
        optimises = level is None or level >= 2
        promise = _SYNTHESISES._replace(keeps_state=not optimises, keeps_unmeasured_state=True)
        steps = [f"+transpile,level={each}" for each in ([2, 1] if level is None else [level])]
        shapes = ["", ",basis=none", ",basis=u_cx", ",coupling=line", ",basis=sx_cz,coupling=line"]
        routes = [step + shape for step in steps for shape in shapes]
        return _Compiler(promise, routes, True, is_whole=True, arguments=plain_arguments(named))

    return _subjects(circuits, compiler)


def decompose(_: str, circuit: Any, /, *_others: Any, **named: Any) -> list[Subject]:
    arguments = plain_arguments(named)
    return _subjects(circuit, lambda: _Compiler(_ROUNDS, ["+Decompose"], arguments=arguments))


def manager(_: str, manager: Any, /, circuits: Any, *_others: Any, **named: Any) -> list[Subject]:
    def compiler() -> _Compiler:
        if named.get("property_set"):
            raise Unsupported("it goes on from the properties of an earlier run")
        is_preset = hasattr(manager, "stages")
        made = _of_passes(_tasks_in([manager.to_flow_controller()]), is_preset)
        presets = [
            f"+transpile,level={e}{shape}" for e in range(4) for shape in ("", ",coupling=line")
        ]
        return made._replace(routes=presets, is_whole=True) if is_preset else made

    return _subjects(circuits, compiler)


def one_pass(_: str, the_pass: Any, /, circuit: Any, property_set: Any = None) -> list[Subject]:
    def compiler() -> _Compiler:
        made = _of_passes([the_pass])
        # An earlier call's properties would be part of the layout that this one records.
        earlier = the_pass.property_set if property_set is None else property_set
        return made._replace(says_where=False) if _set_in(earlier) else made

    return _subjects(circuit, compiler) if the_pass.is_transformation_pass else []


def pass_on_a_dag(_: str, the_pass: Any, /, dag: Any, **_others: Any) -> list[Subject]:
    def begin() -> Begun:
        made = _of_passes([the_pass])
        is_fresh = not _set_in(the_pass.property_set)
        made = made._replace(says_where=made.says_where and is_fresh)

        def circuit_of(result: Any) -> Any:
            after = dag if result is None else result
            circuit = dag_to_circuit(after)
            if made.moves and is_fresh and hasattr(TranspileLayout, "from_property_set"):
                properties = PropertySet({**start, **_set_in(the_pass.property_set)})
                circuit._layout = TranspileLayout.from_property_set(after, properties)
            return circuit

        places = {qubit: place for place, qubit in enumerate(dag.qubits)}
        start = {"original_qubit_indices": places, "num_input_qubits": len(places)}
        return entry_of(_begin(dag_to_circuit(dag), lambda: made), circuit_of)

    return [Subject(dag.num_qubits(), len(dag.op_nodes()), begin)]


def _set_in(properties: Any) -> dict[str, Any]:
    return {name: value for name, value in properties.items() if value is not None}


def _tasks_in(tasks: Iterable[Any]) -> Iterator[Any]:
    for task in tasks:
        if isinstance(task, (list, tuple)):
            yield from _tasks_in(task)
        elif hasattr(task, "tasks"):
            yield from _tasks_in(task.tasks)
        else:
            yield from _tasks_in(getattr(task, "requires", ()))
            yield task


def _of_passes(listed: Iterable[Any], is_preset: bool = False) -> _Compiler:
    listed = list(listed)
    changing = [each for each in listed if not getattr(each, "is_analysis_pass", False)]
    names = list(dict.fromkeys(type(each).__name__ for each in changing))
    if [type(each) for each in changing] == [RemoveFinalMeasurements]:
        return _Compiler(Promise(keeps_unitary=True), [], drops_measurements=True)
    promise = all_of([_promise_of(each, is_preset) for each in changing])
    is_applied = any(each in _RENUMBERING for each in names)
    permutes = any(type(e).__name__ in _PERMUTING or getattr(e, "split_swap", 0) for e in changing)
    return _Compiler(
        promise._replace(keeps_unmeasured_state=True) if is_preset else promise,
        [f"+{name}" for name in names],
        moves=is_applied or permutes,
        # A layout that is chosen and not applied is recorded all the same.
        says_where=is_applied or not any("Layout" in type(each).__name__ for each in listed),
    )


def _promise_of(the_pass: Any, is_preset: bool) -> Promise:
    name, settings = type(the_pass).__name__, vars(the_pass)
    if not type(the_pass).__module__.startswith("qiskit."):
        raise Unsupported(f"the pass {name} is not Qiskit's own")
    if name not in PASSES or (name in _BY_ARGUMENTS and not (is_preset and name in _OF_PRESETS)):
        raise Unsupported(f"{name} is not known to keep a circuit's meaning")
    if settings.get("fake_run"):
        raise Unsupported(f"{name} was asked only to pretend")
    if any(settings.get(each, 1.0) != 1.0 for each in _APPROXIMATING):
        raise Unsupported(f"{name} was asked to approximate")
    if _has_a_plugin(the_pass) or any(_is_coarse(e, settings.get(e)) for e in _PRECISIONS):
        raise Unsupported(f"{name} was given its own synthesis or precision")
    promise = PASSES[name].promise
    if not isinstance(promise, Promise):
        promise = promise(do_commutative_analysis="yes")
    keeps_unmeasured = name == "RemoveDiagonalGatesBeforeMeasure"
    return promise._replace(
        keeps_unitary=name not in _FROM_ZEROS, keeps_unmeasured_state=keeps_unmeasured
    )


def _has_a_plugin(the_pass: Any) -> bool:
    config = getattr(getattr(the_pass, "data", the_pass), "hls_config", None)
    return (
        bool(getattr(config, "methods", None))
        or getattr(the_pass, "method", "default") != "default"
    )


def _is_coarse(name: str, value: Any) -> bool:
    exact = 1.0 if "fidelity" in name else 0.0
    return value is not None and not math.isclose(value, exact, abs_tol=1e-9)


def _subjects(circuits: Any, compiler: Callable[[], _Compiler]) -> list[Subject]:
    if isinstance(circuits, QuantumCircuit):
        return [subject_of(circuits, partial(_begin, circuits, compiler))]

    def begin(number: int) -> Begun:
        begun = _begin(circuits[number], compiler)
        return entry_of(begun, lambda made: made[number] if isinstance(made, list) else made)

    listed = circuits if isinstance(circuits, (list, tuple)) else []
    return [subject_of(each, partial(begin, number)) for number, each in enumerate(listed)]


def _begin(circuit: Any, compiler: Callable[[], _Compiler]) -> Begun:
    require_whole_jumps(circuit)
    call, earlier = compiler(), circuit.layout
    given = lifted_copy(unmeasured(circuit) if call.drops_measurements else circuit)
    width, error = circuit.num_qubits, max(call.promise.error, synthesis.error_on(circuit.copy()))
    bits = list(circuit.clbits)

    def placed(compiled: Any) -> Placed:
        starts: Any = range(width)
        ends: Any = starts
        if call.moves and compiled.layout is not None:
            is_known = call.says_where and compiled.layout != earlier
            starts, ends = starts_and_ends(compiled) if is_known else (None, None)
        elif call.moves and not call.is_whole:
            starts = ends = None
        own = {bit: at for at, bit in enumerate(compiled.clbits)}
        pairs = [(at, own[bit]) for at, bit in enumerate(bits) if bit in own]
        return Placed(encode(lifted_copy(compiled).circuit), starts, ends, pairs)

    promise = call.promise._replace(error=error)
    return observed(given, promise=promise, arguments=call.arguments, routes=call.routes), placed
