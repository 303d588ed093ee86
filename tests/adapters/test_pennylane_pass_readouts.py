"""A transform is held to its readouts and its post-processing, and not only to its gates."""

import pytest

from qdiff.checks import Case
from qdiff.oracles.exact import EXACT
from tests.programs import two
from tests.workers.forms import route_of

GATES = "ry(0.7) q[0]; cx q[0], q[1]; rx(2.1) q[1]; rx(0.4) q[2];"


@pytest.mark.parametrize("ending", ["measure q -> c;", ""])
@pytest.mark.parametrize(
    ("wrong", "sound"),
    [
        ("reverses_results", "hands_on"),
        ("gives_variances", "hands_on"),
        ("forgets_a_part", "splits"),
    ],
)
def test_a_spoilt_readout_fails_and_its_sound_twin_agrees(asker, wrong, sound, ending):
    case = Case.of_text(two(GATES + ending, 3, 3))
    bad, good = (
        asker.examine(case, route_of(asker, "pennylane", name), EXACT) for name in (wrong, sound)
    )
    assert bad.has_failed and "does not fit the readouts" in bad.message
    assert good.status == "agree"


@pytest.mark.parametrize(
    ("name", "middle"), [("flips_samples", ""), ("reverses_results", "reset q[0];")]
)
def test_post_processing_that_was_not_judged_does_not_agree(asker, name, middle):
    case = Case.of_text(two(f"{GATES} {middle} measure q -> c;", 3, 3))
    verdict = asker.examine(case, route_of(asker, "pennylane", name), EXACT)
    assert verdict.status == "unsupported" and "post-processing" in verdict.message
