"""Qiskit and Aer."""

from qdiff_adapters.interface import Adapter
from qdiff_adapters.qiskit import build, exporters, importers, native, passes, refusals, simulators
from qdiff_adapters.qiskit.device import DEVICES
from qdiff_adapters.qiskit.lift import LIFTER
from qdiff_adapters.qiskit.noise import NOISY
from qdiff_adapters.qiskit.user_pass import apply_pass, gate_names, is_equal

_ROUTES = [
    ":statevector,fusion=off",
    ":density_matrix",
    ":matrix_product_state",
    ":stabilizer",
    ":quantum_info",
    "+import",
    "+import,reader=plain",
    "+import,reader=native",
    "+bind",
    *(f"+transpile,level={level}" for level in range(4)),
    "+transpile,level=2,basis=none",
    "+transpile,level=0,basis=u_cx,coupling=star,routing=basic",
    "+transpile,level=1,basis=sx_ecr,coupling=oneway",
    "+transpile,level=2,basis=sx_cz,coupling=grid",
    "+transpile,level=3,basis=u_cx,coupling=line",
    "+transpile,level=2,basis=rx_rzz,coupling=ring",
    "+transpile,level=3,basis=ry_rxx",
    "+transpile,level=2,basis=clifford_t",
    "+transpile,level=3,bind=late",
    "+qasm2",
    "+qasm3",
    "+qasm3,constants=off,includes=none",
    "+qasm3_experimental",
    "+qpy",
    "+transpile,level=1,basis=sx_ecr,coupling=oneway+qasm2",
    "+transpile,level=2,basis=sx_cz,coupling=grid+qasm3",
    # Only a reader gives for loops, and the `c_if` of Qiskit 1.
    "+import+transpile,level=3,coupling=line",
    "+import+transpile,basis=none",
    "+import+qasm2",
    "+import+qasm3",
]

ADAPTER = Adapter(
    packages=("qiskit", "qiskit-aer", *importers.PACKAGES),
    plain=build.PLAIN,
    with_modifiers=build.WITH_MODIFIERS,
    build=build.build,
    size=native.size,
    is_same=native.is_same,
    apply_pass=apply_pass,
    gate_names=gate_names,
    is_equal=is_equal,
    is_refusal=refusals.is_refusal,
    simulators=simulators.SIMULATORS,
    steps=[*importers.STEPS, *passes.STEPS, *exporters.STEPS],
    routes=_ROUTES,
    slow_steps=["transpile"],
    noisy=NOISY,
    devices=DEVICES,
    lifter=LIFTER,
)
