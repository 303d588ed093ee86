"""Scripts are short, and tell a broken SDK from a mended one."""

import os
import subprocess
import sys
from dataclasses import replace

import msgspec
import pytest

from qdiff.inputs.corpus import bug_example
from qdiff.report.markdown import finding_report
from qdiff.results.finding import Finding, rank
from qdiff.results.sdk_style import Idiom
from qdiff.scripts.tidy import tidied
from qdiff.triage.reproducer import _shortened
from tests.running import ROOT

BUGS = ROOT / "corpus" / "bugs"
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
RESPACING = (
    "import cirq; write = cirq.Circuit.to_qasm\n"
    "cirq.Circuit.to_qasm = lambda *a, **k: write(*a, **k).replace(' q[', '  q[')"
)


def finding_of(qdiff, name, route):
    (finding,) = qdiff.json(BUGS / f"{name}.qasm", "-b", route)["findings"]
    assert finding["confirmed"]
    return msgspec.convert(finding, Finding)


def status(script):
    return subprocess.run([sys.executable, "-c", script], capture_output=True).returncode


@pytest.mark.parametrize("name", MENDS)
def test_it_passes_once_the_sdk_is_mended(qdiff, name):
    route, mend = MENDS[name]
    script = finding_of(qdiff, name, route).script
    assert script.count("\n") <= 15
    assert status(f"{mend}\n{script}") == 0


def test_an_export_is_read_back_so_spacing_mends_nothing(qdiff):
    finding = finding_of(qdiff, "cirq-export-if-first-line", "cirq+modifiers+qasm2")
    assert "circuit_from_qasm(exported)" in finding.script and "if (" in finding.after
    assert status(f"{RESPACING}\n{finding.script}") == 1


def test_a_report_follows_the_projects_template(qdiff):
    finding = finding_of(qdiff, "pl-commute-controlled-cswap", "pennylane+commute_controlled")
    assert "qml.matrix(tape," in finding.script and "shots" not in finding.script
    report = finding_report(finding)
    assert report.startswith(r"# \[BUG\] commute\_controlled")
    wanted = [
        "## Expected behavior",
        "should keep the",
        "comes out as",
        "- Python 3.",
        "qdiff, found",
    ]
    assert [each for each in wanted if each not in report] == []
    assert finding.backend not in report and finding.origin not in report
    assert os.getcwd() not in report and sys.prefix not in report

    crash = replace(finding, status="crash", id="a")
    exotic = replace(finding, backend=f"{finding.backend},direction=left", id="a")
    assert sorted([crash, exotic, finding], key=rank) == [finding, exotic, crash]


def test_tidying_keeps_every_effect():
    script = (
        "from a import b\nfrom a import c, d\n\n\ndef unused(x):\n    return unused(x)\n\n\n"
        "idle = Thing()\nresult = b()\nn = c(1)\nprint(n)\nimport e\nm = e.f()\n"
        "print([m for _ in range(2)])\n"
    )
    assert tidied(script) == (
        "import e\nfrom a import b, c\n\nb()\nprint(c(1))\n"
        "m = e.f()\nprint([m for _ in range(2)])\n"
    )


def test_an_idiom_that_changes_what_is_seen_is_left_out():
    def shown(script):
        return subprocess.check_output([sys.executable, "-c", script], text=True)

    idioms = [Idiom((("2 \\* 3", "5"),)), Idiom((("1 \\+ 1", "2"),))]
    script, _ = _shortened("", "print(1 + 1, 2 * 3)\n", "2 6\n", idioms, shown)
    assert script.strip() == "print(2, 2 * 3)"


def test_an_error_that_goes_by_two_names_is_confirmed(qdiff):
    """NumPy's, whose traceback does not print its `__name__`."""
    given, route = bug_example("cirq-matrix-gate-real-phase")
    (finding,) = qdiff.json(given.path, "-b", route)["findings"]
    assert finding["confirmed"]
