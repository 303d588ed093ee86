"""A user's pass also gets circuits in the other forms that its SDK has for them."""

from random import Random

import pytest

from qdiff.campaign.choices import DrawnChoices
from qdiff.checks import Case
from qdiff.oracles.exact import EXACT
from qdiff.oracles.sampled import SAMPLED
from qdiff.workers import parse_route
from tests.programs import two

GATES = "ry(0.7) q[0]; cx q[0], q[1]; rx(2.1) q[1]; rx(0.4) q[2];"
CASE = Case.of_text(two(f"{GATES} measure q -> c;", 3, 3))
FORMS = {
    "cirq": ["joint", "inverted", "repeated", "symbols"],
    "qiskit": ["symbols"],
    "pennylane": ["labels"],
}


def route_of(asker, sdk, name):
    route = parse_route(f"{sdk}+pass,name=tests.planted.form_passes.{sdk}_{name}")
    return asker.engine.catalogue(route).resolve(route)


@pytest.mark.parametrize(("sdk", "form"), [(sdk, form) for sdk in FORMS for form in FORMS[sdk]])
def test_a_form_shows_a_wrong_pass_and_keeps_a_sound_one_right(asker, sdk, form):
    def status(name, oracle=EXACT):
        return asker.examine(CASE, route_of(asker, sdk, name), oracle).status

    assert (status(form), status(f"{form},form={form}")) == ("agree", "differ")
    assert status(f"sound,form={form}") == status(f"sound,form={form}", SAMPLED) == "agree"


def test_a_pass_may_refuse_symbols_by_any_error_and_no_other_form(asker):
    refusal, crash = (
        asker.examine(CASE, route_of(asker, "cirq", name), EXACT)
        for name in ("needs_numbers,form=symbols", "needs_gates,form=repeated")
    )
    assert refusal.status == "unsupported" and "takes no symbols" in refusal.message
    assert crash.status == "crash"


@pytest.mark.parametrize(
    ("said", "forms"),
    [("", [None, *FORMS["cirq"]]), (",takes=h", [None, "joint"]), (",form=joint", ["joint"])],
)
def test_a_campaign_draws_the_forms_that_the_pass_takes(asker, said, forms):
    task = asker.task(CASE, route_of(asker, "cirq", f"sound{said}"))
    choices = DrawnChoices(
        [task.route],
        rng=Random(0),
        familiarity={},
        varies_routes=False,
        is_thorough=False,
        is_for_a_pass=True,
    )
    steps = (choices.for_outcomes(task).route.steps[0] for _ in range(100))
    assert {dict(each.options).get("form") for each in steps} == set(forms)
