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
from qdiff_adapters.qiskit import passes, synthesis
from qdiff_adapters.qiskit.layout_claims import with_true_layout
from qdiff_adapters.qiskit.native import Program, count_operations
from qdiff_adapters.qiskit.pass_options import choices_of
from qdiff_adapters.qiskit.pass_rows import Row, Setting
from qdiff_adapters.qiskit.pass_table import HELPERS, PASSES
from qdiff_adapters.script import Script
from qdiff_adapters.signatures import keywords_of, options_of

_ROWS = {**HELPERS, **PASSES}
_MAX_OPERATIONS = 20_000


def _module_of(name: str) -> Any:
    modules = (qiskit_passes, commuting_2q_gate_routing)
    return next((module for module in modules if hasattr(module, name)), None)


_CHOICES = {name: choices_of(name, getattr(_module_of(name), name, None)) for name in PASSES}


def _find(script: Script, name: str) -> Any:
    if not (module := _module_of(name)):
        raise Unsupported(f"this release has no {name}")
    return script.take(module.__name__, name)


def _instance(setting: Setting, name: str) -> Any:
    script, row = setting.script, _ROWS[name]
    kind = _find(script, row.kind or name)
    chosen = keywords_of(script, _CHOICES[name], setting.options) if name == setting.name else {}
    keywords = {**row.arguments(setting), **row.constants}
    taken = inspect.signature(script.peek(kind).__init__).parameters
    for lacking in {*keywords, *chosen} - taken.keys():
        raise Unsupported(f"this release's {name} takes no {lacking}")
    try:
        return kind(**{**keywords, **chosen})
    except MissingOptionalLibraryError as error:
        raise Unsupported(str(error.message)) from None
    except Exception as error:
        if not chosen:
            raise
        kind(**keywords)  # what it raises without the options is no refusal of them
        raise Unsupported(f"{name} rejects {', '.join(chosen)}: {error}") from None


def _prepared(name: str, script: Script, program: Program, **options: str) -> tuple[Any, Any]:
    """Returns the step's PassManager, and the circuit for it."""
    row, real = PASSES[name], script.peek(program.circuit)
    _find(Script(), name)
    if count_operations(real, {}) > _MAX_OPERATIONS:
        raise TooLarge(f"a single pass is given up to {_MAX_OPERATIONS:,} operations")
    setting = Setting(name, script, program.circuit, options)
    after = options.get("after", "nothing")
    earlier = [] if after == "nothing" else [*HELPERS.get(after, Row()).before, after]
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
    if PASSES[name].recast:  # so that no pass is taken to have made that change
        yield "qdiff's form of the input", program._replace(circuit=circuit)
    yield from passes.stages_of(script, program, manager.run, circuit)


def _misfit(name: str, script: Script, before: Program, after: Program, /, **options: str) -> Any:
    device = Setting(name, script, before.circuit, options).device
    return device.misfit(script, after.circuit, **PASSES[name].fits)


def _synthesis_error(program: Program) -> float:
    return synthesis.error_on(program.circuit)


def _step(name: str, row: Row) -> Step:
    step = Step(
        name,
        "compile",
        row.summary,
        partial(_run, name),
        {**row.options, **options_of(_CHOICES[name])},
        row.promise,
        split=partial(_split, name) if row.before or row.recast else None,
        misfit=partial(_misfit, name) if row.fits else None,
        error_on=_synthesis_error if "UnitarySynthesis" in row.before else None,
    )
    # That router's input is put on another register, by which its layout then goes.
    return step if name == "Commuting2qGateRouter" else with_true_layout(step)


STEPS = [_step(name, row) for name, row in PASSES.items()]
