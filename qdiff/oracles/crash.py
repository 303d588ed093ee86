"""A route must give a result."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from qdiff.checks import Answer, Guard, Place, ScriptDraft, Task, Verdict, failed, untested
from qdiff.checks.oracle import WRONG
from qdiff.results.status import Failed, Untested
from qdiff.scripts.drafts import rerun, script_shots
from qdiff_adapters.circuit.gates import GATES
from qdiff_adapters.protocol import Reply, ReplyStatus, Shots

_NOT_THE_SDKS: dict[ReplyStatus, tuple[Untested, str]] = {
    "fault": (Untested.ADAPTER_FAULT, "a fault in qdiff's adapter"),
    "interrupted": (Untested.INTERRUPTED, "it could not be run"),
    "mistake": (Untested.USERS_MISTAKE, "it could not be run"),
}
_MESSAGE_WORDS = 5
_SECONDS_TO_IMPORT = 20  # which a worker has behind it

_IN_A_CHILD = f"""\
import subprocess
import sys

if sys.argv[1:] != ["child"]:  # the fault takes the process with it, so it runs in a child
    status = subprocess.call([sys.executable, __file__, "child"])
    sys.exit(f"{WRONG}: the process ended with status {{status}}" if status else 0)

"""
_WITH_A_TIME_LIMIT = """\
import faulthandler

faulthandler.dump_traceback_later({seconds}, exit=True)  # shows where it is stuck
"""
_TIMED_OUT = "Timeout ("  # as `faulthandler` prints it


def gist(message: str) -> str:
    """Returns a message's first words, without the names and numbers of the circuit."""
    # An error that prints as a string literal is not one long quoted name.
    text = re.sub(r"""^(\w+: )(['"])(.*)\2$""", r"\1\3", message, flags=re.DOTALL)
    text = text.partition("\n")[0]  # the rest tends to quote the circuit
    unquoted = re.sub(r"""(?<![\w\\])(['`]).*?\1|\{.*?\}|\(.*?\)|\[.*?\]|<.*?>""", " ", text)
    return " ".join(
        [w for w in re.findall(r"\b[a-z]{2,}\b", unquoted) if w not in GATES][:_MESSAGE_WORDS]
    )


def place_of(reply: Reply) -> Place:
    """Returns where the worker was when its reply ended."""
    return Place(reply.stage, reply.part, reply.raised_in)


class Crash(Guard):
    """This guard objects to any reply without a result. `excuses` then lets some of them off."""

    name = "crash"
    order = 40
    message_tells_cause = True

    def objection(self, answer: Answer) -> Verdict | None:
        reply = answer.reply
        if reply.status in ("ok", "misshapen", "unfit"):
            return None
        if reply.status in _NOT_THE_SDKS:
            reason, words = _NOT_THE_SDKS[reply.status]
            return untested(answer, reason, f"{words}: {reply.message}", place=place_of(reply))
        how = Failed.HUNG if reply.status == "timeout" else Failed.CRASHED
        return failed(answer, self, reply.message, place=place_of(reply), how=how)

    def symptom(self, failure: Verdict) -> tuple[str, ...]:
        stage, _, raised_in = failure.place
        if failure.ending is Failed.HUNG:
            return "timeout", stage or ""
        return "crash", stage or "", raised_in or "", gist(failure.message)

    def scripts(self, task: Task, failure: Verdict) -> Iterator[ScriptDraft]:
        assert failure.answer
        options, asked = task.options, failure.answer.request.query
        opening = _IN_A_CHILD if failure.died else ""
        if failure.ending is Failed.HUNG:
            opening = _WITH_A_TIME_LIMIT.format(seconds=round(options.timeout) + _SECONDS_TO_IMPORT)

        def write(answers: Sequence[Answer]) -> str | None:
            reply = answers[0].reply
            return opening + reply.script if reply.script and reply.status != "ok" else None

        # Following a dynamic circuit's branches is our own doing, so shots are tried too.
        shots = script_shots(options.planned_shots, options)
        for query in [shots] if isinstance(asked, Shots) else [asked, shots]:
            request = rerun(failure, query)._replace(record="stream" if failure.died else "script")
            yield ScriptDraft([request], write)

    def signs(self, failure: Verdict) -> Sequence[str]:
        assert failure.answer
        if failure.ending is Failed.HUNG:
            return [_TIMED_OUT]
        if failure.died:
            return [WRONG]
        error = (failure.place.raised_in or "").partition(" ")[0]
        return [error, *gist(failure.answer.reply.message).split()]
