"""Cirq circuits and devices, as a user would write them."""

import cirq


class Plus(cirq.ArithmeticGate):
    def registers(self):
        return [2] * 5, [2] * 4

    def with_registers(self, *registers):
        return self

    def apply(self, total, term):
        return total + term, term


class TimesPower(Plus):
    def registers(self):
        return [2] * 4, 7, [2] * 7

    def apply(self, product, base, exponent):
        return product if product == 15 else product * base**exponent % 15


class Erase(Plus):
    def apply(self, total, term):
        return term


def addition():
    q = cirq.LineQubit.range(9)
    return cirq.Circuit(cirq.X.on_each(q[7:]), Plus().on(*q), cirq.measure(*q[:5], key="sum"))


def modular_power():
    """2 * 7 ** 3 is 11, modulo 15."""
    q = cirq.LineQubit.range(11)
    return cirq.Circuit(cirq.X.on_each(q[2], *q[9:]), TimesPower().on(*q), cirq.measure(*q[:4]))


def irreversible():
    return cirq.Circuit(Erase().on(*cirq.LineQubit.range(9)))


def own_tag():
    class Note:
        pass

    return cirq.Circuit(cirq.X(cirq.LineQubit(0)).with_tags(Note()))


def shift():
    from cirq.contrib.acquaintance import CircularShiftGate

    q = cirq.LineQubit.range(3)
    return cirq.Circuit(cirq.X(q[0]), CircularShiftGate(3, 1).on(*q))


def triangle():
    a, b, c = cirq.LineQubit.range(3)
    gates = cirq.X(a), cirq.CNOT(a, b), cirq.CNOT(b, c), cirq.CNOT(c, a)
    return cirq.Circuit(gates, cirq.measure(a, b, c, key="all"))


def noisy():
    import cirq_google

    properties = cirq_google.engine.load_device_noise_properties("rainbow")
    noise = cirq_google.NoiseModelFromGoogleNoiseProperties(properties)
    return cirq.DensityMatrixSimulator(noise=noise, seed=1)


def virtual_machine():
    from cirq_google.engine import create_default_noisy_quantum_virtual_machine as create

    return create("rainbow", cirq.DensityMatrixSimulator, seed=1).get_sampler("rainbow")


def faulty():
    """It drops every two-qubit gate."""
    sampler = noisy()
    run = sampler.run

    def run_another(circuit, repetitions):
        kept = cirq.Circuit(op for op in circuit.all_operations() if len(op.qubits) == 1)
        return run(kept, repetitions=repetitions)

    sampler.run = run_another
    return sampler
