"""The script of a wrong export reads the text back."""

from tests.triage.bugs import finding_of, status

RESPACING = (
    "import cirq; write = cirq.Circuit.to_qasm\n"
    "cirq.Circuit.to_qasm = lambda *a, **k: write(*a, **k).replace(' q[', '  q[')"
)


def test_an_export_is_read_back_so_spacing_mends_nothing(qdiff):
    finding = finding_of(qdiff, "cirq-export-if-first-line", "cirq+modifiers+qasm2")
    assert "circuit_from_qasm(exported)" in finding.script and "if (" in finding.after
    assert status(f"{RESPACING}\n{finding.script}") == 1
