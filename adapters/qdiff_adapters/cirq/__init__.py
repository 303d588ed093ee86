"""This is the adapter for Cirq."""

# ruff: noqa: E402
from qdiff_adapters.cirq.stable_hashes import import_cirq
from qdiff_adapters.deferred_imports import deferring

_SELDOM_USED = """
    matplotlib matplotlib.collections matplotlib.lines matplotlib.patches matplotlib.pyplot
    mpl_toolkits.axes_grid1 mpl_toolkits.mplot3d
    scipy.cluster.hierarchy.DisjointSet scipy.linalg scipy.linalg.cossin
    scipy.optimize scipy.optimize.curve_fit scipy.sparse scipy.sparse.csr_matrix
"""

with deferring("cirq", _SELDOM_USED.split()):
    import_cirq()  # before any other module of the adapter does

from qdiff_adapters.cirq import circuit_methods, synthesis
from qdiff_adapters.cirq.binding import BIND
from qdiff_adapters.cirq.build import PLAIN, WITH_MODIFIERS, build
from qdiff_adapters.cirq.device import DEVICES
from qdiff_adapters.cirq.estimators import ESTIMATORS
from qdiff_adapters.cirq.exporters import EXPORTERS
from qdiff_adapters.cirq.importer import IMPORTER
from qdiff_adapters.cirq.lifter import LIFTER
from qdiff_adapters.cirq.native import is_same, size
from qdiff_adapters.cirq.noise import NOISY
from qdiff_adapters.cirq.pass_forms import FORMS
from qdiff_adapters.cirq.refusals import is_refusal
from qdiff_adapters.cirq.routes import ROUTES
from qdiff_adapters.cirq.simulators import SIMULATORS
from qdiff_adapters.cirq.targets import OPTIMIZE, ROUTE
from qdiff_adapters.cirq.transformers import TRANSFORMERS
from qdiff_adapters.cirq.user_pass import apply_pass, gate_names, is_equal, unmeasured, with_input
from qdiff_adapters.cirq.views import VIEWS
from qdiff_adapters.interface import Adapter

ADAPTER = Adapter(
    packages=["cirq-core"],
    plain=PLAIN,
    with_modifiers=WITH_MODIFIERS,
    build=build,
    size=size,
    is_same=is_same,
    apply_pass=apply_pass,
    unmeasured=unmeasured,
    pass_forms=FORMS,
    with_input=with_input,
    gate_names=gate_names,
    is_equal=is_equal,
    is_refusal=is_refusal,
    simulators=SIMULATORS,
    steps=[
        IMPORTER,
        *TRANSFORMERS,
        OPTIMIZE,
        ROUTE,
        *synthesis.STEPS,
        *circuit_methods.STEPS,
        BIND,
        *EXPORTERS,
    ],
    routes=ROUTES,
    slow_steps=[
        "bind",
        "optimize_for_target_gateset",
        "RouteCQC",
        *(step.name for step in synthesis.STEPS),
        "add_dynamical_decoupling",
        "SqrtISWAPGaugeTransformer",
        "CPhaseGaugeTransformer",
    ],
    noisy=NOISY,
    exact_with_channels=["density_matrix", "density_matrix_single"],
    sampled_with_channels=["state_vector", "state_vector_single"],
    devices=DEVICES,
    lifter=LIFTER,
    views=VIEWS,
    estimators=ESTIMATORS,
    observing_routes=[
        "",
        ":density_matrix",
        ":state_vector_single",
        "+eject_z,eject_parameterized=yes",
    ],
    wide_routes=[
        ":clifford",
        ":stabilizer_sampler",
        "+merge_single_qubit_gates_to_phxz",
        "+optimize_for_target_gateset",
        "+import",
        "+qasm2",
    ],
    operands=lambda native: (op.qubits for op in native.circuit.all_operations()),
)
