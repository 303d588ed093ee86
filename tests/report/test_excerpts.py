"""A report holds a short file whole, and of a long one the lines near a mark."""

from qdiff.report import excerpts
from qdiff.results.presentation import Mark, SourceLine


def test_lines_are_numbered_as_an_editor_numbers_them():
    lines = excerpts.lines_of("a", "one\r\ntwo\x0cstill two\rthree\n")
    assert [each.text for each in lines] == ["one", "two\x0cstill two", "three"]
    assert excerpts.line_among(lines, "a", 3) == SourceLine("a", 3, "three")
    assert excerpts.line_among(lines, "a", 0).text == excerpts.line_among(lines, "a", 4).text == ""


def test_a_long_file_keeps_the_lines_near_its_own_marks():
    lines = excerpts.lines_of("a", "x q;\n" * 100)
    marks = [Mark(lines[49], "bad", "failed"), Mark(SourceLine("b", 9, ""), "bad", "failed")]
    assert [each.number for each in excerpts.excerpt(lines, marks)] == list(range(47, 54))
    assert excerpts.excerpt(lines[:20], []) == lines[:20]


def test_a_file_that_is_gone_has_no_lines(tmp_path):
    assert excerpts.lines_on_disk("a", tmp_path / "a") == []
