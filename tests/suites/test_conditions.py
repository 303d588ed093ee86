"""An input is found for each condition on the outcomes that can be met."""

from tests.running import program


def test_conditions_on_the_outcomes(qdiff):
    path = qdiff.write("a.qasm", program("ry(0.7) q[0]; h q[1]; cx q[0], q[1]; measure q -> c;", 2))
    conditions = ["11>0.49", "00<0.001", "00=0.1,10=0.1,11=0.4~0.001", "11>0.6"]
    more = [word for each in conditions for word in ("--reach", each)]
    notes = qdiff.json("test", path, "s.toml", "--generate", "--inputs", "q[0]", *more)["notes"]
    assert [e.split(": ")[1] for e in notes if "--reach" in e] == ["a test meets it"] * 3 + [
        "no input can meet it"
    ]
