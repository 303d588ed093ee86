"""A variant can show a fault that its original hides."""

from tests.running import program


def test_a_variant_shows_what_the_circuit_does_not(qdiff):
    qdiff.write("a.qasm", program("h q[0]; s q[0]; h q[0]; s q[0];", 1))
    assert qdiff("a.qasm", "-b", "toy", faults="t_conjugated").returncode == 0
    report = qdiff.json("a.qasm", "-b", "toy", "--variants", 30, faults="t_conjugated")
    assert any(r["variant"] and r["status"] == "differ" for r in report["circuits"][0]["results"])
    assert qdiff("a.qasm", "-b", "toy", "--variants", 30).returncode == 0
