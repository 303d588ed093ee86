import random

import pytest

from qdiff import qasm
from qdiff.ir.compact import is_static, prepare
from qdiff.ir.lowering import lower, lower_noisy
from qdiff.ir.noise import Noise, with_noise
from qdiff.reference import simulate, simulate_noisy
from qdiff.workers.wire import circuit_payload
from qdiff_adapters.circuit import Barrier, Channel, Circuit, Definition, Gate, If, Measure, Undo
from qdiff_adapters.circuit.conditions import is_set
from qdiff_adapters.circuit.wire import decode
from tests.circuits import random_gate
from tests.ir.lowering.support import LEAST, assert_accepted

FLIP = (((0, 1), (1, 0)),)
H, CX = Gate("h", (0,)), Gate("cx", (0, 1))


def there_and_back(seed, width=3):
    rng = random.Random(seed)
    gates = tuple(random_gate(rng, width, modifiers=True) for _ in range(5))
    return prepare(Circuit.of(width, 0, [*gates, Undo(gates)]), every_readout=True)


def ends_at_zero(expected):
    found = expected.probabilities
    return found.weights[found.keys == 0].sum() == pytest.approx(1)


def mark(qubit):
    return Gate("id", (qubit,))


@pytest.mark.parametrize("seed", range(10))
def test_an_undo_undoes_however_it_is_run(seed):
    circuit = there_and_back(seed)
    lowered = lower(circuit, LEAST).circuit
    assert_accepted(lowered.body, LEAST)
    assert sum(isinstance(op, Undo) for op in lowered.body) == 1
    written = qasm.read_text(qasm.write(circuit), strict=True).circuit
    assert all(ends_at_zero(simulate(each)) for each in (circuit, lowered, written))
    assert ends_at_zero(simulate_noisy(circuit, Noise()))


def test_an_undo_undoes_where_gates_are_fused():
    gates = (*(Gate("ry", (qubit,), (0.3 + qubit,)) for qubit in range(12)), CX)
    assert ends_at_zero(simulate(prepare(Circuit.of(12, 0, [*gates, Undo(gates)]))))


def test_an_undo_counts_as_its_gates_and_holds_nothing_else():
    user = Gate("user", (1, 0), definition=Definition(2, (H, CX)))
    circuit = Circuit.of(2, 0, [Undo((H, user))])
    assert circuit.size == 3 and is_static(circuit)
    assert Undo(()).with_bodies([(H, Barrier((0,)), CX)]) == Undo((H, CX))


def test_idle_qubits_are_dropped_around_an_undo():
    circuit = prepare(Circuit.of(20, 0, [Undo((Gate("cx", (11, 17)),))]))
    assert (circuit.num_qubits, circuit.body[0]) == (2, Undo((CX,)))


@pytest.mark.parametrize("gates", [(), (Gate("gphase", (), (0.3,)),), (Gate("s", (2,)),)])
def test_an_undo_of_few_qubits_is_written_validly(gates):
    circuit = prepare(Circuit.of(3, 0, [Undo(gates)]))
    assert ends_at_zero(simulate(qasm.read_text(qasm.write(circuit), strict=True).circuit))


def test_an_adapter_gets_the_gates_to_invert_as_they_were():
    (undo,) = decode(circuit_payload(Circuit.of(2, 0, [Undo((H, CX))])).data).body
    assert isinstance(undo, Undo)
    assert [(g.name, tuple(g.qubits)) for g in undo.body] == [("h", (0,)), ("cx", (0, 1))]


def test_noise_follows_each_gate_as_it_is_written():
    circuit = Circuit.of(2, 1, [CX, Measure(0, 0), If(is_set(0), (H,)), Undo((H, H))])
    first, second = (Channel((qubit,), FLIP) for qubit in range(2))
    assert with_noise(circuit, [FLIP]).body == (
        *(CX, first, second, Measure(0, 0)),
        *(If(is_set(0), (H, first)), Undo((H, H)), first),
    )


@pytest.mark.parametrize("blocks", [False, True])
def test_for_an_adapter_each_id_marks_noise_and_only_that(blocks):
    body = [Gate("swap", (0, 1)), Measure(0, 0), If(is_set(0), (Gate("id", (1,)),))]
    accepts = LEAST._replace(gates=LEAST.gates | {"id"}, blocks=blocks)
    lowered = lower_noisy(Circuit.of(2, 1, body), accepts).circuit.body
    assert [op.name for op in lowered[:3]] == ["cx"] * 3
    assert lowered[3:] == (mark(0), mark(1), Measure(0, 0), If(is_set(0), (mark(1),)))


def test_a_channel_is_never_dropped_in_silence():
    circuit = Circuit.of(1, 0, [Channel((0,), FLIP)])
    with pytest.raises(qasm.NotExpressibleError):
        qasm.write(circuit)
    with pytest.raises(TypeError):
        simulate(circuit)
