import pytest

from qdiff.results.ledger import Ledger, NamedRoute
from qdiff.results.model import Change, CircuitReport, InputError, Result
from qdiff.results.status import Failed, Held, Untested, status_of

HELD, WRONG, REFUSED = Held.AGREED, Failed.WRONG, Untested.REFUSED


def circuit(name, unjudged=(), variant=None, **endings):
    results = [Result.of(route, ending, variant=variant) for route, ending in endings.items()]
    return CircuitReport.of(name, results, unjudged)


def ledger_of(*circuits, names=("a",), routes=()):
    ledger = Ledger()
    ledger.expect(names, map(NamedRoute, routes))
    for each in circuits:
        ledger.enter(each)
    return ledger


@pytest.mark.parametrize(
    ("ledger", "status", "unjudged"),
    [
        (ledger_of(circuit("a", x=HELD, y=REFUSED)), 0, []),
        (ledger_of(circuit("a", x=HELD), circuit("of the corpus", x=REFUSED)), 0, []),
        (ledger_of(circuit("a", x=HELD, y=WRONG)), 1, []),
        (ledger_of(circuit("a", x=WRONG), names="ab"), 1, ["b"]),
        (ledger_of(), 2, ["a"]),
        (ledger_of(circuit("a")), 2, ["a"]),
        (ledger_of(circuit("a", x=REFUSED)), 2, ["a"]),
        (ledger_of(circuit("a", x=REFUSED), circuit("a", x=HELD)), 2, ["a"]),
        (ledger_of(circuit("a", variant="laws", x=HELD)), 2, ["a"]),
        (ledger_of(circuit("a", ["<Z0>"], x=HELD)), 2, ["a (<Z0>)"]),
        (ledger_of(circuit("a", x=HELD, y=REFUSED), routes="xy"), 2, ["the backend y"]),
        (ledger_of(circuit("a", x=HELD, y=Untested.INTERRUPTED)), 2, ["a on y"]),
        (ledger_of(circuit("of the corpus", x=REFUSED), names=()), 2, ["every circuit"]),
        (ledger_of(CircuitReport("a", "invalid", InputError("no"))), 2, ["a"]),
    ],
)
def test_one_rule_gives_the_exit_status(ledger, status, unjudged):
    assert (ledger.exit_status, ledger.unjudged) == (status, unjudged)


@pytest.mark.parametrize("reason", Untested)
def test_no_reason_for_not_testing_is_agreement(reason):
    assert status_of(reason) != "agree"
    assert ledger_of(circuit("a", x=reason)).exit_status == 2


def test_against_an_earlier_state_only_what_got_worse_fails_and_the_rest_is_counted():
    ledger = Ledger()
    before = Change("unchanged", "a", "x", "differ", "differ")
    known = Change("unchanged", "a", "y", None, "differ")
    ledger.enter(circuit("a", x=WRONG, y=WRONG, z=REFUSED), [before, known])
    assert ledger.exit_status == 0
    assert ledger.totals.excused == {"refusal": 1, "known issue": 1, "not new": 1}
    worse = Change("regression", "b", "x", "agree", "differ", is_worse=True)
    ledger.enter(circuit("b", x=WRONG), [worse])
    assert ledger.exit_status == 1
