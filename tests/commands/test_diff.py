"""The main command keeps its contract, its output and its manners."""

import json
import os
import signal

import jsonschema
import pytest

from tests.running import (
    BELL,
    HEADER,
    ROOT,
    descendants,
    eventually,
    is_running,
    program,
    without_times_and_paths,
)

TOY = ("-b", "toy")
SCHEMA = json.loads((ROOT / "docs" / "report.schema.json").read_text())


def test_the_four_sdks_run_and_only_aer_is_blamed_for_its_fusion(qdiff):
    bug = ROOT / "corpus" / "bugs" / "aer-fusion-phase.qasm"
    report = qdiff.json("diff", qdiff.write("bell.qasm", BELL), bug)
    jsonschema.validate(report, SCHEMA)
    bell, fused = ({r["sdk"]: r["status"] for r in each["results"]} for each in report["circuits"])
    assert bell == dict.fromkeys(["qiskit", "cirq", "pyquil", "pennylane"], "agree")
    assert report["circuits"][0]["reference"]["probabilities"] == {"00": 0.5, "11": 0.5}
    assert fused == {**bell, "qiskit": "differ"}
    (finding,) = report["findings"]
    assert (finding["sdk"], finding["stage"], finding["confirmed"]) == ("qiskit", "simulate", True)
    assert report["exit_status"] == 1


def test_folders_files_and_standard_input_mix(qdiff):
    for name in ("all/b.qasm", "all/deeper/a.QASM", "all/notes.txt", "all/.hidden/c.qasm"):
        qdiff.write(name, BELL)
    report = qdiff.json("all", "-", *TOY, stdin=BELL)
    assert [each["name"] for each in report["circuits"]] == ["all/b.qasm", "all/deeper/a.QASM", "-"]


def test_idle_qubits_are_free_and_too_many_active_ones_are_a_limit(qdiff):
    qdiff.write("idle.qasm", program("h q[3]; cx q[3], q[126]; measure q -> c;", 127))
    qdiff.write("wide.qasm", program("h q;", 40))
    idle, wide = qdiff.json("idle.qasm", "wide.qasm", *TOY)["circuits"]
    assert idle["verdict"] == "agree"
    assert (wide["verdict"], wide["results"][0]["status"]) == ("inconclusive", "limit")


def test_inputs_take_their_values_from_the_command_line(qdiff):
    text = 'OPENQASM 3; include "stdgates.inc"; input float t; qubit q; rx(t) q;'
    report = qdiff.json(qdiff.write("a.qasm", text), *TOY, "--param", "t=pi")
    assert report["circuits"][0]["reference"]["probabilities"] == {"1": 1.0}
    warnings = qdiff("a.qasm", *TOY, "--param", "t=pi", "--param", "typo=1").stderr
    assert "--param typo had no effect" in warnings
    assert "--param t " not in warnings


def test_one_seed_gives_one_report_whatever_the_jobs(qdiff):
    for index in range(4):
        qdiff.write(f"{index}.qasm", program(f"ry({index}) q[0]; t q[0]; h q[0];"))

    def report(*options):
        ran = qdiff.json(".", *TOY, "--deep", *options, faults="t_conjugated")
        return without_times_and_paths(ran)

    assert report("--seed", 3, "-j", 1) == report("--seed", 3, "-j", 4) != report("--seed", 4)


def test_detect_plans_enough_shots(qdiff):
    options = "--mode", "sampled", "--detect", "0.01"
    (circuit,) = qdiff.json(qdiff.write("a.qasm", BELL), *TOY, *options)["circuits"]
    assert circuit["results"][0]["sampled"]["detectable"] <= 0.01


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        (["fuz"], "did you mean 'fuzz'"),
        (["a.qasm", "-b", "qiskt"], "did you mean 'qiskit'"),
        (["a.qasm", "-b", "toy+optimize"], "did you mean 'optimise'"),
        (["a.qasm", "--shots", "0"], "shots must be"),
        (["a.qasm", "--mode", "fast"], "mode must be one of"),
        (["a.qasm", "--param", "t"], "NAME=VALUE"),
        (["--json", "a.qasm", "b.qasm"], "would overwrite a.qasm"),
        (["a.qasm", "--json", "."], "Is a directory"),
        (["a.qasm", "--json", "-", "--junit", "-"], "the same place"),
        (["fuzz", "--time", "soon"], "a duration such as"),
        (["fuzz", "--shard", "3/2"], "I/N"),
        (["regress", "--tag", "dynamik"], "did you mean 'dynamic'"),
    ],
)
def test_wrong_usage_is_explained(qdiff, arguments, hint):
    qdiff.write("a.qasm", BELL)
    ran = qdiff(*arguments)
    assert (ran.returncode, ran.stdout) == (2, "")
    assert hint in ran.stderr
    assert (qdiff.folder / "a.qasm").read_text() == BELL


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_no_worker_outlives_the_command(qdiff, how):
    qdiff.write("a.qasm", program("cz q[0], q[1];"))
    with qdiff.start("a.qasm", *TOY, faults="hang_on_cz") as process:
        workers = eventually(lambda: descendants(process.pid))
        os.kill(process.pid, how)
        assert "Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode in (130, -signal.SIGKILL)
    assert eventually(lambda: not any(map(is_running, workers)))


def test_watch_runs_again_on_each_save(qdiff):
    qdiff.write("a.qasm", BELL)
    with qdiff.start("a.qasm", "--watch", *TOY, faults="ry_sign") as process:
        assert "watching" in process.stderr.readline()
        qdiff.write("a.qasm", HEADER + "oops")
        assert process.stderr.readline().startswith("a.qasm:3:")
        assert any("watching" in line for line in process.stderr)
        qdiff.write("a.qasm", program("ry(1) q[0];"))
        assert "watching" in process.stderr.readline()
        process.terminate()
        titles = [line.split()[1] for line in process.stdout if line.startswith("a.qasm")]
    assert titles == ["agree", "differ"]


def test_the_configuration_names_backends_and_flags_win(qdiff):
    qdiff.write("a.qasm", BELL)
    text = '[tool.qdiff.defaults]\nbackends = ["mine"]\nshots = 77\nseed = 5\n'
    qdiff.write("pyproject.toml", text + '[tool.qdiff.backends]\nmine = "toy+optimise"\n')
    report = qdiff.json("a.qasm", "--seed", 6)
    (result,) = report["circuits"][0]["results"]
    assert (result["backend"], result["sampled"]["shots"], report["seed"]) == (
        "toy+optimise",
        77,
        6,
    )
    qdiff.write("qdiff.toml", "[defaults]\nshotz = 1\n")
    assert "did you mean 'shots'" in qdiff("a.qasm").stderr
