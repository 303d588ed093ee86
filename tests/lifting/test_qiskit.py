import inspect

import numpy as np
import pytest
from qiskit import QuantumCircuit
from qiskit import circuit as circuits
from qiskit.circuit import library
from qiskit.quantum_info import (
    Operator,
    Pauli,
    SparsePauliOp,
    random_statevector,
    random_unitary,
)

from qdiff_adapters.lifter_interface import NoMeaning
from qdiff_adapters.qiskit import ADAPTER
from tests.lifting.isolated import assert_corpus_lifts
from tests.lifting.meanings import assert_close, matrix_of

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore:.*CSC")

LIFTER = ADAPTER.lifter
ANGLES = [4.1, -0.7, 7.3, 1.9]
ONE, TWO = (random_unitary(size, seed=size).data for size in (2, 4))
NOT_COMMUTING = SparsePauliOp(["XX", "ZI"], [1, 0.6])

# What a gate class takes, where that is not just angles.
ARGUMENTS = {
    "AndGate": (2, [1, -1]),
    "BitFlipOracleGate": ("a & ~b",),
    "BitwiseXorGate": (3, 3),
    "DiagonalGate": (list(np.exp(1j * np.arange(8) ** 2)),),
    "ExactReciprocalGate": (2, 0.2),
    "FullAdderGate": (1,),
    "GraphStateGate": ([[0, 1, 0], [1, 0, 0], [0, 0, 0]],),
    "HalfAdderGate": (1,),
    "HamiltonianGate": (TWO + TWO.conj().T, 0.4),
    "InnerProductGate": (2,),
    "IntegerComparatorGate": (2, 1),
    "Isometry": (TWO[:, :2], 0, 0),
    "LinearAmplitudeFunctionGate": (2, 0.5, 0.1, (0, 1), (0, 1)),
    "LinearFunction": ([[1, 1], [0, 1]],),
    "LinearPauliRotationsGate": (2, 0.3, 0.2),
    "MCGupDiag": (ONE, 2, 0, 0),
    "MCMTGate": (library.RYGate(0.3), 2, 2),
    "MCPhaseGate": (4.1, 3),
    "MCU1Gate": (4.1, 3),
    **dict.fromkeys(["MCXGate", "MCXRecursive"], (5,)),
    **dict.fromkeys(["MCXGrayCode", "MCXVChain"], (3,)),
    "MSGate": (3, 0.4),
    "ModularAdderGate": (2,),
    "MultiplierGate": (1,),
    "OrGate": (2, [1, -1]),
    "PauliEvolutionGate": (SparsePauliOp(["XYI", "YXZ", "III", "ZZI"], [1, 2, 3, -4]), 0.3),
    "PauliGate": ("XIYZ",),
    "PauliProductRotationGate": (Pauli("-XIYZ"), 4.1),
    "PermutationGate": ([2, 0, 3, 1],),
    "PhaseOracleGate": ("a & ~b",),
    "PiecewiseChebyshevGate": (lambda x: x / 8, 2, 1, [0, 4]),
    "PiecewiseLinearPauliRotationsGate": (2, [0, 2], [0.1, 0.2], [0.3, 0.4]),
    "PiecewisePolynomialPauliRotationsGate": (2, [0, 2, 4], [[0.1, 0.2], [0.3, 0.4]]),
    "PolynomialPauliRotationsGate": (2, [0.1, 0.2, 0.3]),
    "QFTGate": (4,),
    "QuadraticFormGate": (2, [[1, 0], [0, 1]], [1, 0]),
    "StatePreparation": (random_statevector(8, seed=1),),
    "UCGate": ([ONE, ONE.T],),
    "UCPauliRotGate": (ANGLES, "Y"),
    **dict.fromkeys(["UCRXGate", "UCRYGate", "UCRZGate"], (ANGLES,)),
    "UniformSuperpositionGate": (5,),
    "UnitaryGate": (random_unitary(8, seed=1).data,),
}
GATE_CLASSES = [
    kind
    for kind in vars(library).values()
    if inspect.isclass(kind)
    and (issubclass(kind, circuits.Gate) or kind.__name__ in ARGUMENTS)
    and kind is not library.WeightedSumGate  # Qiskit has no matrix for it: see the refusals
]


def example(kind, **keywords):
    parameters = list(inspect.signature(kind.__init__).parameters.values())[1:]
    required = sum(each.default is each.empty for each in parameters)
    return kind(*ARGUMENTS.get(kind.__name__, ANGLES[:required]), **keywords)


def alone(operation):
    """On its qubits in another order, so that a mix-up of them shows."""
    circuit = QuantumCircuit(max(1, operation.num_qubits), global_phase=0.2)
    circuit.append(operation, np.roll(range(operation.num_qubits), 1).tolist())
    return circuit


def assert_lifts_to_its_matrix(circuit):
    lifted = LIFTER.lift(circuit)
    assert_close(matrix_of(lifted), Operator(circuit).reverse_qargs().data)
    return lifted


@pytest.mark.parametrize("kind", GATE_CLASSES, ids=lambda kind: kind.__name__)
def test_every_gate_class_lifts_to_its_matrix(kind):
    assert_lifts_to_its_matrix(alone(example(kind)))
    if issubclass(kind, circuits.ControlledGate):
        state = example(kind).ctrl_state >> 1
        assert_lifts_to_its_matrix(alone(example(kind, ctrl_state=state)))


def test_what_was_built_of_the_corpus_lifts_to_the_same():
    misbuilt = ["qiskit-controlled-cu-phase"]  # Qiskit's own inverse() loses the phase
    assert_corpus_lifts(ADAPTER, lambda native, _: dict(enumerate(native.bits)), misbuilt=misbuilt)


def test_a_definition_on_more_qubits_than_its_gate_has_no_meaning():
    body, gate = QuantumCircuit(2), circuits.Gate("narrow", 1, [])
    body.cx(0, 1)
    gate.definition = body
    circuit = QuantumCircuit(1)
    circuit.append(gate, [0])
    with pytest.raises(NoMeaning, match="has 2 qubits, and the operation 1"):
        LIFTER.lift(circuit)
