"""What qdiff writes as TOML reads back the same, and a mistake in a suite is located."""

import shutil
import tomllib
from pathlib import Path

import pytest

from tests.running import BELL, ROOT


def test_an_update_keeps_an_earlier_baseline_and_quotes_any_name(shell):
    shutil.copytree(ROOT / "tests/stored/format-2", ".", dirs_exist_ok=True)
    before, odd = tomllib.loads(Path("baseline.toml").read_text()), 'a"\\\x7f.é].qasm'
    shell.write(**{odd: BELL})
    assert shell(f"regress {odd} -b toy --no-deep --baseline baseline.toml --update-baseline") == 0
    text = Path("baseline.toml").read_text()
    after = tomllib.loads(text)
    assert list(after["circuits"]) == [odd, "z.qasm"] and text.endswith("\n[end]\n")
    assert all(after[key] == before[key] for key in ("format", "values", "quality"))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("tolerance = 1\n[[test]]", "s:2:1: tolerance must be a number from 1e-9 to below 1"),
        ("test = 3", "s:2:1: test must be tables, each under a line [[test]], not 3"),
        ("qubits = 'q'", "s:2:1: qubits must be a list of strings"),
        ("[[test]]\nname = 'a'\nexpect = 1", "s:4:1: expect must be a table, as in"),
        ("[[test]]\nparams = { n = [1] }", "s:3:1: params must be a table, as in"),
        ("[[test]]\n[test.expect]\n00 = 0.5\n11 = true", "s:5:1: a probability is a number"),
    ],
)
def test_a_value_of_the_wrong_type_is_located(shell, text, words):
    shell.write(a=BELL, s=f"format = 1\n{text}")
    assert shell("test a s -b reference") == 2
    assert words in shell.err
