"""Scripts are short, and tell a broken SDK from a mended one."""

import subprocess
import sys

import pytest

from qdiff.inputs.corpus import witness_of
from qdiff.results.sdk_style import Idiom
from qdiff.triage.reproducer import _shortened
from tests.triage.bugs import finding_of, status

# By the bug's circuit: its route, and code that mends the SDK before the script runs.
MENDS = {
    "pl-import-broadcast": (
        "pennylane+import",
        "import re, pennylane as qml; read = qml.from_qasm3\n"
        r"qml.from_qasm3 = lambda text: read(re.sub(r'x (\w+);', r'x \1[0];', text))",
    ),
    "cirq-export-sxdg": (
        "cirq+qasm3",
        "import cirq; write = cirq.Circuit.to_qasm\n"
        "cirq.Circuit.to_qasm = lambda *a, **k: write(*a, **k)"
        ".replace('qubit[', 'gate sxdg a { inv @ sx a; }\\nqubit[', 1)",
    ),
}


@pytest.mark.parametrize("name", MENDS)
def test_it_passes_once_the_sdk_is_mended(qdiff, name):
    route, mend = MENDS[name]
    script = finding_of(qdiff, name, route).script
    assert script.count("\n") <= 15
    assert status(f"{mend}\n{script}") == 0


def test_an_idiom_that_changes_what_is_seen_is_left_out():
    def shown(script):
        return subprocess.check_output([sys.executable, "-c", script], text=True)

    idioms = [Idiom((("2 \\* 3", "5"),)), Idiom((("1 \\+ 1", "2"),))]
    script, _ = _shortened("", "print(1 + 1, 2 * 3)\n", "2 6\n", idioms, shown)
    assert script.strip() == "print(2, 2 * 3)"


def test_an_error_that_goes_by_two_names_is_confirmed(qdiff):
    """NumPy's, whose traceback does not print its `__name__`."""
    given, route = witness_of("cirq-matrix-gate-real-phase")
    (finding,) = qdiff.json(given.path, "-b", route)["findings"]
    assert finding["confirmed"]
