"""This step ends a route in another SDK, by a built-in converter or by a user's function."""

from __future__ import annotations

import contextlib
import copy
import importlib
import importlib.metadata
import pickle
import sys
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from qdiff_adapters.conversion_messages import CONVERT, Conversion, Convert, Hop, InTarget
from qdiff_adapters.converters.interface import ERROR, Converter, Job
from qdiff_adapters.converters.meanings import values_for
from qdiff_adapters.converters.trail import Trail
from qdiff_adapters.interface import Adapter, Native, Promise, Step, Unsupported
from qdiff_adapters.lifter_interface import Lifter, digest_of
from qdiff_adapters.originals import Originals
from qdiff_adapters.protocol import ANY_TEXT, Expressions, Request, Result, Shots
from qdiff_adapters.recorder import Recorder, real
from qdiff_adapters.request_state import Built, ReplySoFar
from qdiff_adapters.script import Script
from qdiff_adapters.simulation import Simulation
from qdiff_adapters.user_code import Mistake, UserCode

_BUILT_IN = ("qbraid", "pytket", "pennylane")  # as converters.toml has them


class _Converted(NamedTuple):
    """This is a circuit and its conversion, with the values of their parameters."""

    source: Any
    circuit: Any
    values: Mapping[str, float]
    conversion: Conversion


class Bridge:
    """A bridge holds both SDKs' adapters, and the converter that leads from one to the other."""

    def __init__(self, source: Adapter, names: tuple[str, str], target: Adapter, by: str) -> None:
        if not (source.lifter and target.lifter):
            raise ImportError("a converter needs two adapters that can lift circuits")
        self._target, self._source, self._names, self._by = target, source, names, by
        self._reader: Lifter = source.lifter
        self._writer: Lifter = target.lifter
        # A user's function may well call a built-in converter.
        self._converters = {
            name: _built_in(name) for name in _BUILT_IN if by == name or by not in _BUILT_IN
        }
        if by in _BUILT_IN:
            self._converters[by].load(*names)

    @property
    def packages(self) -> list[str]:
        """These are the other SDK's packages, and those of the converter that are installed."""
        names = (name for each in self._converters.values() for name in each.packages)
        return [*self._target.packages, *filter(_is_installed, names)]

    @property
    def step(self) -> Step:
        """This describes the step. The pipeline runs it by `answer`, as it gives no native."""
        options = {
            "to": ANY_TEXT,
            "by": ANY_TEXT,
            "error": ANY_TEXT,
            "form": ("plain", *self._source.pass_forms),
        }
        summary = "a converter to another SDK: qbraid, pytket, pennylane or MODULE.NAME"
        return Step(CONVERT, "convert", summary, self.answer, options, _promise)

    def answer(
        self,
        script: Script,
        request: Request,
        native: Native,
        user_code: UserCode,
        so_far: ReplySoFar,
    ) -> Result | None:
        """Converts the native that the request's earlier steps have made, and answers its query."""
        query, original = request.query, request.original
        native = self._in_form(script, request, native, user_code)
        values = original.values if original else {}

        def begin(name: str, package: str) -> None:
            so_far.begin(CONVERT, name)
            so_far.note(package=package)

        converted = self._convert(script, native, values, user_code, begin)
        if isinstance(query, Convert) and query.with_overlap:
            return self._overlap(script, converted, so_far)
        if isinstance(query, InTarget):
            return self._simulated(script, request, converted, so_far)
        if isinstance(query, Convert) and query.pickled and converted.conversion.whole.made.payload:
            return self._with_circuit(converted)
        if isinstance(script, Recorder):
            listing = self._writer.listing
            listed = script.helper(listing or _as_text)(converted.circuit)
            expressions = Expressions("listing", script.source(listed), repr(script.peek(listed)))
            so_far.note(expressions=expressions)
        return converted.conversion

    def _in_form(
        self, script: Script, request: Request, native: Native, user_code: UserCode
    ) -> Native:
        form, reshaped = request.steps[-1][1]["form"], None
        if form == "symbols" and request.original and len(request.steps) == 1:
            reshaped = Originals(self._reader, user_code).with_parameters(script, request.original)
        if reshape := self._source.pass_forms.get(form):
            reshaped = reshaped or reshape(script, native)
        return reshaped.native if reshaped else native

    def _convert(
        self,
        script: Script,
        native: Native,
        known_values: Mapping[str, float],
        user_code: UserCode,
        begin: Callable[[str, str], None],
    ) -> _Converted:
        """Converts a native, whose parameters are judged at these values or at made-up ones."""
        circuit = self._reader.circuit_of(native)
        names = self._reader.parameters(script.peek(circuit))
        values = {
            name: known_values.get(name, round(0.3 + 0.37 * at, 2)) for at, name in enumerate(names)
        }
        trail = Trail(values, begin)
        given = trail.meaning(circuit, self._reader)
        # Routes share a native.
        own = circuit if isinstance(script, Recorder) else copy.deepcopy(circuit)
        package = self._converters[self._by].packages[0] if self._by in _BUILT_IN else ""
        begin(self._by, package)
        made = self._made(script, own, Job(*self._names, values, trail.through), user_code)
        begin(self._by, package)
        whole = Hop(self._by, package, given, trail.meaning(made, self._writer))
        simulators = [each.name for each in self._target.simulators if not each.holds]
        return _Converted(circuit, made, values, Conversion(whole, trail.hops, simulators))

    def _overlap(self, script: Script, converted: _Converted, so_far: ReplySoFar) -> Conversion:
        """Writes down both SDKs' own matrices of their circuits, and notes how alike they are."""
        source = self._reader.bind(script, converted.source, converted.values)
        sides = [(self._reader, source), (self._writer, self._bound(script, converted))]
        if not (self._reader.matrix and self._writer.matrix):
            raise Unsupported("an adapter has no matrix of a circuit")
        expected, observed = (
            script.let(name, lifter.matrix(script, circuit))
            for name, (lifter, circuit) in zip(("before", "after"), sides)
            if lifter.matrix
        )
        width = len(script.peek(observed)).bit_length() - 1
        if width > 1 and self._reader.is_little_endian != self._writer.is_little_endian:
            order = [int(format(index, f"0{width}b")[::-1], 2) for index in range(1 << width)]
            listed = script.let("other_qubit_order", order)
            observed = script.let("reordered", observed[listed].T[listed].T)
        product = script.module("numpy", "np").vdot(expected, observed) / (1 << width)
        overlap = complex(script.peek(script.let("overlap", product)))
        so_far.note(overlap=(overlap.real, overlap.imag))
        return converted.conversion

    def _simulated(
        self, script: Script, request: Request, converted: _Converted, so_far: ReplySoFar
    ) -> Result:
        assert isinstance(request.query, InTarget)
        query, name = request.query
        (offered,) = (each.options for each in self._target.simulators if each.name == name)
        options = {option: values[0] for option, values in offered.items()}
        request = request._replace(query=query, simulator=(name, options))
        native = self._writer.adopt(script, self._bound(script, converted), [], [])
        if request.turns and self._target.with_input:
            native = self._target.with_input(script, native, [*map(tuple, request.turns)])
        built = Built(native, self._target.size(real(native)), "")
        so_far.append("sizes", built.size)
        simulation = Simulation(self._target, so_far)
        if isinstance(query, Shots):
            return simulation.shots(script, request, built, query)
        return simulation.exact(script, request, built)

    def _with_circuit(self, converted: _Converted) -> Conversion:
        """Adds the converted circuit for a worker of its own SDK, if it can be pickled."""
        bound = self._bound(Script(), converted)
        try:
            pickled = pickle.dumps(bound)
        except (pickle.PicklingError, AttributeError, TypeError):
            return converted.conversion
        lifted = self._writer.lift(bound)
        return converted.conversion._replace(pickled=pickled, digest=digest_of(lifted))

    def _bound(self, script: Script, converted: _Converted) -> Any:
        values = values_for(self._writer, script.peek(converted.circuit), converted.values)
        return self._writer.bind(script, converted.circuit, values)

    def _made(self, script: Script, circuit: Any, job: Job, user_code: UserCode) -> Any:
        function = None if self._by in _BUILT_IN else user_code.in_module(script, self._by)
        if function is not None and not callable(script.peek(function)):
            raise Mistake(f"expected a function, not {type(script.peek(function)).__name__}")
        loaded = [each for name, each in self._converters.items() if name in sys.modules]
        try:
            with contextlib.ExitStack() as stack:
                for each in loaded:
                    stack.enter_context(each.watching(job.through))
                if function is None:
                    made = self._converters[self._by].convert(script, circuit, job)
                else:
                    made = self._writer.of_function(script, function(circuit), job.values)
        except Exception as error:
            if why := self._refusal(error):
                raise Unsupported(why) from None
            raise
        if not self._writer.is_circuit(script.peek(made)):
            kind = type(script.peek(made)).__name__
            raise Mistake(f"expected the converter to return a circuit of {job.target}, not {kind}")
        return script.let("converted", made)

    def _refusal(self, error: Exception) -> str | None:
        if self._by in _BUILT_IN:
            return self._converters[self._by].refusal(error)
        if isinstance(error, NotImplementedError):
            return f"NotImplementedError: {error}"
        raiser = type(error).__module__.partition(".")[0]
        return self._converters[raiser].refusal(error) if raiser in self._converters else None


def _as_text(circuit: Any) -> str:
    return str(circuit)


def _built_in(name: str) -> Converter:
    converter: Converter = importlib.import_module(f"{__package__}.{name}").CONVERTER
    return converter


def _is_installed(package: str) -> bool:
    return any(importlib.metadata.distributions(name=package))


def _promise(error: str, **_: str) -> Promise:
    return Promise(float(error or ERROR), keeps_unitary=True)
