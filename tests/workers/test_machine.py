"""The cores and the memory that count are those that the process may use."""

import pytest

from qdiff.workers import machine


@pytest.mark.parametrize(
    ("membership", "files"),
    [
        ("0::/a/b", {"a/b/memory.max": "max", "a/memory.max": 2**30, "cpu.max": "5 10"}),
        (
            "4:memory:/a\n2:cpu,cpuacct:/",
            {"memory/a/memory.limit_in_bytes": 2**30}
            | {"cpu/cpu.cfs_quota_us": 5, "cpu/cpu.cfs_period_us": 10},
        ),
    ],
)
def test_the_limits_of_a_control_group_count(monkeypatch, qdiff, membership, files):
    for name, text in {**files, "own": membership}.items():
        qdiff.write(name, str(text))
    monkeypatch.setattr(machine, "_CGROUPS", qdiff.folder)
    monkeypatch.setattr(machine, "_MEMBERSHIP", qdiff.folder / "own")
    assert (machine.usable_memory(), machine.usable_cores()) == (2**30, 1)
    monkeypatch.setattr(machine, "usable_cores", lambda: 64)
    assert machine.default_jobs(2**28) == 4
