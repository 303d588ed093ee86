"""This module checks that a lowered circuit holds only what its target accepts."""

from qdiff_adapters.circuit import Barrier, Gate, If, Reset, Store, walk
from qdiff_adapters.circuit.gates import PRIMITIVES
from qdiff_adapters.protocol import Accepts

LEAST = Accepts(PRIMITIVES - {"gphase"})


def assert_accepted(body, accepts):
    for op in walk(body):
        assert accepts.reset or not isinstance(op, Reset)
        assert accepts.store or not isinstance(op, Store)
        assert accepts.barrier or not isinstance(op, Barrier)
        if isinstance(op, If) and not accepts.blocks:
            assert [type(inner) for inner in op.then + op.otherwise] == [Gate]
        if isinstance(op, Gate):
            assert {"root" if m.is_root else m.kind for m in op.modifiers} <= accepts.modifiers
            assert accepts.definitions if op.definition else op.name in accepts.gates
            assert_accepted(op.definition.body if op.definition else (), accepts)
