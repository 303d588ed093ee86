"""An oracle is one file, and nothing else needs to know of it."""

import json
import sys
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from qdiff import oracles
from qdiff.cli.main import run
from qdiff.excuses import excused_at_once
from qdiff.oracles import registry
from qdiff.oracles.registry import guards
from qdiff_adapters.protocol import Size
from tests.oracles.answers import DRAWN, SIZE, TASK, answer, export, said, tally
from tests.running import BELL, ROOT, program

CIRCUIT = program("t q[2]; ry(0.7) q[0]; s q[0]; ry(0.8) q[0]; h q[1]; cx q[1], q[2]; rz(1) q[1];")


@pytest.fixture
def with_toy_oracle(monkeypatch):
    def forget():
        for cached in (registry.every_oracle, registry.guards, registry.laws):
            cached.cache_clear()

    monkeypatch.setattr(oracles, "__path__", [*oracles.__path__, f"{ROOT}/tests/planted/oracles"])
    forget()
    yield
    forget()
    sys.modules.pop("qdiff.oracles.stutter", None)


def diff(qdiff, monkeypatch, capsys):
    monkeypatch.chdir(qdiff.folder)
    monkeypatch.setenv("TOY_FAULTS", "s_self_inverse")
    status = run([qdiff.write("a.qasm", CIRCUIT), "-b", "toy", "--deep", "--json", "r.json"])
    return status, capsys.readouterr().out, json.loads((qdiff.folder / "r.json").read_text())


def test_without_the_toy_oracle_nothing_sees_the_fault(qdiff, monkeypatch, capsys):
    assert diff(qdiff, monkeypatch, capsys)[0] == 0


def test_a_new_file_is_planned_confirmed_reduced_scripted_and_reported(
    with_toy_oracle, qdiff, monkeypatch, capsys
):
    status, shown, report = diff(qdiff, monkeypatch, capsys)
    (finding,) = report["findings"]
    assert (status, finding["oracle"], finding["part"]) == (1, "stutter", "optimise")
    alarms = [each for each in report["circuits"][0]["results"] if each["oracle"] == "stutter"]
    assert {each["sampled"]["shots"] for each in alarms} == {4 * 500}
    assert (finding["gates"], finding["confirmed"]) == (3, True)
    assert [qdiff.script_status(finding, faults) for faults in ("s_self_inverse", "")] == [1, 0]
    assert "toy: wrong result of a repeated gate at compile, in optimise" in shown


def test_each_file_of_the_package_holds_one_oracle():
    found = Counter(kind.__module__.rpartition(".")[2] for kind in registry.every_oracle())
    files = {path.stem for path in (ROOT / "qdiff" / "oracles").glob("*.py")}
    assert found == dict.fromkeys(files - {"__init__", "registry"}, 1)


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (answer(tally({0: 0.5, 3: 0.5})), None),
        (export(BELL), None),
        (answer(status="crash"), ("crash", "crash")),
        (answer(status="timeout"), ("timeout", "crash")),
        (answer(status="limit"), ("limit", None)),
        (answer(status="fault"), ("inconclusive", None)),
        (replace(answer(status="unsupported"), is_misread=True), ("crash", "spelling")),
        (answer(status="misshapen"), ("differ", "conservation")),
        (answer(spec="toy+optimise", sizes=[SIZE, Size(1, 2, 4, 0)]), ("differ", "conservation")),
        (export(BELL.replace("qreg q[2];", "qreg q[2]; qreg r[1];")), ("differ", "conservation")),
        (export(BELL.replace("h q", "hh q")), ("differ", "syntax")),
        (answer(tally({0: 0.5, 3: 0.6})), ("differ", "validity")),
        (answer(tally({0: 1.1, 3: -0.1})), ("differ", "validity")),
        (answer(tally({0: np.nan})), ("differ", "validity")),
        (answer(tally({0: 999}, shots=1000), DRAWN), ("differ", "validity")),
    ],
)
def test_the_guards(given, expected):
    objection = next(filter(None, (each.objection(given) for each in guards())), None)
    assert said(objection and excused_at_once(TASK, objection)) == expected
