"""`qdiff changes` fails on what a checkout adds, on nothing else, and leaves the checkout alone."""

import pytest

from tests.commands.changes.support import committed, contents, write

# The base already fails on an s, and no circuit has a gate named "never".
PASS = """\
# This is a pass.

def tidy(circuit):
    made = circuit.copy_empty_like()
    for each in circuit.data:
        if each.name == "never":
            raise ValueError("never")
        if each.name == "s":
            raise KeyError("s")
        if each.name != "id":
            made.append(each)
        if each.name == "rz":
            made.id(0)
    return made
"""
ARGUMENTS = "changes", "--base", "main", "--seed", 1, "-j", 1, "-b", "qiskit+pass,name=mine.tidy"


def test_an_uncommitted_fault_is_one_finding_with_its_line(qdiff, tmp_path_factory):
    committed(qdiff.folder, {"mine.py": PASS})
    write(qdiff.folder, {"mine.py": PASS.replace('!= "id"', 'not in ("id", "cx", "h")')})
    before, notes = contents(qdiff.folder), tmp_path_factory.mktemp("out") / "notes"
    report = qdiff.json(*ARGUMENTS, "--count", 2, "--annotations", notes)
    (finding,) = report["findings"]
    assert (report["exit_status"], finding["status"]) == (1, "differ")
    assert finding["changed_lines"] == ["mine.py:10"]
    ((mark,),) = (each["marks"] for each in report["presentation"]["sections"][0]["entries"])
    assert (mark["line"]["number"], mark["findings"]) == (10, [finding["id"]])
    assert "not in" in mark["line"]["text"]
    assert finding["backend"].startswith("qiskit+")
    (line,) = notes.read_text().splitlines()
    assert line.startswith("::error file=mine.py,line=10,title=qiskit%3A wrong result")
    assert contents(qdiff.folder) == before


def test_a_fault_that_the_base_has_too_fails_nothing(qdiff):
    files = {
        "__init__.py": "from mine._made import *",
        ".gitignore": "_made.py",
        "_made.py": "from mine.own import tidy",
    }
    write(qdiff.folder / "python/mine", files | {"own.py": PASS})
    committed(qdiff.folder, {})
    edited = PASS.replace('== "s"', 'in ("s",)').replace("ValueError", "TypeError")
    write(qdiff.folder, {"python/mine/own.py": edited})
    ran = qdiff(*ARGUMENTS, "--count", 30)
    assert ran.returncode == 0, ran.stdout
    assert "No case ran these changed lines:\n  python/mine/own.py:7\n" in ran.stdout


@pytest.mark.parametrize("error", ["NotImplementedError", "KeyError"])
def test_a_wrong_result_where_the_base_raised_is_a_finding(qdiff, error):
    base = "def tidy(circuit):\n    raise {error}('not yet')\n"
    committed(qdiff.folder, {"mine.py": base.format(error=error)})
    write(qdiff.folder, {"mine.py": "def tidy(circuit):\n    return circuit.copy_empty_like()\n"})
    report = qdiff.json(*ARGUMENTS, "--count", 2)
    assert (report["exit_status"], [each["status"] for each in report["findings"]]) == (
        1,
        ["differ"],
    )


def test_bad_input_gets_a_clear_error(qdiff):
    def error(*arguments):
        ran = qdiff("changes", *arguments)
        assert ran.returncode == 2
        return ran.stderr

    assert "not a git repository" in error("--base", "main")
    committed(qdiff.folder, {"mine.py": PASS})
    assert "has no commit '--help'" in error("--base=--help")
    assert "name its routes" in error("--base", "main")
    write(qdiff.folder, {"mine.py": PASS.replace('"s"', '"t"')})
    assert "has no module other" in error("--base", "main", "-b", "qiskit+pass,name=other.tidy")
    write(qdiff.folder, {"mine.py": "\ndef tidy(:"})
    assert "mine.py:2: " in error(*ARGUMENTS[1:])
