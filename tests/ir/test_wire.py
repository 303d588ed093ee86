"""The host and the adapters share one IR, which travels in both directions unchanged."""

import pickle

import pytest

from qdiff.workers import lifted
from qdiff.workers.wire import circuit_payload
from qdiff_adapters.circuit import (
    CTRL,
    Barrier,
    Channel,
    Circuit,
    Definition,
    Equals,
    Gate,
    If,
    Logic,
    Measure,
    Modifier,
    Not,
    Reset,
    Store,
    Undo,
    While,
)
from qdiff_adapters.circuit.wire import decode, encode

H = Gate("h", (0,))
TEST = Logic("xor", (Equals((0, 1), 2), Not(Equals((1,), 1))))
OWN = Definition(1, (H, Barrier((0,)), Gate("rz", (0,), (0.25,))))
BODY = (
    Gate("own", (1, 0), (), (CTRL, Modifier("pow", 0.5)), OWN),
    Undo((H,)),
    Measure(0, 1),
    If(TEST, (Reset(1),), (Store(0, TEST),)),
    While(TEST, (H, Measure(0, 0))),
)
EVERY_KIND = Circuit.of(2, 2, BODY)


def test_a_circuit_comes_back_as_it_was():
    assert decode(encode(EVERY_KIND)) == EVERY_KIND
    assert lifted.decode(encode(EVERY_KIND)).digest == EVERY_KIND.digest
    assert pickle.loads(pickle.dumps(EVERY_KIND)) == EVERY_KIND


def test_the_digest_from_which_seeds_and_ids_come_is_kept():
    assert EVERY_KIND.digest == "086fc0b2d08ba0c4ab1e8f28"


def test_an_adapter_gets_equal_definitions_once_and_under_a_harmless_name():
    calls = [Gate(name, (0,), definition=Definition(1, (H,))) for name in ("if", "measure")]
    first, second = decode(circuit_payload(Circuit.of(1, 0, calls)).data).body
    assert first.definition is second.definition
    assert first.name == second.name == first.definition.name == "g0"


def test_an_adapter_may_unpack_an_operation():
    assert [*Measure(3, 4)] == [3, 4]
    assert [*While(TEST, (H,), position=(1, 1))] == [TEST, (H,)]


def test_deeply_nested_definitions_have_a_size_and_a_digest():
    def nested(gate):
        for _ in range(2000):
            gate = Gate("outer", (0,), definition=Definition(1, (gate, H)))
        return gate.definition

    assert nested(H).size == 2001
    assert nested(H) == nested(H) != nested(Gate("x", (0,)))


def test_a_channel_travels_with_its_operators_and_its_name():
    channel = Channel((1,), (((1, 0), (0, 0.8j)), ((0, 0.6), (0, 0))), "decay")
    (arrived,) = lifted.decode(encode(Circuit.of(2, 0, [channel]))).body
    assert (arrived, arrived.name) == (channel, "decay")


def test_what_cannot_travel_is_refused():
    with pytest.raises(ValueError, match="parameter is NaN"):
        lifted.decode(encode(Circuit.of(1, 0, [Gate("rx", (0,), (float("nan"),))])))
