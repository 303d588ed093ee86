"""Library operations: their meaning, their text, and each SDK's class."""

from random import Random

import pytest

from qdiff import qasm
from qdiff.checks import Case
from qdiff.generate.library import library_circuit, operation
from qdiff.ir.library import KINDS, misfit, operation_of
from qdiff.ir.lowering import lower
from qdiff.workers import parse_route
from qdiff_adapters.circuit import Circuit, Gate
from qdiff_adapters.protocol import Accepts
from tests.running import ROOT

EXAMPLE = (ROOT / "docs/language.md").read_text().split("```qasm\n")[1].split("```")[0]


@pytest.mark.parametrize("kind", KINDS)
def test_the_lowering_has_the_meaning_and_so_has_each_simpler_one(kind):
    for seed in range(4):
        made = operation(Random(seed), kind)
        for each in (made, *(simpler for simpler, _ in list(made.simpler())[:6])):
            assert misfit(each, each.on().definition) < 1e-11


@pytest.mark.parametrize("kind", KINDS)
def test_it_reads_back_strictly(kind):
    circuit = library_circuit(Random(1), [kind])
    read = qasm.read_text(qasm.write(circuit), strict=True).circuit
    assert [op.library for op in read.body] == [op.library for op in circuit.body]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("rz(0.5) b", "rz(0.5001) b", "body is not this pauli_rotation"),
        ("rz(0.5) b", "p(0.5) b", "global phase included"),
        ('"ZZ"', '"ZQ"', "payload of pauli_rotation is not valid"),
        ('"ZZ"', '"ZZZ"', "is on 3 qubits"),
        ("pauli_rotation", "pauli_rotaton", "did you mean 'pauli_rotation'"),
    ],
)
def test_a_false_annotation_is_a_located_error(old, new, words):
    assert qasm.read_text(EXAMPLE).circuit.body[-1].library.kind == "pauli_rotation"
    with pytest.raises(qasm.QasmError, match=words) as caught:
        qasm.read_text(EXAMPLE.replace(old, new))
    assert caught.value.line == 3


def test_a_preparation_reaches_the_class_only_on_fresh_qubits():
    accepts = Accepts(frozenset({"x", "h", "p", "rx", "ry", "rz", "cx"}), library=frozenset(KINDS))
    prepare = operation_of("basis_state", {"bits": [1]}).on(0)
    for before, is_kept in (([], True), ([Gate("h", (1,))], True), ([Gate("h", (0,))], False)):
        sent = lower(Circuit.of(2, 0, [*before, prepare]), accepts).circuit
        assert bool(sent.body[-1].library) == is_kept


@pytest.mark.parametrize("sdk", ["qiskit", "cirq", "pyquil", "pennylane"])
def test_each_class_means_what_the_operation_does(asker, sdk):
    modifiers = "" if sdk == "pyquil" else "+modifiers"  # whose simulator ignores them
    route, exact = parse_route(sdk + modifiers), asker.using(mode="exact")
    for kind in sorted(exact.engine.catalogue(route).accepts(route).library):
        circuits = [library_circuit(Random(f"{kind}{seed}"), [kind]) for seed in range(5)]
        if (sdk, kind) == ("cirq", "pauli_rotation"):  # Cirq takes an I in the string for a Z
            made = operation_of(kind, {"pauli": "XZY", "angle": 0.7})
            circuits = [Circuit.of(3, 0, [Gate("h", (1,)), made.on(2, 0, 1)])]
        # Qiskit synthesises this one only where it finds spare qubits.
        on = parse_route("qiskit+transpile,coupling=grid") if kind == "weighted_sum" else route
        statuses = {exact.examine(Case.of(each), on).status for each in circuits}
        assert statuses - {"unsupported"} == {"agree"}, kind
