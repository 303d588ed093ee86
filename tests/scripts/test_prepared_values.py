"""What a helper prepares is written out as a value."""

import subprocess
import sys

from qdiff.scripts.prepared_values import with_value_written_out, without_idle_circuits
from qdiff.scripts.tidy import tidied

WRITER = "def source_of(name, value):\n    return f'{name} = {value[:]!r}'\n"
HELPERS = "def doubled(xs):\n    return xs * 2\n\ndef count(xs):\n    return len(xs)\n\n"


def run(script):
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout


def test_a_value_replaces_its_helper_unless_it_cannot_be_written():
    script = HELPERS + "print(count([0]))\nprint(sum(doubled([1, 2])))\n"
    assert with_value_written_out("count", WRITER, run, script) == script
    plain = tidied(with_value_written_out("doubled", WRITER, run, script))
    assert "sum([1, 2, 1, 2])" in plain and "doubled" not in plain


def test_a_circuit_that_nothing_looks_at_gives_way():
    script = "circuit = Circuit()\ncircuit.h(0)\nplain = Circuit()\nplain.x(0)\nplain.run()\n"
    assert without_idle_circuits(script) == "circuit = Circuit()\ncircuit.x(0)\ncircuit.run()\n"
