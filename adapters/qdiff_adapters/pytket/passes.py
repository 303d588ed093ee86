"""This module runs a pass as a step, and holds it to its own predicates."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import pytket.passes

from qdiff_adapters.interface import Options, Promise, Step, Unsupported
from qdiff_adapters.pytket.editing import unmeasured
from qdiff_adapters.pytket.errors import boxes_may_be_refused, has_box, in_compiled_code
from qdiff_adapters.pytket.moves import size
from qdiff_adapters.pytket.native import Native, limit_work
from qdiff_adapters.pytket.pass_table import PASSES, Row
from qdiff_adapters.recorder import Recorder, real
from qdiff_adapters.script import Script

# (script, the native before, **options) -> pytket's pass
Make = Callable[..., Any]

_SECONDS_PER_OPERATION = 2e-3


def applied(script: Script, native: Native, the_pass: Any, renames: bool = True) -> Native:
    """Returns the native after the pass. Raises Unsupported if it breaks a precondition."""
    if isinstance(script, Recorder) and size(real(native)).dynamic:
        native = native._replace(was_dynamic=True)
    with boxes_may_be_refused(script.peek(native.circuit)), in_compiled_code():
        for predicate in script.peek(the_pass).get_preconditions():
            if not predicate.verify(script.peek(native.circuit)):
                raise Unsupported(f"the pass needs its {type(predicate).__name__}")
        if renames:
            after = _with_maps(script, native, the_pass)
        else:
            after = native._replace(circuit=script.let("circuit", native.circuit.copy()))
            script.do(the_pass.apply(after.circuit))
        script.do(after.circuit.get_commands())  # a broken graph shows only when it is read
    return after


def _with_maps(script: Script, native: Native, the_pass: Any) -> Native:
    unit = script.let("unit", script.take("pytket.predicates", "CompilationUnit")(native.circuit))
    script.do(the_pass.apply(unit))
    renamed = script.helper(_renamed)
    return native._replace(
        circuit=script.let("circuit", unit.circuit),
        starts=renamed(native.starts, unit.initial_map),
        ends=script.let("ends", renamed(native.ends, unit.final_map)),
        bits=script.let("bits", renamed(native.bits, unit.final_map)),
    )


def _renamed(units: Any, names: Any) -> Any:
    if isinstance(units, dict):
        return {key: names.get(unit, unit) for key, unit in units.items()}
    return [names.get(unit, unit) for unit in units]


def _first_broken(predicates: Any, before: Any, after: Any) -> str | None:
    """Names a predicate that does not hold after a pass.

    Those about gates are not held against barriers, classical operations or the input's boxes.
    """
    from pytket import Circuit

    def bare(command: Any) -> Any:
        op, args = command.op, command.args
        while op.type.name == "Conditional":
            op, args = op.op, args[op.width :]
        return op, args

    left = {op.type for op, _ in map(bare, before) if not op.is_gate()}
    gates = Circuit(after.n_qubits)
    for command in after:
        op, args = bare(command)
        if args and args == command.qubits and op.type not in left:
            gates.add_gate(op, [*range(len(args))])
    for each in sorted(predicates, key=str):
        name = type(each).__name__
        if not each.verify(gates if "Gate" in name else after):
            return f"postcondition: its {name} does not hold"
    return None


def step_of(name: str, row: Row, make: Make, options: Options, renames: bool) -> Step:
    """Returns a pass's step.

    Under `measured=no`, the measurements are added after the pass. Under `checked=no`, its
    postconditions are left alone, so that its result is judged where one is known to fail.
    """

    def run(script: Script, native: Native, measured: str = "no", **chosen: str) -> Native:
        chosen.pop("checked", None)
        limit_work(script, native, _SECONDS_PER_OPERATION)
        if not row.takes_boxes and has_box(script.peek(native.circuit)):
            raise Unsupported("the pass needs DecomposeBoxes first")
        the_pass = script.let("the_pass", make(script, native, **chosen))
        if row.discards:
            native = native._replace(circuit=script.let("circuit", native.circuit.copy()))
            script.do(native.circuit.qubit_discard_all())
        if measured == "yes":
            return applied(script, native, the_pass, renames)
        bare, measure = unmeasured(script, native, list(script.peek(native.bits)))
        after: Native = measure(applied(script, bare, the_pass, renames))
        return after

    def misfit(script: Script, before: Native, after: Native, **options: str) -> Any:
        measured, checked = options.pop("measured", "no"), options.pop("checked", "yes")
        if checked == "no":
            return None
        if measured == "no":  # the predicates are not about what was added
            after = unmeasured(script, after, list(real(after.bits))).native
        predicates = make(script, before, **options).get_postconditions()
        if not script.peek(predicates):
            return None
        with in_compiled_code():
            return script.helper(_first_broken)(predicates, before.circuit, after.circuit)

    def promise(measured: str = "no", **_: str) -> Promise:
        is_kept = measured == "no" and row.promise.keeps_unmeasured_state
        if row.promise.keeps_state or is_kept:
            return row.promise._replace(keeps_state=True)
        return row.promise._replace(keeps_phase=False)  # which a dropped gate may take with it

    if row.takes_bits:
        options = {**options, "measured": ("yes",) if row.discards else ("yes", "no")}
    return Step(
        name, "compile", row.summary, run, options, promise, misfit=misfit, on_any_input=True
    )


def _make(name: str, script: Script, _: Native, **chosen: str) -> Any:
    if not hasattr(pytket.passes, name):
        raise Unsupported(f"this release has no {name}")
    row = PASSES[name]
    keywords = {key: row.choices[key].make(script, value) for key, value in chosen.items()}
    return script.take("pytket.passes", name)(**keywords, **row.fixed)


STEPS = [
    step_of(
        name,
        row,
        partial(_make, name),
        {key: choice.values for key, choice in row.choices.items()},
        renames=name == "FlattenRegisters",
    )
    for name, row in PASSES.items()
]
