"""A device's factory runs only when the user names it."""

from tests.devices.local_lab import lab_fixture  # noqa: F401


def test_a_factory_runs_only_when_it_is_named(qdiff, lab):
    lab("locked_out")
    assert qdiff("a.qasm", "-b", "toy").returncode == qdiff("backends", "-b", "toy").returncode == 0
    fuzzed = qdiff("fuzz", "-b", "locked_out", "--config", "qdiff.toml")
    assert "only diff, regress and test" in fuzzed.stderr
    with (qdiff.folder / "qdiff.toml").open("a") as stream:
        stream.write('[defaults]\nbackends = ["locked_out"]')
    assert "only when -b names it" in qdiff("a.qasm").stderr
    assert not (qdiff.folder / "ran.txt").exists()
