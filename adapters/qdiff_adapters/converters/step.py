"""This step ends a route in another SDK, by a built-in converter or by a user's function."""

from __future__ import annotations

import contextlib
import copy
import importlib
import importlib.metadata
import inspect
import pickle
import sys
from collections.abc import Callable
from typing import Any

from qdiff_adapters.conversion_messages import CONVERT, Conversion, Convert, Hop, InTarget
from qdiff_adapters.converters.converted import Converted, note_listing, note_overlap, simulated
from qdiff_adapters.converters.interface import ERROR, Converter, Job
from qdiff_adapters.converters.trail import Trail
from qdiff_adapters.interface import Adapter, Native, Promise, Step, Unsupported
from qdiff_adapters.lifter_interface import Lifter, digest_of
from qdiff_adapters.originals import Originals
from qdiff_adapters.protocol import ANY_TEXT, Request, Result
from qdiff_adapters.recorder import Recorder
from qdiff_adapters.request_state import ReplySoFar
from qdiff_adapters.script import Script
from qdiff_adapters.user_code import Mistake, UserCode

_GOLDEN = 0.618034  # whose multiples spread evenly between two whole numbers
_BUILT_IN = ("qbraid", "pytket", "pennylane")  # as converters.toml has them


class Bridge:
    """A bridge holds both SDKs' adapters, and the converter that leads from one to the other."""

    def __init__(self, source: Adapter, names: tuple[str, str], target: Adapter, by: str) -> None:
        if not (source.lifter and target.lifter):
            raise ImportError("a converter needs two adapters that can lift circuits")
        self._target, self._source, self._names, self._by = target, source, names, by
        self._reader: Lifter = source.lifter
        self._writer: Lifter = target.lifter
        # A user's function may well call qBraid, whose hops can be watched there too.
        own = by if by in _BUILT_IN else "qbraid"
        self._converters = {own: _built_in(own)}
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
        query = request.query
        native = self._in_form(script, request, native, user_code)

        def begin(name: str, package: str) -> None:
            so_far.begin(CONVERT, name)
            so_far.note(package=package)

        converted = self._convert(script, native, user_code, begin)
        if isinstance(query, InTarget):
            return simulated(script, request, converted, self._target, so_far)
        if isinstance(query, Convert) and query.with_overlap:
            note_overlap(script, converted, so_far)
        elif (
            isinstance(query, Convert) and query.pickled and converted.conversion.whole.made.payload
        ):
            return _with_circuit(converted)
        elif isinstance(script, Recorder):
            note_listing(script, converted, so_far)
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
        user_code: UserCode,
        begin: Callable[[str, str], None],
    ) -> Converted:
        """Converts a native, whose parameters get values that are all different, and none is 0."""
        circuit = self._reader.circuit_of(native)
        names = self._reader.parameters(script.peek(circuit))
        values = {
            name: round(0.2 + 0.7 * (_GOLDEN * at % 1), 4) for at, name in enumerate(names, 1)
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
        conversion = Conversion(whole, trail.hops, simulators)
        return Converted(self._reader, circuit, self._writer, made, values, conversion)

    def _made(self, script: Script, circuit: Any, job: Job, user_code: UserCode) -> Any:
        function = None if self._by in _BUILT_IN else user_code.in_module(script, self._by)
        if function is not None and not _takes_one_argument(script.peek(function)):
            raise Mistake(f"expected {self._by} to be a function of one circuit")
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


def _with_circuit(converted: Converted) -> Conversion:
    """Adds the converted circuit for a worker of its own SDK, if it can be pickled."""
    bound = converted.bound(Script())
    try:
        pickled = pickle.dumps(bound)
    except (pickle.PicklingError, AttributeError, TypeError):
        return converted.conversion
    digest = digest_of(converted.writer.lift(bound))
    return converted.conversion._replace(pickled=pickled, digest=digest)


def _takes_one_argument(function: Any) -> bool:
    try:
        inspect.signature(function).bind(None)
    except TypeError:
        return False
    except ValueError:  # compiled code may not say
        pass
    return True


def _built_in(name: str) -> Converter:
    converter: Converter = importlib.import_module(f"{__package__}.{name}").CONVERTER
    return converter


def _is_installed(package: str) -> bool:
    return any(importlib.metadata.distributions(name=package))


def _promise(error: str, **_: str) -> Promise:
    return Promise(float(error or ERROR), keeps_unitary=True)
