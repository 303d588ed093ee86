"""A trusted operation does not pass if its matrix and its definition differ."""

APP = """
import pennylane as qml

def tape(operation):
    return qml.tape.QuantumScript([qml.RY(0.3, 0), qml.RY(0.8, 1), operation])

sound, faulty = tape(qml.GroverOperator([0, 1])), tape(qml.PCPhase(0.3, 3, [0, 1]))
qml.PCPhase.decomposition = lambda operation: [qml.Z(0)]
"""


def test_a_wrong_definition_is_found_though_no_simulator_runs_it(qdiff):
    qdiff.write("app.py", APP)
    names = "app.py:sound", "app.py:faulty"
    report = qdiff.json(*names, "-b", "pennylane", "--mode", "exact", "-j", 1)
    assert [each["trusted"] for each in report["circuits"]] == [["GroverOperator"], ["PCPhase"]]
    statuses = [[each["status"] for each in one["results"]] for one in report["circuits"]]
    assert statuses == [["agree"], ["agree", "differ"]]
    (finding,) = report["findings"]
    assert (finding["oracle"], finding["confirmed"]) == ("consistency", True)
