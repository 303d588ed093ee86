"""A difference holds the statements that mean something else, and names all other changed code."""

from pathlib import Path

import pytest

from qdiff._errors import UsageError
from qdiff.commands.changes.checkout import copied_sides
from qdiff.commands.changes.difference import difference_of
from qdiff.commands.changes.statements import as_places
from qdiff.commands.changes.summary import summary_of
from tests.commands.changes.support import committed, sides_of, write

BASE = """\
LIMIT = 3
class Gate:
    def power(self, exponent):
        if exponent > LIMIT:
            exponent = LIMIT
            self.is_capped = True
        return exponent
    def name(self):
        return "gate"
"""
PACKAGE = {"qiskit/__init__.py": "", "qiskit/gate.py": BASE}


def difference(folder, edits, base=PACKAGE):
    return difference_of(sides_of(folder, base, edits))


@pytest.mark.parametrize(
    ("old", "new", "changed", "watched"),
    [
        ("> LIMIT", ">= LIMIT", "4", "4-7"),
        ("            self.is", "        self.is", "6", "4-7"),
        ("            exponent = LIMIT\n", "", "5", "4-6"),
        ("LIMIT = 3", "LIMIT = 4", "1", "1,4-7,9"),
        ("exponent):", "exponent=2):", "3", "3-7"),
        ('    def name(self):\n        return "gate"\n', "", None, "4-7"),
    ],
)
def test_an_edit_is_placed_with_the_functions_that_it_bears_on(
    tmp_path, old, new, changed, watched
):
    found = difference(tmp_path, {"qiskit/gate.py": BASE.replace(old, new)}).watched
    assert as_places(found) == [f"qiskit/gate.py:{watched}"]
    assert as_places(e for e in found if e.is_changed) == [f"qiskit/gate.py:{changed}"] * bool(
        changed
    )


def test_comments_layout_tests_and_documents_are_no_change(tmp_path):
    text = BASE.replace("exponent):", '\n  exponent):  # why\n        """Says so."""')
    edits = {
        "qiskit/gate.py": text,
        "qiskit/gate_test.py": "def test_a():\n    1 / 0",
        "README.md": "New",
    }
    assert difference(tmp_path, edits).is_empty


def test_compiled_code_is_watched_through_the_python_that_imports_it(tmp_path):
    wrapper = (
        "from qiskit._accelerate.fast import (\n  other,\n  cancel,\n)\ndef run():\n    cancel()\n"
    )
    base = PACKAGE | {"qiskit/wrapper.py": wrapper}
    found = difference(tmp_path, {"crates/x.rs": "#[pyfunction]\npub fn cancel() {}"}, base)
    assert as_places(found.watched) == ["qiskit/wrapper.py:6"]
    assert "Not followed line by line: crates/x.rs" in summary_of(found, set(), 0)


def test_what_no_case_ran_is_listed(tmp_path):
    text = BASE.replace("True", "False").replace("return exponent", "return -exponent")
    found = difference(tmp_path, {"qiskit/gate.py": text, "plugin/other.py": "x = 1"})
    ran = {number for number, each in enumerate(found.watched) if each.line in (4, 7)}
    assert list(summary_of(found, ran, 5)) == [
        "1 of 2 changed statements ran. 5 cases ran the code around the change.",
        "No case ran these changed lines:",
        "  qiskit/gate.py:6",
        "Not built, and so not tested: plugin/other.py",
    ]


def test_a_users_own_code_counts_in_any_folder_and_is_not_compiled(tmp_path):
    assert difference(tmp_path / "a", {"examples/tools/mine.py": BASE}, {"README.md": ""}).watched
    with pytest.raises(UsageError, match="compiles only"):
        difference(tmp_path / "b", {"src/lib.rs": ""}, {"README.md": ""})


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("gate.py", f"import math\n{BASE}", BASE),
        ("__init__.py", "from qiskit.gate import Gate", ""),
        ("swap_test.py", BASE, BASE.replace("3", "4")),
        ("gate.py", "class A:\n x: int = 1", "class A:\n x: ClassVar = 1"),
        ("gate.py", "match a:\n case 1: b; c\n case 2: d", "match a:\n case 1: b\n case 2: c; d"),
        ("gate.py", "def (", BASE),
    ],
)
def test_no_real_change_is_taken_for_none(tmp_path, name, old, new):
    base = PACKAGE | {f"qiskit/{name}": old}
    assert not difference(tmp_path, {f"qiskit/{name}": new}, base).is_empty


def test_a_submodule_that_moved_is_named_as_not_tested(tmp_path):
    vendor = committed(tmp_path / "vendor", {"a.c": "1"})
    committed(tmp_path, PACKAGE)

    def unbuilt():
        with copied_sides(tmp_path, "main", print) as sides:
            return difference_of(sides).unbuilt

    assert unbuilt() == []
    committed(vendor, {"a.c": "2"})
    assert unbuilt() == [Path("vendor")]


def test_a_change_to_many_files_is_listed_without_their_folder(tmp_path):
    edits = {f"{folder}/f{n}.py": "x = 1" for folder in ("qiskit/a", "plugin") for n in range(6)}
    lines = list(summary_of(difference(tmp_path, edits), set(), 0))
    assert lines[1:3] == ["No case ran these changed lines, in qiskit/a:", "  f0.py:1"]
    assert lines[-2:] == ["  f4.py:1 f5.py:1", "Not built, and so not tested: 6 files of plugin"]


def test_bytecode_that_git_does_not_ignore_is_no_change(tmp_path):
    write(committed(tmp_path, PACKAGE), {"qiskit/__pycache__/gate.pyc": "", "qiskit/new.py": ""})
    with copied_sides(tmp_path, "main", print) as sides:
        assert sides.changed_files() == [Path("qiskit/new.py")]
