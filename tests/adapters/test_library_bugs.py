"""Publicly reported bugs that only the SDKs' wider libraries show, each on a route of `--deep`."""

from dataclasses import replace

import pytest

from qdiff import qasm
from qdiff.checks import Case
from qdiff.ir.library import operation_of
from qdiff.plan.deep_routes import deep_routes
from qdiff.workers import parse_route
from qdiff_adapters.circuit import CTRL, Circuit, Gate
from tests.running import program
from tests.shared import SHARED, needs_shared


def around(kind, payload, *modifiers):
    made = operation_of(kind, payload)
    width = made.num_qubits + len(modifiers)
    gate = replace(made.on(), qubits=tuple(range(width)), modifiers=modifiers)
    turns = [Gate("h", (qubit,)) for qubit in range(made.num_operands + len(modifiers))]
    return qasm.write(Circuit.of(width, 0, [*turns, gate, turns[0]]))


SELECT = {"controls": 4, "targets": 1, "cases": [["x", [0]], ["z", [0]]], "work": 3}
SUBCIRCUITS = "gate a m, n { ry(1) m; } gate b m, n { cx m, n; } a q[0], q[1]; b q[0], q[1];"
TEXTS = {
    "cirq+modifiers": around("evolution", {"terms": [["Z", 1], ["I", 2]], "time": 0.5}, CTRL),
    "pennylane+rule,number=2": around("select", SELECT),
    "qiskit+modifiers+subcircuits+HoareOptimizer": program(SUBCIRCUITS, 2),
}
FILES = {
    "qiskit:quantum_info+modifiers+annotated+OptimizeAnnotated": (
        "../unseen-bugs/qiskit-annotated-negative-root"
    ),
    "qiskit+import+ConstrainedReschedule": "../unseen-bugs/qiskit-reschedule-alignment",
    "qiskit@2.4.1+StarPreRouting,after=ElidePermutations": (
        "../unseen-bugs/qiskit-permutation-composition"
    ),
    "qiskit@2.3.0+transpile,level=0": "misjudged/qiskit-basis-nested-if",
}


def assert_found(asker, qdiff, spec, text):
    route = replace(parse_route(spec), release=None)
    assert route in deep_routes(asker.engine.catalogue(route), Case.of_text(text), asker.options)
    ran = qdiff(qdiff.write("a.qasm", text), "-b", spec, "--no-known", "--mode", "exact")
    if "the package index cannot be reached" in ran.stderr:
        pytest.skip(ran.stderr)
    assert ran.returncode == 1, ran.stdout
    assert f" at {'compile' if route.steps else 'build'}" in ran.stdout
    assert "unconfirmed" not in ran.stdout


@pytest.mark.parametrize("spec", TEXTS)
def test_it_is_found_from_its_circuit(asker, qdiff, spec):
    assert_found(asker, qdiff, spec, TEXTS[spec])


@needs_shared
@pytest.mark.parametrize("spec", FILES)
def test_it_is_found_from_its_file(asker, qdiff, spec):
    assert_found(asker, qdiff, spec, (SHARED / f"{FILES[spec]}.qasm").read_text())


def test_an_opaque_gate_excuses_refusals_and_no_internal_error():
    from qiskit.circuit.exceptions import CircuitError

    from qdiff_adapters.qiskit.refusals import is_refusal

    assert is_refusal(CircuitError("inverse() not implemented for WeightedSum."), "import")
    assert not is_refusal(CircuitError("inverse() not implemented for h."), "import")
    assert not is_refusal(TypeError("WeightedSumGate() takes no float"), "export")


def test_a_pass_may_refuse_only_what_has_no_definition():
    from qiskit.exceptions import QiskitError

    from qdiff_adapters.qiskit.refusals import is_refusal

    for words in ("No rule to expand {}", "Instruction {} not found in equivalence library"):
        assert is_refusal(QiskitError(words.format("clifford")), "compile")
        assert not is_refusal(QiskitError(words.format("ccx")), "compile")
    for term, is_pair in (("II", False), ("ZZZ", False), ("ZZII", True), ("IXIY", True)):
        assert is_refusal(QiskitError(f"{term} does not have length two."), "compile") != is_pair


def test_a_clifford_has_no_phase_to_lose(asker):
    word = [["x", [1], []], ["z", [1], []]]
    case = Case.of(
        Circuit.of(2, 0, [operation_of("clifford", {"width": 2, "word": word}).on(1, 0)])
    )
    assert asker.examine(case, parse_route("qiskit+plugin")).status == "agree"


def test_only_commutative_collection_may_approximate(asker):
    text = 'OPENQASM 2.0; include "qelib1.inc"; qreg q[2]; rx(1.0e-7) q[1]; swap q[0], q[1];'
    plain, commuting = (
        asker.examine(Case.of_text(text), parse_route(spec))
        for spec in (
            "qiskit+CollectCliffords",
            "qiskit+CollectCliffords,do_commutative_analysis=yes",
        )
    )
    assert plain.status == commuting.status == "agree"
    assert plain.detail.tolerance < 1e-7 < commuting.detail.tolerance < 1e-3


def test_an_operation_that_is_unrolled_alone_gets_no_clean_ancilla(asker):
    product = operation_of("multiplier", {"a": 2, "b": 2, "c": 3, "fresh": True})
    gate = replace(product.on(), qubits=(0, 2, 4, 5, 7, 6, 1, 3), modifiers=(CTRL,))
    case = Case.of(Circuit.of(8, 0, [Gate("h", (2,)), gate]))
    assert asker.examine(case, parse_route("qiskit+modifiers+annotated")).status == "agree"
