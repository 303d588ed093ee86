"""The laws need no reference, and a loss of entropy gets a script."""

from qdiff import reference
from qdiff.oracles.entropy import Entropy
from qdiff.oracles.reversibility import Reversibility
from tests.oracles.answers import TASK, answer, said, tally
from tests.triage.runs import findings


def test_the_laws_hold_of_the_reference_and_need_none():
    alone = TASK.using(reference=False)

    def answers(law):
        for request in law.requests(alone):
            right = reference.simulate(request.case.circuit)
            weights = dict(right.probabilities.likeliest(4))
            yield answer(tally(weights, right.state), case=request.case)

    assert Reversibility().judge(alone, [*answers(Reversibility())]).status == "agree"
    assert said(Reversibility().judge(alone, [answer(tally({1: 1}))]))[1] == "reversibility"
    inputs = list(answers(Entropy()))
    assert Entropy().judge(alone, inputs).has_held
    assert said(Entropy().judge(alone, [inputs[0]] * 3)) == ("differ", "entropy")


def test_entropy_has_a_script_of_its_own(toy, qdiff):
    asker = toy("collapsing", deep=True, reference=False)
    found = findings(asker, "h q[0]; cx q[0], q[1]; ry(2.5) q[0]; ry(-2) q[1];")
    (finding,) = (each for each in found if each.oracle == "entropy")
    assert finding.confirmed
    assert finding.gates <= 2
    assert qdiff.script_status({"reproducer": qdiff.write("a.py", finding.script)}) == 0
