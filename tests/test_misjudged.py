"""Bugs of old releases that are easy to blame on the wrong stage."""

import json

import pytest

from tests.shared import SHARED, needs_shared

FOLDER = SHARED / "misjudged"
ROUTES = {
    "pl-double-ctrl-queue.qasm": "+modifiers",
    "pl-import-conditional-end.qasm": "+import",
    "qiskit-break-control-flow.qasm": "+import+transpile,basis=none",
    "qiskit-mcx-control-open.qasm": "+modifiers",
}


@needs_shared
@pytest.mark.parametrize("name", ROUTES)
def test_the_guilty_stage_is_named(qdiff, name):
    entry = json.loads((FOLDER / "expected.json").read_text())[name]
    spec = f"{entry['sdk']}@{entry['broken_in'][entry['sdk']]}{ROUTES[name]}"
    ran = qdiff(FOLDER / name, "-b", spec, "--no-known", "--json", "-")
    if "the package index cannot be reached" in ran.stderr:
        pytest.skip(ran.stderr)
    (finding,) = json.loads(ran.stdout)["findings"]
    assert (finding["stage"], finding["confirmed"]) == (entry["stage"], True)
