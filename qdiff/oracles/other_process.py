"""One seed must give one result in another process too, where sets have another order."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from qdiff.checks import Answer, Request, ScriptDraft, Task, Verdict, failed, held, untested
from qdiff.checks.oracle import asks_laws_of_calls, short_seed
from qdiff.oracles.crash import place_of
from qdiff.oracles.repeatability import Repeatability
from qdiff.oracles.repeated_call import first_difference
from qdiff.results.status import Untested
from qdiff.scripts import last_lines
from qdiff.scripts.drafts import ending_with, rerun
from qdiff_adapters.law_messages import REPEATED, Listings, Repetition

_BREACH = "one seed gives another result in another process"
_ANY_DIFFERS = "not all(each == first for each in results)"
_IN_NEW_PROCESSES = f"""\
import os, subprocess, sys

if sys.argv[1:] == ["child"]:
    print({REPEATED}())
    sys.exit()
envs = ({{**os.environ, "PYTHONHASHSEED": str(seed)}} for seed in range(8))
results = (subprocess.check_output([sys.executable, __file__, "child"], env=env) for env in envs)
first = next(results)
"""


class OtherProcess(Repeatability):
    """This law has a second process make the route's last call."""

    name = "other process"
    fault = "result that depends on the process"
    order = 45

    def applies(self, task: Task) -> bool:
        """An export is left out, since the names in it may count on from run to run."""
        is_asked = task.options.effort.repeats_elsewhere and super().applies(task)
        return is_asked and not task.catalogue.exports(task.route)

    def requests(self, task: Task) -> Sequence[Request]:
        query = Repetition(False, 1, short_seed(task), task.options.shot_seconds)
        request = task.request(query)._replace(elsewhere=f"{REPEATED}()")
        return [request] if asks_laws_of_calls(task) else []

    def judge(self, task: Task, answers: Sequence[Answer]) -> Verdict:
        (answer,) = answers
        here = answer.reply.result
        if not isinstance(here, Listings) or answer.elsewhere is None:
            return untested(answer, Untested.UNDECIDED, "another process could not make the call")
        if not (difference := first_difference(here._replace(second=answer.elsewhere))):
            return held(answer)
        return failed(answer, self, f"{_BREACH}: {difference}", place=place_of(answer.reply))

    def symptom(self, failure: Verdict) -> tuple[str, ...]:
        return failure.status, self.name, failure.place.part or ""

    def scripts(self, task: Task, failure: Verdict) -> Iterator[ScriptDraft]:
        assert failure.answer
        ending = _IN_NEW_PROCESSES + last_lines.fail_if(_ANY_DIFFERS, _BREACH)
        yield ending_with(lambda _: ending, rerun(failure, failure.answer.request.query))
