"""A route must give a result, or refuse cleanly."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from qdiff.config.options import Options
from qdiff.ir.gates import GATES
from qdiff.oracles.answer import Answer, Request
from qdiff.oracles.case import Case
from qdiff.oracles.oracle import WRONG, Check, Oracle
from qdiff.oracles.scripts import script_shots
from qdiff.oracles.verdict import Verdict
from qdiff.results.status import INTERRUPTED, Status
from qdiff_adapters.protocol import Shots

_MISREAD = "refuses a legal spelling: "
_MESSAGE_WORDS = 5
_SECONDS_TO_IMPORT = 20  # which a worker has behind it

_IN_A_CHILD = """\
import sys

if sys.argv[1:] != ["child"]:  # the fault takes the process with it, so it runs in a child
    import subprocess

    try:
        status = subprocess.run([sys.executable, __file__, "child"], timeout={seconds}).returncode
    except subprocess.TimeoutExpired:
        sys.exit("{wrong}: no answer in {seconds} s")
    sys.exit(f"{wrong}: the process ended with status {{status}}" if status else 0)

"""


def gist(message: str) -> str:
    """A message's first words, without the names and numbers that vary with the circuit."""
    # An error that prints as a string literal is not one long quoted name.
    text = re.sub(r"""^(\w+: )(['"])(.*)\2$""", r"\1\3", message, flags=re.DOTALL)
    text = text.partition("\n")[0]  # the rest tends to quote the circuit
    unquoted = re.sub(r"""(?<![\w\\])(['`]).*?\1|\{.*?\}|\(.*?\)|\[.*?\]|<.*?>""", " ", text)
    return " ".join(
        [w for w in re.findall(r"\b[a-z]{2,}\b", unquoted) if w not in GATES][:_MESSAGE_WORDS]
    )


class Crash(Oracle):
    name = "crash"
    is_telling = True

    def judge(self, case: Case, answers: Sequence[Answer], options: Options) -> Verdict | None:
        (answer,) = answers
        status, message = answer.reply.status, answer.reply.message
        if status == "ok" or status == "misshapen" or status == "unfit":
            return None
        if status == "fault":
            return self._ended(answer, "inconclusive", f"a fault in qdiff's adapter: {message}")
        if status in ("interrupted", "mistake"):
            return self._ended(answer, "inconclusive", INTERRUPTED + message)
        if status in ("unsupported", "limit"):
            return self._ended(answer, status, message)
        # A queue or a refusal of service says nothing of the SDK.
        if answer.route.device and answer.reply.stage == "simulate":
            return self._ended(answer, "inconclusive", message)
        return self._ended(answer, status, message, self)

    def _ended(
        self, answer: Answer, status: Status, message: str, oracle: Oracle | None = None
    ) -> Verdict:
        reply = answer.reply
        place = {"stage": reply.stage, "part": reply.part, "raised_in": reply.raised_in}
        return answer.verdict(status, message, oracle=oracle, died=reply.died, **place)

    def symptom(self, failure: Verdict) -> tuple[str, ...]:
        if failure.status == "timeout":
            return "timeout", failure.stage or ""
        return "crash", failure.stage or "", failure.raised_in or "", gist(failure.message)

    def checks(self, failure: Verdict, options: Options) -> Iterator[Check]:
        seconds = round(options.timeout) + _SECONDS_TO_IMPORT
        opening = _IN_A_CHILD.format(seconds=seconds, wrong=WRONG) if failure.died else ""

        def write(answers: Sequence[Answer]) -> str | None:
            reply = answers[0].reply
            return opening + reply.script if reply.script and reply.status != "ok" else None

        # Following a dynamic circuit's branches is our own doing, so shots are tried too.
        own = [] if failure.query is None or isinstance(failure.query, Shots) else [failure.query]
        for query in [*own, script_shots(options.planned_shots, options)]:
            request = Request(failure.ran, failure.route, query, "script")
            yield Check([request._replace(record="stream") if failure.died else request], write)

    def signs(self, failure: Verdict) -> Sequence[str]:
        if failure.died:
            return [WRONG]
        words = gist(failure.message.removeprefix(_MISREAD)).split()
        return [(failure.raised_in or "").partition(" ")[0], *words]


class Spelling(Crash):
    """An importer refuses a text, but reads it under other names or spacing."""

    name = "spelling"
    is_telling = False

    def judge(self, case: Case, answers: Sequence[Answer], options: Options) -> Verdict | None:
        (answer,) = answers
        if not answer.is_misread:
            return None
        return self._ended(answer, "crash", _MISREAD + answer.reply.message, self)


CRASH, SPELLING = Crash(), Spelling()
