"""An importer must not refuse a text that it reads under other names or spacing."""

from __future__ import annotations

from qdiff.checks import Answer, Verdict, failed
from qdiff.oracles.crash import Crash, place_of
from qdiff.results.status import Failed


class Spelling(Crash):
    """This guard objects to such a refusal before `Crash` does, so that it is not excused."""

    name = "spelling"
    fault = "refusal of a valid program"
    order = 30
    message_tells_cause = False

    def objection(self, answer: Answer) -> Verdict | None:
        if not answer.is_misread:
            return None
        message = f"refuses a legal spelling: {answer.reply.message}"
        return failed(answer, self, message, place=place_of(answer.reply), how=Failed.CRASHED)
