"""This module makes a task and its answer of a recorded call, so that oracles can judge it.

The call stands for a route of its own, whose one step or simulator is the function that was called.
"""

from __future__ import annotations

from qdiff.checks.answer import Answer, Request
from qdiff.checks.case import Case, NativeCircuit
from qdiff.checks.task import Task
from qdiff.config.options import Options
from qdiff.ir.compact import is_measured
from qdiff.workers import Catalogue, Installation, Part, Route, lifted
from qdiff_adapters.circuit import Barrier, Circuit, Register, qubits_of, walk
from qdiff_adapters.circuit.depth import depth_and_pairs
from qdiff_adapters.protocol import (
    Accepts,
    Compilation,
    Description,
    LiftedCircuit,
    Offer,
    Original,
    Placed,
    Query,
    Reply,
    Shots,
    Size,
    Tally,
)
from qdiff_adapters.recorded_calls import CallSite, Imported, Observation, RecordedCall
from qdiff_adapters.returned_values import Call

_NO_SIMULATOR = Offer("none", "simulate", "", {})


def case_of(site: CallSite, observation: Observation) -> Case:
    """Returns the case of what the call was given. Raises QasmError."""
    if isinstance(observation.given, str):
        return Case.of_text(observation.given)
    meaning = LiftedCircuit(
        observation.given, "", 0, observation.trusted, None, returned=observation.returned
    )
    name = f"what {site.name} was given"
    return Case.of_native(NativeCircuit(name, Installation(site.sdk), Original(), meaning))


def as_answered(call: RecordedCall, case: Case, options: Options) -> tuple[Task, Answer]:
    """Returns the call as a task that has been answered. Raises ValueError."""
    site, observation = call.site, call.observation
    assert observation
    route, catalogue = route_of(site), _catalogue_of(call)
    result, source, quality = observation.result, case.written, None
    sizes = [Size(source.num_qubits, 0, source.size, 0)]
    if isinstance(result, Imported):
        made = lifted.decode(result.payload)
        sizes = sizes if result.qubits is not None else [Size(made.num_qubits, 0, made.size, 0)]
        result = _placed(source, made, result)
    elif isinstance(result, Placed):
        made = lifted.decode(result.payload)
        sizes.append(sizes[0]._replace(operations=made.size))
        steps = (qubits_of(op) for op in walk(made.body) if not isinstance(op, Barrier))
        quality = *depth_and_pairs(list(each) for each in steps if each), 0.0
    if isinstance(result, Placed) and not is_measured(source):
        result = result._replace(bits=None)
    reply = Reply("ok", site.stage, site.name, result=result, sizes=sizes, quality=quality)  # type: ignore[arg-type]
    if site.stage == "simulate":
        reply = reply._replace(error=observation.promise.error)
    else:
        reply = reply._replace(promises=[observation.promise])
    request = Request(case, route, _query_of(observation))
    answer = Answer(request, catalogue, reply, source, is_recorded=True)
    return Task(case, route, options, catalogue), answer


def route_of(site: CallSite) -> Route:
    if site.stage == "simulate":
        return Route(site.sdk, simulator=Part(site.name))
    return Route(site.sdk, steps=(Part(site.name),))


def _catalogue_of(call: RecordedCall) -> Catalogue:
    site, nothing = call.site, Accepts(frozenset())
    own = Offer(site.name, site.stage, "", {}, writes_qasm=site.stage == "export")
    offers = [_NO_SIMULATOR, own]
    description = Description(dict(call.packages), nothing, nothing, offers, [], [], None)
    return Catalogue(Installation(site.sdk), description)


def _query_of(observation: Observation) -> Query:
    if isinstance(observation.result, Tally):
        return Shots(observation.result.shots, 0, 0.0)
    if observation.returned:
        return Call(max((each.shots for each in observation.returned), key=len), 0)
    return Compilation(lifted=True)


def _placed(source: Circuit, made: Circuit, imported: Imported) -> Placed:
    """Finds the text's qubits and bits in what an importer made of it."""
    qubits, bits = _elements(source.qubit_registers), _elements(source.bit_registers)
    own_qubits = qubits if imported.qubits is None else [*map(tuple, imported.qubits)]
    own_bits = bits if imported.bits is None else [*map(tuple, imported.bits)]
    numbers = {name: number for number, name in enumerate(own_qubits)}
    places = [numbers.setdefault(name, len(numbers)) for name in qubits]
    by_name = dict(zip(own_bits, made.output_bits, strict=False))
    named = zip(source.output_bits, bits, strict=True)
    pairs = [(bit, by_name[name]) for bit, name in named if name in by_name]
    return Placed(imported.payload, places, places, pairs)


def _elements(registers: tuple[Register, ...]) -> list[tuple[object, ...]]:
    return [(each.name, index) for each in registers for index in range(each.size)]
