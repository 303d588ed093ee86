"""Jobs are planned, and held to the budget, before any shot is spent."""

from tests.devices.local_lab import (
    lab_fixture,  # noqa: F401
    results,
)


def test_nothing_remote_is_submitted_without_the_flag_and_a_budget(qdiff, lab):
    arguments, bill = lab("elsewhere"), qdiff.folder / "bill.txt"
    refused = qdiff(*arguments, "--submit")
    assert refused.returncode == 2
    assert "--shot-budget" in refused.stderr
    planned = qdiff(*arguments, "--dry-run", "--variants", 2, "--shots", 100)
    assert planned.returncode == 0
    assert "Would submit 3 jobs, 300 shots" in planned.stdout
    assert not bill.exists()
    options = "--variants", 2, "--shots", 500, "--submit", "--shot-budget", 1200
    found = results(qdiff.json(*arguments, *options))
    assert [each["status"] for each in found] == ["agree", "agree", "limit"]
    assert bill.read_text().split() == ["500", "500"]
