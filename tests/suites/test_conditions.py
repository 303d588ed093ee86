"""An input is found for each condition on the outcomes that can be met."""

from qdiff.suites.conditions import parse_condition
from qdiff_adapters.circuit import Circuit
from tests.running import program


def test_conditions_on_the_outcomes(qdiff):
    path = qdiff.write("a.qasm", program("ry(0.7) q[0]; h q[1]; cx q[0], q[1]; measure q -> c;", 2))
    conditions = ["11>0.49", "00<0.001", "00=0.1,10=0.1,11=0.4~0.001", "11>0.6"]
    more = [word for each in conditions for word in ("--reach", each)]
    notes = qdiff.json("test", path, "s.toml", "--generate", "--inputs", "q[0]", *more)["notes"]
    assert [e.split(": ")[1] for e in notes if "--reach" in e] == ["a test meets it"] * 3 + [
        "no input can meet it"
    ]


def test_two_bounds_on_one_outcome_both_count(qdiff):
    assert parse_condition("11>0.2,11<0.3", Circuit.of(2, 2, [])).bounds == {3: (0.2, 0.3)}
    path = qdiff.write("a.qasm", program("h q[0]; measure q -> c;", 2))
    more = "--reach", "11>0.9,11<0.1", "--reach", "11>0.6,11<0.7"
    notes = qdiff.json("test", path, "s.toml", "--generate", *more)["notes"]
    endings = [each.split(": ")[1] for each in notes if "--reach" in each]
    assert endings == ["no input can meet it", "a test meets it"]
