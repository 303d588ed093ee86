"""Puts a circuit to a backend in the form that it takes, and returns what came back."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from qdiff import qasm
from qdiff.ir.circuit import Measure
from qdiff.ir.compact import with_measurements
from qdiff.ir.distribution import Distribution
from qdiff.ir.lowering import TooManyGates
from qdiff.ir.noise import MAX_QUBITS as MAX_NOISY_QUBITS
from qdiff.oracles.case import Case
from qdiff.oracles.settings import Settings
from qdiff.oracles.verdict import Verdict
from qdiff.reference import Expected
from qdiff.results.status import Status
from qdiff.workers import Payload, Pool, Reply, Route, source_payload

View = Literal["exact", "sampled"]

MISREAD = "refuses a legal spelling: "

_DOUBLE_ROUNDING = 1e-15
_SMALLEST_TOLERANCE = 1e-10
_SMALL_QUBITS = 16

_STATUSES: dict[str, Status] = {
    "unsupported": "unsupported",
    "limit": "limit",
    "crash": "crash",
    "timeout": "timeout",
    "misshapen": "differ",
    "fault": "inconclusive",
}


@dataclass(frozen=True)
class Run:
    case: Case
    backend: Route
    reply: Reply
    # What the SDK was given: how many qubits and bits (None if it cannot be told).
    qubits: int
    bits: int | None
    lowered: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    is_misread: bool = False  # refused, though the same program is taken in another spelling
    allowance: float = 0.0  # for the error of what it is compared with

    @property
    def script(self) -> str | None:
        return self.reply.script

    def distribution(self) -> Distribution:
        return self.reply.distribution(self.case.circuit.output_bits)

    @property
    def tolerance(self) -> float:
        """How far rounding and the steps' documented precision may move the state, in norm."""
        reply, case = self.reply, self.case
        operations = [size.operations + 1 for size in reply.sizes]
        error = reply.error * (operations[-1] + 10) + _DOUBLE_ROUNDING * case.winding
        # Each promise counts for the operations that went into its step.
        inputs = [operations[0], *operations] if reply.imported else operations
        for step, (promise, count) in enumerate(zip(reply.promises, inputs, strict=False)):
            error += promise.error * (max(inputs[step : step + 2]) if promise.per_result else count)
        return max(_SMALLEST_TOLERANCE, error * case.rounds) + self.allowance

    def verdict(self, status: Status, **fields: Any) -> Verdict:
        fields = {"lowered": self.lowered, "notes": self.notes, **fields}
        return Verdict(self.backend, status, self.case, self.backend, **fields)

    def unfinished(self) -> Verdict | None:
        """The verdict on a run that gave no result."""
        reply = self.reply
        if reply.status == "ok":
            return None
        verdict = self.verdict(
            _STATUSES[reply.status],
            message=reply.message,
            stage=reply.stage,
            part=reply.part,
            raised_in=reply.raised_in,
            died=reply.died,
        )
        if self.is_misread:
            message = MISREAD + reply.message
            return replace(verdict, status="crash", oracle="spelling", message=message)
        if reply.status == "fault":
            return replace(verdict, message=f"a fault in qdiff's adapter: {reply.message}")
        if reply.status == "misshapen":
            return replace(verdict, oracle="conservation", stage=None, part=None)
        return replace(verdict, oracle="crash") if verdict.failed else verdict


class Runner:
    def __init__(self, pool: Pool, settings: Settings) -> None:
        self.pool = pool
        self.settings = settings

    def run(self, case: Case, backend: Route, view: View, **request: Any) -> Run:
        """`request` holds further fields of `qdiff_adapters.pipeline.Request`."""
        catalogue = self.pool.catalogue(backend)
        circuit = case.circuit
        simulator = catalogue.simulator(backend)
        request = {
            "steps": [(s.name, catalogue.steps[s.name].settings(s)) for s in backend.steps],
            "simulator": (simulator.name, simulator.settings(backend.simulator)),
            "view": view,
            "budget": self.settings.budget,
            "shot_budget": self.settings.shot_budget,
            **request,
        }
        if noise := self.settings.noise:
            request |= {"noise": vars(noise), "with_state": False}
            if refusal := _refusal_of_noise(backend, circuit.num_qubits):
                return Run(case, backend, refusal, circuit.num_qubits, None)
        if catalogue.imports(backend):
            return self._import(case.spelled_out(), backend, request)
        if refusal := self._too_wide(circuit.num_qubits):
            return Run(case, backend, refusal, circuit.num_qubits, None)
        try:
            lowered, payload = case.lowered(catalogue.accepts(backend), bool(noise))
        except TooManyGates as error:
            return Run(case, backend, Reply("limit", message=str(error)), 0, None)
        reply = self._ask(case, backend, request, payload, lowered.circuit.size)
        qubits = lowered.circuit.num_qubits
        return Run(case, backend, reply, qubits, lowered.circuit.num_bits, lowered.features)

    def _import(self, case: Case, backend: Route, request: dict[str, Any]) -> Run:
        assert case.program
        boilerplate = self.pool.catalogue(backend).steps[backend.steps[0].name].boilerplate
        run = self._import_text(case, case.program, backend, request, boilerplate)
        if run.reply.status == "unsupported" and run.reply.stage == "import":
            respelled = case.once("respelled", lambda: _respelled(case))
            if respelled:
                plain = {**request, "record": None}
                retry = self._import_text(case, respelled, backend, plain, boilerplate)
                return replace(run, is_misread=bool(retry.reply.sizes))
        return run

    def _import_text(
        self,
        case: Case,
        program: qasm.Program,
        backend: Route,
        request: dict[str, Any],
        boilerplate: Sequence[str],
    ) -> Run:
        written = program.circuit
        width = written.num_qubits
        if refusal := self._too_wide(width, " declared"):
            return Run(case, backend, refusal, width, None)
        if width != case.circuit.num_qubits:
            request = {**request, "with_state": False}
        measured = with_measurements(written)
        added = [op for op in measured.body[len(written.body) :] if isinstance(op, Measure)]
        # With no measurement, the declared bits give way to a register of our own.
        declared = written if measured is written else replace(written, bit_registers=())

        def attempt(text: str, final: list[Measure], notes: tuple[str, ...]) -> Run:
            payload = source_payload(text, program.version, declared, final + added)
            reply = self._ask(case, backend, request, payload, written.size)
            return Run(case, backend, reply, width, None, notes=notes)

        run = attempt(program.text, [], ())
        if run.reply.sizes or run.reply.status not in ("unsupported", "crash") or not boilerplate:
            return run
        stripped = qasm.strip(program, set(boilerplate))
        if not stripped.removed:
            return run
        note = f"given the text without its {', '.join(sorted(stripped.removed))}"
        return attempt(stripped.text, [Measure(*pair) for pair in stripped.final], (note,))

    def _too_wide(self, qubits: int, kind: str = " active") -> Reply | None:
        if qubits <= self.settings.max_qubits:
            return None
        message = f"{qubits}{kind} qubits; --max-qubits is {self.settings.max_qubits}"
        return Reply("limit", "simulate", message=message)

    def _ask(
        self,
        case: Case,
        backend: Route,
        request: dict[str, Any],
        payload: Payload,
        size: int,
    ) -> Reply:
        reply = self.pool.ask(backend, request, payload, self.settings.timeout)
        if reply.status != "timeout":
            return reply
        is_small = size <= self.settings.hang_operations
        is_small &= case.circuit.num_qubits <= _SMALL_QUBITS
        may_be_endless = case.rounds > 1 and not isinstance(case.simulated(), Expected)
        if may_be_endless or not is_small:
            message = f"{reply.message}; a longer --timeout may allow it"
            return replace(reply, status="limit", message=message)
        return reply


def _refusal_of_noise(backend: Route, qubits: int) -> Reply | None:
    if backend.steps or backend.modifiers:
        return Reply("unsupported", message="a step would change the gates that the noise follows")
    if qubits > MAX_NOISY_QUBITS:
        message = f"{qubits} active qubits; with --noise the limit is {MAX_NOISY_QUBITS}"
        return Reply("limit", "simulate", message=message)
    return None


def _respelled(case: Case) -> qasm.Program | None:
    assert case.program
    text = qasm.respell(case.program)
    if text == case.program.text:
        return None
    try:
        qasm.read_text(case.program.text, strict=True)
    except qasm.QasmError:  # we are lenient with it, but an importer is right to refuse it
        return None
    return qasm.read_text(text)
