"""A compiler's output may grow only as far as the user allows."""

from qdiff import qasm
from tests.plan.wide_passes import PASSES
from tests.reference.wide import circuits


def test_growth_fails_a_run_only_past_its_limit(qdiff):
    qdiff.write("mine.py", PASSES)
    path = qdiff.write("a.qasm", qasm.write(circuits.ghz(4)))
    route = "qiskit+pass,name=mine.pads+transpile,level=0,coupling=ring"
    command = "regress", path, "-b", route, "--baseline", "b.toml", "--max-growth"
    assert qdiff(*command, "depth=0%", "--update-baseline").returncode == 0
    assert "seeds 5" in (qdiff.folder / "b.toml").read_text()
    strict, lax = (qdiff(*command, e, env={"PADS": "1"}) for e in ("two-qubit=5%", "depth=90%"))
    assert (strict.returncode, lax.returncode) == (1, 0)
    assert "two-qubit 3 -> 5 (+66.7%, past 5%" in strict.stdout
