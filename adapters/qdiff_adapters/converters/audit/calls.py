"""These observers take calls of converters."""

from __future__ import annotations

import contextlib
import importlib
import importlib.metadata
import sys
from collections.abc import Callable, Mapping
from typing import Any

from qdiff_adapters.conversion_messages import Conversion, Hop, Meaning
from qdiff_adapters.converters.interface import ERROR
from qdiff_adapters.converters.meanings import is_built_in, lifter_of, meaning_of, sdk_of
from qdiff_adapters.interface import Promise, Unsupported
from qdiff_adapters.recorded_calls import Observation
from qdiff_adapters.recording.hooks import Begun, Subject, not_judged
from qdiff_adapters.recording.observations import values_for

# (what the call returned, the values of the circuit's parameters) -> the converted circuit
_Finish = Callable[[Any, Mapping[str, float]], Any]


def transpile(name: str, /, program: Any, target: str, *_: Any, **_others: Any) -> list[Subject]:
    return [conversion(name, program, target, "qbraid", "qbraid")]


def tk(name: str, /, *positional: Any, **named: Any) -> list[Subject]:
    circuit, *further = *positional, *named.values()
    sdk = name.removeprefix("tk_to_").removesuffix("_to_tk")
    if name == "tk_to_pyquil" and any(further):
        return [not_judged("it adds a reset, or returns more than a circuit")]
    replaces_swaps = named.get("replace_implicit_swaps", any(positional[1:2]))
    if name == "tk_to_qiskit" and not replaces_swaps and circuit.has_implicit_wireswaps:
        return [not_judged("as it documents, it leaves out the implicit swaps unless it is asked")]
    target = sdk if name.startswith("tk_") else "pytket"
    return [conversion(name, circuit, target, "pytket", f"pytket-{sdk}")]


def conversion(
    name: str,
    program: Any,
    target: str,
    converter: str,
    package: str,
    finish: _Finish = lambda made, _: made,
) -> Subject:
    """Returns the subject of a call, which counts for the source's SDK, or else the target's."""
    source, lifter = sdk_of(program), lifter_of(program)
    if not (source or is_built_in(target)):
        return not_judged("it converts neither from nor to an SDK that qdiff knows")

    def begin() -> Begun:
        with _unnoticed(source, target):
            values = values_for(lifter.parameters(program) if lifter else ())
            given = _readable(meaning_of(program, values))

        def converted(made: Any) -> Conversion:
            with _unnoticed(source, target):
                meaning = _readable(meaning_of(finish(made, values), values))
            return Conversion(Hop(name, package, given, meaning))

        route = f"+convert,to={target},by={converter}"
        routes = [route, f"{route},form=symbols"][: 1 + bool(values)] if source else []
        promise = Promise(ERROR, keeps_unitary=True)
        return Observation(given.payload or given.text, promise=promise, routes=routes), converted

    size = lifter.length(program) if lifter else str(program).count(";")
    versions = {package: importlib.metadata.version(package)}
    return Subject(0, size, begin, sdk=source or target, packages=versions)


def _readable(meaning: Meaning) -> Meaning:
    if meaning.unreadable:
        raise Unsupported(meaning.unreadable)
    return meaning


def _unnoticed(*sdks: str) -> contextlib.ExitStack:
    stack = contextlib.ExitStack()
    for sdk in (each for each in sdks if is_built_in(each) and each in sys.modules):
        stack.enter_context(importlib.import_module(f"qdiff_adapters.{sdk}.audit").unnoticed())
    return stack
