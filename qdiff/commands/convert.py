"""`qdiff convert` prints a circuit as OpenQASM, or as the calls by which an adapter builds it."""

from __future__ import annotations

from qdiff import qasm
from qdiff._errors import UsageError
from qdiff._text import unknown
from qdiff.checks import Case, Request
from qdiff.config.options import Options
from qdiff.engine import Engine
from qdiff.inputs.files import Input, warn_of_unused_params
from qdiff.load.cases import read_or_refuse
from qdiff.output.streams import tell
from qdiff.qasm.program import Version
from qdiff.workers import Route, Unavailable, sdk_names
from qdiff_adapters.circuit import Circuit
from qdiff_adapters.protocol import Compilation

_VERSIONS: dict[str, Version] = {"qasm2": 2, "qasm3": 3}


def run(file: str, form: str, options: Options) -> int:
    """Prints the circuit in that form. It judges nothing."""
    if form not in _VERSIONS and form not in sdk_names():
        raise UsageError(f"--to: {unknown('form', form, [*_VERSIONS, *sdk_names()])}")
    with Engine(1, tell) as engine:
        case = read_or_refuse(engine, options, Input.named(file))
        text = converted(engine, options, case.written, form)
    warn_of_unused_params(options.asked.params.keys() - set(case.inputs), tell)
    for note in case.notes:
        tell(note)
    print(text.rstrip())
    return 0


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
