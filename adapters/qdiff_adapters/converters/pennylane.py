"""PennyLane's Qiskit plugin has `from_qiskit`, and the way back that its own devices take."""

from __future__ import annotations

import importlib
import warnings
from functools import partial
from typing import Any

from qdiff_adapters.converters.interface import Converter, Job, is_missing_from_a_table
from qdiff_adapters.interface import Unsupported
from qdiff_adapters.script import Script

PACKAGE = "pennylane-qiskit"
# It documents that it leaves out, with such a warning, an instruction that it cannot convert.
LEFT_OUT = ".*(not supported by PennyLane|has not been added|will not be added|cannot be returned)"


def _convert(script: Script, circuit: Any, job: Job) -> Any:
    if job.target == "qiskit":
        return job.through("circuit_to_qiskit", PACKAGE, partial(_to_qiskit, script), circuit)
    with warnings.catch_warnings():
        warnings.filterwarnings("error", LEFT_OUT, UserWarning)
        return job.through("from_qiskit", PACKAGE, partial(_from_qiskit, script, job), circuit)


def _from_qiskit(script: Script, job: Job, circuit: Any) -> Any:
    from qdiff_adapters.pennylane.lifter import tape_of_function
    from qdiff_adapters.pennylane.sdk import qml_of

    template = script.let("template", qml_of(script).from_qiskit(circuit))
    parameters = script.peek(circuit).parameters
    values = {circuit.parameters[at]: job.values[each.name] for at, each in enumerate(parameters)}
    keywords = {"params": values} if values else {}
    if "measure" in script.peek(circuit).count_ops():
        return tape_of_function(script, template, keywords)
    return qml_of(script).tape.make_qscript(template)(**keywords)


def _to_qiskit(script: Script, tape: Any) -> Any:
    real = script.peek(tape)
    if any(each.mv is not None for each in real.measurements):
        raise Unsupported("circuit_to_qiskit has no place for a mid-circuit value")
    if set(real.wires) != set(range(len(real.wires))):
        raise Unsupported("circuit_to_qiskit takes wires that are numbered from 0")
    return script.take("pennylane_qiskit.converter", "circuit_to_qiskit")(tape, len(real.wires))


def _refusal(error: BaseException) -> str | None:
    """Its devices decompose first, so the way back knows only the gates of its own table."""
    is_unlisted = is_missing_from_a_table(error, "operation_to_qiskit")
    is_past_cond = type(error).__name__ == "ConditionalTransformError"  # as `qml.cond` documents
    if isinstance(error, (UserWarning, NotImplementedError)) or is_unlisted or is_past_cond:
        return f"{type(error).__name__}: {error}"
    return None


CONVERTER = Converter(
    packages=(PACKAGE,),
    convert=_convert,
    refusal=_refusal,
    load=lambda source, target: importlib.import_module("pennylane_qiskit.converter"),
)
