"""A campaign's circuits bring out the faults of a user's pass."""

import shutil

import pytest

import qdiff as api
from tests.planted import wrong_passes
from tests.running import ROOT

SDKS = ["qiskit", "cirq", "pennylane", "pyquil"]


@pytest.mark.parametrize("sdk", SDKS[:3])  # Quil has no open control
def test_a_campaign_gives_a_pass_open_controls(sdk):
    with pytest.raises(AssertionError, match="wrong result at compile"):
        api.check_pass(wrong_passes.forgets_open_controls, sdk=sdk, count=60)


def new_findings(report):
    return [each for each in report["findings"] if not each["known"]]


@pytest.mark.parametrize(
    ("sdk", "faulty", "mended"),
    [
        ("qiskit", "cancel.CancelCX", "cancel.MendedCancelCX"),
        ("cirq", "planted_passes.cirq_faulty", "planted_passes.cirq_mended"),
        ("pennylane", "planted_passes.pennylane_faulty", "planted_passes.pennylane_mended"),
    ],
)
def test_a_subtle_bug_is_blamed_on_the_pass_and_the_mended_one_passes(qdiff, sdk, faulty, mended):
    for path in ("docs/examples/cancel.py", "tests/planted/planted_passes.py"):
        shutil.copy(ROOT / path, qdiff.folder)
    bad, good = (
        qdiff.json("fuzz", "-b", f"{sdk}+pass,name={name}", "--count", 80, "--seed", 1)
        for name in (faulty, mended)
    )
    assert bad["exit_status"] == 1
    for finding in new_findings(bad):
        assert (finding["stage"], finding["part"], finding["confirmed"]) == (
            "compile",
            faulty,
            True,
        )
    assert min(each["gates"] for each in new_findings(bad)) <= 5  # from the zeros
    assert (good["exit_status"], new_findings(good)) == (0, [])
    assert 0 < good["scope"]["steps"][0]["changed"] < 80
