from qdiff.checks.correspondence import Named
from qdiff.checks.readings import pairings
from qdiff_adapters.circuit import Circuit, Gate, Measure


def test_a_measurement_whose_bit_is_overwritten_stays_and_a_mere_readout_goes():
    gates = tuple(Gate("h", (qubit,)) for qubit in range(3))
    source = Circuit.of(3, 1, [*gates, Measure(1, 0), Measure(0, 0)])
    target = Circuit.of(3, 3, [*gates, Measure(1, 0), Measure(0, 1), Measure(2, 2)])
    ((_, _, output),) = pairings([Named(source)], [Named(target, bit_identity="none")])
    assert output.bits == {0: 1}
    assert set(output.circuit.body[3:]) == {Measure(1, 0), Measure(0, 1)}
