"""This module makes targets of IBM's fake backends and the user's devices, and runs nothing."""

from __future__ import annotations

import difflib
import importlib
import importlib.util
import sys
from typing import Any

from qdiff_adapters.interface import Unsupported
from qdiff_adapters.misfits import first_misfit
from qdiff_adapters.qiskit.native import control_flow_in
from qdiff_adapters.qiskit.targets import list_operations
from qdiff_adapters.script import Script
from qdiff_adapters.user_code import Mistake, users_fault

MADE_UP = ("none", "timed", "fixed_angles", "aer")
_FAKES = "qiskit_ibm_runtime.fake_provider"
_BACKENDS: dict[str, Any] = {}


def backend_for(script: Script, name: str, circuit: Any) -> Any:
    """Returns the backend for a fake one's name, or for a factory as FOLDER|MODULE:FUNCTION."""
    folder, _, factory = name.rpartition("|")
    module, _, function = factory.partition(":") if folder else (_FAKES, "", name)
    if folder:
        sys.path[:0] = [folder] * (folder not in sys.path)
        script.do(script.module("sys").path.append(folder))
    else:
        _check_fake(name)
    if name not in _BACKENDS:
        with users_fault():
            _BACKENDS[name] = getattr(importlib.import_module(module), function)()
    target = _BACKENDS[name].target
    if circuit.num_qubits > target.num_qubits:
        raise Unsupported(f"{function} has {target.num_qubits} qubits, not {circuit.num_qubits}")
    needed = [*control_flow_in(circuit), *{"reset", "store"}.intersection(circuit.count_ops())]
    if lacking := [each for each in needed if each not in target.operation_names]:
        raise Unsupported(f"{function} has no {lacking[0]}")
    is_plain = type(script) is Script
    return _BACKENDS[name] if is_plain else script.let("backend", script.take(module, function)())


def _check_fake(name: str) -> None:
    known = list(MADE_UP)
    if importlib.util.find_spec("qiskit_ibm_runtime"):
        known += [each for each in dir(importlib.import_module(_FAKES)) if each.startswith("Fake")]
    elif name.startswith("Fake"):
        raise Mistake(f"{name} needs the extra `ibm`: pip install 'qdiff-quantum[ibm]'")
    if name not in known:
        hint = "".join(f": did you mean {e}?" for e in difflib.get_close_matches(name, known, 1))
        raise Mistake(f"there is no target {name}{hint}")


def misfit(script: Script, name: str, circuit: Any) -> Any:
    target = backend_for(Script(), name, script.peek(circuit)).target
    rules: dict[str, Any] = {"gates": dict.fromkeys([*sorted(target.operation_names), "barrier"])}
    if coupling := target.build_coupling_map():
        rules["edges"] = sorted((a, b) for a, b in coupling.get_edges())
    listed = script.let("operations", script.helper(list_operations)(circuit))
    return script.helper(first_misfit)(listed, **rules)
