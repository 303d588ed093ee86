"""Qiskit and Aer."""

from qdiff_adapters.interface import Adapter
from qdiff_adapters.qiskit import (
    build,
    circuit_methods,
    exporters,
    importers,
    native,
    pass_steps,
    passes,
    plugins,
    recasting,
    refusals,
    simulators,
)
from qdiff_adapters.qiskit.device import DEVICES
from qdiff_adapters.qiskit.lift import LIFTER
from qdiff_adapters.qiskit.noise import NOISY
from qdiff_adapters.qiskit.routes import ROUTES
from qdiff_adapters.qiskit.user_pass import apply_pass, gate_names, is_equal
from qdiff_adapters.qiskit.views import VIEWS

ADAPTER = Adapter(
    packages=("qiskit", "qiskit-aer", *importers.PACKAGES),
    plain=build.PLAIN,
    with_modifiers=build.WITH_MODIFIERS,
    build=recasting.build,
    size=native.size,
    is_same=native.is_same,
    apply_pass=apply_pass,
    gate_names=gate_names,
    is_equal=is_equal,
    is_refusal=refusals.is_refusal,
    simulators=simulators.SIMULATORS,
    steps=[
        *importers.STEPS,
        *passes.STEPS,
        *pass_steps.STEPS,
        *recasting.STEPS,
        plugins.STEP,
        *circuit_methods.STEPS,
        *exporters.STEPS,
    ],
    routes=ROUTES,
    slow_steps=[
        "transpile",
        "HoareOptimizer",
        "TemplateOptimization",
        "SolovayKitaev",
        "LookaheadSwap",
    ],
    noisy=NOISY,
    devices=DEVICES,
    lifter=LIFTER,
    views=VIEWS,
)
