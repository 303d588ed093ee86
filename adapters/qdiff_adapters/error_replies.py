"""This module tells whose an error is: the SDK's, the user's or our own."""

from __future__ import annotations

import re
import sys
import traceback
from collections import Counter
from pathlib import Path

from qdiff_adapters import results
from qdiff_adapters.devices import DeviceError
from qdiff_adapters.interface import Adapter, TooLarge, Unsupported
from qdiff_adapters.misfits import Unfit
from qdiff_adapters.outdated_calls import outdated_call
from qdiff_adapters.protocol import USER_PASS, Reply, ReplyStatus
from qdiff_adapters.user_code import Mistake

# UUIDs, addresses and counters, which would make one run's report differ from the next.
_VOLATILE = re.compile(
    r"\b[0-9a-f]{8}-[0-9a-f-]{27}\b|\b0x[0-9a-f]{6,}|(?<=circuit-)\d+|(?<=uid: )\d+"
)
_STATUS_OF_OUR_ERRORS: dict[type[BaseException], ReplyStatus] = {
    Unsupported: "unsupported",
    TooLarge: "limit",
    DeviceError: "crash",
    results.Misshapen: "misshapen",
    Unfit: "unfit",
}


def reply_to_error(error: BaseException, so_far: Reply, adapter: Adapter) -> Reply:
    """Returns the reply so far, with the status and the message that the error gives it."""
    if isinstance(error, Mistake):
        return so_far._replace(status="mistake", message=str(error))
    message = _VOLATILE.sub("...", str(error).strip()[:2000])
    for kind, status in _STATUS_OF_OUR_ERRORS.items():
        if isinstance(error, kind):
            return so_far._replace(status=status, message=message)
    frames = traceback.extract_tb(error.__traceback__)
    # Generated code, such as a dataclass's `__eq__`, belongs to whoever called it.
    # So does what we have put in the place of Python's `hash`.
    places = [
        (frame.filename, frame.name)
        for frame in frames
        if frame.filename != "<string>" and frame.name != "_stable_hash"
    ]
    if isinstance(error, RecursionError):  # where the stack happens to run out says nothing
        counts = Counter(places)
        places = sorted((e for e in counts if 2 * counts[e] >= max(counts.values())), reverse=True)
        message = "maximum recursion depth exceeded"
    place, function = Path(places[-1][0]), places[-1][1]
    # As a traceback prints it: some of NumPy's errors go by another `__name__`.
    printed = type(error).__qualname__.rpartition(".")[2]
    reply = so_far._replace(
        message=f"{printed}: {message}",
        raised_in=f"{printed} in {place.name}:{function}",
    )
    if isinstance(error, MemoryError):
        return reply._replace(status="limit", is_out_of_memory=True)
    if reply.part == USER_PASS:
        if isinstance(error, NotImplementedError) or _is_wrapped_refusal(error, adapter):
            return reply._replace(status="unsupported")
    elif reply.stage != "convert" and adapter.is_refusal(
        error, "import" if reply.stage == "build" else reply.stage
    ):
        return reply._replace(status="unsupported")
    # An adapter from outside is as much ours, and not its SDK's, as the built-in ones are.
    builder = sys.modules[adapter.build.__module__].__file__ or __file__
    ours = {Path(__file__).parent, Path(builder)}
    is_here = not ours.isdisjoint([place, *place.parents])
    if is_here and _is_of_a_round_trip(error):
        return reply._replace(status="crash")
    if reply.part != USER_PASS and (call := outdated_call(error, ours)):
        why = f"{call} may not fit this release of {adapter.packages[0]}"
        return reply._replace(status="fault", message=f"{reply.message} ({why})")
    is_ours = is_here and type(error).__module__ == "builtins"
    return reply._replace(status="fault" if is_ours else "crash")


def _is_of_a_round_trip(error: BaseException) -> bool:
    """Says whether an SDK's adapter was pickling an object, which is done in C and leaves no frame.

    A local class cannot be pickled, and may well be the user's.
    """
    frame, _ = [*traceback.walk_tb(error.__traceback__)][-1]
    is_shared_code = Path(frame.f_code.co_filename).parent == Path(__file__).parent
    return "pickle" in frame.f_code.co_names and not (is_shared_code or "<locals>" in str(error))


def _is_wrapped_refusal(error: BaseException, adapter: Adapter) -> bool:
    """Says whether the SDK itself refused, in a compiler or an exporter that a user's pass called.

    The pass's own errors only look like refusals, and an importer may be refusing its bad text.
    """
    frame, _ = [*traceback.walk_tb(error.__traceback__)][-1]
    package = adapter.packages[0].partition("-")[0].lower()
    is_the_sdks = str(frame.f_globals.get("__name__")).partition(".")[0] == package
    return is_the_sdks and any(adapter.is_refusal(error, stage) for stage in ("compile", "export"))
