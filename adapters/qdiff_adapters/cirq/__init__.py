"""The adapter for Cirq."""

from qdiff_adapters.cirq.build import PLAIN, WITH_MODIFIERS, build
from qdiff_adapters.cirq.native import is_same, size
from qdiff_adapters.cirq.refusals import is_refusal
from qdiff_adapters.cirq.simulators import SIMULATORS
from qdiff_adapters.interface import Adapter

ADAPTER = Adapter(
    packages=["cirq-core"],
    plain=PLAIN,
    with_modifiers=WITH_MODIFIERS,
    build=build,
    size=size,
    is_same=is_same,
    is_refusal=is_refusal,
    simulators=SIMULATORS,
    steps=[],
    routes=[f":{simulator.name}" for simulator in SIMULATORS[1:]],
)
