"""The sender puts each request to a worker in the form that its route takes."""

from __future__ import annotations

import os
import threading
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple, TypeVar

from qdiff import qasm
from qdiff.checks import Answer, Case, Request
from qdiff.checks.channels import why_not_taken
from qdiff.config.options import Options
from qdiff.excuses.limits import is_only_slow, is_past_a_limit
from qdiff.ir.compact import active_qubits, added_bits, with_measurements
from qdiff.ir.lowering import TooManyGates
from qdiff.ir.noise import MAX_QUBITS as MAX_NOISY_QUBITS
from qdiff.workers import Catalogue, Installation, Pool, Route
from qdiff.workers.catalogue import settings_of
from qdiff.workers.user_pass import user_passes, users_code_in
from qdiff.workers.wire import Payload, source_payload
from qdiff.workers.worker import Hear
from qdiff_adapters import protocol
from qdiff_adapters.circuit import Measure
from qdiff_adapters.conversion_messages import Convert
from qdiff_adapters.protocol import (
    USER_PASS,
    Compilation,
    Lift,
    Original,
    Probabilities,
    Reply,
    Shots,
)

Key = TypeVar("Key")

_IDLE_QUBITS_KEPT = 16  # of a user's own object, up to this width
# For a circuit within these, a round trip costs as much as the SDK does.
_QUICK_QUBITS = 11
_QUICK_OPERATIONS = 200
_LEAST_SECONDS_AGAIN = 10.0
_BATCH_SECONDS = 10.0  # past this they are sent one by one, which places a hang


def is_quick(case: Case) -> bool:
    """Says whether the case is so small that it pays to send it along with others."""
    return case.circuit.num_qubits <= _QUICK_QUBITS and case.circuit.size <= _QUICK_OPERATIONS


class Trace(NamedTuple):
    """A trace holds the watched statements that a route ran for one kind of query."""

    route: Route
    query: type
    statements: frozenset[int]


class Sender:
    """A sender lowers circuits, sends requests and counts them. Every shot leaves from here."""

    def __init__(self, pool: Pool) -> None:
        self.executions = 0
        self._pool = pool
        self._lock = threading.Lock()
        self._this_thread = threading.local()

    @property
    def executions_of_this_thread(self) -> int:
        return getattr(self._this_thread, "executions", 0)

    def take_traces(self) -> list[Trace]:
        """Returns this thread's traces since it last asked. Only `qdiff changes` has any."""
        return list(vars(self._this_thread).pop("traces", ()))

    def lift(
        self,
        installation: Installation,
        original: Original,
        options: Options,
        with_lines: bool = False,
    ) -> Reply:
        """Asks a worker what a user's own circuit means."""
        message = protocol.Request(b"", "", [], ("", {}), Lift(with_lines), options.timeout)
        message = message._replace(original=original, surroundings=_surroundings(options))
        reply = self._pool.ask(installation, message, options.timeout)
        self._note_trace(Route(*installation), message.query, reply)
        # The user's code ran, so a hang or a death says nothing of the SDK.
        return reply if reply.status == "ok" else reply._replace(status="mistake")

    def send(self, request: Request, options: Options) -> Answer:
        """Returns the answer to one request, which no oracle has seen yet."""
        if request.elsewhere:
            return self._here_and_elsewhere(request, options)
        if isinstance(request.query, Lift):
            route, original = request.route, request.case.original_for(request.route)
            assert original
            reply = self.lift(route.installation, original, options)
            return Answer(
                request, self._pool.catalogue(route.installation), reply, request.case.circuit
            )
        imports = self._pool.catalogue(request.route.installation).imports(request.route)
        if imports and not request.case.has_channels:  # which `_built` refuses
            return self._import(request._replace(case=request.case.spelled_out()), options)
        answer, message = self._built(request, options)
        return self._answered(answer, message, options) if message else answer

    def send_quick_ones(self, requests: Mapping[Key, tuple[Request, Options]]) -> dict[Key, Answer]:
        """Returns those of the answers that one round trip to each installation can bring."""
        batches: dict[Installation, list[tuple[Key, Answer, protocol.Request]]] = {}
        for key, (request, options) in requests.items():
            route = request.route
            imports = self._pool.catalogue(route.installation).imports(route)
            is_lift = isinstance(request.query, Lift)
            if is_quick(request.case) and not (
                imports or route.device or is_lift or request.elsewhere
            ):
                answer, message = self._built(request, options)
                if message:
                    batches.setdefault(route.installation, []).append((key, answer, message))
        answers = {}
        for installation, batch in batches.items():
            seconds = min(_BATCH_SECONDS, *(each.timeout for _, each in requests.values()))
            replies = self._pool.ask_all(installation, [each for *_, each in batch], seconds)
            self._count(len(replies))
            for (key, answer, _), reply in zip(batch, replies, strict=False):
                answers[key] = replace(answer, reply=reply)
                self._note_trace(answer.route, answer.request.query, reply)
        return answers

    def _here_and_elsewhere(self, request: Request, options: Options) -> Answer:
        answer = self.send(request._replace(record="script", elsewhere=""), options)
        if answer.reply.status != "ok":
            return answer
        # The marks set it apart from whatever the SDK prints.
        script = f"{answer.reply.script}\nprint('\\0', {request.elsewhere}, '\\0', sep='')\n"
        is_users = bool(request.case.original_for(request.route))
        self._count(1)
        status, output = self._pool.run_script(request.route.installation, script, is_users)
        return replace(answer, elsewhere=output.split("\0")[1]) if status == 0 else answer

    def _built(self, request: Request, options: Options) -> tuple[Answer, protocol.Request | None]:
        """Returns the answer as far as the host knows it, and the message unless it is refused."""
        catalogue = self._pool.catalogue(request.route.installation)
        circuit = request.case.circuit
        if refusal := _refusal(request, catalogue, options, circuit.num_qubits, "active"):
            return Answer(request, catalogue, refusal, circuit), None
        if original := not options.asked.noise and request.case.original_for(request.route):
            return _of_original(Answer(request, catalogue, Reply("ok"), circuit), original, options)
        accepts = catalogue.accepts(request.route)
        try:
            lowered, payload = request.case.lowered(accepts, bool(options.asked.noise))
        except TooManyGates as error:
            return Answer(request, catalogue, Reply("limit", message=str(error)), circuit), None
        answer = Answer(request, catalogue, Reply("ok"), lowered.circuit, lowered.features)
        return _unless_a_pass_refuses(answer, _message(answer, payload, options))

    def _import(self, request: Request, options: Options) -> Answer:
        case = request.case
        assert case.program
        answer = self._import_text(request, case.program, options)
        is_refused = answer.reply.status == "unsupported" and answer.reply.stage == "import"
        is_refused = is_refused and bool(answer.reply.raised_in)  # by the SDK, not by its adapter
        if is_refused and (respelled := case.once("respelled", lambda: _respelled(case))):
            again = self._import_text(request._replace(record=None), respelled, options)
            return replace(answer, is_misread=bool(again.reply.sizes))
        return answer

    def _import_text(self, request: Request, program: qasm.Program, options: Options) -> Answer:
        catalogue, written = self._pool.catalogue(request.route.installation), program.circuit
        if refusal := _refusal(request, catalogue, options, written.num_qubits, "declared"):
            return Answer(request, catalogue, refusal, written)
        if written.num_qubits != request.case.circuit.num_qubits:
            request = _without_state(request)
        measured = with_measurements(written)
        added = [op for op in measured.body[len(written.body) :] if isinstance(op, Measure)]
        # With no measurement, the declared bits give way to a register of our own.
        declared = written if measured is written else replace(written, bit_registers=())

        def attempt(text: str, final: list[Measure], notes: tuple[str, ...]) -> Answer:
            payload = source_payload(text, program.version, declared, final + added)
            answer = Answer(request, catalogue, Reply("ok"), written, notes=notes)
            return self._answered(answer, _message(answer, payload, options), options)

        answer = attempt(program.text, [], ())
        boilerplate = catalogue.steps[request.route.steps[0].name].boilerplate
        is_refused = answer.reply.status in ("unsupported", "crash") and not answer.reply.sizes
        if not (is_refused and boilerplate):
            return answer
        stripped = qasm.strip(program, set(boilerplate))
        if not stripped.removed:
            return answer
        note = f"given the text without its {', '.join(sorted(stripped.removed))}"
        return attempt(stripped.text, [Measure(*pair) for pair in stripped.final], (note,))

    def _answered(self, answer: Answer, message: protocol.Request, options: Options) -> Answer:
        device, query = answer.route.device, message.query
        if device and not device.factory.ideal and isinstance(query, Shots):
            from qdiff.devices.remote_jobs import draw_on_device

            def ask(message: protocol.Request, seconds: float, hear: Hear) -> Reply:
                self._count(1)
                return self._pool.ask(answer.route.installation, message, seconds, hear)

            reply, note = draw_on_device(device, message, options, ask)
            notes = (*answer.notes, note) if note else answer.notes
            return replace(answer, reply=reply, notes=notes)

        def attempt(seconds: float) -> Reply:
            self._count(1)
            return self._pool.ask(answer.route.installation, message, seconds)

        answer = replace(answer, reply=(reply := attempt(options.timeout)))
        self._note_trace(answer.route, query, reply)
        is_limit = is_past_a_limit(answer) or is_only_slow(answer, options)
        may_be_chance = reply.status == "interrupted" or (reply.died and not is_limit)
        if not (may_be_chance and options.effort.second_chance) or device:
            return answer
        # A hang was of a job that should take a twentieth of its time at the most.
        has_hung = reply.status == "timeout"
        shorter = min(options.timeout, max(_LEAST_SECONDS_AGAIN, options.timeout / 6))
        again = attempt(shorter if has_hung else options.timeout)
        is_same = has_hung and again.died and again.status != "interrupted"
        return answer if is_same else replace(answer, reply=again)

    def _note_trace(self, route: Route, query: protocol.Query, reply: Reply) -> None:
        if reply.ran:
            trace = Trace(route, type(query), frozenset(reply.ran))
            vars(self._this_thread).setdefault("traces", {})[trace] = None

    def _count(self, executions: int) -> None:
        self._this_thread.executions = self.executions_of_this_thread + executions
        with self._lock:
            self.executions += executions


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
        answer = replace(answer, request=_without_state(answer.request), given=measured)
    pairs = [(each.qubit, each.bit) for each in final if each.qubit in active or not idle]
    original = original._replace(final=pairs, idle=idle)
    payload = Payload.of(repr(original).encode())
    message = _message(answer, payload, options)
    message = message._replace(original=original, surroundings=_surroundings(options))
    return _unless_a_pass_refuses(answer, message)


def _without_state(request: Request) -> Request:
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


def _surroundings(options: Options) -> protocol.Surroundings:
    code = options.user_code
    return protocol.Surroundings(code.run, code.folder or os.getcwd(), code.paths, code.objects)


def _with_devices(settings: dict[str, str], options: Options) -> dict[str, str]:
    """Returns a step's settings, with a target that names a configured device made its factory."""
    device = options.file.devices.get(settings.get(protocol.TARGET, ""))
    folder = os.path.dirname(os.path.abspath(options.file.config))
    return {**settings, protocol.TARGET: f"{folder}|{device.factory}"} if device else settings


def _message(answer: Answer, payload: Payload, options: Options) -> protocol.Request:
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
        surroundings=_surroundings(options) if users_code_in(route) else None,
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


def _refusal(
    request: Request, catalogue: Catalogue, options: Options, qubits: int, kind: str
) -> Reply | None:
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


def _respelled(case: Case) -> qasm.Program | None:
    assert case.program
    text = qasm.respell(case.program)
    # We may be lenient with a text that an importer is right to refuse.
    return None if text == case.program.text or case.breach else qasm.read_text(text)
