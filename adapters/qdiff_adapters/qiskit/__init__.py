"""This is the adapter for Qiskit and Aer."""

from qdiff_adapters.interface import Adapter
from qdiff_adapters.qiskit import (
    build,
    circuit_methods,
    exporters,
    fourier,
    importers,
    native,
    other_forms,
    pass_steps,
    passes,
    plugins,
    refusals,
    resynthesis,
    simulators,
)
from qdiff_adapters.qiskit.declarations import with_declarations_kept
from qdiff_adapters.qiskit.device import DEVICES
from qdiff_adapters.qiskit.estimators import ESTIMATORS
from qdiff_adapters.qiskit.foreign import step_refusing_undefined
from qdiff_adapters.qiskit.layout_claims import with_true_layout
from qdiff_adapters.qiskit.lifter import LIFTER
from qdiff_adapters.qiskit.noise import NOISY
from qdiff_adapters.qiskit.pass_forms import FORMS
from qdiff_adapters.qiskit.routes import ROUTES
from qdiff_adapters.qiskit.samplers import SAMPLERS
from qdiff_adapters.qiskit.user_pass import (
    apply_pass,
    gate_names,
    is_equal,
    unmeasured,
    with_input,
)
from qdiff_adapters.qiskit.views import VIEWS

_STEPS_ON_CIRCUITS = [
    *map(with_declarations_kept, [*map(with_true_layout, passes.STEPS), *pass_steps.STEPS]),
    *other_forms.STEPS,
    plugins.STEP,
    fourier.STEP,
    resynthesis.STEP,
    *circuit_methods.STEPS,
    *exporters.STEPS,
]

ADAPTER = Adapter(
    packages=("qiskit", "qiskit-aer", *importers.PACKAGES),
    plain=build.PLAIN,
    with_modifiers=build.WITH_MODIFIERS,
    build=other_forms.build,
    size=native.size,
    is_same=native.is_same,
    apply_pass=apply_pass,
    unmeasured=unmeasured,
    pass_forms=FORMS,
    with_input=with_input,
    gate_names=gate_names,
    is_equal=is_equal,
    is_refusal=refusals.is_refusal,
    simulators=[*simulators.SIMULATORS, *SAMPLERS],
    steps=[*importers.STEPS, *map(step_refusing_undefined, _STEPS_ON_CIRCUITS)],
    routes=ROUTES,
    slow_steps=[
        "transpile",
        "HoareOptimizer",
        "TemplateOptimization",
        "SolovayKitaev",
        "LookaheadSwap",
    ],
    noisy=NOISY,
    exact_with_channels=["density_matrix"],
    sampled_with_channels=["statevector", "matrix_product_state", "stabilizer"],
    devices=DEVICES,
    lifter=LIFTER,
    views=VIEWS,
    estimators=ESTIMATORS,
    observing_routes=[
        "",
        ":density_matrix",
        ":matrix_product_state",
        ":stabilizer",
        ":quantum_info",
        ":quantum_info+transpile,level=1,basis=sx_cz,coupling=grid",
        "+transpile,level=0,basis=u_cx,coupling=star,routing=basic",
    ],
    wide_routes=[
        ":stabilizer",
        ":matrix_product_state",
        *(f"+transpile,level={level},coupling=heavy_hex" for level in range(4)),
        "+transpile,level=2,basis=sx_ecr,coupling=oneway",
        "+transpile,level=3,basis=sx_cz",
        "+qft",
        "+qft,method=full",
        "+import",
        "+qasm2",
        "+qasm3",
        "+qpy",
    ],
    operands=native.operands,
)
