"""A case on two releases shows a fix, a new refusal, and a class that can no longer be built."""

from qdiff.campaign.other_release import fixes_and_losses, lost_class
from qdiff.checks import Case
from qdiff.engine.sender import Trace
from qdiff.inputs.specimens import specimens
from qdiff.workers import Installation, Route
from tests.running import BELL

BROKEN = """
import pyquil.simulation as simulation
simulation.NumpyWavefunctionSimulator.do_gate = lambda self, gate: self
"""


def test_a_class_that_no_longer_builds_is_a_regression(asker, python_with):
    python = python_with("import cirq; cirq.CSwapGate.__init__ = lambda self: 1 / 0")
    sound, broken = Installation("cirq"), Installation("cirq", str(python))
    (given,) = (each for each in specimens("cirq") if each.name.endswith("/CSwapGate"))
    (change,) = lost_class(asker.engine, asker.options, given, sound, broken)
    assert change.is_worse and "division by zero" in change.message
    assert lost_class(asker.engine, asker.options, given, broken, broken) == []


def test_a_fix_counts_only_on_a_route_that_ran_the_change(asker, python_with):
    sound, broken = Route("pyquil"), Route("pyquil", str(python_with(BROKEN)))
    old, new = ([(each, asker.examine(Case.of_text(BELL), each))] for each in (broken, sound))
    (fix,) = fixes_and_losses("bell", old, new, [Trace(sound, object, frozenset({0}))])
    assert (fix.kind, fix.backend, fix.is_worse) == ("fix", "pyquil", False)
    assert list(fixes_and_losses("bell", old, new, [])) == []


def test_a_name_that_has_gone_is_lost_support(asker, python_with):
    python = python_with("import pyquil.simulation as s; del s.NumpyWavefunctionSimulator")
    routes = Route("pyquil"), Route("pyquil", str(python))
    old, new = ([(each, asker.examine(Case.of_text(BELL), each))] for each in routes)
    (lost,) = fixes_and_losses("bell", old, new, [])
    assert (lost.kind, lost.is_worse) == ("lost", True)
