import pytest

from qdiff import stats
from qdiff.checks import Case, Detail, Oracle, failed, together
from qdiff.checks.answer import draw
from qdiff.plan import examine
from qdiff.workers import parse_route
from tests.running import BELL, program

TOY = parse_route("toy")


class Alarmed(Oracle):
    name = "alarmed"

    def __init__(self, *p_values):
        self.p_values, self.queries = list(p_values), []

    def requests(self, task):
        return [draw(task.case, task.route, 10, task.options)]

    def judge(self, task, answers):
        self.queries.append(answers[0].request.query)
        evidence = stats.Evidence(self.p_values.pop(0), None, None, "", 10)
        return failed(answers[0], self, "alarm", Detail(evidence=evidence))


@pytest.mark.parametrize(("second", "status"), [(1e-9, "differ"), (1e-4, "agree")])
def test_any_oracles_alarm_is_confirmed_on_more_and_fresh_shots(toy, second, status):
    oracle = Alarmed(1e-9, second)
    assert toy().examine(Case.of_text(BELL), TOY, oracle).status == status
    first, fresh = oracle.queries
    assert (first.shots, fresh.shots) == (10, 40)
    assert first.seed != fresh.seed


def test_many_cases_go_in_one_round_trip_and_get_the_same_verdicts(toy, monkeypatch):
    asker = toy("ry_sign", shots=64)
    cases = [Case.of_text(program(f"h q[0]; {gate}(1) q[0];")) for gate in ("rx", "ry", "rz")]
    alone = [asker.examine(case, TOY) for case in cases]
    monkeypatch.setattr(asker.engine.pool, "ask", None)
    tasks = [asker.task(case, TOY).using(mode="exact") for case in cases]
    batched = asker.engine.run(together(map(examine, tasks)))
    assert [each.status for each in batched] == ["agree", "differ", "agree"]
    assert [each.detail.distance for each in batched] == [each.detail.distance for each in alone]
