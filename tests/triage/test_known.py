"""A user's issue is matched against the reduced finding."""

import pytest

from qdiff.inputs.corpus import witness_of
from qdiff.run import Run
from qdiff.triage.known import read_known_issues


@pytest.mark.parametrize(("stage", "is_known"), [("build", True), ("simulate", False)])
def test_an_issue_matches_a_fault_of_its_own_stage_alone(asker, tmp_path, stage, is_known):
    (tmp_path / "known.toml").write_text(
        f'format = 1\n[[issue]]\nid = "mine"\ntitle = "t"\nsdk = "qiskit"\nstage = "{stage}"\n'
        'status = "differ"\nmessage = "off"\n'
    )
    given, route = witness_of("qiskit-controlled-cu-phase")
    options, mine = (
        asker.options.using(backends=(route,)),
        read_known_issues(tmp_path / "known.toml"),
    )
    (finding,) = Run(asker.engine, options, mine).compare_all([given]).findings
    assert (finding.stage, bool(finding.known)) == ("build", is_known)
