import re

from qdiff.report.markdown import run_summary
from qdiff.results.finding import KnownAs
from qdiff.results.model import Change
from tests.report.sample_reports import circuit, finding, report, result

MIB = 2**20


def test_a_summary_that_fits_is_whole():
    text = run_summary(report([circuit("a", result("cirq"))], [finding()]))
    assert "Cut to fit" not in text and "import cirq" in text and "| `a` | agree |" in text


def test_known_findings_give_way_to_new_ones_and_the_cut_is_told():
    def large(name, **more):  # of three bytes a character
        return finding(name, script=f"# script of {name}\n# {'€' * 100_000}", **more)

    known = [large(f"known{n}", known=KnownAs("k", "an old bug", None)) for n in range(5)]
    text = run_summary(report([], [*known, large("new0"), large("new1")]))
    assert len(text.encode()) < MIB
    assert re.findall(r"script of (\w+)", text) == ["new0", "new1", "known0"]
    assert "`known4` (known)" in text
    assert "**Cut to fit 1 MB.** Shortened: 4 findings. `--json`" in text[:300]
    assert text.count("```") % 2 == 0


def test_what_does_not_fit_even_when_short_is_counted():
    text = run_summary(report([], [finding(f"f{n}", message="m" * 200) for n in range(6000)]))
    assert len(text.encode()) < MIB
    left_out = re.search(r"Left out: ([\d,]+) findings", text)[1].replace(",", "")
    assert text.count("\n## cirq") + int(left_out) == 6000


def test_no_one_part_can_take_the_summary_past_the_cap():
    wide = "😀" * 400
    kinds = ("regression", "lost", "fix", "gained")
    changes = [Change(kind, wide, wide, wide, "differ") for kind in kinds for _ in range(300)]
    printed = ["first", "x" * 2 * MIB, "the score"]
    found = [finding(qasm="x" * 2 * MIB)]
    text = run_summary(report([], found, "regress", changes=changes, summary=printed))
    assert len(text.encode()) < MIB
    for words in ("first", "the score", "## New failures: 300 results\n\n|", "cirq-import-1"):
        assert words in text
