"""A script without its helpers does what it did with them."""

import subprocess
import sys

import pytest

from qdiff.scripts.inlining import ending_at_its_error, without_helpers

VIEW = '''\
def view(value, scale=2):
    """Gives two things that must be equal, or None."""
    import math
    if value < 0:
        return None
    total = math.floor(value) * scale
    return (total, {right})

total = {given}
sides = view(total + 0.5)
if sides:
    assert sides[0] == sides[1]
print(total)
'''


def run(script):
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    return done.returncode, done.stdout


@pytest.mark.parametrize(("given", "right", "status"), [(3, 6, 0), (3, 7, 1), (-3, 7, 0)])
def test_a_helper_is_written_out_and_ends_as_it_did(given, right, status):
    plain = without_helpers(VIEW.format(given=given, right=right))
    assert "def " not in plain and plain.startswith("import math\n")
    assert run(plain)[0] == status


def test_a_helpers_names_do_not_replace_the_scripts():
    assert run(without_helpers(VIEW.format(given=3, right=6))) == (0, "3\n")


def test_a_helper_that_returns_from_a_loop_stays():
    script = "def first(xs):\n    for x in xs:\n        return x\n\nprint(first([4, 5]))\n"
    assert run(without_helpers(script)) == (0, "4\n")


def test_nothing_follows_the_statement_that_raised():
    output = 'Traceback:\n  File "reproduce.py", line 9, in <module>\n    b = f(a)\nKeyError: 1\n'
    assert ending_at_its_error(output, "a = 1\nb = f(a)\nprint(b)\n") == "a = 1\nb = f(a)\n"
