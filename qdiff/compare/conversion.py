"""A circuit as OpenQASM, or as the calls by which an adapter builds it."""

from __future__ import annotations

from qdiff import qasm
from qdiff._errors import UsageError
from qdiff._files import unknown
from qdiff.config.options import Options
from qdiff.engine import Engine
from qdiff.ir.circuit import Circuit
from qdiff.oracles import Case, Request
from qdiff.qasm.program import Version
from qdiff.workers import Route, Unavailable, sdk_names
from qdiff_adapters.protocol import Compilation

_VERSIONS: dict[str, Version] = {"qasm2": 2, "qasm3": 3}


def check_form(form: str) -> None:
    if form not in _VERSIONS and form not in sdk_names():
        raise UsageError(f"--to: {unknown('form', form, [*_VERSIONS, *sdk_names()])}")


def converted(engine: Engine, options: Options, circuit: Circuit, form: str) -> str:
    try:
        if form in _VERSIONS:
            return qasm.write(circuit, _VERSIONS[form])
        case = Case.of(circuit)
        case.circuit = circuit  # with its idle qubits, and no measurement that it lacks
        request = Request(case, Route(form), Compilation(), "script")
        reply = engine.sender.send(request, options.using(max_qubits=circuit.num_qubits)).reply
    except (qasm.NotExpressibleError, Unavailable) as error:
        raise UsageError(str(error)) from None
    if reply.status != "ok" or not reply.script:
        raise UsageError(f"it cannot be built in {form}: {reply.message}")
    return reply.script
