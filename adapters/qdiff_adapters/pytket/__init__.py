"""This is the adapter for pytket."""

from qdiff_adapters.interface import Adapter
from qdiff_adapters.pytket import passes, routing
from qdiff_adapters.pytket.build import PLAIN, WITH_MODIFIERS, build
from qdiff_adapters.pytket.editing import unmeasured
from qdiff_adapters.pytket.errors import is_refusal
from qdiff_adapters.pytket.lifter import LIFTER
from qdiff_adapters.pytket.moves import size
from qdiff_adapters.pytket.native import is_equal, is_same, operands
from qdiff_adapters.pytket.routes import ROUTES, SLOW_STEPS, WIDE_ROUTES
from qdiff_adapters.pytket.simulators import SIMULATORS
from qdiff_adapters.pytket.texts import EXPORTERS, IMPORTER
from qdiff_adapters.pytket.user_pass import apply_pass, gate_names, with_input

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
    steps=[IMPORTER, *passes.STEPS, *routing.STEPS, *EXPORTERS],
    routes=ROUTES,
    wide_routes=WIDE_ROUTES,
    slow_steps=SLOW_STEPS,
    apply_pass=apply_pass,
    unmeasured=unmeasured,
    with_input=with_input,
    gate_names=gate_names,
    lifter=LIFTER,
    operands=operands,
)
