"""A lifted circuit means what pytket says that it does."""

import itertools

import numpy as np
import pytest
import sympy
from pytket import Bit, Circuit, OpType, Qubit
from pytket import circuit as tk
from pytket.circuit.logic_exp import reg_lt
from pytket.pauli import Pauli
from scipy.stats import unitary_group

from qdiff.ir.lowering import lower
from qdiff.workers.wire import circuit_payload
from qdiff_adapters.circuit import Measure
from qdiff_adapters.circuit.wire import decode
from qdiff_adapters.interface import Exact
from qdiff_adapters.lifter_interface import NoMeaning
from qdiff_adapters.pytket import ADAPTER
from qdiff_adapters.pytket.editing import without
from qdiff_adapters.recorder import Recorder
from qdiff_adapters.script import Script
from tests.circuits import random_circuit
from tests.lifting.isolated import distance, outcomes, tallied
from tests.lifting.meanings import assert_close, matrix_of, received

LIFTER, SIMULATE = ADAPTER.lifter, ADAPTER.simulators[0].exact
X, Y, Z, ID = Pauli.X, Pauli.Y, Pauli.Z, Pauli.I
SMALL = Circuit(2).H(0).CX(0, 1).Rx(0.3, 1).add_phase(0.2)


def assert_lifts(circuit, trusted=()):
    lifted = LIFTER.lift(circuit)
    assert_close(matrix_of(lifted), circuit.get_unitary())
    assert list(lifted.trusted) == list(trusted)


def with_implicit_swaps():
    circuit = Circuit(3).H(0).SWAP(0, 1).Ry(0.3, 0).SWAP(1, 2).CX(2, 0).T(1)
    circuit.replace_SWAPs()
    return circuit


def test_every_gate_has_its_documented_matrix():
    kinds = set()
    for kind, width, count in itertools.product(OpType, (1, 2, 3), range(4)):
        try:
            circuit = Circuit(3).add_gate(kind, [0.31, -1.27, 2.6][:count], [2, 0, 1][:width])
            circuit.get_unitary()
        except (RuntimeError, ValueError, IndexError):
            continue
        assert_lifts(circuit)
        kinds.add(kind)
    assert len(kinds) >= 60


@pytest.mark.parametrize(
    "box",
    [
        tk.CircBox(SMALL),
        tk.QControlBox(tk.CircBox(SMALL), 2, [False, True]),
        tk.Unitary2qBox(unitary_group.rvs(4, random_state=1)),
        tk.DiagonalBox(np.exp(1j * np.arange(4) ** 2)),
        tk.PauliExpBox([X, ID, Y], 0.3),
        tk.PauliExpPairBox([X, Z], 0.3, [Y, Z], 0.7),
        tk.PauliExpCommutingSetBox([([X, X], 0.3), ([Y, Y], 0.7)]),
        tk.ConjugationBox(tk.CircBox(SMALL), tk.Op.create(OpType.CRz, 0.4)),
        tk.MultiplexedRotationBox([0.1, 0.5, 0.9, 1.7], OpType.Ry),
        tk.MultiplexorBox({(False, True): tk.CircBox(SMALL)}),
    ],
    ids=lambda box: box.type.name,
)
def test_a_box_is_lifted_by_its_meaning(box):
    assert_lifts(Circuit(4).add_gate(box, [2, 0, 3, 1][: box.n_qubits]))


def test_a_box_that_only_its_synthesis_defines_is_trusted():
    box = tk.StatePreparationBox(np.array([0.6, 0, 0, 0.8j]))
    assert_lifts(Circuit(2).add_gate(box, [1, 0]), [box.type.name])


def test_implicit_swaps_are_lifted_and_outlast_an_edit():
    circuit = with_implicit_swaps()
    assert_lifts(circuit)
    boxed = Circuit(3).add_gate(tk.CircBox(circuit), [0, 1, 2])
    assert_close(matrix_of(LIFTER.lift(boxed)), circuit.get_unitary())
    assert_close(without(Script(), circuit, []).get_unitary(), circuit.get_unitary())


def test_symbols_get_their_values_in_half_turns_inside_boxes_too():
    a, t2, t10 = sympy.symbols("a t2 t10")
    defined = tk.CustomGateDef.define("g", Circuit(1).Rx(2 * a, 0), [a])
    circuit = Circuit(1).Ry(t10, 0).add_custom_gate(defined, [t2 + 1], [0]).add_phase(t2)
    values = {"t2": 0.3, "t10": 1.1}
    assert LIFTER.parameters(circuit) == ["t2", "t10"]
    bound = LIFTER.bind(Script(), circuit, values)
    assert_close(matrix_of(LIFTER.lift_at(circuit, values)), bound.get_unitary())


def test_registers_keep_their_names_and_scratch_bits_are_no_output():
    circuit = Circuit()
    circuit.add_q_register("r", 2)
    z = circuit.add_c_register("z", 2)
    circuit.add_bit(Bit("a", 3))
    circuit.X(Qubit("r", 0), condition=z[0] ^ z[1])
    lifted = LIFTER.lift(circuit).circuit
    assert [tuple(each) for each in lifted.bit_registers] == [("a[3]", 0, 1), ("z", 1, 2)]
    assert (lifted.num_bits, [*map(str, LIFTER.qubits(circuit))]) == (4, ["r[0]", "r[1]"])


@pytest.mark.parametrize(
    ("add", "meaning"),
    [
        (lambda c, a, b: c.add_clexpr_from_logicexp(a + b, b.to_list()), lambda a, b: a + b),
        (lambda c, a, b: c.add_clexpr_from_logicexp(a - b, b.to_list()), lambda a, b: a - b),
        (lambda c, a, b: c.add_clexpr_from_logicexp(a * b, b.to_list()), lambda a, b: a * b),
        (lambda c, a, b: c.add_clexpr_from_logicexp(a << b, b.to_list()), lambda a, b: a << b),
        (lambda c, a, b: c.add_clexpr_from_logicexp(b >> 1, b.to_list()), lambda a, b: b >> 1),
        (lambda c, a, b: c.add_c_xor_to_registers(a, b, b), lambda a, b: a ^ b),
        (lambda c, a, b: c.add_c_not_to_registers(a, b), lambda a, b: ~a),
        (lambda c, a, b: c.add_c_copyreg(a, b), lambda a, b: a),
        (
            lambda c, a, b: c.add_c_transform([2, 0, 3, 1], b.to_list()),
            lambda a, b: [2, 0, 3, 1][b],
        ),
        (
            lambda c, a, b: c.add_c_setreg(1, b, condition=reg_lt(a, 2)),
            lambda a, b: b if a > 1 else 1,
        ),
    ],
)
def test_classical_operations_compute_what_they_say(add, meaning):
    for one, other in itertools.product(range(4), repeat=2):
        circuit = Circuit(1, 1).Measure(0, 0)
        a, b = (circuit.add_c_register(name, 2) for name in "ab")
        circuit.add_c_setreg(one, a)
        circuit.add_c_setreg(other, b)
        add(circuit, a, b)
        assert outcomes(received(LIFTER.lift(circuit))) == {one | (meaning(one, other) & 3) << 2: 1}


def test_what_has_no_meaning_is_named():
    circuit = Circuit(1)
    circuit.get_rng_num(circuit.add_c_register("a", 32))
    with pytest.raises(NoMeaning, match="RNGNum"):
        LIFTER.lift(circuit)


@pytest.mark.parametrize("seed", range(8))
def test_a_built_circuit_lifts_back_and_both_ways_of_simulating_it_agree(seed):
    circuit = random_circuit(seed, length=6, modifiers=True, dynamic=True)
    sent = decode(circuit_payload(lower(circuit, ADAPTER.with_modifiers).circuit).data)
    expected, bits = outcomes(circuit), circuit.output_bits
    for script in (Script(), Recorder()):
        native = ADAPTER.build(script, sent)
        result = SIMULATE(script, native)
        assert isinstance(result, Exact) or not isinstance(script, Recorder)
        assert distance(tallied(ADAPTER, native, result, bits), expected) < 1e-9
    lifted = received(LIFTER.lift(script.peek(native.circuit)))
    assert distance(outcomes(lifted, {bit: bit for bit in bits}), expected) < 1e-9


def test_an_adopted_circuit_loses_its_idle_qubit_and_is_left_as_it_was():
    circuit = Circuit(3).X(0).SWAP(0, 2).add_barrier([0, 1])
    circuit.replace_SWAPs()
    before = LIFTER.listing(circuit)
    native = LIFTER.adopt(Script(), circuit, [Measure(q, q) for q in range(3)], [1])
    assert ADAPTER.size(native)[:2] == (2, 3)
    assert tallied(ADAPTER, native, SIMULATE(Script(), native), range(3)) == {0b100: 1}
    assert LIFTER.listing(circuit) == before
