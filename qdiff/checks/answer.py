"""An oracle puts requests to a route, and gets answers back."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from qdiff.checks import channels
from qdiff.checks.case import Case
from qdiff.config.options import Options
from qdiff.ir.compact import is_measured
from qdiff.ir.distribution import Distribution, Keys, Weights, gather_bits
from qdiff.ir.matrices import Amplitudes
from qdiff.workers import Catalogue, Route
from qdiff_adapters.circuit import Circuit
from qdiff_adapters.protocol import Query, Reply, Shots, Tally, Text

_DOUBLE_ROUNDING = 1e-15
_SMALLEST_TOLERANCE = 1e-10
_OVERLAP_ROUNDING = 1e-12
_LIBRARY_SYNTHESIS = 1e-7  # SDKs drop angles below 1e-8, and lose as much again in Euler angles
_DEVICE_COMPILER = 1e-4  # it rounds, and its sampler may be of single precision


class Request(NamedTuple):
    """A request is one query about one case on one route."""

    case: Case
    route: Route
    query: Query
    record: Literal["script", "stream"] | None = None  # write down the SDK's calls
    # An expression of those calls, which a process with another hash seed is to work out too.
    elsewhere: str = ""


def seed_of(case: Case, route: Route, options: Options, attempt: int = 0) -> int:
    """Returns the seed of the shots of this case on this route.

    It is the same in every release, so that neither a version nor an interpreter's path changes
    what is drawn.
    """
    return options.seed_for(case.circuit.digest, str(replace(route, release=None)), attempt)


def draw(case: Case, route: Route, shots: int, options: Options) -> Request:
    """Returns the request for so many shots."""
    return Request(case, route, Shots(shots, seed_of(case, route, options), options.shot_seconds))


@dataclass(frozen=True)
class Answer:
    """An answer is a worker's reply, with what the host knows of how the request was put."""

    request: Request
    catalogue: Catalogue
    reply: Reply
    given: Circuit  # to the SDK
    lowered: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    is_misread: bool = False  # refused, though the same program is taken in another spelling
    elsewhere: str | None = None  # what the request's expression came to, if it ran
    earlier: Answer | None = None  # the shots that raised the alarm which these are to confirm
    is_recorded: bool = False  # a user's program got it, and it cannot be asked for again

    @property
    def case(self) -> Case:
        return self.request.case

    @property
    def route(self) -> Route:
        return self.request.route

    @property
    def stand_in(self) -> str | None:
        """This is the simulator that runs in the place of the route's own, for its channels."""
        if not self.case.has_channels:
            return None
        return channels.stand_in(self.route, self.request.query, self.catalogue)

    @property
    def export(self) -> Text | None:
        return self.reply.result if isinstance(self.reply.result, Text) else None

    @property
    def tally(self) -> Tally:
        assert isinstance(self.reply.result, Tally)
        return self.reply.result

    @property
    def weights(self) -> Weights:
        return np.frombuffer(self.tally.weights, dtype=np.float64)

    @property
    def state(self) -> Amplitudes | None:
        """This is the final state, unless a step promises only to keep what is measured."""
        if self.tally.state is None or not self.keeps_state:
            return None
        return np.frombuffer(self.tally.state, dtype=np.complex128)

    @property
    def keeps_state(self) -> bool:
        return all(
            each.keeps_state or (each.keeps_unmeasured_state and not is_measured(self.case.circuit))
            for each in self.reply.promises
        )

    @property
    def was_changed(self) -> bool:
        """This says whether the last steps changed the state in more than its global phase."""
        if self.reply.overlap is None:
            return False
        return abs(1 - math.hypot(*self.reply.overlap)) > self.tolerance**2 / 2 + _OVERLAP_ROUNDING

    @cached_property
    def distribution(self) -> Distribution:
        """These are the probabilities or the counts, over the case's output bits."""
        packed, outputs = self.tally.keys, self.case.circuit.output_bits
        length = len(packed) // len(self.weights) if packed else 8
        if length == 8:
            keys: Keys = np.frombuffer(packed, dtype="<i8")
            keys = keys.astype(object) if max(outputs, default=0) >= 63 else keys
        else:
            pieces = (packed[start : start + length] for start in range(0, len(packed), length))
            keys = np.array([int.from_bytes(each, "little") for each in pieces], dtype=object)
        width = len(outputs)
        if list(outputs) != list(range(width)) or int(keys.max(initial=0)) >> width:
            keys = gather_bits(keys, outputs)
        return Distribution.collect(width, keys, self.weights)

    @cached_property
    def tolerance(self) -> float:
        """This is how far rounding and the steps' documented precision may move the state."""
        if self.route.device:
            return _DEVICE_COMPILER
        reply = self.reply
        operations = [size.operations + 1 for size in reply.sizes]
        error = reply.error * (sum(operations[-1:]) + 10) + _DOUBLE_ROUNDING * self.case.winding
        error += _LIBRARY_SYNTHESIS * self.case.library_operations
        error += 2 * self.case.native.lifted.error if self.case.native else 0
        # Each promise counts for the operations that went into its step.
        inputs = [operations[0], *operations] if self.catalogue.imports(self.route) else operations
        for step, (promise, count) in enumerate(zip(reply.promises, inputs, strict=False)):
            error += promise.error * (max(inputs[step : step + 2]) if promise.per_result else count)
        return max(_SMALLEST_TOLERANCE, error * self.case.rounds())

    def without_tally(self) -> Answer:
        """Returns the answer without its outcomes and its state, which are too large to keep."""
        if not isinstance(self.reply.result, Tally):
            return self
        return replace(self, reply=self.reply._replace(result=None), earlier=None)
