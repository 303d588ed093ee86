"""A cover goes on until each trait is judged, or no circuit that has it is left."""

import pytest

from qdiff.regression.cover import ROUNDS, Candidate, Cover


def circuit(name, traits, cost=1.0, details="", is_preferred=True):
    return Candidate(name, frozenset(traits), cost, frozenset(details), is_preferred=is_preferred)


def rounds(candidates, outcome=lambda _: "held", required=()):
    cover, chosen = Cover(candidates), []
    for number in range(ROUNDS):
        chosen.append(cover.choose(number, required))
        for name in chosen[-1]:
            cover.learn(name, outcome(name))
    return [each for each in chosen if each]


DENSE = [circuit("all", "abc"), circuit("a", "a"), circuit("b", "b"), circuit("c", "c")]


def test_one_circuit_that_holds_stands_for_the_others_in_any_order():
    assert rounds(DENSE) == rounds(DENSE[::-1]) == [["all"]]


@pytest.mark.parametrize("outcome", ["untested", "failed"])
def test_a_refusal_or_a_failure_covers_nothing(outcome):
    chosen = rounds(DENSE, lambda name: outcome if name == "all" else "held")
    assert chosen == [["all"], ["a", "b", "c"]]


def test_the_one_circuit_that_a_route_takes_is_found_among_many():
    many = [circuit(f"{number:03}", "a") for number in range(500)]
    assert "499" in rounds(many, lambda name: "held" if name == "499" else "untested")[-1]


def test_a_route_that_always_fails_is_not_given_everything():
    many = [circuit(f"{number:03}", "a") for number in range(500)]
    assert sum(map(len, rounds(many, lambda _: "failed"))) == 2


def test_a_circuit_that_met_a_bug_is_taken_only_for_a_feature_that_has_not_failed():
    bugs = [circuit(name, name.lower(), 9, "c")._replace(has_met_bug=True) for name in "ABC"]
    assert rounds([DENSE[1], *bugs], lambda _: "failed") == [["a", "B"]]


def test_a_detail_is_tried_twice():
    many = [circuit(name, "a", details="a") for name in "xyz"]
    assert rounds(many, lambda _: "untested") == [["x"], ["y"]]


def test_required_then_preferred_then_cheap_circuits_come_first():
    assert rounds(DENSE, required=["b"]) == [["b", "all"]]
    assert rounds([circuit("all", "abcd", is_preferred=False), *DENSE[1:]]) == [[*"abc", "all"]]
    assert rounds([circuit("all", "abc", cost=4), *DENSE[1:]]) == [[*"abc"]]
