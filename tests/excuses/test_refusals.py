"""A refusal of an ordinary gate is no excuse."""

from tests.faults import REFUSES
from tests.running import program

REFUSES_T = """
    import cirq
    real = cirq.Simulator._core_iterator
    def refusing(self, circuit, *more, **named):
        if any(op.gate == cirq.T for op in circuit.all_operations()):
            raise TypeError("CliffordSimulator doesn't support T")
        return real(self, circuit, *more, **named)
    cirq.Simulator._core_iterator = refusing
"""


def test_an_importer_may_not_refuse_an_ordinary_gate(qdiff, python_with):
    route = f"cirq@{python_with(REFUSES.format('rx'))}+import"
    mixed = program("h q[0]; rx(0.3) q[1]; reset q[0]; crz(1) q[1], q[0];")
    (finding,) = qdiff.json(qdiff.write("a.qasm", mixed), "-b", route)["findings"]
    assert (finding["stage"], finding["features"], finding["confirmed"]) == ("import", ["rx"], True)


def test_only_a_clifford_simulator_may_refuse_an_ordinary_gate(qdiff, python_with):
    sdk = f"cirq@{python_with(REFUSES_T)}"
    report = qdiff.json(
        qdiff.write("a.qasm", program("t q[0];")), "-b", sdk, "-b", f"{sdk}:clifford"
    )
    assert [each["status"] for each in report["circuits"][0]["results"]] == ["crash", "unsupported"]
