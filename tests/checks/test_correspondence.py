import pytest

from qdiff.checks.correspondence import Named, by_order_of_use, correspondences
from qdiff_adapters.circuit import Circuit, Gate, Measure, Register


def registers(*pairs):
    sizes = [size for _, size in pairs]
    return tuple(Register(name, sum(sizes[:at]), size) for at, (name, size) in enumerate(pairs))


def on(qubits, declared=(), labels=(), **more):
    declared = registers(*declared or [("q", len(labels))])
    return Named(Circuit(declared, (), 0, tuple(Gate("h", (q,)) for q in qubits)), labels, **more)


def measuring(bits, declared, identity="number"):
    """Measures qubit i into the i-th of the bits."""
    body = tuple(Measure(qubit, bit) for qubit, bit in enumerate(bits))
    declared = registers(*declared)
    circuit = Circuit(registers(("q", len(bits))), declared, sum(e.size for e in declared), body)
    return Named(circuit, (), identity)


@pytest.mark.parametrize(
    ("source", "target", "pairs"),
    [
        (on([0, 1], [("b", 1), ("a", 1)]), on([0, 1], labels=["a_0", "b_0"]), [{0: 1, 1: 0}]),
        (on([0, 1], [("b", 1), ("a", 1)]), on([0, 1], [("q", 2)]), [{0: 0, 1: 1}]),
        (on([2], [("r", 3)]), on([0], labels=["2"]), [{2: 0}, {}]),
        (on([0, 1], labels=["q(5)", "q(7)"]), on([0, 1], [("q", 2)]), [{0: 0, 1: 1}, {}]),
        (on([1], [("r", 2)]), on([0], [("s", 2)]), [{0: 0, 1: 1}]),
        (on([0], [("q", 1)]), on([0], [("q81", 1)]), [{0: 0}, {}]),
    ],
    ids=["names", "places", "an idle qubit dropped", "gaps closed", "no gap to close", "made up"],
)
def test_qubits_go_by_name_or_else_keep_their_order(source, target, pairs):
    assert [qubits for qubits, _ in correspondences(source, target)] == pairs


def test_only_an_sdk_that_numbers_by_use_may_reorder():
    target = on([0, 1], [("q", 2)])
    assert not list(by_order_of_use(on([1, 0], labels=["0", "1"]), target))
    source = on([1, 0], labels=["0", "1"], order_of_use=[1, 0])
    assert [qubits for qubits, _ in by_order_of_use(source, target)] == [{1: 0, 0: 1}]


KEPT, SWAPPED = {0: 0, 1: 1}, {0: 1, 1: 0}
KEYS = [("x", 1), ("y", 1)]


@pytest.mark.parametrize(
    ("source", "target", "pairs"),
    [
        (measuring([1, 0], [("c", 2)]), measuring([0, 1], [("ro", 2)]), [KEPT]),
        (measuring([0, 1], [("c", 2)]), measuring([0, 1], [("c_1", 1), ("c_0", 1)]), [SWAPPED]),
        (measuring([0, 1], KEYS, "name"), measuring([0, 1], [("m_y", 1), ("m_x", 1)]), [SWAPPED]),
        (measuring([1, 0], KEYS, "name"), measuring([0, 1], [("ro", 2)]), [SWAPPED, KEPT]),
        (measuring([1, 0], [("c", 2)]), measuring([0, 1], [("c", 2)], "none"), [SWAPPED]),
    ],
    ids=["numbers", "keys of bits", "registers of keys", "keys have no order", "values"],
)
def test_bits_follow_their_qubits_only_where_they_have_no_name_or_place(source, target, pairs):
    assert [bits for _, bits in correspondences(source, target)] == pairs


@pytest.mark.parametrize(
    ("ours", "theirs", "is_kept"),
    [(["q(-1)", "q(0)"], ["0", "1"], True), ("ab", ["w1", "w2"], True), ("ab", "12", False)],
    ids=["negative", "counted from 1", "shifted"],
)
def test_only_an_address_may_not_be_shifted(ours, theirs, is_kept):
    readings = [e for e, _ in correspondences(on([0, 1], labels=ours), on([0, 1], labels=theirs))]
    assert ({0: 0, 1: 1} in readings) == is_kept
    assert {0: 1, 1: 0} not in readings
