import pytest

from qdiff.checks import Case
from qdiff.triage import features
from qdiff.workers import parse_route
from qdiff_adapters.circuit import (
    CTRL,
    Barrier,
    Circuit,
    Definition,
    Gate,
    If,
    Measure,
    Modifier,
    Reset,
    Store,
    Undo,
    While,
)
from qdiff_adapters.circuit.conditions import Equals, Not, is_set

H, X, T = Gate("h", (0,)), Gate("x", (0,)), Gate("t", (0,))
USER = Gate("user", (0,), definition=Definition(1, (T,)))
A, LAST = is_set(0), Measure(1, 1)


def case_of(*body):
    return Case.of(Circuit.of(2, 2, [*body, LAST]))


@pytest.fixture
def toy(asker):
    route = parse_route("toy")
    return route, asker.engine.catalogue(route)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ([H, Barrier((0,)), Reset(0)], {"h", "barrier", "reset"}),
        ([USER], {"user gate", "t"}),
        ([Gate("x", (0, 1), (), (CTRL, Modifier("pow", 0.5)))], {"x", "ctrl", "root"}),
        ([Undo((H, T))], {"inv", "h", "t"}),
        ([Undo((USER,))], {"inv", "user gate", "t"}),
        ([Measure(0, 0), Undo((H,))], {"mid-circuit measurement", "inv", "h"}),
        ([If(A, (), (H,))], {"if", "empty if", "else", "h"}),
        ([If(Equals((0,), 2), (H,))], {"if", "value too wide", "h"}),
        (
            [While(Not(Equals((0, 1), 1)), (Store(0, A),))],
            {"while", "compound condition", "assignment"},
        ),
        ([Measure(0, 1)], {"overwritten bit"}),
    ],
)
def test_written_features(body, expected):
    assert features.written_features(case_of(*body), with_text=False) == expected


def test_features_are_those_of_what_the_sdk_is_sent(toy):
    user = Gate("user", (0,), definition=Definition(1, (H,)))
    assert features.features_of(case_of(user), *toy) == {"h"}
    assert features.features_of(case_of(Undo((user,))), *toy) == {"inv", "h"}


@pytest.mark.parametrize(
    ("present", "trigger"),
    [({"h", "inv", "sx"}, "inv"), ({"h", "sx"}, "sx"), ({"if", "while"}, "while"), ((), "")],
)
def test_the_most_telling_feature_is_the_trigger(present, trigger):
    assert features.trigger_of(frozenset(present)) == trigger


def test_without_removes_a_feature_at_every_depth(toy):
    case = case_of(H, If(A, (X, While(A, (H, X))), (H,)), Undo((H, X)))
    assert features.without(case, "h", *toy).written.body == (If(A, (X, While(A, (X,)))), LAST)
    assert features.without(case, "inv", *toy).written.body == (*case.written.body[:2], LAST)
    assert features.without(case, "reset", *toy) is None


def test_without_tells_equal_statements_apart(toy):
    rest = features.without(case_of(LAST, X), "overwritten bit", *toy)
    assert rest.written.body == (X, LAST)
