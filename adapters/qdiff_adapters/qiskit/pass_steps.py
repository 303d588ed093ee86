"""This module makes a step of each row of `pass_table`: a PassManager with all the pass needs."""

from __future__ import annotations

import inspect
from collections.abc import Iterator
from functools import partial
from typing import Any

from qiskit.exceptions import MissingOptionalLibraryError
from qiskit.transpiler import passes as qiskit_passes
from qiskit.transpiler.passes.routing import commuting_2q_gate_routing

from qdiff_adapters.interface import Step, TooLarge, Unsupported
from qdiff_adapters.qiskit import passes
from qdiff_adapters.qiskit.native import Program, count_operations
from qdiff_adapters.qiskit.pass_rows import Setting
from qdiff_adapters.qiskit.pass_table import HELPERS, PASSES
from qdiff_adapters.script import Script

_ROWS = {**HELPERS, **PASSES}
_MAX_OPERATIONS = 20_000


def _find(script: Script, name: str) -> Any:
    for module in (qiskit_passes, commuting_2q_gate_routing):
        if hasattr(module, name):
            return script.take(module.__name__, name)
    raise Unsupported(f"this release has no {name}")


def _instance(setting: Setting, name: str) -> Any:
    script, row = setting.script, _ROWS[name]
    kind = _find(script, row.kind or name)
    keywords = row.arguments(setting)
    # An option's first value is the pass's own default, which every release takes.
    if name == setting.name:
        for option in row.passed_on:
            if (value := setting.options[option]) != row.options[option][0]:
                keywords[option] = {"yes": True, "no": False}.get(value, value)
    for lacking in keywords.keys() - inspect.signature(script.peek(kind).__init__).parameters:
        raise Unsupported(f"this release's {name} takes no {lacking}")
    try:
        return kind(**keywords)
    except MissingOptionalLibraryError as error:
        raise Unsupported(str(error.message)) from None


def _prepared(name: str, script: Script, program: Program, **options: str) -> tuple[Any, Any]:
    """Returns the step's PassManager, and the circuit for it."""
    row, real = PASSES[name], script.peek(program.circuit)
    _find(Script(), name)
    if count_operations(real, {}) > _MAX_OPERATIONS:
        raise TooLarge(f"a single pass is given up to {_MAX_OPERATIONS:,} operations")
    setting = Setting(name, script, program.circuit, options)
    earlier = [options["after"]] if options.get("after", "nothing") != "nothing" else []
    names = [*row.before, *earlier, name, *row.after]
    passes.require_own_names(real)
    for each in names:
        for require in _ROWS[each].requires:
            require(setting)
    if row.recast:
        setting = setting._replace(circuit=script.let("prepared", row.recast(setting)))
    listed = script.let("passes", [_instance(setting, each) for each in names])
    return script.take("qiskit.transpiler", "PassManager")(listed), setting.circuit


def _run(name: str, script: Script, program: Program, **options: str) -> Program:
    manager, circuit = _prepared(name, script, program, **options)
    return passes.through_layout(script, program, script.let("compiled", manager.run(circuit)))


def _split(
    name: str, script: Script, program: Program, **options: str
) -> Iterator[tuple[str, Program]]:
    manager, circuit = _prepared(name, script, program, **options)
    return passes.stages_of(script, program, manager.run, circuit)


def _misfit(name: str, script: Script, before: Program, after: Program, /, **options: str) -> Any:
    device = Setting(name, script, before.circuit, options).device
    return device.misfit(script, after.circuit, **PASSES[name].fits)


STEPS = [
    Step(
        name,
        "compile",
        row.summary,
        partial(_run, name),
        row.options,
        row.promise,
        split=partial(_split, name) if row.before else None,
        misfit=partial(_misfit, name) if row.fits else None,
    )
    for name, row in PASSES.items()
]
