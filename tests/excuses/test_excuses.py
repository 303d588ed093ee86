"""Whatever excuses a failure, or blames one on an SDK, is held to a case where it must not."""

import os
import signal
import sys
import threading
import time

import psutil
import pytest

from qdiff.checks import Case
from qdiff.engine import Engine
from qdiff.inputs.files import Input
from qdiff.results.status import Held
from qdiff.run import Run
from qdiff.workers import Installation, clock, parse_route
from tests.asking import Asker
from tests.running import BELL, ROOT, descendants, eventually, program

REAL = ROOT / "tests" / "planted" / "real"
sys.path.append(str(REAL))
from real_faults import FAULTS  # noqa: E402

TOY, LEVEL_2 = parse_route("toy"), parse_route("qiskit+transpile,level=2")
CZ = program("h q[0]; cz q[0], q[1];")


@pytest.fixture
def real(monkeypatch, asker):
    """Gives the verdict on a fault's own circuit, with the fault planted in the real SDK."""

    def planted(name, text=None):
        with monkeypatch.context() as patch, Engine(jobs=1) as engine:
            patch.setenv("PYTHONPATH", str(REAL), prepend=os.pathsep)
            patch.setenv("REAL_FAULT", name)
            case, route = Case.of_text(text or FAULTS[name].text), parse_route(FAULTS[name].route)
            return Asker(engine, asker.options).using(mode="exact").examine(case, route)

    return planted


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("transpile tilts by 0.01", "of its operations it is off"),
        ("transpile tilts at one gate", "of its operations it is off"),
        ("transpile tilts after a loop", "of its operations it is off"),
        ("transpile tilts long circuits", "which is exact"),
    ],
)
def test_a_fault_inside_the_allowance_is_found(real, asker, name, words):
    verdict = real(name)
    assert verdict.status == "differ"
    assert words in verdict.message
    sound = asker.using(mode="exact").examine(Case.of_text(FAULTS[name].text), LEVEL_2)
    assert (sound.status, sound.notes) == ("agree", ())


def test_honest_approximations_that_add_up_are_no_fault(asker):
    """Each rotation is small enough to drop, and all turn the same way."""
    layer = "rx(2e-6) q[0]; barrier q;"
    text = program("rx(pi/2) q[0];" + layer * 600 + "measure q -> c;", 2)
    verdict = asker.using(mode="exact").examine(Case.of_text(text), LEVEL_2)
    assert verdict.ending is Held.APPROXIMATED
    assert "no part of it is off by too much" in verdict.notes[0]


def test_a_loop_counts_for_the_rounds_that_it_takes():
    loop = "h q; c = measure q; while (c) { h q; c = measure q; }"
    case = Case.of_text(f'OPENQASM 3.0; include "stdgates.inc"; qubit q; bit c; {loop}')
    assert case.rounds() == pytest.approx(1 + 1 / (2**0.5 - 1), abs=1e-4)


def test_what_shots_see_includes_the_allowance_and_detect_says_if_it_is_missed(asker):
    def circuit(spec):
        options = asker.options.using(backends=(spec,), mode="sampled", detect=0.05)
        given = Input("a", text=FAULTS["transpile tilts by 0.2"].text)
        return Run(asker.engine, options, ()).compare_all([given]).circuits[0]

    plain, compiled = circuit("qiskit"), circuit(str(LEVEL_2))
    assert (plain.notes, plain.results[0].sampled.detectable) == (
        [],
        pytest.approx(0.05, abs=0.003),
    )
    assert compiled.results[0].sampled.detectable > 0.12
    assert "--detect 0.05 was not reached" in compiled.notes[0]


def test_endless_recursion_is_a_crash_on_a_small_circuit_alone(real):
    assert real("transpile never returns").status == "crash"
    assert real("transpile never returns", program("h q[0];" * 200)).status == "limit"


@pytest.mark.parametrize(
    ("space", "status"), [("\f", "agree"), ("\u202f", "agree"), ("/**/", "unsupported")]
)
def test_an_importer_is_not_blamed_for_text_that_only_qdiff_accepts(asker, toy, space, status):
    route, odd = parse_route("qiskit+import"), BELL.replace("h q", f"h{space}q")
    assert asker.examine(Case.of_text(odd), route).status == status
    wrong = Case.of_text(program("h q[0]; cy q[0], q[1];").removeprefix("OPENQASM 2.0;"))
    assert wrong.breach
    assert toy("import_swaps_cy").examine(wrong, parse_route("toy+import")).status == "differ"


def workers_of(engine):
    engine.pool.catalogue(Installation("toy"))
    return [each._process.pid for each in engine.pool._workers[Installation("toy")].idle]


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL, signal.SIGINT, signal.SIGSEGV])
def test_a_worker_that_is_ended_once_is_replaced(toy, number):
    asker = toy()
    os.kill(*workers_of(asker.engine), number)
    assert asker.examine(Case.of_text(BELL), TOY).status == "agree"


def test_a_worker_that_is_ended_each_time_blames_nobody_and_spoils_no_baseline(qdiff):
    options = qdiff.write("a.qasm", CZ), qdiff.write("b.qasm", BELL), "-b", "toy", "--no-deep"
    update = "--baseline", "base.toml", "--update-baseline"
    report = qdiff.json("regress", *options, "-b", "pyquil", *update, faults="killed_on_cz")
    result = report["circuits"][0]["results"][0]
    assert (result["status"], report["findings"], report["exit_status"]) == ("inconclusive", [], 2)
    assert result["reason"] == "interrupted"
    assert not (qdiff.folder / "base.toml").exists()


def test_time_in_which_a_worker_did_not_run_is_not_counted(toy):
    asker = toy(timeout=0.3, second_chance=False)
    (worker,) = workers_of(asker.engine)
    os.kill(worker, signal.SIGSTOP)
    threading.Timer(1.5, os.kill, (worker, signal.SIGCONT)).start()
    assert asker.examine(Case.of_text(BELL), TOY).status == "agree"


def test_a_worker_that_never_gets_to_run_is_given_up_on(toy, monkeypatch):
    monkeypatch.setattr(clock, "_LEAST_WAIT", 0.5)
    asker = toy(timeout=0.01, second_chance=False, mode="exact")
    os.kill(*workers_of(asker.engine), signal.SIGSTOP)
    assert "no time to run" in asker.examine(Case.of_text(BELL), TOY).message


def test_a_paused_command_goes_on(qdiff):
    arguments = qdiff.write("a.qasm", CZ), "-b", "toy", "--timeout", 3, "--mode", "exact"
    with qdiff.start(*arguments, faults="slow_on_cz") as process:
        worker = eventually(lambda: descendants(process.pid))[0]
        eventually(lambda: (qdiff.folder / "working").exists())
        for number, pause in ((signal.SIGSTOP, 4), (signal.SIGCONT, 0)):
            for pid in (process.pid, worker):
                psutil.Process(pid).send_signal(number)
            time.sleep(pause)
        assert process.wait() == 0


@pytest.mark.parametrize("fault", ["hang_on_cz", "spin_on_cz"])
def test_a_true_hang_is_still_one(toy, fault):
    asker = toy(fault, timeout=0.3, mode="exact")
    assert asker.examine(Case.of_text(CZ), TOY).status == "timeout"
    assert asker.engine.sender.executions == 2
