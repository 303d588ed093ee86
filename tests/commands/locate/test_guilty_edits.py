from random import Random

import pytest

from qdiff.commands.locate import guilty_edits
from qdiff.commands.locate.search import fewest_to_revert
from qdiff.config.options import Options
from qdiff.inputs.listing import Listing
from tests.commands.locate.edited import versions
from tests.running import ROOT

CLEAN, DIRTY = (ROOT / f"docs/examples/adder{each}.qasm" for each in ("", "-dirty"))


def located(good, bad):
    old, new = Listing.of_text(good), Listing.of_text(bad)
    return guilty_edits.locate(old, new, guilty_edits.by_equivalence(old, None, Options())).lines


@pytest.mark.parametrize("harmful", [1, 2, 3])
def test_harmless_edits_are_left_out(harmful):
    good, bad, guilty = versions(Random(harmful), harmful)
    assert located(good, bad) == guilty


def test_a_scattered_group_that_is_harmless_only_whole():
    group = {1, 12, 25}
    assert fewest_to_revert(range(30), lambda e: 7 in e and len(e & group) in (0, 3)) == [7]


def test_each_standard(qdiff):
    report = qdiff.json("locate", CLEAN, DIRTY, "--inputs", "a,b")
    assert (report["exit_status"], report["held_to"], report["lines"]) == (1, "assertions", [13])
    assert qdiff("locate", DIRTY, CLEAN, "--inputs", "a,b").returncode == 2
    qdiff("test", CLEAN, "s.toml", "--generate", "--inputs", "a,b")
    assert "assert zero carry" in qdiff("locate", CLEAN, DIRTY, "s.toml").stdout
    wrong = qdiff.write("w.qasm", DIRTY.read_text().replace("cx a[2]", "cx  a[1]"))
    # With the assertions off, the dirty carry is harmless to the suite.
    plain = [
        qdiff.write(name, (qdiff.folder / each).read_text().replace("// qdiff:", "// off qdiff:"))
        for name, each in (("good.qasm", CLEAN), ("bad.qasm", wrong))
    ]
    ran = qdiff("locate", *plain, "s.toml")
    assert (
        ran.returncode == 1 and "@@ line 11 @@\n-cx a[2], b[2];\n+cx  a[1], b[2];\n\n" in ran.stdout
    )
