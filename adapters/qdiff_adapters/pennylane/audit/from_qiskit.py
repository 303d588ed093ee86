"""This observer takes calls of `qml.from_qiskit`."""

from __future__ import annotations

import re
import warnings
from collections.abc import Mapping
from typing import Any

from qdiff_adapters.converters.audit.calls import conversion
from qdiff_adapters.converters.pennylane import LEFT_OUT, PACKAGE
from qdiff_adapters.interface import Unsupported
from qdiff_adapters.pennylane.lifter import tape_of_function
from qdiff_adapters.recording.hooks import Subject, not_judged
from qdiff_adapters.script import Script


def observer(name: str, /, quantum_circuit: Any, measurements: Any = None) -> list[Subject]:
    if measurements is not None and "measure" in quantum_circuit.count_ops():
        return [not_judged("the measurements that it is given replace the circuit's own")]

    def tape_of(template: Any, values: Mapping[str, float]) -> Any:
        params = {each: values[each.name] for each in quantum_circuit.parameters}
        # The recorder has its own list of filters while it looks.
        warnings.filters.insert(0, ("error", re.compile(LEFT_OUT), UserWarning, None, 0))  # type: ignore[attr-defined]
        try:
            tape = tape_of_function(Script(), template, {"params": params} if params else {})
        except UserWarning:
            raise Unsupported("it warns that it leaves an instruction out") from None
        return tape if measurements is None else type(tape)(tape.operations)

    return [conversion(name, quantum_circuit, "pennylane", "pennylane", PACKAGE, tape_of)]
