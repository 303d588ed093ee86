"""The sender puts each request to a worker, and tries again where chance may have spoiled it."""

from __future__ import annotations

import threading
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple, TypeVar

from qdiff import qasm
from qdiff.checks import Answer, Case, Request
from qdiff.config.options import Options
from qdiff.engine.messages import built, message_for, refusal_of, surroundings_of, without_state
from qdiff.excuses.limits import is_only_slow, is_past_a_limit
from qdiff.ir.compact import with_measurements
from qdiff.workers import Installation, Pool, Route
from qdiff.workers.wire import source_payload
from qdiff.workers.worker import Hear
from qdiff_adapters import protocol
from qdiff_adapters.circuit import Measure
from qdiff_adapters.protocol import (
    Lift,
    Original,
    Reply,
    Shots,
)

Key = TypeVar("Key")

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
    """A sender sends requests and counts them. Every shot leaves from here."""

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
        message = message._replace(original=original, surroundings=surroundings_of(options))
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
        catalogue = self._pool.catalogue(request.route.installation)
        if (
            catalogue.imports(request.route) and not request.case.has_channels
        ):  # which `built` refuses
            return self._import(request._replace(case=request.case.spelled_out()), options)
        answer, message = built(request, catalogue, options)
        return self._answered(answer, message, options) if message else answer

    def send_quick_ones(self, requests: Mapping[Key, tuple[Request, Options]]) -> dict[Key, Answer]:
        """Returns those of the answers that one round trip to each installation can bring."""
        batches: dict[Installation, list[tuple[Key, Answer, protocol.Request]]] = {}
        for key, (request, options) in requests.items():
            route = request.route
            catalogue = self._pool.catalogue(route.installation)
            goes_alone = route.device or request.elsewhere or isinstance(request.query, Lift)
            if is_quick(request.case) and not (goes_alone or catalogue.imports(route)):
                answer, message = built(request, catalogue, options)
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
        if refusal := refusal_of(request, catalogue, options, written.num_qubits, "declared"):
            return Answer(request, catalogue, refusal, written)
        if written.num_qubits != request.case.circuit.num_qubits:
            request = without_state(request)
        measured = with_measurements(written)
        added = [op for op in measured.body[len(written.body) :] if isinstance(op, Measure)]
        # With no measurement, the declared bits give way to a register of our own.
        declared = written if measured is written else replace(written, bit_registers=())

        def attempt(text: str, final: list[Measure], notes: tuple[str, ...]) -> Answer:
            payload = source_payload(text, program.version, declared, final + added)
            answer = Answer(request, catalogue, Reply("ok"), written, notes=notes)
            return self._answered(answer, message_for(answer, payload, options), options)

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


def _respelled(case: Case) -> qasm.Program | None:
    assert case.program
    text = qasm.respell(case.program)
    # We may be lenient with a text that an importer is right to refuse.
    return None if text == case.program.text or case.breach else qasm.read_text(text)
