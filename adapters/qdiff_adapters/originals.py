"""This module makes users' own circuits, lifts them, and hands them to their SDK's routes."""

from __future__ import annotations

import contextlib
import inspect
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from qdiff_adapters.bindings import worst_binding
from qdiff_adapters.circuit import Measure
from qdiff_adapters.circuit.wire import encode
from qdiff_adapters.interface import Native, Reshaped, Unsupported
from qdiff_adapters.lifter_interface import Lifter, NoMeaning, digest_of
from qdiff_adapters.observables import labelled_sum
from qdiff_adapters.protocol import (
    FailedOwnCall,
    Foreign,
    LabelledSum,
    LiftedCircuit,
    Original,
    Unbound,
)
from qdiff_adapters.recorder import Recorder
from qdiff_adapters.returned_values import Call, Returns
from qdiff_adapters.script import Script
from qdiff_adapters.source_lines import LineWatcher, Stack
from qdiff_adapters.user_code import Mistake, MistakeInOwnCall, UserCode, building, users_fault

_FICKLE = "it gives another circuit each time that it is called: seed what is random in it"


class Originals:
    """This makes a user's circuits in a worker, and keeps them for later requests."""

    def __init__(self, lifter: Lifter | None, user_code: UserCode) -> None:
        self._offered_lifter = lifter
        self._user_code = user_code
        self._last: tuple[object, Any] = None, None  # where a circuit came from, and that circuit
        self._observables: Sequence[Any] = ()  # that its function returned beside it

    def forget(self) -> None:
        self._last = None, None

    @property
    def _lifter(self) -> Lifter:
        if not self._offered_lifter:
            raise Unsupported("this adapter cannot lift circuits")
        return self._offered_lifter

    def lift(
        self, original: Original, with_lines: bool = False
    ) -> LiftedCircuit | Unbound | Foreign | FailedOwnCall:
        if with_lines:
            return self._lift_with_lines(original)
        try:
            made = self._made(Script(), original)
        except MistakeInOwnCall as error:
            return FailedOwnCall(str(error).partition("\n")[0])
        if not self._lifter.is_circuit(made):
            kinds = [each.__module__.partition(".")[0] for each in type(made).__mro__]
            return Foreign(type(made).__name__, kinds)
        with _reading():
            names = list(self._lifter.parameters(made))
        if not original.values.keys() >= set(names):
            return Unbound(names)
        bound = self._bound(Script(), made, original)
        lifted = self._lifted(made, bound, original)
        is_code = bool(original.name or original.pickled)
        if is_code and original.kept is None:
            self.forget()
            again = self._made(Script(), original)
            rebound = self._bound(Script(), again, original)
            if self._lifted(again, rebound, original).digest != lifted.digest:
                raise Mistake(_FICKLE)
        with _reading():
            returned = self._lifter.returned(made, bound, original.values)
        trusted = [*lifted.trusted, *self._lifter.trusted(made)]
        return self._with_observables(lifted._replace(returned=returned, trusted=trusted), bound)

    def _lift_with_lines(self, original: Original) -> LiftedCircuit:
        """Builds the circuit afresh, and notes the lines of Python behind each operation."""
        lifter = self._lifter
        if not lifter.contents:
            raise Unsupported("this adapter cannot tell which line made an operation")
        watcher = LineWatcher(lifter.contents, lifter.is_circuit)
        with watcher.watching():
            made = self._make(Script(), original)
            bound = self._bound(Script(), made, original)
        self.forget()
        stacks = watcher.stacks(made if lifter.lift_at else bound)
        return self._lifted(made, bound, original, stacks)

    def call(self, script: Script, original: Original, query: Call) -> Returns:
        """Returns what the user's function itself gives."""
        if not self._lifter.call:
            raise Unsupported("this SDK's circuits return nothing")
        made = self._made(script, original)
        if original.kept is None and callable(script.peek(made)):  # a script need not bind it
            bound = self._bound(Script(), script.peek(made), original)
        else:
            bound = self._bound(script, made, original)
        return self._lifter.call(script, made, bound, original, query)

    def _with_observables(self, lifted: LiftedCircuit, circuit: Any) -> LiftedCircuit:
        try:
            sums, returns_values = [*map(_sum_or_text, self._observables)], False
        except ValueError as error:
            raise Mistake(str(error)) from None
        if not sums:
            own, returns_values = self._lifter.observables(circuit)
            lifted = lifted._replace(measures_observables=True)
            with contextlib.suppress(ValueError):  # such as a wide matrix
                sums = [*map(labelled_sum, own)]
        labels = [*map(str, self._lifter.qubits(circuit))]
        return lifted._replace(labels=labels, observables=sums, returns_values=returns_values)

    def unbound(self, script: Script, original: Original) -> Any:
        return self._made(script, original)

    def native(self, script: Script, original: Original) -> Native:
        is_fresh = self._last[0] != _origin(original)
        made = self._made(script, original)
        circuit = self._bound(script, made, original, in_worst_way=True)
        forms = script.peek(made), script.peek(circuit)
        if is_fresh and self._lifted(*forms, original).digest != original.digest:
            self.forget()
            raise Mistake(_FICKLE)
        final = [Measure(*pair) for pair in original.final]
        lifter = self._lifter
        native = lifter.adopt(script, circuit, final, original.idle)
        if not (lifter.with_unbound and original.values):
            return native
        if original.kept is not None:
            made = lifter.keep(script, made, list(original.kept))
        try:
            unbound = lifter.adopt(script, made, final, original.idle)
        except Exception:  # it tries values of its own, at which an angle may have none
            return native
        return lifter.with_unbound(native, unbound, original.values)

    def with_parameters(self, script: Script, original: Original) -> Reshaped | None:
        """Returns the circuit with its own parameters unbound, and the way to bind them later."""
        lifter, with_circuit = self._lifter, self._lifter.with_circuit
        if not (with_circuit and original.values):
            return None
        made = self._made(script, original)
        if original.kept is not None:
            made = lifter.keep(script, made, list(original.kept))
        if not lifter.parameters(script.peek(made)):
            return None

        def bind(after: Native) -> Native:
            bound = lifter.bind(script, lifter.circuit_of(after), original.values)
            return with_circuit(after, bound)

        final = [Measure(*pair) for pair in original.final]
        return Reshaped(lifter.adopt(script, made, final, original.idle), bind, may_be_refused=True)

    def _made(self, script: Script, original: Original) -> Any:
        if isinstance(script, Recorder):
            return self._make(script, original)
        if self._last[0] != _origin(original):
            self._last = _origin(original), self._make(script, original)
        return self._last[1]

    def _make(self, script: Script, original: Original) -> Any:
        found = self._find(script, original)
        if not self._lifter.is_circuit(script.peek(found)):
            return found
        with building():
            return self._lifter.standardised(script, found)

    def _find(self, script: Script, original: Original) -> Any:
        self._observables = ()
        if original.path and not original.name:
            read = self._lifter.readers[Path(original.path).suffix.lower()]
            try:
                source = original.path if original.text is None else original.text
                return read(script, source, *original.part)
            except BaseException as error:  # of the SDK's reader, whose frames would say nothing
                raise Mistake(f"cannot read it: {error or type(error).__name__}") from None
        self._seed(script)
        if original.pickled:
            found = self._user_code.unpickled(script, original.pickled)
        else:
            found = self._user_code.in_file(
                script, original.path, original.name, original.may_stop_early
            )
        real = script.peek(found)
        if callable(real) and not self._lifter.is_circuit(real):
            if inspect.isfunction(real) and needs_arguments(real):
                raise Mistake(f"{real.__name__} must be a function without arguments")
            with users_fault():
                found = found()
        if type(pair := script.peek(found)) is tuple and len(pair) == 2:
            self._observables = pair[1] if type(pair[1]) in (list, tuple) else [pair[1]]
            found = found[0]
        return script.let("circuit", found)

    def _seed(self, script: Script) -> None:
        script.do(script.module("random").seed(0))
        script.do(script.module("numpy", "np").random.seed(0))
        self._lifter.seed(script)

    def _bound(
        self, script: Script, made: Any, original: Original, in_worst_way: bool = False
    ) -> Any:
        with _reading():  # a QNode runs only now
            names = self._lifter.parameters(script.peek(made))
            values = {name: original.values[name] for name in names}
            bind = self._lifter.bind
            if in_worst_way:
                bind = worst_binding(self._lifter, script.peek(made), values)
            circuit = bind(script, made, values)
        if original.kept is None:
            return circuit
        return self._lifter.keep(script, circuit, list(original.kept))

    def _lifted(
        self, made: Any, bound: Any, original: Original, stacks: Sequence[Stack] = ()
    ) -> LiftedCircuit:
        lifter = self._lifter
        with _reading():
            if lifter.lift_at and original.kept is not None:
                made = lifter.keep(Script(), made, list(original.kept))
            lifted = lifter.lift_at(made, original.values) if lifter.lift_at else lifter.lift(bound)
        payload = encode(lifted.circuit)
        digest = digest_of(lifted)
        length = lifter.length(bound)
        lines = [() if at is None else stacks[at] for at in lifted.sources] if stacks else ()
        trusted = sorted(set(lifted.trusted))
        return LiftedCircuit(
            payload, digest, length, trusted, lifted.layout, lines=lines, error=lifted.error
        )


@contextlib.contextmanager
def _reading() -> Iterator[None]:
    """Shows a lifter's refusal as it is worded, and says whose any other error is."""
    with building():
        try:
            yield
        except NoMeaning as error:
            raise Mistake(str(error)) from None


def _sum_or_text(observable: Any) -> LabelledSum | str:
    return observable if isinstance(observable, str) else labelled_sum(observable)


def _origin(original: Original) -> object:
    return original.path, original.name, original.pickled, original.text, tuple(original.part)


def needs_arguments(function: Any) -> bool:
    try:
        inspect.signature(function).bind()
    except (TypeError, ValueError):
        return True
    return False
