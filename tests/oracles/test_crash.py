"""A route that gives no result is a finding."""

from tests.running import BELL, program


def test_a_hang_costs_one_result(qdiff):
    qdiff.write("hangs.qasm", program("cz q[0], q[1];"))
    qdiff.write("runs.qasm", BELL)
    options = "-b", "toy", "--timeout", "1", "--mode", "exact"
    report = qdiff.json("hangs.qasm", "runs.qasm", *options, faults="hang_on_cz")
    assert [each["results"][0]["status"] for each in report["circuits"]] == ["timeout", "agree"]
    assert [finding["confirmed"] for finding in report["findings"]] == [True]
