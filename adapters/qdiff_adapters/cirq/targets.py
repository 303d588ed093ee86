"""These steps compile for a device's gate set, and for its connections."""

from __future__ import annotations

import importlib
import inspect
import math
from collections.abc import Iterator
from typing import Any

import cirq

from qdiff_adapters.cirq.native import Native, limit_work, with_circuit
from qdiff_adapters.cirq.transformers import ANGLE_ERROR
from qdiff_adapters.interface import Promise, Step, Unsupported
from qdiff_adapters.script import Script

_GATESETS: dict[str, tuple[str, dict[str, bool]]] = {
    "cz": ("CZTargetGateset", {}),
    "partial_cz": ("CZTargetGateset", {"allow_partial_czs": True}),
    "cz_reordered": (
        "CZTargetGateset",
        {"preserve_moment_structure": False, "reorder_operations": True},
    ),
    "sqrt_iswap": ("SqrtIswapTargetGateset", {}),
    "sqrt_iswap_inv": ("SqrtIswapTargetGateset", {"use_sqrt_iswap_inv": True}),
}


def _gateset(script: Script, name: str) -> Any:
    kind, keywords = _GATESETS[name]
    if not set(keywords) <= set(inspect.signature(getattr(cirq, kind)).parameters):
        raise Unsupported(f"this release has no gate set like {name}")
    return getattr(script.module("cirq"), kind)(**keywords)


def optimize(script: Script, native: Native, gateset: str) -> Native:
    limit_work(script, native, 1.4e-3)
    transform = script.module("cirq").optimize_for_target_gateset
    circuit = transform(native.circuit, gateset=_gateset(script, gateset))
    return with_circuit(script, native, circuit)


def promise_of_optimize(gateset: str) -> Promise:
    """Returns what `optimize_for_target_gateset` promises for this gate set.

    With sqrt(iSWAP), each two-qubit block of a decomposed gate may use up the whole `atol`.
    """
    return Promise(error=ANGLE_ERROR, per_result=gateset.startswith("sqrt_iswap"))


def _split_optimize(script: Script, native: Native, gateset: str) -> Iterator[tuple[str, Native]]:
    """Yields the three stages that `optimize_for_target_gateset` documents, as it runs them."""
    target = _gateset(script, gateset)
    module = importlib.import_module("cirq.transformers.optimize_for_target_gateset")

    def decompose_to_target_gateset(circuit: Any) -> Any:
        return module._decompose_operations_to_target_gateset(
            circuit,
            gateset=target,
            decomposer=target.decompose_to_target_gateset,
            tags_to_decompose=(target._intermediate_result_tag,),
        )

    before, after = target.preprocess_transformers, target.postprocess_transformers
    for transform in (*before, decompose_to_target_gateset, *after):
        native = with_circuit(script, native, transform(native.circuit))
        # `create_transformer_with_kwargs` hides the name of what it wraps.
        wrapped = inspect.getclosurevars(transform).nonlocals.get("transformer", transform)
        yield wrapped.__name__, native


def _route(script: Script, native: Native, device: str) -> Native:
    circuit = script.peek(native.circuit)
    last = [
        op for op in circuit[-1:].all_operations() if not isinstance(op.gate, cirq.MeasurementGate)
    ]
    if any(len(op.qubits) > 2 for op in [*circuit[:-1].all_operations(), *last]):
        raise Unsupported("RouteCQC takes only operations on one or two qubits")
    limit_work(script, native)
    graph = script.let("device", _device(script, device, len(native.qubits)))
    router = script.module("cirq").RouteCQC(graph)
    routed = script.let("routed", router.route_circuit(native.circuit))
    qubits = script.helper(_final_positions)(native.qubits, graph, routed[1], routed[2])
    return with_circuit(script, native._replace(qubits=script.let("qubits", qubits)), routed[0])


def _device(script: Script, shape: str, size: int) -> Any:
    module, networkx = script.module("cirq"), script.module("networkx", "nx")
    if shape != "grid":
        connect = {"line": "path_graph", "ring": "cycle_graph", "star": "star_graph"}[shape]
        connect = connect if size > 2 else "path_graph"
        return getattr(networkx, connect)(module.LineQubit.range(size))
    return script.helper(_grid)(size, math.isqrt(size - 1) + 1)


def _grid(size: int, width: int) -> Any:
    import cirq
    import networkx as nx

    qubits = cirq.GridQubit.rect(width, width)[:size]
    return nx.Graph({a: [b for b in qubits if a.is_adjacent(b)] for a in qubits})


def _final_positions(qubits: Any, device: Any, initial: Any, swaps: Any) -> Any:
    """Returns where each qubit ends. Idle ones, which Cirq does not know of, take spare nodes."""
    spare = iter(sorted(set(device) - set(initial.values())))
    return [swaps[initial[qubit]] if qubit in initial else next(spare) for qubit in qubits]


OPTIMIZE = Step(
    "optimize_for_target_gateset",
    "compile",
    "compiles to a target gate set",
    optimize,
    {"gateset": list(_GATESETS)},
    promise_of_optimize,
    split=_split_optimize,
)
ROUTE = Step(
    "RouteCQC",
    "compile",
    "inserts swaps to fit a device's connections",
    _route,
    {"device": ["line", "ring", "star", "grid"]},
)
