"""These types say which of an SDK's functions are recorded, and how a call is observed."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from qdiff_adapters.interface import Unsupported
from qdiff_adapters.protocol import Stage
from qdiff_adapters.recorded_calls import Observation, Result

# What the call is given, and the way to put what it returns into the record's form.
Begun = tuple[Observation, Callable[[Any], Result]]


class Hook(NamedTuple):
    """A hook names functions of an SDK, and the observer of their calls.

    An observer takes the function's name and then the call's arguments, and returns a `Subject`
    for each circuit. It runs on every call, so it must be quick, and must use up no iterator.
    It and its subjects raise `Unsupported` for a call that cannot be judged.
    If only the call makes the circuits, the observer returns an `Afterwards` instead.
    """

    module: str
    # Attributes such as "Circuit.unitary", or a function that finds them in the module.
    # Those that a release lacks are passed over.
    paths: Iterable[str] | Callable[[Any], Iterable[str]]
    stage: Stage
    # As MODULE.FUNCTION in the SDK's package `audit`. Without one, this gives a job's result,
    # or else its calls are only counted, with the reason in `not_judged`.
    observer: str = ""
    not_judged: str = ""
    returns_job: bool = False  # so its subjects are finished on the job's result
    returns_function: bool = False  # whose calls are recorded, in the place of its own
    runs_users_code: bool = False  # whose own calls are recorded too
    also_from: str = ""  # a function whose calls of it are recorded inside another call too
    prefix: str = ""  # of a function's name in reports. A method goes by its object's class.


class Subject(NamedTuple):
    """A subject is one circuit of a call. Only those of a sample are begun."""

    qubits: int
    operations: int
    begin: Callable[[], Begun]  # runs before the call, which may change its arguments
    name: str = ""  # of the call in reports, if not the hook's
    # Of a converter's call: the SDK under which it is reported, and its own package's version.
    sdk: str = ""
    packages: Mapping[str, str] = {}


def not_judged(reason: str) -> Subject:
    """Returns the subject for something that the program got, and that is only counted."""

    def begin() -> Begun:
        raise Unsupported(reason)

    return Subject(0, 0, begin)


# Gives the subjects once the call has ended. It takes the result, which is None after an error.
Afterwards = Callable[[Any], "list[Subject]"]
