"""This module reads options of `transpile` from its signature, and from Qiskit's plug-ins."""

from __future__ import annotations

from collections.abc import Mapping
from importlib import metadata
from typing import Any

from qiskit import transpile
from qiskit.transpiler.preset_passmanagers import generate_preset_pass_manager

from qdiff_adapters import signatures
from qdiff_adapters.interface import Unsupported
from qdiff_adapters.script import Script

_GROUP = "qiskit.transpiler."
_LEFT_OUT = {("routing", "none"): "it is documented to raise where a swap is needed"}

# The routes of `--deep` name these methods, and must resolve on a release that lacks them too.
IN_ROUTES = {
    "routing": ("basic", "lookahead", "sabre"),
    "layout": ("trivial", "dense", "sabre"),
    "translation": ("synthesis",),
    "scheduling": ("alap", "asap"),
}


def _own_methods() -> set[tuple[str, str]]:
    """Returns each stage with each of its methods, but not those that other packages add."""
    points = metadata.distribution("qiskit").entry_points
    found = {(e.group[len(_GROUP) :], e.name) for e in points if e.group.startswith(_GROUP)}
    return {each for each in found if each[1] != "default" and each not in _LEFT_OUT}


def _by_stage(own: set[tuple[str, str]]) -> dict[str, list[str]]:
    methods = {stage: ["default", *names] for stage, names in IN_ROUTES.items()}
    for stage, name in sorted(own):
        if name not in methods.setdefault(stage, ["default"]):
            methods[stage].append(name)
    return methods


_OWN = _own_methods()
METHODS = _by_stage(_OWN)
# A route may call either function, so both must take the keyword.
_CHOICES = {
    keyword: values
    for keyword, values in signatures.harmless_choices(transpile).items()
    if keyword in signatures.choices_of(generate_preset_pass_manager)
}
SWITCHES = signatures.options_of(_CHOICES)


def keywords_of(script: Script, options: Mapping[str, str]) -> dict[str, Any]:
    """Returns the keywords for the route's `METHODS` and `SWITCHES`."""
    chosen = {stage: options[stage] for stage in METHODS if options[stage] != "default"}
    for stage, name in chosen.items() - _OWN:
        raise Unsupported(f"this release has no {stage} method {name}")
    methods = {f"{stage}_method": name for stage, name in chosen.items()}
    return {**methods, **signatures.keywords_of(script, _CHOICES, options)}
