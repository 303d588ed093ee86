"""These steps run each synthesis plug-in that Qiskit lists for a high-level operation."""

from __future__ import annotations

import functools
from typing import Any

from qiskit.circuit.library import get_standard_gate_name_mapping

from qdiff_adapters.interface import Promise, Step, Unsupported
from qdiff_adapters.qiskit import passes, synthesis
from qdiff_adapters.qiskit.native import Program, control_flow_in, operations_in
from qdiff_adapters.script import Script
from qdiff_adapters.signatures import keywords_of, options_of, spelled

MOST = 14  # for one operation
_BASIS = ["u", "cx"]
_SEEDED = {"token_swapper"}
# A plug-in takes `**options`, so no signature lists these. It ignores those of the others.
_CHOICES = {
    "use_inverted": spelled(False, True),
    "use_transposed": spelled(False, True),
    "section_size": spelled(2, 1),
    "optimize_count": spelled(True, False),
}


@functools.cache
def listed() -> dict[str, list[str]]:
    from qiskit.transpiler.passes.synthesis.plugin import HighLevelSynthesisPluginManager

    manager = HighLevelSynthesisPluginManager()
    return {name: sorted(methods) for name, methods in manager.plugins_by_op.items()}


def _synthesise(script: Script, program: Program, number: str, **options: str) -> Program:
    real = script.peek(program.circuit)
    passes.require_no_jumps(real)
    passes.require_own_names(real)
    # Listing takes a while, and no standard gate has a plug-in.
    names = {each.name for each in operations_in(real)} - get_standard_gate_name_mapping().keys()
    chosen = {
        name: listed()[name][int(number) - 1]
        for name in sorted(names)
        if int(number) <= len(listed().get(name, ()))
    }
    if not chosen:
        raise Unsupported(f"no operation here has {number} plug-ins")
    module = script.module("qiskit.transpiler.passes", "passes")
    methods: dict[str, Any] = {}
    settings = keywords_of(script, _CHOICES, options)
    for name, method in chosen.items():
        given = settings | ({"seed": passes.SEED} if method in _SEEDED else {})
        methods[name] = [(method, given) if given else method, "default"]
    config = script.let("config", module.HLSConfig(**methods))
    keywords = {"basis_gates": _BASIS + control_flow_in(real), "optimization_level": 0}
    compiled = script.take("qiskit", "transpile")(program.circuit, hls_config=config, **keywords)
    return passes.through_layout(script, program, script.let("compiled", compiled))


STEP = Step(
    "plugin",
    "compile",
    "synthesises each high-level operation by its nth plug-in, in alphabetical order",
    _synthesise,
    {"number": [str(number) for number in range(1, MOST + 1)]} | options_of(_CHOICES),
    Promise(synthesis.ERROR, keeps_phase=True),
)
