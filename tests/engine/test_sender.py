"""A worker that dies in a batch costs only the result that it died on."""

from tests.running import program


def test_a_death_among_many_files_costs_that_one_result(qdiff):
    for index in range(40):
        qdiff.write(
            f"{index:02}.qasm", program("cz q[0], q[1];" if index == 33 else f"rx({index}) q[0];")
        )
    report = qdiff.json(".", "-b", "toy", "--mode", "exact", faults="exit_on_cz")
    assert [each["name"] for each in report["circuits"] if each["verdict"] != "agree"] == [
        "./33.qasm"
    ]
