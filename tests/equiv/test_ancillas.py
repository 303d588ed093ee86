"""Every command notes a dirty ancilla, and none notes a clean one."""

from tests.running import ROOT


def test_the_corpus_and_the_dirty_ancilla(qdiff):
    for name in ("teleportation", "grover-3", "phase-estimation-3", "adder-ripple-2"):
        assert qdiff("test", ROOT / f"corpus/algorithms/{name}.qasm").returncode == 0
    clean, dirty = (ROOT / f"docs/examples/adder{each}.qasm" for each in ("", "-dirty"))
    report = qdiff.json("test", dirty, "--inputs", "a,b")
    assert [(e["status"], e["input"]) for e in report["results"]] == [
        ("fail", "a=1, b=1"),
        ("pass", None),
    ]
    for arguments in ([], ["--inputs", "a,b"]):
        for command in (["equiv", clean], ["test", "--generate", "--force"]):
            more = ["s.toml"] * (command[0] == "test")
            assert "carry[0] dirty" in qdiff(*command, dirty, *more, *arguments).stdout
    assert "dirty" not in qdiff("test", clean, "s.toml", "--generate", "--force").stdout
    scored = qdiff.json("mutate", clean, "--inputs", "a,b", "--max-mutants", "60")
    assert scored["total"]["killed"] > 20 and "sum" in scored["compared_on"]
