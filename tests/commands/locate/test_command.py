"""`qdiff locate` holds two versions to assertions or to a suite."""

from tests.running import ROOT

CLEAN, DIRTY = (ROOT / f"docs/examples/adder{each}.qasm" for each in ("", "-dirty"))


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
