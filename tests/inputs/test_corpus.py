import re
from fractions import Fraction
from functools import cache

import pytest

from qdiff import qasm
from qdiff._errors import UsageError
from qdiff.inputs import corpus
from qdiff.inputs.corpus import corpus_inputs
from qdiff.ir.compact import is_static, prepare
from qdiff.ir.distribution import label
from qdiff.reference import simulate
from qdiff_adapters.circuit import Gate, walk
from qdiff_adapters.circuit.gates import GATES

INPUTS = corpus_inputs()
WITHOUT_AN_ANSWER = {
    "corpus/bugs/pl-pow-not-normalised.qasm",  # its root lies on a branch cut
    "corpus/bugs/cirq-exponential-qubit-order.qasm",  # it has 256 outcomes
}


@cache
def program(circuit):
    return circuit.read({})


def names(*tags):
    return [each.name for each in corpus_inputs(tags)]


def stated_answer(circuit):
    lines = re.findall(r"^// expect:(.*)$", circuit.path.read_text("utf-8"), re.MULTILINE)
    pairs = [entry.split("=") for line in lines for entry in line.split(",")]
    return {outcome.strip(): float(Fraction(value)) for outcome, value in pairs}


@pytest.mark.parametrize(
    "each", corpus_inputs(running=["converter", "pytket"]), ids=lambda each: each.name
)
def test_reference_gives_the_stated_answer(each):
    circuit = prepare(program(each).circuit)
    exact = simulate(circuit).probabilities
    found = {label(circuit, key): weight for key, weight in exact.likeliest(len(exact.keys))}
    stated = stated_answer(each)
    if each.name in WITHOUT_AN_ANSWER:
        assert not stated
        return
    for outcome in found | stated:
        assert found.get(outcome, 0) == pytest.approx(stated.get(outcome, 0), abs=1e-9), outcome


def test_every_file_is_strictly_valid_and_says_what_it_is():
    assert len(INPUTS) >= 100
    for each in INPUTS:
        text = each.path.read_text("utf-8")
        assert re.match(r"// (?!tags:|expect:)\S.+\n// tags: \w", text), each.name
        qasm.read_text(text, each.name, strict=True)


def test_every_gate_of_the_table_appears():
    operations = [op for each in corpus_inputs(["gate"]) for op in walk(program(each).circuit.body)]
    assert {op.name for op in operations if isinstance(op, Gate)} == set(GATES)


@pytest.mark.parametrize(
    ("tag", "deserves"),
    [
        ("qasm2", lambda each: program(each).version == 2),
        ("qasm3", lambda each: program(each).version == 3),
        ("wide", lambda each: program(each).circuit.num_qubits > 6),
        ("dynamic", lambda each: not is_static(program(each).circuit)),
        ("algorithm", lambda each: each.name.startswith("corpus/algorithms/")),
        ("bug", lambda each: each.name.startswith("corpus/bugs/")),
    ],
)
def test_tag_is_on_just_the_circuits_that_deserve_it(tag, deserves):
    assert names(tag) == [each.name for each in INPUTS if deserves(each)]


def test_circuit_is_chosen_once_if_it_has_any_of_the_tags():
    assert set(names("ghz")) & set(names("wide"))
    assert names("wide", "ghz") == sorted({*names("ghz"), *names("wide")})


def test_unknown_tag_is_refused_with_a_suggestion():
    with pytest.raises(UsageError, match="unknown tag 'algorithms'; did you mean 'algorithm'"):
        corpus_inputs(["gate", "algorithms"])


@pytest.mark.parametrize("folder", ["qdiff/corpus", "corpus"])
def test_names_are_the_same_in_a_wheel_and_in_a_checkout(folder, tmp_path, monkeypatch):
    path = tmp_path / folder / "algorithms" / "ghz-3.qasm"
    path.parent.mkdir(parents=True)
    path.write_bytes(b"// Saved on Windows.\r\n// tags: algorithm, ghz\r\n")
    monkeypatch.setattr(corpus, "_PACKAGE", tmp_path / "qdiff")
    assert names("ghz") == ["corpus/algorithms/ghz-3.qasm"]


def test_missing_corpus_is_an_error_and_not_an_empty_run(tmp_path, monkeypatch):
    monkeypatch.setattr(corpus, "_PACKAGE", tmp_path / "qdiff")
    with pytest.raises(UsageError, match="the corpus is missing"):
        corpus_inputs()


def test_an_sdk_that_runs_only_when_named_brings_its_witnesses():
    further = {each.name for each in corpus_inputs(running=["pytket"])} - {e.name for e in INPUTS}
    assert further == {each.name for each in corpus_inputs(["pytket"])} != set()
