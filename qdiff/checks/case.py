"""A case is a circuit under test, with what is asked of it and what is worked out for it."""

from __future__ import annotations

import math
import threading
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from qdiff import qasm, reference
from qdiff.config.options import Options
from qdiff.ir.compact import prepare
from qdiff.ir.gradient_inputs import plain
from qdiff.ir.lowering import Lowered, lower, lower_noisy
from qdiff.ir.noise import Noise
from qdiff.ir.observables import label
from qdiff.reference import Expected
from qdiff.reference.expectation_values import Numbers
from qdiff.workers import Installation, Route, lifted
from qdiff.workers.wire import Payload, circuit_payload
from qdiff_adapters.circuit import Circuit, Gate, Observable, has_channel, has_loop, walk
from qdiff_adapters.protocol import SPECIMEN, Accepts, LiftedCircuit, Original, Turns
from qdiff_adapters.returned_values import Returned

T = TypeVar("T")

# These two are in `Case.asked`.
GRADIENT = "the gradient"
RETURNED_GRADIENT = "the gradient of what it returns"

_MOST_ROUNDS = 64  # in the tolerance of a circuit with a loop


@dataclass(frozen=True)
class NativeCircuit:
    """This is a user's circuit in an SDK's own type, with what one release made of it."""

    name: str
    installation: Installation
    original: Original
    lifted: LiftedCircuit


class Case:
    """A case is a circuit under test, with all that is worked out once for every route.

    It is safe to share between threads.
    """

    def __init__(self, written: Circuit, program: qasm.Program | None):
        self.written = written
        self.unprepared = plain(written) if written.observables else written
        self.circuit = prepare(self.unprepared)
        self.program = program
        # Whether the text is someone else's, and so may hold more than the circuit does.
        self.has_own_text = program is not None
        self.native: NativeCircuit | None = None  # from which it was lifted
        self.notes = program.notes if program else ()
        self.inputs = program.inputs if program else ()  # whose values were used
        self.trainable: tuple[str, ...] = ()  # the inputs of a gradient that the user asked for
        self.differences: Numbers | None = None  # that gradient, if no `Symbolic` angle gives it
        # If a gradient is asked of a function that returns more than expectation values: a row
        # for each number returned, or none if the reference cannot tell.
        self.returned_slopes: Numbers | None = None
        self.given_angles: frozenset[Gate] = frozenset()  # the gates that its parameters move
        self.hessians: Numbers | None = None  # of each observable, if the function allows them
        self.unaskable: tuple[str, ...] = ()  # values that it returns, and no check can ask for
        self.turns: Turns = ()  # that make its input, which no step of a route sees
        self._lock = threading.RLock()
        self._memo: dict[Hashable, Any] = {}

    @classmethod
    def of(cls, circuit: Circuit) -> Case:
        return cls(circuit, None)

    @classmethod
    def as_it_is(cls, circuit: Circuit, observables: tuple[Observable, ...] = ()) -> Case:
        """Returns a case that is sent with its idle qubits and symbols, and no new measurement."""
        case = cls(replace(circuit, observables=observables), None)
        case.circuit = circuit
        return case

    def asking(self, written: Circuit, trainable: tuple[str, ...] = ()) -> Case:
        """Returns a case of the same circuit, with these observables and symbols."""
        case = Case(written, self.program)
        case.circuit, case.has_own_text = self.circuit, self.has_own_text
        case.notes, case.inputs, case.native = self.notes, self.inputs, self.native
        case.trainable = trainable
        return case

    def on_input(self, turns: Turns) -> Case:
        """Returns a case of the same circuit, whose qubits start in this product state."""
        case = self.asking(self.written)
        case.turns = turns
        return case

    @classmethod
    def of_program(cls, program: qasm.Program) -> Case:
        return cls(program.circuit, program)

    @classmethod
    def of_text(cls, text: str) -> Case:
        return cls.of_program(qasm.read_text(text))

    @classmethod
    def of_native(cls, native: NativeCircuit, approximated: bool = False) -> Case:
        """Raises QasmError."""
        try:
            case = cls(lifted.decode(native.lifted.payload, approximated), None)
        except ValueError as error:
            raise qasm.QasmError(str(error)) from None
        case.native = native
        if trusted := ", ".join(native.lifted.trusted):
            case.notes = (f"trusted, as {native.installation} defines them: {trusted}",)
        return case

    @property
    def asked(self) -> list[str]:
        """These are the values that the user wants judged, besides the circuit's outcomes."""
        labels = [label(each, number) for number, each in enumerate(self.written.observables)]
        gradient = [GRADIENT] if self.trainable else []
        gradient += [] if self.returned_slopes is None else [RETURNED_GRADIENT]
        returned = [each.label for each in self.returned if not each.is_implied]
        return [*labels, *gradient, *self.unaskable, *returned]

    @property
    def returned(self) -> Sequence[Returned]:
        """These are the values that the user's function returns when it is called."""
        return self.native.lifted.returned if self.native else ()

    @property
    def is_specimen(self) -> bool:
        """Says whether it is an instance of an SDK's gate class, which its text does not keep."""
        return bool(self.native and self.native.original.path == SPECIMEN)

    def original_for(self, route: Route) -> Original | None:
        """Returns the user's own object, if the route's SDK is the one to take it."""
        native = self.native
        if not native or native.installation.sdk != route.sdk:
            return None
        if native.original.pickled and native.installation != route.installation:
            return None
        return native.original._replace(digest=native.lifted.digest)

    def once(self, key: Hashable, compute: Callable[[], T]) -> T:
        with self._lock:
            if key not in self._memo:
                self._memo[key] = compute()
            value: T = self._memo[key]
            return value

    @property
    def text(self) -> str:
        """This is the case's OpenQASM. One with channels is only to show: no reader takes it."""
        if self.program:
            return self.program.text
        return self.once("text", lambda: qasm.write(self.written, shows_noise=True))

    def spelled_out(self) -> Case:
        """Returns the same case with a text for importers. Its outcomes are this one's."""

        def read_back() -> Case:
            case = Case.of_text(self.text)
            case.has_own_text = False
            return case

        return self if self.program else self.once("read", read_back)

    def is_text_of(self, other: Case) -> bool:
        return other._memo.get("read") is self

    def expected(self, options: Options) -> Expected | None:
        """Returns what the reference says, if it is asked and can tell."""
        if not options.reference or self.circuit.num_qubits > options.max_qubits:
            return None
        simulated = self.simulated(options.noise_model)
        return simulated if isinstance(simulated, Expected) else None

    def simulated(self, noise: Noise | None = None) -> Expected | reference.OutOfReach:
        """Raises EndlessLoop."""

        def simulate() -> Expected | reference.OutOfReach:
            try:
                if noise or self.has_channels:
                    return reference.simulate_noisy(self._after_input(), noise or Noise())
                return reference.simulate(self._after_input())
            except reference.OutOfReach as error:
                return error.with_traceback(None)

        return self.once(("simulated", noise), simulate)

    def _after_input(self) -> Circuit:
        front = turning_gates(self.turns[: self.circuit.num_qubits])
        return replace(self.circuit, body=(*front, *self.circuit.body)) if front else self.circuit

    def lowered(self, accepts: Accepts, noisy: bool = False) -> tuple[Lowered, Payload]:
        def encode() -> tuple[Lowered, Payload]:
            lowered = (lower_noisy if noisy else lower)(self.circuit, accepts)
            if lowered.circuit == self.circuit:  # as it is for most SDKs, which then share one
                return lowered, self.once("payload", lambda: circuit_payload(self.circuit))
            return lowered, circuit_payload(lowered.circuit)

        return self.once((accepts, noisy), encode)

    def with_every_readout(self) -> Case:
        """Returns the case with idle qubits measured too, since readout error can flip those."""
        case = Case(self.written, self.program)
        case.circuit = prepare(self.written, every_readout=True)
        case.notes, case.inputs, case.native = self.notes, self.inputs, self.native
        case.unaskable = self.unaskable
        return case

    def gates(self) -> list[Gate]:
        """Returns every gate, with those inside users' gates. A shared definition counts once."""

        def collect() -> list[Gate]:
            gates = [op for op in walk(self.circuit.body) if isinstance(op, Gate)]
            seen = set()
            for gate in gates:
                if gate.definition and gate.definition not in seen:
                    seen.add(gate.definition)
                    gates.extend(op for op in gate.definition.body if isinstance(op, Gate))
            return gates

        return self.once("gates", collect)

    @property
    def library_operations(self) -> int:
        return self.once("library", lambda: sum(bool(gate.library) for gate in self.gates()))

    @property
    def has_loop(self) -> bool:
        return self.once("loop", lambda: has_loop(self.circuit.body))

    @property
    def has_channels(self) -> bool:
        """This says whether noise is written in the circuit itself."""
        return self.once("channels", lambda: has_channel(self.circuit.body))

    def rounds(self) -> float:
        """Returns how many times an operation's error may count. Raises EndlessLoop."""
        if not self.has_loop:
            return 1
        simulated = self.simulated()
        return min(simulated.rounds if isinstance(simulated, Expected) else math.inf, _MOST_ROUNDS)

    @property
    def breach(self) -> str | None:
        """Returns how the case's own text goes beyond the specification, though qdiff reads it."""

        def read_strictly() -> str | None:
            try:
                qasm.read_text(self.text, strict=True)
            except qasm.QasmError as error:
                return error.message
            return None

        return self.once("breach", read_strictly) if self.has_own_text else None

    @property
    def winding(self) -> float:
        """Returns the sum of all angles.

        A large angle has few digits left for its fraction of a turn.
        """

        def wound(gate: Gate) -> float:
            turns = 1.0 + sum(map(abs, gate.params))
            for modifier in gate.modifiers:
                turns *= max(1.0, abs(modifier.exponent))
            return turns

        return self.once("winding", lambda: sum(map(wound, self.gates())))


def turning_gates(turns: Turns) -> list[Gate]:
    """Returns the gates that make this input from the zeros."""
    return [
        Gate(name, (qubit,), (angle,))
        for qubit, angles in enumerate(turns)
        for name, angle in zip(("ry", "rz"), angles, strict=True)
        if angle
    ]
