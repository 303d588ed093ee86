"""These functions return the findings of a run on one circuit."""

import subprocess
import sys

from qdiff.checks import Case
from qdiff.inputs.files import Input
from qdiff.run import Run
from qdiff.triage.causes import built_in_causes
from qdiff.workers import parse_route
from tests.running import program


def findings(asker, body):
    return Run(*asker).compare_all([Input("a", text=program(body))]).findings


def broken_law(asker, body, spec):
    """Returns the one finding of the first law that a route breaks."""
    failure = asker.examine_laws(Case.of_text(program(body)), parse_route(spec))
    assert failure.has_failed
    ((finding,),) = Run(*asker, built_in_causes()).explain("a", [failure]).values()
    return finding


def passes_without_the_fault(finding):
    return subprocess.run([sys.executable, "-c", finding.script], check=False).returncode == 0
