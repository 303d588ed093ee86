"""`qdiff reduce` prints the smallest circuit that fails."""

from tests.running import program

NOISE = "ry(0.4) q[0]; h q[1]; cx q[0], q[2]; rx(1.1) q[2];"


def test_reduce_prints_the_small_circuit_alone(qdiff):
    qdiff.write("a.qasm", program(NOISE * 20 + "cswap q[2], q[0], q[1];" + NOISE))
    ran = qdiff("reduce", "a.qasm", "-b", "toy", faults="crash_on_cswap")
    assert ran.returncode == 1
    assert ran.stdout.splitlines()[2:] == ["qreg q[3];", "cswap q[2], q[0], q[1];"]
    assert qdiff("reduce", "a.qasm", "-b", "toy").returncode == 0
