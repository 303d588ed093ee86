"""This module runs the command with the wrong passes in its folder."""

import shutil

import pytest

from tests.planted import wrong_passes


@pytest.fixture(autouse=True)
def passes_fixture(qdiff):
    shutil.copy(wrong_passes.__file__, qdiff.folder / "app.py")


def run(qdiff, text, *routes):
    """Returns the status of each route, and what each finding says of itself."""
    flags = (word for each in routes for word in ("-b", each))
    report = qdiff.json(qdiff.write("a.qasm", text), *flags, "-j", 1)
    statuses = {each["backend"]: each["status"] for each in report["circuits"][0]["results"]}
    findings = {(e["part"], e["oracle"], e["confirmed"]) for e in report["findings"]}
    return [statuses[each] for each in routes], findings
