"""This module writes the message for a request, unless the host can refuse that at once."""

from __future__ import annotations

import os
from dataclasses import replace

from qdiff.checks import Answer, Request
from qdiff.checks.channels import why_not_taken
from qdiff.config.options import Options
from qdiff.ir.compact import active_qubits, added_bits, with_measurements
from qdiff.ir.lowering import TooManyGates
from qdiff.ir.noise import MAX_QUBITS as MAX_NOISY_QUBITS
from qdiff.workers import Catalogue
from qdiff.workers.catalogue import settings_of
from qdiff.workers.user_pass import user_passes, users_code_in
from qdiff.workers.wire import Payload
from qdiff_adapters import protocol
from qdiff_adapters.circuit import Measure
from qdiff_adapters.conversion_messages import Convert
from qdiff_adapters.protocol import (
    USER_PASS,
    Compilation,
    Original,
    Probabilities,
    Reply,
)

_IDLE_QUBITS_KEPT = 16  # of a user's own object, up to this width


def built(
    request: Request, catalogue: Catalogue, options: Options
) -> tuple[Answer, protocol.Request | None]:
    """Returns the answer as far as the host knows it, and the message unless it is refused."""
    circuit = request.case.circuit
    if refusal := refusal_of(request, catalogue, options, circuit.num_qubits, "active"):
        return Answer(request, catalogue, refusal, circuit), None
    if original := not options.asked.noise and request.case.original_for(request.route):
        return _of_original(Answer(request, catalogue, Reply("ok"), circuit), original, options)
    accepts = catalogue.accepts(request.route)
    try:
        lowered, payload = request.case.lowered(accepts, bool(options.asked.noise))
    except TooManyGates as error:
        return Answer(request, catalogue, Reply("limit", message=str(error)), circuit), None
    answer = Answer(request, catalogue, Reply("ok"), lowered.circuit, lowered.features)
    return _unless_a_pass_refuses(answer, message_for(answer, payload, options))


def _of_original(
    answer: Answer, original: Original, options: Options
) -> tuple[Answer, protocol.Request | None]:
    case, written = answer.case, answer.case.written
    measured = written if case.circuit == written else with_measurements(written)
    active = active_qubits(written)
    final = [op for op in measured.body[len(written.body) :] if isinstance(op, Measure)]
    is_wide = written.num_qubits > min(_IDLE_QUBITS_KEPT, options.max_qubits)
    is_narrowed = is_wide and len(active) == case.circuit.num_qubits
    idle = [qubit for qubit in range(written.num_qubits) if is_narrowed and qubit not in active]
    if written.num_qubits - len(idle) != case.circuit.num_qubits:
        answer = replace(answer, request=without_state(answer.request), given=measured)
    pairs = [(each.qubit, each.bit) for each in final if each.qubit in active or not idle]
    original = original._replace(final=pairs, idle=idle)
    payload = Payload.of(repr(original).encode())
    message = message_for(answer, payload, options)
    message = message._replace(original=original, surroundings=surroundings_of(options))
    return _unless_a_pass_refuses(answer, message)


def without_state(request: Request) -> Request:
    """Returns the request for the probabilities alone."""
    if not isinstance(request.query, Probabilities):
        return request
    return request._replace(query=request.query._replace(with_state=False))


def _unless_a_pass_refuses(
    answer: Answer, message: protocol.Request
) -> tuple[Answer, protocol.Request | None]:
    """Returns a refusal if the route begins with a user's pass that does not take the circuit.

    Otherwise it returns its arguments. A later pass is not judged here.
    """
    for each in user_passes(answer.route.with_steps(answer.route.steps[:1])):
        if why := each.refusal(answer.given):
            return replace(answer, reply=Reply("unsupported", "compile", USER_PASS, why)), None
    return answer, message


def surroundings_of(options: Options) -> protocol.Surroundings:
    """Returns what a worker needs in order to run the user's code."""
    code = options.user_code
    return protocol.Surroundings(code.run, code.folder or os.getcwd(), code.paths, code.objects)


def _with_devices(settings: dict[str, str], options: Options) -> dict[str, str]:
    """Returns a step's settings, with a target that names a configured device made its factory."""
    device = options.file.devices.get(settings.get(protocol.TARGET, ""))
    folder = os.path.dirname(os.path.abspath(options.file.config))
    return {**settings, protocol.TARGET: f"{folder}|{device.factory}"} if device else settings


def message_for(answer: Answer, payload: Payload, options: Options) -> protocol.Request:
    """Returns the message that asks a worker for this answer."""
    (_, route, query, record, _), catalogue = answer.request, answer.catalogue
    simulator, noise = catalogue.simulator(route), options.noise_model
    if answer.stand_in:
        simulator = catalogue.simulators[answer.stand_in]
    if (noise or answer.case.has_channels) and isinstance(query, Probabilities):
        query = query._replace(with_state=False)
    return protocol.Request(
        payload.data,
        payload.key,
        [
            (e.name, _with_devices(settings_of(catalogue.steps[e.name], e), options))
            for e in route.steps
        ],
        (simulator.name, settings_of(simulator, route.simulator)),
        query,
        options.simulation_seconds,
        record,
        protocol.Noise(noise.channels, noise.readout) if noise else None,
        route.device.factory if route.device else None,
        surroundings=surroundings_of(options) if users_code_in(route) else None,
        watches_steps=options.effort.watches_steps,
        measures_quality=options.effort.measures_quality,
        added_bits=added_bits(answer.case.written) if user_passes(route) else (),
        turns=answer.case.turns,
        has_channels=answer.case.has_channels,
    )


def _needs_state_vector(request: Request, catalogue: Catalogue) -> bool:
    if request.route.device or isinstance(request.query, Probabilities):
        return True
    return not (
        isinstance(request.query, Compilation | Convert) or catalogue.simulator(request.route).holds
    )


def refusal_of(
    request: Request, catalogue: Catalogue, options: Options, qubits: int, kind: str
) -> Reply | None:
    """Returns the refusal of a request that is past a limit, or that its route cannot take."""
    if options.asked.noise and (request.route.steps or request.route.modifiers):
        why = "a step would change the gates that the noise follows"
        return Reply("unsupported", "simulate", message=why)
    has_channels = request.case.has_channels
    if has_channels and (obstacle := why_not_taken(request.route, request.query, catalogue)):
        return Reply("unsupported", "simulate", message=obstacle)
    is_simulated = has_channels and not isinstance(request.query, Compilation)
    if (options.asked.noise or is_simulated) and qubits > MAX_NOISY_QUBITS:
        why = f"{qubits} active qubits; with noise the limit is {MAX_NOISY_QUBITS}"
    elif qubits > options.max_qubits and (
        _needs_state_vector(request, catalogue) or not options.may_go_wide
    ):
        why = f"{qubits} {kind} qubits; --max-qubits is {options.max_qubits}"
    else:
        return None
    return Reply("limit", "simulate", message=why)
