from qiskit.providers.fake_provider import GenericBackendV2


def make_backend():
    return GenericBackendV2(num_qubits=5, seed=1)
