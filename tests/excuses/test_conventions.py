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
