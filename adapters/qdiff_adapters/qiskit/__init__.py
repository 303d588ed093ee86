"""Qiskit and Aer."""

from qdiff_adapters.interface import Adapter
from qdiff_adapters.qiskit import build, native, refusals, simulators

ADAPTER = Adapter(
    packages=("qiskit", "qiskit-aer"),
    plain=build.PLAIN,
    with_modifiers=build.WITH_MODIFIERS,
    build=build.build,
    size=native.size,
    is_same=native.is_same,
    is_refusal=refusals.is_refusal,
    simulators=simulators.SIMULATORS,
    steps=[],
    routes=[f":{simulator.name}" for simulator in simulators.SIMULATORS[1:]],
)
