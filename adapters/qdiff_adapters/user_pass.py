"""This step runs a user's own pass. The host reads what the pass needs; this, its promise."""

from __future__ import annotations

import inspect
from typing import Any

from qdiff_adapters.fitting import first_outside
from qdiff_adapters.interface import Adapter, Native, Promise, Step, Unsupported
from qdiff_adapters.originals import needs_arguments
from qdiff_adapters.protocol import ANY_TEXT, USER_PASS
from qdiff_adapters.script import Script
from qdiff_adapters.user_code import Mistake, UserCode, users_fault

_ERROR = 1e-7  # SDKs drop angles below 1e-8, and lose as much again in Euler angles


def step_for(adapter: Adapter, user_code: UserCode) -> Step:
    def run(script: Script, native: Native, name: str, **_: str) -> Native:
        found = user_code.in_module(script, name)
        real = script.peek(found)
        if inspect.isclass(real) or (inspect.isfunction(real) and not needs_arguments(real)):
            with users_fault():
                found = found()
        assert adapter.apply_pass
        return adapter.apply_pass(script, native, script.let("the_pass", found))

    def misfit(script: Script, _before: Native, after: Native, gives: str, **_: str) -> Any:
        if not gives:
            return None
        if not adapter.gate_names:
            raise Unsupported("this adapter cannot list the gates of a circuit")
        return script.helper(first_outside)(adapter.gate_names(script, after), gives.split("."))

    options = {
        "name": ANY_TEXT,
        "keeps": ("state", "outcomes"),
        "error": ANY_TEXT,
        "circuits": ("any", "static"),
        "takes": ANY_TEXT,
        "gives": ANY_TEXT,
    }
    summary = "your own pass, as MODULE.NAME"
    return Step(USER_PASS, "compile", summary, run, options, _promise, misfit=misfit)


def _promise(keeps: str, error: str, **_: str) -> Promise:
    return Promise(float(error or _ERROR), keeps_state=keeps == "state", widens=True)


def require(value: Any, kind: Any, what: str) -> None:
    """Raises Mistake unless a pass, or what it returned, is of this kind."""
    if not (callable(value) if kind is callable else isinstance(value, kind)):
        raise Mistake(f"expected {what}, not {type(value).__name__}")
