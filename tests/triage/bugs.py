"""This module gets the finding of a bug's circuit, and runs its script."""

import subprocess
import sys

import msgspec

from qdiff.results.finding import Finding
from tests.running import ROOT

BUGS = ROOT / "corpus" / "bugs"


def finding_of(qdiff, name, route):
    (finding,) = qdiff.json(BUGS / f"{name}.qasm", "-b", route)["findings"]
    assert finding["confirmed"]
    return msgspec.convert(finding, Finding)


def status(script):
    return subprocess.run([sys.executable, "-c", script], capture_output=True).returncode
