"""This is the adapter for pytket."""

from qdiff_adapters.interface import Adapter
from qdiff_adapters.pytket.build import PLAIN, WITH_MODIFIERS, build
from qdiff_adapters.pytket.errors import is_refusal
from qdiff_adapters.pytket.lift import LIFTER
from qdiff_adapters.pytket.moves import size
from qdiff_adapters.pytket.native import is_equal, is_same, operands
from qdiff_adapters.pytket.simulators import SIMULATORS
from qdiff_adapters.pytket.texts import EXPORTERS, IMPORTER

ADAPTER = Adapter(
    packages=["pytket"],
    plain=PLAIN,
    with_modifiers=WITH_MODIFIERS,
    build=build,
    size=size,
    is_same=is_same,
    is_equal=is_equal,
    is_refusal=is_refusal,
    simulators=SIMULATORS,
    steps=[IMPORTER, *EXPORTERS],
    routes=[":unitary", "+import", "+qasm2", "+qasm2,header=hqslib1", "+json"],
    lifter=LIFTER,
    operands=operands,
)
