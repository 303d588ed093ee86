"""This module runs a user's function on a Program."""

from __future__ import annotations

from typing import Any

from pyquil import Program

from qdiff_adapters.pyquil.native import Native
from qdiff_adapters.script import Script
from qdiff_adapters.user_pass import require


def apply_pass(script: Script, native: Native, given: Any) -> Native:
    require(script.peek(given), callable, "a function")
    compiled = script.let("compiled", given(native.program.copy()))
    require(script.peek(compiled), Program, "the pass to return a Program")
    return native._replace(program=compiled)


def gate_names(script: Script, native: Native) -> Any:
    return script.helper(_gate_names)(native.program)


def _gate_names(program: Any) -> Any:
    from pyquil.quilbase import Gate

    return [each.name for each in program.instructions if isinstance(each, Gate)]
