"""This is the adapter for PennyLane."""

import qdiff_adapters.pennylane.quick_import  # noqa: F401  (before any other import of PennyLane)
from qdiff_adapters.interface import Adapter
from qdiff_adapters.pennylane import gates, loops, native, qutrits, rare_values, rules
from qdiff_adapters.pennylane.device import DEVICES
from qdiff_adapters.pennylane.estimators import ESTIMATORS
from qdiff_adapters.pennylane.exporters import EXPORTERS
from qdiff_adapters.pennylane.importers import IMPORTERS
from qdiff_adapters.pennylane.lifter import LIFTER
from qdiff_adapters.pennylane.native import taped
from qdiff_adapters.pennylane.noise import NOISY
from qdiff_adapters.pennylane.pass_readouts import misread
from qdiff_adapters.pennylane.passes import PASSES
from qdiff_adapters.pennylane.refusals import is_refusal
from qdiff_adapters.pennylane.simulators import SIMULATORS
from qdiff_adapters.pennylane.user_pass import (
    FORMS,
    apply_pass,
    gate_names,
    is_equal,
    unmeasured,
    with_input,
)
from qdiff_adapters.pennylane.views import VIEWS

ADAPTER = Adapter(
    packages=["pennylane", "pennylane-lightning"],
    plain=gates.PLAIN,
    with_modifiers=gates.WITH_MODIFIERS,
    build=loops.build,
    size=native.size,
    is_same=native.is_same,
    apply_pass=apply_pass,
    unmeasured=unmeasured,
    pass_forms=FORMS,
    misread=misread,
    with_input=with_input,
    gate_names=gate_names,
    is_equal=is_equal,
    is_refusal=is_refusal,
    simulators=[*SIMULATORS, *qutrits.SIMULATORS],
    steps=[*IMPORTERS, *PASSES, *rules.STEPS, *EXPORTERS],
    routes=[
        ":default.qubit,mcm=one-shot",
        ":default.qubit,mcm=deferred",
        ":default.qubit,start=given,values=rows",
        ":lightning.qubit",
        ":lightning.qubit,start=given",
        ":default.mixed",
        ":default.mixed,start=given",
        ":default.mixed,start=vector",
        ":default.mixed,values=rows",
        ":default.clifford",
        ":reference.qubit",
        "+import",
        "+cancel_inverses",
        "+combine_global_phases",
        "+commute_controlled",
        "+commute_controlled,direction=left",
        "+merge_rotations",
        "+remove_barrier",
        "+single_qubit_fusion",
        "+undo_swaps",
        "+simplify",
        "+defer_measurements",
        "+decompose",
        "+decompose,graph=true",
        "+compile",
        "+compile,basis=rotations,passes=2",
        "+clifford_t_decomposition,angles=4",
        "+transpile",
        "+pattern_matching_optimization",
        "+match_controlled_iX_gate",
        "+match_relative_phase_toffoli",
        "+unitary_to_rot",
        "+rowcol",
        *(f"+rule,number={number}" for number in range(1, rules.MOST + 1)),
        "+broadcast_expand",
        "+convert_to_numpy_parameters",
        "+map_wires",
        "+pytree",
        "+bind",
        "+qasm2",
        "+qasm2,measure_all=false",
        "+qasm2,rotations=true,precision=10",
    ],
    slow_steps=["bind", "compile", "clifford_t_decomposition", "decompose", "unitary_to_rot"],
    noisy=NOISY,
    exact_with_channels=["default.mixed"],
    devices=DEVICES,
    lifter=LIFTER,
    views=VIEWS,
    estimators=[*ESTIMATORS, *rare_values.ESTIMATORS],
    observing_routes=[
        "",
        ":lightning.qubit",
        ":default.mixed",
        ":default.clifford",
        ":default.clifford,tableau=false",
    ],
    briefly_observed={
        ":default.qubit,mcm=one-shot": ["expval from shots"],
        "+compile": ["backprop gradient"],
        "+merge_rotations": ["backprop gradient"],
    },
    wide_routes=["+compile", "+cancel_inverses", "+merge_rotations", "+qasm2"],
    operands=lambda native: (
        op.wires.labels for op in taped(native).tape.operations if op.name != "Barrier"
    ),
)
