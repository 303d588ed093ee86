"""Scripts are short, and tell a broken SDK from a mended one."""

import subprocess
import sys

import pytest

from qdiff.inputs.corpus import witness_of
from qdiff.results.sdk_style import Idiom
from qdiff.triage.reproducer import _Run, _shortened, with_short_paths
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
    "pytket-zzphase-to-rz-phase": (
        "pytket+ZZPhaseToRz",
        "import pytket.passes as passes; passes.ZZPhaseToRz = passes.RemoveBarriers",
    ),
    "qiskit-commuting-router-qubit-order": (
        "qiskit+Commuting2qGateRouter",
        "import qiskit.transpiler.passes as passes\n"
        "import qiskit.transpiler.passes.routing.commuting_2q_gate_routing as routing\n"
        "routing.FindCommutingPauliEvolutions = passes.RemoveBarriers\n"
        "passes.Commuting2qGateRouter = lambda swap_strategy: passes.RemoveBarriers()",
    ),
}


@pytest.mark.parametrize("name", MENDS)
def test_it_passes_once_the_sdk_is_mended(qdiff, name):
    route, mend = MENDS[name]
    script = finding_of(qdiff, name, route).script
    assert script.count("\n") <= 20 and "def " not in script
    assert status(f"{mend}\n{script}") == 0


def test_an_idiom_that_changes_what_is_seen_is_left_out():
    def shown(script):
        return subprocess.check_output([sys.executable, "-c", script], text=True)

    idioms = [Idiom((("2 \\* 3", "5"),)), Idiom((("1 \\+ 1", "2"),))]
    start = _Run("print(1 + 1, 2 * 3)\n", "2 6\n")
    script, _ = _shortened(start, [each.applied for each in idioms], shown)
    assert script.strip() == "print(2, 2 * 3)"


def test_an_error_that_goes_by_two_names_is_confirmed(qdiff):
    """NumPy's, whose traceback does not print its `__name__`."""
    given, route = witness_of("cirq-matrix-gate-real-phase")
    (finding,) = qdiff.json(given.path, "-b", route)["findings"]
    assert finding["confirmed"]


def test_an_output_names_no_folder_of_an_installation_or_a_build():
    output = (
        'File "/home/a/lib/site-packages/cirq/ops.py"; panicked at /b/cache/oq3-0.7/src/a.rs:8; '
        "Assertion (/b/src/cache/tket/src/Circuit/a.cpp : 6); 1 /2/ 3"
    )
    assert with_short_paths(output) == (
        'File "cirq/ops.py"; panicked at oq3-0.7/src/a.rs:8; '
        "Assertion (tket/src/Circuit/a.cpp : 6); 1 /2/ 3"
    )
