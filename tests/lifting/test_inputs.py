"""Users' own circuits, wherever a file is taken."""

import runpy
import subprocess
import sys

import cirq
import pytest
from qiskit import QuantumCircuit, qpy
from qiskit.circuit.library import RYGate
from qiskit.quantum_info import random_clifford

import qdiff as api
from tests.running import ROOT

APP = ROOT / "docs/examples/app.py"
EXAMPLES = runpy.run_path(str(APP))
QUIL = "# θ\nDECLARE ro BIT[2]\nRY(1) 0\nCNOT 0 1\nMEASURE 0 ro[0]\nMEASURE 1 ro[1]\n"


@pytest.mark.parametrize("name", ["ansatz", "qaoa", "preparation", "fsim", "classifier", "defgate"])
def test_objects_agree_with_no_glue(name):
    (circuit,) = api.assert_agree(EXAMPLES[name](), params="random").circuits
    assert [each.status for each in circuit.results if not each.variant] == ["agree"] * 4
    assert bool(circuit.trusted) == (name in ("preparation", "classifier"))


def test_what_aer_takes_only_after_unrolling_or_by_branches():
    circuit = QuantumCircuit(3)
    circuit.ry(0.9, 0)
    circuit.cx(0, 1)
    circuit.initialize([0.6, 0, 0, 0.8j], [1, 2])
    circuit.append(RYGate(0.5).control(2, annotated=True), [2, 1, 0])
    circuit.append(random_clifford(2, seed=2), [0, 2])
    (result,) = api.assert_agree(circuit, backends="qiskit").circuits[0].results
    assert result.distance < 1e-12


def test_a_name_that_qiskit_makes_up_is_no_change_of_circuit():
    def unnamed():
        inner, outer = QuantumCircuit(1), QuantumCircuit(1)
        inner.h(0)
        outer.append(inner.to_gate(), [0])
        return outer

    assert api.assert_agree(unnamed, backends="qiskit").circuits[0].results[0].status == "agree"


def test_late_binding_keeps_definitions_and_arrays():
    for name, route in (("defgate", "pyquil+bind"), ("classifier", "pennylane+bind")):
        (circuit,) = api.assert_agree(EXAMPLES[name], backends=route).circuits
        assert circuit.results[0].status == "agree"


def test_a_trotter_step_is_a_convention_also_in_another_dialect():
    routes = ["qiskit", "qiskit+qasm3,includes=none", "pyquil"]
    (circuit,) = api.assert_agree(EXAMPLES["evolution"], backends=routes).circuits
    statuses = {each.backend: each.status for each in circuit.results}
    assert [statuses[each] for each in routes] == ["convention", "convention", "agree"]


def test_files_of_each_sdk_as_people_save_them(qdiff):
    with (qdiff.folder / "a.qpy").open("wb") as file:
        qpy.dump(EXAMPLES["qaoa"](), file)
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        for suffix, text in (("quil", QUIL), ("json", cirq.to_json(EXAMPLES["fsim"]()))):
            (qdiff.folder / f"{encoding}.{suffix}").write_text(text, encoding, newline="\r\n")
    report = qdiff.json(*sorted(qdiff.folder.iterdir()), "-b", "pyquil")
    assert [each["verdict"] for each in report["circuits"]] == ["agree"] * 7


def test_parameters_are_inputs_under_their_own_names(qdiff):
    ran = qdiff(f"{APP}:ansatz", "-b", "pyquil")
    assert ran.returncode == 2
    assert "θ[0]" in ran.stderr
    report = qdiff.json(f"{APP}:ansatz", "-b", "pyquil", "--sweep", 3, "--param", "θ[0]=pi/3")
    assert [each["verdict"] for each in report["circuits"]] == ["agree"] * 3
    notes = {each["notes"][-1] for each in report["circuits"]}
    assert len(notes) == 3
    assert not any("θ[0]=" in each for each in notes)


MISTAKES = """
import os, uuid, cirq

def raises():
    return 1 / 0

def number():
    return 5

def needs(argument):
    pass

def qutrit():
    return cirq.Circuit(cirq.IdentityGate(qid_shape=(3,))(cirq.LineQid(0, 3)))

def fickle():
    return cirq.Circuit(cirq.rx(uuid.uuid4().int % 10**9)(cirq.LineQubit(0)))

def dies():
    os._exit(3)
"""


def test_a_mistake_of_the_user_is_never_a_finding(qdiff):
    qdiff.write("m.py", MISTAKES)
    words = {
        "m.py:raises": 'm.py", line 5, in raises',
        "m.py:number": "not int",
        "m.py:needs": "without arguments",
        "m.py:qutrit": "is no qubit: it has 3 levels",
        "m.py:fickle": "another circuit each time",
        "m.py:absent": "it defines no absent",
        "m.py": "m.py:NAME",
        "m.py:dies": "status 3",
        qdiff.write("bad.qpy", "x"): "cannot read it",
        qdiff.write("bad.json", "[1]"): "no Cirq circuit",
        qdiff.write("bad.quil", "H 0\nX $"): "line 2, column 3",
    }
    with qdiff.start(*words, "-b", "cirq") as process:
        out, err = process.communicate()
    assert process.returncode == 2
    assert f"{len(words)} invalid. 0 findings" in out
    assert [each for each in words.values() if each not in err] == []
    assert "qdiff_adapters" not in err


def test_a_folders_code_is_not_run(qdiff):
    qdiff.write("circuits/a.py", "open('ran', 'w')")
    qdiff.write("circuits/a.quil", QUIL)
    assert qdiff("circuits", "-b", "pyquil").returncode == 2
    assert not (qdiff.folder / "ran").exists()


def test_a_fault_that_only_the_object_shows_is_reduced_on_the_object(qdiff):
    qdiff.write(
        "a.py",
        """
import cirq

def pauli():
    a, b = cirq.LineQubit.range(2)
    noise = [cirq.T(b), cirq.Z(b), cirq.T(b)]
    return cirq.Circuit(cirq.H(a), noise, cirq.Z(a), cirq.measure_single_paulistring(cirq.X(a)))
""",
    )
    (finding,) = qdiff.json("a.py:pauli", "-b", "cirq+drop_diagonal_before_measurement")["findings"]
    assert "with its operations [0, " in finding["qasm"]
    assert " t " not in finding["qasm"].replace("\n", " ")
    assert (finding["stage"], finding["confirmed"]) == ("compile", True)


@pytest.mark.parametrize("form", ["qasm2", "qasm3", "qiskit", "cirq", "pyquil", "pennylane"])
def test_what_convert_prints_means_the_same(qdiff, form):
    text = qdiff("convert", qdiff.write("a.quil", QUIL), "--to", form).stdout
    name = qdiff.write("b.qasm", text)
    if not form.startswith("qasm"):
        subprocess.run([sys.executable, "-c", text], check=True)
        variable = {"pyquil": "program", "pennylane": "tape"}.get(form, "circuit")
        name = f"{qdiff.write('b.py', text)}:{variable}"
    assert qdiff("equiv", "a.quil", name).returncode == 0


def test_a_changed_meaning_is_a_finding_between_releases_and_against_a_baseline(qdiff):
    qdiff.write(
        "a.py",
        """
import pyquil

def changes():
    return pyquil.Program("H 0\\nX 1" if pyquil.__version__ == "4.14.3" else "H 0\\nH 1")

def stays():
    return pyquil.Program("X 0" if pyquil.__version__ == "4.14.3" else "H 0\\nZ 0\\nH 0")
""",
    )
    inputs, baseline = ("a.py:changes", "a.py:stays", "--no-deep"), ("--baseline", "b.toml")
    ran = qdiff("regress", *inputs, "-b", "pyquil@4.14.3", *baseline, "--update-baseline")
    if "the package index cannot be reached" in ran.stderr:
        pytest.skip(ran.stderr)
    for report in (
        qdiff.json("regress", *inputs, "-b", "pyquil", *baseline),
        qdiff.json("releases", "pyquil", "4.14.3", sys.executable, *inputs),
    ):
        (finding,) = report["findings"]
        assert (finding["oracle"], finding["origin"]) == ("meaning", "a.py:changes")
        assert (finding["confirmed"], report["exit_status"]) == (True, 1)
