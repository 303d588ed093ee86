"""The page of a change quotes the checkout's files, and no other."""

from qdiff.commands.changes.difference import difference_of
from qdiff.commands.changes.presentation import presentation
from tests.commands.changes.support import sides_of


def test_a_link_out_of_the_checkout_is_not_quoted(tmp_path):
    code = "def tidy():\n    return {!r}\n"
    sides = sides_of(tmp_path, {"own.py": code.format("old")}, {"own.py": code.format("new")})
    (private := tmp_path / "private.py").write_text(code.format("confidential"))
    (sides.new / "linked.py").symlink_to(private)
    shown = presentation(sides.new, difference_of(sides), set(), 0, [])
    unrun = [mark.line.text for mark in shown.all_marks if mark.label == "changed, not run"]
    assert "    return 'new'" in unrun
    assert "confidential" not in repr(shown)
