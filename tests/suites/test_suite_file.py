"""A suite's file is read in any encoding, and a mistake in it is located."""

from dataclasses import replace

import pytest

from qdiff import qasm
from qdiff._errors import UsageError
from qdiff.suites.suite_file import parse_suite, read_suite
from tests.programs import two
from tests.suites.bell import SUITE

BELL = qasm.read_text(two("h q[0]; cx q[0], q[1]; measure q -> c;", 2, 2)).circuit


@pytest.mark.parametrize(
    ("test", "place", "words"),
    [
        ('input = "0"\nnever = ["00"]', "6:1", "1 letter, for 2"),
        ('input = "0x"\nnever = ["00"]', "6:1", "not 'x'"),
        ('input = 11\nnever = ["00"]', "6:1", "in quotes"),
        ('name = "a"\nexpected = {}', "7:1", "did you mean 'expect'"),
        ('input = "00"', "5:1", "checks nothing"),
        ('expect = { "00" = 0.5, "111" = 0.5 }', "6:24", "'111' is no outcome"),
        ('[test.expect]\n"00" = 0.5\n"11" = -0.5', "8:1", "from 0 to 1"),
        ('expect = { "00" = nan }', "6:12", "from 0 to 1"),
        ('expect = { "00" = 0.33, "11" = 0.66 }', "6:1", "add up to 0.99"),
        ('expect = { "00" = 1 }\nnever = ["00"]', "7:10", "also expected"),
        ('never = ["00"]\nprepare = "hh input[0];"', "7:1", "'hh' is not defined"),
        ('never = ["00"]\nprepare = "h q[0];"', "7:1", "input[0]"),
        ('never = ["00"]\nprepare = "reset input;"', "7:1", "only gates"),
        ('never = ["00"]\nshots = 0', "7:1", "shots must be"),
        ('never = ["00"', "6:", "not valid TOML"),
    ],
)
def test_a_mistake_in_a_test_is_located(test, place, words):
    text = f'format = 1\n[[test]]\ninput = "00"\nnever = ["01"]\n[[test]]\n{test}'
    with pytest.raises(UsageError) as raised:
        parse_suite(text, "s.toml", BELL)
    assert str(raised.value).startswith(f"s.toml:{place}")
    assert words in str(raised.value)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "format = 1"),
        ("format = 3", "newer qdiff"),
        ("format = 1", "needs tests"),
        ('format = 1\nqubits = ["r"]', "2:1: unknown qubit 'r'"),
        ('format = 1\nqubits = ["q", "q[0]"]', "second time"),
    ],
)
def test_a_mistake_in_the_head_is_refused(text, words):
    with pytest.raises(UsageError, match=words):
        parse_suite(text, "s.toml", BELL)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_suite_reads_the_same_as_windows_saves_it(tmp_path, encoding):
    (tmp_path / "s").write_bytes(SUITE.replace("\n", "\r\n").encode(encoding))
    suites = read_suite(tmp_path / "s", BELL), parse_suite(SUITE, "s", BELL)
    first, second = ([replace(case, expect=None) for case in each.tests] for each in suites)
    assert first == second
