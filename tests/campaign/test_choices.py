"""A campaign draws only what the route can take."""

from random import Random

import pytest

from qdiff.campaign.choices import DrawnChoices
from qdiff.checks import Case
from tests.programs import two
from tests.workers.forms import FORMS, route_of

GATES = "ry(0.7) q[0]; cx q[0], q[1]; rx(2.1) q[1]; rx(0.4) q[2];"
CASE = Case.of_text(two(f"{GATES} measure q -> c;", 3, 3))


@pytest.mark.parametrize(
    ("said", "forms"),
    [
        ("", [None, *FORMS["cirq"]]),
        (",takes=h", [None, "joint", "labels"]),
        (",form=joint", ["joint"]),
    ],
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
