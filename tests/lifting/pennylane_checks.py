"""Run by test_pennylane.py."""

import inspect
import itertools
from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from scipy.stats import unitary_group

from qdiff.reference import simulate
from qdiff_adapters.lifter_interface import NoMeaning
from qdiff_adapters.observables import pennylane_terms
from qdiff_adapters.pennylane import ADAPTER
from qdiff_adapters.pennylane.native import Looping
from qdiff_adapters.pennylane.sdk import pennylane as qml
from qdiff_adapters.pennylane.views import VIEWS
from qdiff_adapters.protocol import SelfAgreement
from qdiff_adapters.script import Script
from qdiff_adapters.views import first_gap
from tests.lifting.isolated import (
    assert_corpus_lifts,
    distance,
    outcomes,
)
from tests.lifting.meanings import assert_close, matrix_of, received

pytestmark = pytest.mark.filterwarnings("ignore")

LIFTER = ADAPTER.lifter
Tape = qml.tape.QuantumScript
ANGLES = [4.1, -0.7, 7.3]
ONE, TWO = (unitary_group.rvs(size, random_state=size) for size in (2, 4))
STATE = unitary_group.rvs(8, random_state=1)[0]
SUM = qml.X(0) @ qml.X(1) + 0.6 * qml.Z(0)


def weights(*shape):
    return np.random.default_rng(0).uniform(-3, 3, shape)


def taped(function):
    return qml.tape.make_qscript(function)()


def bound(qnode, values=None):
    return LIFTER.bind(Script(), qnode, values or {})


def qnode(wires=None):
    return qml.qnode(qml.device("default.qubit", wires=wires))


def assert_lifts_to_its_matrix(op):
    lifted = LIFTER.lift(Tape([op]))
    expected = qml.matrix(Tape([op]), wire_order=range(lifted.circuit.num_qubits))
    assert_close(matrix_of(lifted), expected, 1e-10)
    return lifted


# Gates that take more than angles and wires.
SPECIAL = {
    "BlockEncode": lambda: qml.BlockEncode(ONE / 3, [1, 0]),
    "ControlledQubitUnitary": lambda: qml.ControlledQubitUnitary(ONE, [2, 0, 1], [0, 1]),
    "DiagonalQubitUnitary": lambda: qml.DiagonalQubitUnitary(np.exp(1j * weights(8)), [1, 2, 0]),
    "GlobalPhase": lambda: qml.GlobalPhase(4.1, 0),
    "Identity": lambda: qml.Identity([0, 1]),
    "IntegerComparator": lambda: qml.IntegerComparator(2, wires=[2, 0, 1]),
    "MultiControlledX": lambda: qml.MultiControlledX([3, 0, 1, 2], [1, 0, 0]),
    "MultiRZ": lambda: qml.MultiRZ(4.1, [2, 0, 1]),
    "PCPhase": lambda: qml.PCPhase(4.1, 3, [1, 0]),
    "PauliRot": lambda: qml.PauliRot(4.1, "XIYZ", [3, 0, 1, 2]),
    "QubitUnitary": lambda: qml.QubitUnitary(TWO, [1, 0]),
    "SpecialUnitary": lambda: qml.SpecialUnitary(weights(15), [1, 0]),
}
NO_GATES = {"Barrier", "BasisState", "QubitDensityMatrix", "Snapshot", "StatePrep", "WireCut"}
GATES = sorted(
    {
        kind.__name__
        for kind in vars(qml).values()
        if inspect.isclass(kind)
        and issubclass(kind, qml.operation.Operation)
        and kind.__module__.split(".")[2:3] in (["qubit"], ["op_math"], ["identity"], ["meta"])
    }
    - NO_GATES
)


@pytest.mark.parametrize("name", GATES)
def test_every_gate_lifts_to_its_matrix(name):
    kind = getattr(qml, name)
    if name in SPECIAL:
        op = SPECIAL[name]()
    else:
        op = kind(*ANGLES[: kind.num_params], wires=list(np.roll(range(kind.num_wires), 1)))
    trusted = {"BlockEncode", "PCPhase", "SpecialUnitary"} & {name}
    assert set(assert_lifts_to_its_matrix(op).trusted) == trusted


def test_the_gates_are_found():
    assert len(GATES) > 55


@pytest.mark.parametrize(
    "op",
    [
        qml.ctrl(qml.adjoint(qml.Rot(*ANGLES, 1)), [2, 0], [0, 1]),
        qml.adjoint(qml.ctrl(qml.pow(qml.ISWAP([2, 0]), -3), 1)),
        qml.ctrl(qml.GlobalPhase(0.4), 0),
        qml.ctrl(qml.prod(qml.RX(0.3, 0), qml.CNOT([1, 0]), qml.s_prod(1j, qml.Y(1))), 2),
        qml.pow(qml.RX(4.1 + 2 * np.pi, 0), 0.3),  # not RX of 0.3 times the angle
        qml.pow(qml.ctrl(qml.U3(*ANGLES, 0), 1), -1.7),
        *(qml.pow(base, 0.5) for base in (qml.X(0), qml.Z(0), qml.CNOT([1, 0]))),
        qml.ctrl(qml.QubitUnitary(ONE, 0), 1, work_wires=[2]),
    ],
    ids=lambda op: op.name,
)
def test_wrappers_need_no_trust(op):
    assert not assert_lifts_to_its_matrix(op).trusted


def test_a_root_on_the_branch_cut_is_pennylanes_own():
    assert assert_lifts_to_its_matrix(qml.pow(qml.PhaseShift(-np.pi, 0), 0.5)).trusted


@pytest.mark.parametrize(
    "op",
    [
        qml.AngleEmbedding(weights(3), range(3), "Y"),
        qml.IQPEmbedding(weights(3), range(3)),
        qml.QAOAEmbedding(weights(3), weights(1, 6), range(3)),
        qml.BasicEntanglerLayers(weights(2, 3), range(3)),
        qml.StronglyEntanglingLayers(weights(2, 3, 3), [2, 0, 1]),
        qml.RandomLayers(weights(2, 3), range(3)),
        qml.SimplifiedTwoDesign(weights(3), weights(1, 2, 2), range(3)),
        qml.ParticleConservingU2(weights(1, 5), range(3), [1, 0, 0]),
        qml.GateFabric(weights(1, 1, 2), range(4), [1, 1, 0, 0]),
        qml.UCCSD(weights(2), range(4), [[0, 1, 2]], [[[0, 1], [2, 3]]], np.array([1, 1, 0, 0])),
        qml.MottonenStatePreparation(STATE, range(3)),
        qml.ArbitraryUnitary(weights(15), range(2)),
        qml.GroverOperator(range(5)),
        qml.Permute([2, 0, 1], range(3)),
        qml.FlipSign([1, 0], range(2)),
        qml.QuantumPhaseEstimation(qml.RX(0.7, 0), estimation_wires=[1, 2]),
        qml.ControlledSequence(qml.RY(0.7, 2), [0, 1]),
        qml.Select([qml.X(1), qml.Y(2)], [0]),
        qml.ApproxTimeEvolution(SUM, 0.7, 2),
        qml.TrotterProduct(SUM, 0.7, 2, order=2),
        qml.evolve(SUM, 0.7),
        qml.exp(qml.Z(0) @ qml.Y(2) + 0.3 * qml.X(1) + qml.I(0), 0.7j),
    ],
    ids=lambda op: op.name,
)
def test_templates_are_trusted(op):
    assert op.name in assert_lifts_to_its_matrix(op).trusted


@pytest.mark.parametrize("wires", [[2, 0, 1], range(6)])
def test_the_fourier_transform_is_known(wires):
    assert not assert_lifts_to_its_matrix(qml.QFT(wires)).trusted


def test_a_subclass_is_not_taken_for_its_parent():
    class Backwards(qml.RX):
        compute_matrix = staticmethod(lambda angle: qml.RX.compute_matrix(-angle))

    assert assert_lifts_to_its_matrix(Backwards(0.4, 0)).trusted == ["Backwards"]


@pytest.mark.parametrize(
    ("operations", "trusted"),
    [
        ([qml.StatePrep(STATE, [2, 0, 1])], []),
        ([qml.H(3), qml.StatePrep([0, -0.6, 0, 0.8j], [1, 0]), qml.BasisState([1], [2])], []),
        ([qml.AmplitudeEmbedding([1, -2, 3], [1, 0], pad_with=0.5, normalize=True)], []),
        ([qml.BasisEmbedding(6, range(3))], []),
        ([qml.H(0), qml.StatePrep(TWO[0], [0, 1])], ["StatePrep", "MottonenStatePreparation"]),
    ],
)
def test_states_are_prepared(operations, trusted):
    lifted = LIFTER.lift(Tape(operations))
    device = qml.device("default.qubit", wires=lifted.circuit.num_qubits)
    (expected,) = qml.execute([Tape(operations, [qml.state()])], device)
    assert_close(simulate(received(lifted)).state, expected)
    assert lifted.trusted == trusted


def test_wires_are_sorted_with_numbers_first():
    labels = ["b", (0, 10), 10, "a", (0, 2), np.int64(2)]
    lifted = LIFTER.lift(Tape([qml.X([label]) for label in labels]))
    assert [each.qubits[0] for each in lifted.circuit.body] == [3, 5, 1, 2, 4, 0]


@pytest.mark.parametrize(
    ("readout", "qubits", "expected"),
    [
        (lambda: qml.probs(wires=["a", "b"]), 2, {0b01: 1}),
        (lambda: (qml.counts(wires="b"), qml.expval(qml.Z("a")), qml.sample()), 3, {0b100: 1}),
        (qml.probs, 3, {0b100: 1}),
        (lambda: qml.expval(qml.Z("b")), 2, None),
        (qml.state, 3, None),
    ],
)
def test_readouts_say_which_bits_are_outputs(readout, qubits, expected):
    @qnode(["c", "b", "a"])
    def circuit():
        qml.X("a")
        return readout()

    lifted = received(LIFTER.lift(bound(circuit)))
    assert lifted.num_qubits == qubits
    assert (outcomes(lifted) if lifted.bit_registers else None) == expected


@pytest.mark.parametrize(
    "condition",
    [
        lambda a, b, c: a,
        lambda a, b, c: ~a & c,
        lambda a, b, c: a | b | ~c,
        lambda a, b, c: a + b + c >= 2,
        lambda a, b, c: (a + b + c) % 2,
        lambda a, b, c: a + 2 * b == 4 * c + 1,
        lambda a, b, c: a == a,
    ],
)
def test_conditions_mean_what_pennylane_computes(condition):
    def circuit():
        for wire in range(3):
            qml.RY(0.9 + wire / 3, wire)
        values = [qml.measure(wire, reset=wire == 1) for wire in range(3)]
        qml.cond(condition(*values), qml.RX, qml.RY)(0.8, 1)
        qml.RX(0.5, 1)
        return qml.probs(op=[qml.measure(1), values[2], values[0]])

    expected = qnode()(circuit)().reshape(2, 2, 2).T.reshape(-1)
    lifted = LIFTER.lift(taped(circuit))
    assert lifted.circuit.num_bits == len(lifted.circuit.output_bits) + 1
    assert distance(outcomes(received(lifted)), dict(enumerate(expected))) < 1e-12


def test_arguments_without_a_default_are_parameters():
    @qnode()
    def circuit(θ, /, w, layers=2, *, last):
        for layer in range(layers):
            qml.Rot(w[layer, 0], w[layer][2], 2 * np.sin(θ), 0)
        qml.RX(last, 0)
        return qml.state()

    names = LIFTER.parameters(circuit)
    assert names == ["θ", "w[0][0]", "w[0][2]", "w[1][0]", "w[1][2]", "last"]
    tape = bound(circuit, dict(zip(names, [1, 2, 3, 4, 5, 6], strict=True)))
    expected = circuit(1, np.array([[2, 0, 3], [4, 0, 5]]), last=6)
    assert_close(simulate(received(LIFTER.lift(tape))).state, expected)


@pytest.mark.parametrize(
    "use",
    [
        partial(qml.StronglyEntanglingLayers, wires=range(2)),
        partial(qml.AngleEmbedding, wires=range(2)),
        partial(qml.StatePrep, wires=range(2)),
        partial(qml.BasisState, wires=range(2)),
        lambda w: qml.GQSP(qml.X(1), w, 0),
        lambda w: [qml.RX(each, 0) for each in w],
        lambda w: qml.RX(w[-1], 0),
        lambda w: qml.RX((2 * w)[0], 0),
        lambda w: w.reshape(2, 2),
        len,
        range,
    ],
)
def test_an_argument_of_unknown_shape_needs_a_default(use):
    with pytest.raises(NoMeaning, match=r"argument values .* give it a default, or close over it"):
        LIFTER.parameters(qnode()(lambda values: use(values)))


def test_the_users_own_error_stays_what_it_is():
    with pytest.raises(KeyError):
        LIFTER.parameters(qnode()(lambda angle: qml.RX(angle, {}["wire"])))


def test_a_qnodes_transforms_are_applied():
    @qnode()
    def circuit():
        qml.X(0)
        return qml.expval(qml.X(0)), qml.expval(qml.Z(0))

    inserted = LIFTER.lift(bound(qml.noise.insert(circuit, qml.S, (), "end")))
    assert [each.name for each in inserted.circuit.body] == ["x", "s"]
    split = qml.transforms.diagonalize_measurements(qml.transforms.split_non_commuting(circuit))
    whole = bound(qml.noise.insert(split, qml.S, (), "end"))
    assert [each.name for each in whole.operations] == ["PauliX", "S"]
    assert [each.obs for each in whole.measurements] == [qml.X(0), qml.Z(0)]
    twice = qml.transform(lambda tape: ([tape, tape], sum))
    with pytest.raises(NoMeaning, match="transforms make 2 circuits"):
        bound(twice(circuit))


@pytest.mark.parametrize(
    ("write", "message"),
    [
        (lambda: qml.TShift(0), "TShift acts on qutrits"),
        (lambda: qml.ctrl(qml.BitFlip(0.1, 0), 1), "BitFlip is a noise channel"),
        (lambda: qml.Displacement(0.1, 0, 0), "Displacement acts on continuous"),
        (lambda: qml.measure("a", postselect=1), "wire 'a' has a postselection"),
        (lambda: qml.Projector([0], 0), "Projector is a postselection"),
        (lambda: qml.RX([0.1, 0.2], 0), "RX is broadcast over a batch of 2"),
        (lambda: qml.RX(0.1j, 0), "RX has a complex angle"),
        (lambda: qml.QubitUnitary(ONE * 1.001, 0), "QubitUnitary is not unitary"),
        (lambda: qml.QubitUnitary(np.eye(512), range(9)), "on 9 qubits; the limit is 8"),
        (lambda: qml.exp(qml.X(0), 0.1), "Exp is not unitary"),
        (lambda: qml.StatePrep([1, 1], 0), "StatePrep has the norm 1.414"),
        (lambda: qml.RandomLayers(weights(1, 2), range(2), seed=None), "RandomLayers has no seed"),
        (lambda: qml.QDrift(SUM, 0.1), "QDrift has no seed"),
        (lambda: qml.cond(sum(map(qml.measure, range(21))), qml.X)(0), "21 measurements"),
    ],
)
def test_what_has_no_meaning_is_named(write, message):
    with pytest.raises(NoMeaning, match=message):
        LIFTER.lift(taped(write))


def test_any_part_of_a_tape_lifts():
    def circuit():
        qml.H(0)
        value = qml.measure(0)
        qml.cond(value, qml.X)(1)
        return qml.sample(value), qml.sample(wires=1)

    tape = taped(circuit)
    found = {}
    for kept in itertools.combinations(range(LIFTER.length(tape)), 2):
        found[kept] = set(outcomes(received(LIFTER.lift(LIFTER.keep(Script(), tape, kept)))))
    assert found == {(0, 1): {0, 1}, (0, 2): {0}, (1, 2): {0}}
    assert len(tape.operations) == 3


def test_what_was_built_of_the_corpus_lifts_to_the_same():
    assert_corpus_lifts(
        ADAPTER,
        lambda native, lifted: dict(enumerate([*native.final_bits, *native.kept_bits])),
        Looping,
        misbuilt=["pennylane-time-evolution-identity"],  # whose operator lacks the phase
    )


OPERATORS = "invert and or xor eq ne lt le gt ge add radd sub rsub mul rmul truediv rtruediv mod"


@pytest.mark.parametrize("name", [None, *OPERATORS.split()])
def test_each_operator_of_a_measured_value_is_held_to_pythons(monkeypatch, name):
    tape = taped(lambda: qml.cond(qml.measure(0), qml.X)(1))
    if name:
        monkeypatch.setattr(type(qml.measure(0)), f"__{name}__", lambda value, *_: value)
    query = SelfAgreement(1e-4)._replace(classes=LIFTER.lift(tape).trusted)
    views = replace(VIEWS, operations=lambda *_: tape.operations)
    assert bool(first_gap(Script(), views, None, query)) == bool(name)


@pytest.mark.parametrize(
    "make",
    [
        lambda: qml.Hamiltonian([1.0, 0.5], [SUM, qml.s_prod(1j, qml.prod(qml.X(0), qml.Y(0)))]),
        lambda: qml.prod(qml.Y(0) + qml.Z(1), qml.Z(0) + qml.Y(1), qml.X(0) - 2 * qml.I(1)),
        lambda: qml.adjoint(qml.prod(qml.Z(0), qml.X(0))) + qml.pow(SUM + qml.Y(1), 3),
        lambda: qml.prod(qml.Hermitian(TWO + TWO.conj().T, [1, 0]), qml.Hadamard(0), qml.Y(1)),
    ],
)
def test_operator_arithmetic_is_read_from_its_structure(monkeypatch, make):
    right = qml.matrix(make(), wire_order=[0, 1])
    sound = qml.pauli.PauliSentence.__matmul__
    monkeypatch.setattr(qml.pauli.PauliSentence, "__matmul__", lambda a, b: sound(b, a))
    terms = pennylane_terms(make())
    summed = sum(weight * qml.pauli.PauliWord(word).to_mat([0, 1]) for weight, word in terms)
    assert_close(summed, right, 1e-12)
