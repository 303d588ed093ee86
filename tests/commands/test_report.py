"""`qdiff report` writes a saved report again."""

from tests.running import program


def test_a_saved_report_comes_back_whole(qdiff):
    qdiff.write("a.qasm", program("x q[0];"))
    qdiff("a.qasm", "missing.qasm", "-b", "toy", "--json", "r.json", faults="reversed_bits")
    assert qdiff("report", "r.json", "--json", "-").stdout == (qdiff.folder / "r.json").read_text()
    assert qdiff("report", "r.json").returncode == 0
    assert "a.qasm" in (qdiff.folder / "r.html").read_text()
