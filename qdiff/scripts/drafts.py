"""A plain draft is the SDK's calls for one request, followed by lines that judge the result."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from qdiff.checks import Answer, Request, ScriptDraft, Verdict
from qdiff.config.options import Options
from qdiff_adapters.protocol import Probabilities, Query, ReplyStatus, Shots

_EXACT = Probabilities(with_state=True)


def script_shots(shots: int, options: Options) -> Shots:
    """Returns the query for a script's shots, with a seed that is short enough to read."""
    return Shots(shots, options.seed_for("script") % 1000, options.timeout / 4)


def rerun(failure: Verdict, query: Query = _EXACT) -> Request:
    """Returns the request that puts the query about the circuit that failed, on its route."""
    return Request(failure.ran, failure.route, query)


def ending_with(
    last_lines: Callable[[Answer], str | None],
    request: Request,
    statuses: Sequence[ReplyStatus] = ("ok",),
) -> ScriptDraft:
    """Returns the draft of the SDK's calls for the request, and then of the last lines."""

    def write(answers: Sequence[Answer]) -> str | None:
        reply = answers[0].reply
        lines = last_lines(answers[0]) if reply.script and reply.status in statuses else None
        return lines and f"{reply.script}\n{lines}"

    return ScriptDraft([request._replace(record="script")], write)
