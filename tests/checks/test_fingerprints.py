"""An error that has only shifted is the same failure, and one that has grown is not."""

from tests.conftest import PLANTED
from tests.running import program


def test_a_shifted_error_is_no_regression_and_one_that_has_grown_is(qdiff, python_with):
    def release(of_rx, of_ry):
        return python_with(f"""
import sys; sys.path.append({PLANTED!r})
from toysdk.simulator import GATES
rx, ry = GATES["rx"], GATES["ry"]
GATES.update(rx=lambda a: rx(a + {of_rx}), ry=lambda a: ry(a + {of_ry}))
""")

    files = [qdiff.write(f"{name}.qasm", program(f"{name}(1) q[0];")) for name in ("rx", "ry")]
    report = qdiff.json(
        "releases", "toy", release(0.01, 0.01), release(0.015, 1), *files, "--no-deep"
    )
    assert [each["kind"] for each in report["changes"]] == ["unchanged", "regression"]
    assert [each["confirmed"] for each in report["findings"]] == [True]
