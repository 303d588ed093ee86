"""Text that is not strictly OpenQASM excuses a refusal, and no wrong reading."""

import pytest

from qdiff.checks import Case
from qdiff.workers import parse_route
from tests.running import BELL, program


@pytest.mark.parametrize(
    ("space", "status"), [("\f", "agree"), ("\u202f", "agree"), ("/**/", "unsupported")]
)
def test_an_importer_is_not_blamed_for_text_that_only_qdiff_accepts(asker, toy, space, status):
    route, odd = parse_route("qiskit+import"), BELL.replace("h q", f"h{space}q")
    assert asker.examine(Case.of_text(odd), route).status == status
    wrong = Case.of_text(program("h q[0]; cy q[0], q[1];").removeprefix("OPENQASM 2.0;"))
    assert wrong.breach
    assert toy("import_swaps_cy").examine(wrong, parse_route("toy+import")).status == "differ"


def test_another_reading_that_is_too_coarse_to_judge_is_no_finding(qdiff, python_with):
    def status(backend):
        report = qdiff.json(path, "-b", f"{backend}+SolovayKitaev+qasm3,includes=none")
        return report["circuits"][0]["results"][0]["status"]

    losing = python_with("""
        from qiskit import qasm3
        real = qasm3.dumps
        qasm3.dumps = lambda *given, **more: real(*given, **more).replace("\\nccx", "\\n// ccx")
    """)
    turns = "h q[2]; h q[3]; ccx q[0], q[2], q[3]; h q[3]; h q[0]; h q[2]; h q[3]; rx(1) q[0];"
    path = qdiff.write("a.qasm", program(f"x q[4]; x q[1]; ccx q[4], q[1], q[5]; {turns}", 6))
    assert (status("qiskit"), status(f"qiskit@{losing}")) == ("inconclusive", "differ")
