"""The default selection of `regress`, on more files than each route is owed."""

import os

import pytest

from qdiff.commands.regress.baseline import read_baseline
from qdiff.regression.rounds import OWN_FILES_A_ROUTE
from tests.running import program

ALIKE = 2 * OWN_FILES_A_ROUTE
REGRESS = "regress . -b toy -j 1"
# The toy's exporter refuses a reset, so the circuit with the most features tells nothing of sdg.
REFUSED = "h q[0]; sdg q[0]; h q[0]; reset q[0]; rx(0.1) q[1];"


@pytest.fixture
def folder(shell):
    shell.write(**{f"{n}.qasm": program(f"rx({1 + n / 100}) q[0];") for n in range(ALIKE)})
    shell.write(**{"rich.qasm": program(REFUSED), "sdg.qasm": program("h q[0]; sdg q[0]; h q[0];")})
    return shell


def cells(report):
    results = ((e["name"], r) for e in report["circuits"] for r in e["results"])
    return sorted((name, r["backend"], r["status"]) for name, r in results if not r["variant"])


def test_the_selection_is_a_counted_part_of_all_and_its_shards_make_it_up(folder):
    every, chosen = folder.json(f"{REGRESS} --all"), folder.json(REGRESS)
    assert set(cells(chosen)) < set(cells(every)) and not every["scope"]["selected"]
    left_out = len(cells(every)) - len(cells(chosen))
    assert chosen["scope"]["selected"] == {"cells": len(cells(chosen)), "left_out": left_out}
    assert sum(each["left_out"] for each in chosen["circuits"]) == left_out
    assert folder(REGRESS) == 0 and f"left out {left_out}, which --all runs" in folder.out
    assert sum(route == "toy" for _, route, _ in cells(chosen)) == ALIKE + 2
    shards = [folder.json(f"{REGRESS} --shard {part}/2") for part in (1, 2)]
    assert sorted(cells(shards[0]) + cells(shards[1])) == cells(chosen)
    selections = filter(None, (each["scope"]["selected"] for each in shards))
    assert sum(each["left_out"] for each in selections) == left_out
    assert [each["exit_status"] for each in (every, chosen, *shards)] == [0] * 4


def test_a_feature_of_a_refused_circuit_is_judged_in_another(folder, monkeypatch):
    monkeypatch.setattr("qdiff.regression.rounds.OWN_FILES_A_ROUTE", 0)
    monkeypatch.setenv("TOY_FAULTS", "export_misspells_sdg")
    found = cells(folder.json(REGRESS))
    assert {("rich.qasm", "toy+qasm2", "unsupported"), ("sdg.qasm", "toy+qasm2", "differ")} < {
        (name.removeprefix("./"), *rest) for name, *rest in found
    }
    assert folder.status == 1


def test_a_baseline_holds_just_what_was_run(folder):
    def held():
        baseline = read_baseline(folder.folder / "b.toml")
        pairs = ((name, route) for name in baseline.circuits for route in baseline.statuses(name))
        return sum("(" not in route for _, route in pairs)

    command = f"{REGRESS} --baseline b.toml"
    chosen = folder.json(f"{command} --update-baseline")["scope"]["selected"]
    assert held() == chosen["cells"]
    every = folder.json(f"{command} --all")
    assert every["scope"]["baseline"]["lacking"] == chosen["left_out"] and not every["changes"]
    assert folder(f"{command} --all --update-baseline") == 0
    whole = (folder.folder / "b.toml").read_text()
    assert held() == chosen["cells"] + chosen["left_out"] and "format = 4" not in whole
    again = folder.json(f"{command} --update-baseline")
    assert (folder.folder / "b.toml").read_text() == whole and not again["changes"]


def test_a_pipe_is_read_once_and_runs_on_every_route(folder):
    reading, writing = os.pipe()
    os.write(writing, program("x q[0];").encode())
    os.close(writing)
    report = folder.json(f"{REGRESS} /dev/fd/{reading}")
    os.close(reading)
    assert [status for name, _, status in cells(report) if "/dev/" in name] == ["agree"] * 4
