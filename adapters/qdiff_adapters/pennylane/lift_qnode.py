"""This module finds a QNode's parameters, and its tape for given values of them."""

from __future__ import annotations

import inspect
import re
import traceback
from collections.abc import Mapping
from numbers import Integral
from typing import Any

import numpy as np

from qdiff_adapters.lifter_interface import NoMeaning
from qdiff_adapters.pennylane import qnode_transforms
from qdiff_adapters.pennylane.sdk import pennylane, qml_of
from qdiff_adapters.script import Script

_Index = tuple[int, ...]

# How Python and NumPy say that a number stands where something else should.
_NOT_A_NUMBER = re.compile(
    r"'(_Argument|float|numpy\.float64)'|scalar variable|0-d|shape|dimensi|for the input types"
)


class _Argument(float):
    """This is a number that can also be indexed, and notes which of its entries are taken."""

    __module__ = "builtins"  # PennyLane chooses its mathematics by a value's module
    __iter__ = None
    name: str
    index: _Index
    taken: set[_Index]

    @classmethod
    def at(cls, name: str, index: _Index, taken: set[_Index]) -> _Argument:
        made = cls(0.5)
        made.name, made.index, made.taken = name, index, taken
        taken.add(index)
        return made

    def __getitem__(self, key: Any) -> _Argument:
        steps = key if isinstance(key, tuple) else (key,)
        if not all(isinstance(step, Integral) and int(step) >= 0 for step in steps):
            raise TypeError(f"'_Argument' object has no entry {key}")
        return self.at(self.name, (*self.index, *map(int, steps)), self.taken)


def parameters(circuit: Any) -> list[str]:
    """Returns the names of a QNode's parameters.

    An argument that is only indexed by whole numbers has a parameter for each entry read.
    """
    if not isinstance(circuit, pennylane.QNode):
        return []
    taken: dict[str, set[_Index]] = {each.name: set() for each in _required(circuit)}
    if not taken:
        return []
    positional, named = _arranged(circuit, {n: _Argument.at(n, (), taken[n]) for n in taken})
    try:
        with pennylane.queuing.AnnotatedQueue() as queue:
            circuit.func(*positional, **named)
    except Exception as error:
        _refuse_other_than_numbers(error, list(taken))
        raise
    names = []
    for name, indices in taken.items():
        depth = max(map(len, indices))
        entries = sorted(index for index in indices if len(index) == depth)
        names += [name + "".join(f"[{step}]" for step in index) for index in entries]
    _try_templates(queue.queue)
    return names


def _try_templates(queued: list[Any]) -> None:
    """Refuses a number given to a template that looks at its array only once it is decomposed."""
    for op in queued:
        given = [each.name for each in getattr(op, "data", ()) if isinstance(each, _Argument)]
        if given and type(op).__module__.startswith("pennylane.templates"):
            try:
                with pennylane.QueuingManager.stop_recording():
                    op.decomposition()
            except Exception as error:  # any other is met again, and reported, when it is lifted
                if _NOT_A_NUMBER.search(str(error)):
                    _refuse_other_than_numbers(error, given)


def _refuse_other_than_numbers(error: Exception, names: list[str]) -> None:
    given_to_templates = [
        value.name
        for frame, _ in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").startswith("pennylane.templates")
        for value in frame.f_locals.values()
        if isinstance(value, _Argument)
    ]
    if given_to_templates or _NOT_A_NUMBER.search(str(error)):
        suspects = " or ".join(dict.fromkeys(given_to_templates or names))
        cause = f"{type(error).__name__}: {error}".replace("_Argument", "float")
        raise NoMeaning(
            f"the QNode's argument {suspects} is not a real number, and its shape cannot be "
            f"known: give it a default, or close over it (with a number, {cause})"
        ) from None


def _required(qnode: Any) -> list[inspect.Parameter]:
    return [
        each
        for each in inspect.signature(qnode.func).parameters.values()
        if each.default is each.empty and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    ]


def _arranged(qnode: Any, arguments: Mapping[str, Any]) -> tuple[list[Any], dict[str, Any]]:
    named = {e.name: arguments[e.name] for e in _required(qnode) if e.kind is e.KEYWORD_ONLY}
    return [value for name, value in arguments.items() if name not in named], named


def bind(script: Script, circuit: Any, values: Mapping[str, float]) -> Any:
    qnode = script.peek(circuit)
    if not isinstance(qnode, pennylane.QNode):
        return circuit
    positional, named = arguments_for(qnode, values)
    batch = qml_of(script).workflow.construct_batch(circuit, level=0)(*positional, **named)[0]
    if places := qnode_transforms.applied(qnode):
        batch = script.helper(qnode_transforms.batch_after)(places, circuit, batch)
    tapes = script.let("tapes", script.helper(for_device)(batch, circuit.device.wires))
    if len(tapes) != 1:
        raise NoMeaning(f"the QNode's transforms make {len(tapes)} circuits of it")
    return script.let("tape", tapes[0])


def arguments_for(qnode: Any, values: Mapping[str, float]) -> tuple[list[Any], dict[str, Any]]:
    return _arranged(qnode, {e.name: _argument(e.name, values) for e in _required(qnode)})


def place_of(qnode: Any, parameter: str) -> tuple[int, _Index]:
    """Returns which argument holds the parameter, and at which index."""
    names = [each.name for each in _required(qnode)]
    return names.index(parameter.partition("[")[0]), _index_of(parameter)


def _index_of(parameter: str) -> _Index:
    return tuple(map(int, re.findall(r"\[(\d+)\]", parameter)))


def _argument(name: str, values: Mapping[str, float]) -> Any:
    if name in values:
        return float(values[name])
    entries = {_index_of(key): value for key, value in values.items() if key.startswith(f"{name}[")}
    array = np.zeros(np.max(list(entries), axis=0) + 1)
    for index, value in entries.items():
        array[index] = value
    return array


def for_device(batch: Any, wires: Any) -> Any:
    """Returns the tapes as a device with these wires, or with any, takes them."""
    import copy

    import pennylane as qml

    tapes = []
    for tape in batch:
        if any(op.name == "Allocate" for op in tape.operations):
            numbers = [wire for wire in tape.wires if isinstance(wire, int)]
            first = max(numbers, default=-1) + 1
            [tape], _ = qml.transforms.resolve_dynamic_wires(tape, min_int=first)
        measurements = [copy.copy(each) for each in tape.measurements]
        for each in measurements:
            if not each.wires and each.obs is None and wires:
                each._wires = wires
        tapes.append(qml.tape.QuantumScript(tape.operations, measurements))
    return tapes
