"""An audited program behaves as it does alone, and its findings lead to its lines."""

import itertools
import json
import os
import subprocess
import sys
import sysconfig
import textwrap
from pathlib import Path
from types import SimpleNamespace

import pytest

from qdiff_adapters.recording.frames import users_line
from qdiff_adapters.recording.hooks import Subject
from qdiff_adapters.recording.sample import picked
from tests.audit.auditing import audited, only_in_the_program, with_fault

pytestmark = pytest.mark.own_process

BELL = """
from qiskit import QuantumCircuit, transpile
from qiskit.quantum_info import Statevector
c = QuantumCircuit(2)
c.h(0), c.cx(0, 1), c.t(1)
"""
T_IS_S = """
    from qiskit.circuit.library import SGate, TGate
    TGate.__array__ = SGate.__array__
"""


def test_the_program_behaves_as_it_does_alone(qdiff):
    text = BELL + textwrap.dedent("""
        import os, random, sys, warnings, numpy as np, pickle
        from qiskit.circuit.library import QFTGate
        from qiskit.providers.fake_provider import GenericBackendV2
        random.seed(1), np.random.seed(1)
        c.append(QFTGate(2), [0, 1])
        for _ in range(3):
            warnings.warn("once")
            Statevector(c), transpile(c, seed_transpiler=1)
        transpile(c, GenericBackendV2(2, seed=1), coupling_map=[[0, 1]], seed_transpiler=1)
        print(random.random(), np.random.rand(), QuantumCircuit(1).name, sys.stdin.read())
        print(sys.path[1:], "qdiff" in sys.modules, os.environ.get("PYDANTIC_DISABLE_PLUGINS"))
        print(pickle.loads(pickle.dumps(transpile)) is transpile)
        transpile(c, optimization_level=7)
    """)
    qdiff.write("app.py", text)
    environment = {k: v for k, v in os.environ.items() if k != "PYDANTIC_DISABLE_PLUGINS"}
    more = {"cwd": qdiff.folder, "env": environment, "input": "typed", "text": True}
    alone, under = (
        subprocess.run([*front, sys.executable, "app.py"], capture_output=True, **more)
        for front in ([], [sys.executable, "-m", "qdiff", "audit", "--"])
    )
    assert "typed" in alone.stdout and "Traceback" in alone.stderr
    assert under.stdout == alone.stdout
    assert under.stderr.startswith(alone.stderr)
    assert (under.returncode, under.stderr.splitlines()[-1]) == (
        2,
        "The program itself exited with 1.",
    )


def test_a_finding_leads_with_the_line_and_is_reduced_and_scripted(qdiff):
    report = audited(qdiff, BELL + "Statevector(c)  # here", fault=T_IS_S)
    (finding,) = report["findings"]
    assert (report["exit_status"], finding["called_at"], finding["confirmed"]) == (
        1,
        "app.py:6",
        True,
    )
    assert (finding["part"], finding["gates"]) == ("quantum_info", 2)
    assert report["err"].startswith("app.py:6: qiskit: ")


def test_a_known_bug_fails_the_run_and_its_id_holds_no_path(qdiff):
    text = """
        from qiskit import QuantumCircuit
        from qiskit.circuit.library import SwapGate
        from qiskit_aer import AerSimulator
        c = QuantumCircuit(3)
        c.append(SwapGate().control(1, ctrl_state=0, annotated=False), [0, 1, 2]), c.measure_all()
        AerSimulator().run(c).result()
    """
    (qdiff.folder / "env").symlink_to(sys.prefix)  # so it counts as another interpreter
    report = audited(qdiff, text, python=qdiff.folder / "env" / "bin" / "python")
    (finding,) = report["findings"]
    assert finding["known"]["id"] == "qiskit-aer-negctrl-swap"
    assert finding["id"] == f"qiskit-aer-negctrl-swap-{finding['versions']['qiskit']}"
    assert report["circuits"][0]["results"][0]["findings"] == [finding["id"]]
    assert report["exit_status"] == 1


def test_an_error_is_a_finding_only_if_a_route_crashes_alike(qdiff):
    fault = """
        import qiskit.qasm2
        real = qiskit.qasm2.dumps
        qiskit.qasm2.dumps = lambda c: [][0] if "t" in c.count_ops() else real(c)
    """
    text = BELL + textwrap.dedent("""
        import contextlib, qiskit.qasm2
        with contextlib.suppress(IndexError):
            qiskit.qasm2.dumps(c)  # the SDK's
        with contextlib.suppress(Exception):
            transpile(c, basis_gates=["x"], seed_transpiler="a secret")  # the caller's
    """)
    report = audited(qdiff, text, fault=fault)
    assert report["statuses"] == {"the SDK's": {"crash"}, "the caller's": {"unsupported"}}
    assert "secret" not in (qdiff.folder / "report.json").read_text()


def test_children_are_recorded_and_a_dead_program_keeps_its_calls(qdiff):
    text = BELL + textwrap.dedent("""
        import multiprocessing, os, subprocess, sys, threading
        if sys.argv[1:]:
            sys.exit(Statevector(c) is None)  # child
        subprocess.run([sys.executable, "app.py", "child"])
        for kind in threading.Thread, multiprocessing.get_context("fork").Process:
            (worker := kind(target=lambda: Statevector(c))).start(), worker.join()  # worker
        for _ in range(300):
            Statevector(c)  # loop
        os.kill(os.getpid(), 9)
    """)
    report = audited(qdiff, text)
    sizes = {len(each["results"]): each["left_out"] for each in report["circuits"]}
    assert sizes == {1: 0, 2: 0, 38: 218}
    assert report["exit_status"] == 2
    assert report["summary"][-1] == "The program itself was ended by Killed."


def test_a_thread_that_outlives_the_main_one_is_recorded(qdiff):
    text = """
        import threading
        def work():
            threading.main_thread().join()
            from pyquil import Program
            from pyquil.simulation.tools import program_unitary
            program_unitary(Program("X 0"), 1)  # late
        threading.Thread(target=work).start()
    """
    assert audited(qdiff, text)["statuses"] == {"late": {"agree"}}


def test_a_late_round_of_a_loop_is_in_the_sample(qdiff):
    fault = """
        import itertools
        from qiskit.quantum_info import Statevector
        real, rounds = Statevector.__init__, itertools.count()
        def drifting(self, data, dims=None):
            real(self, data, dims)
            if hasattr(data, "qubits") and next(rounds) > 100:
                self._data = self._data[::-1]
        Statevector.__init__ = drifting
    """
    text = BELL + "for _ in range(200): Statevector(c)"
    (circuit,) = audited(qdiff, text, fault=only_in_the_program(fault))["circuits"]
    assert [each["call"] for each in circuit["results"] if each["status"] == "differ"] == [
        112,
        128,
        160,
        192,
    ]
    assert circuit["notes"] == ["36 of its 200 calls were examined"]


def test_the_sample_of_a_batch_reaches_its_end_and_leaves_no_long_gap():
    rows = picked([Subject(2, 5, None)] * 200, {})
    assert (len(rows), rows[0], rows[-1]) == (36, 0, 199)
    assert max(later - row for row, later in itertools.pairwise(rows)) == 6


@pytest.mark.parametrize(("qubits", "most"), [(2, 49), (13, 17)])
def test_a_long_loop_of_batches_has_a_small_sample(qubits, most):
    batch, counts = [Subject(qubits, 5, None)] * 10, {}
    assert sum(len(picked(batch, counts)) for _ in range(10_000)) == most


def test_nothing_judged_is_no_pass(qdiff):
    ran = qdiff("audit", "--", sys.executable, "-c", "import qiskit_aer")
    assert (ran.returncode, ran.stdout, "PYTHONPATH" in ran.stderr) == (2, "", False)
    assert ran.stderr.startswith("No call was recorded: the program made none")
    isolated = qdiff("audit", "--", sys.executable, "-I", "-c", "pass")
    assert (isolated.returncode, "PYTHONPATH" in isolated.stderr) == (2, True)
    missing = qdiff("audit", "--", "no-such-program")
    assert (missing.returncode, "cannot run no-such-program" in missing.stderr) == (2, True)


def test_saved_circuits_have_no_doubles_and_run_on_their_routes(qdiff):
    text = BELL + "Statevector(c), Statevector(c), transpile(c, optimization_level=0)"
    audited(qdiff, text, "--save", "seeds")
    (path,) = (qdiff.folder / "seeds").iterdir()
    with path.open("a") as file:
        file.write("// route: qiskit+pass,name=os.abort\n")
    report = qdiff.json("regress", "seeds", "-b", "qiskit", "--mode", "exact")
    routes = {each["backend"] for each in report["circuits"][0]["results"]}
    assert "qiskit+transpile,level=0,basis=none" in routes
    assert not any("abort" in each for each in routes)
    assert report["exit_status"] == 0


@pytest.mark.parametrize(("fault", "flags", "status"), [("", [], 0), (T_IS_S, ["-n", "1"], 1)])
def test_pytest_judges_its_own_run(qdiff, fault, flags, status):
    qdiff.write("test_it.py", BELL + "def test_it(): Statevector(c)")
    fault = fault and only_in_the_program(fault).replace('"QDIFF_RECORD" in os.environ', "True")
    command = [sys.executable, "-m", "pytest", "-q", "--qdiff", *flags]
    environment = {**os.environ, **with_fault(qdiff, fault)}
    ran = subprocess.run(command, cwd=qdiff.folder, env=environment, capture_output=True, text=True)
    assert (ran.returncode, "1 passed" in ran.stdout) == (status, True), ran.stdout + ran.stderr
    assert f"1 call at 1 place: 1 {'failed' if status else 'right'}." in ran.stdout


def release_with(folder, changes):
    """Returns a Python whose Qiskit ends its `__init__.py` with these changes."""
    installed = Path(sysconfig.get_path("platlib"))
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    (own,) = folder.glob("lib/*/site-packages")
    (own / "rest.pth").write_text(str(installed))
    (own / "qiskit").mkdir()
    for each in (installed / "qiskit").iterdir():
        if each.name not in ("__init__.py", "__pycache__"):
            (own / "qiskit" / each.name).symlink_to(each)
    text = (installed / "qiskit" / "__init__.py").read_text() + textwrap.dedent(changes)
    (own / "qiskit" / "__init__.py").write_text(text)
    return folder / "bin" / "python"


def test_releases_pairs_the_calls_of_a_command(qdiff):
    changes = """
        _real = transpile
        def transpile(circuit, optimization_level=None, **named):
            if optimization_level == 3:
                raise KeyError
            named["initial_layout"] = [1, 0]
            made = _real(circuit, optimization_level=optimization_level, **named)
            if optimization_level == 1:
                made.h(0), made.h(0)
            if optimization_level == 2:
                made.x(0)
            return made
    """
    text = BELL + textwrap.dedent("""
        transpile(c, optimization_level=0)
        transpile(c, optimization_level=1)
        transpile(c, optimization_level=2)
        transpile(c, optimization_level=3)
        Statevector(c)
    """)
    qdiff.write("app.py", text)
    new = release_with(qdiff.folder / "new", changes)
    arguments = "releases", "qiskit", sys.executable, new, "--run", f"{sys.executable} app.py"
    with qdiff.start(*arguments, "--json", "-") as process:
        report = json.loads(process.communicate(timeout=600)[0])
    changed = {(each["circuit"], each["kind"], each["is_worse"]) for each in report["changes"]}
    assert changed == {
        ("the program", "regression", True),
        ("app.py:8: transpile", "grown", False),
        ("app.py:9: transpile", "regression", True),
        ("app.py:9: transpile", "grown", False),
        ("app.py:10: transpile", "regression", True),
        ("app.py:11: Statevector", "lost", True),
    }
    assert process.returncode == 1


def test_a_notebooks_cell_goes_by_its_count(monkeypatch):
    names = {"/tmp/ipykernel_7/123.py": ("Cell", "In[3]")}
    shell = SimpleNamespace(compile=SimpleNamespace(format_code_name=names.get))
    monkeypatch.setitem(sys.modules, "IPython", SimpleNamespace(get_ipython=lambda: shell))
    frame = eval(compile("sys._getframe()", *names, "eval"))
    assert users_line(frame) == "<cell In[3]>:1"
