"""This step runs a user's own pass. The host reads what the pass needs; this, its promise."""

from __future__ import annotations

import contextlib
import inspect
import sys
from collections.abc import Callable, Sequence
from functools import partial
from types import FrameType
from typing import Any

from qdiff_adapters.interface import Adapter, Native, Promise, Reshaped, Step, Unsupported
from qdiff_adapters.misfits import first_outside, require_fit
from qdiff_adapters.originals import Originals, needs_arguments
from qdiff_adapters.protocol import ANY_TEXT, USER_PASS, Original, Request
from qdiff_adapters.recorder import Recorder
from qdiff_adapters.script import Script
from qdiff_adapters.user_code import Mistake, UserCode, users_fault

_ERROR = 1e-7  # SDKs drop angles below 1e-8, and lose as much again in Euler angles


def steps_of(request: Request) -> list[tuple[str, dict[str, Any]]]:
    """Returns the request's steps, with a user's pass told which measurements are qdiff's.

    One that comes first and takes symbols is also told where the user's own circuit is.
    """
    steps: list[tuple[str, dict[str, Any]]] = [
        (name, {**options, "added_bits": request.added_bits} if name == USER_PASS else options)
        for name, options in request.steps
    ]
    if steps and steps[0][0] == USER_PASS and steps[0][1]["form"] == "symbols":
        steps[0][1]["original"] = request.original
    return steps


def step_for(adapter: Adapter, user_code: UserCode) -> Step:
    def run(
        script: Script,
        native: Native,
        name: str,
        added_bits: Sequence[int],
        form: str,
        error: str,
        original: Original | None = None,
        **_: str,
    ) -> Native:
        found = user_code.in_module(script, name)
        real = script.peek(found)
        if inspect.isclass(real) or (inspect.isfunction(real) and not needs_arguments(real)):
            with users_fault():
                found = found()
        the_pass = script.let("the_pass", found)
        if original and (
            unbound := Originals(adapter.lifter, user_code).with_parameters(script, original)
        ):
            plainly = partial(_unmeasured, adapter, script, the_pass, added_bits, "plain")
            return _in_form(adapter, script, native, unbound, plainly, form)
        try:
            after = _unmeasured(adapter, script, the_pass, added_bits, form, native)
        except Unsupported:  # output that cannot be followed may still be shown to be wrong
            require_readouts_kept(script, native, the_pass, error)
            raise
        require_readouts_kept(script, native, the_pass, error)
        return after

    def require_readouts_kept(script: Script, native: Native, the_pass: Any, error: str) -> None:
        if misread := adapter.misread:
            allowed = float(error or _ERROR)
            require_fit(script, lambda s, n, p: misread(s, n, p, allowed), native, the_pass, {})

    def misfit(script: Script, _before: Native, after: Native, gives: str, **_: str) -> Any:
        if not gives:
            return None
        if not adapter.gate_names:
            raise Unsupported("this adapter cannot list the gates of a circuit")
        return script.helper(first_outside)(adapter.gate_names(script, after), gives.split("."))

    options = {
        "name": ANY_TEXT,
        "keeps": ("state", "outcomes"),
        "inputs": ("any", "zeros"),
        "error": ANY_TEXT,
        "circuits": ("any", "static"),
        "takes": ANY_TEXT,
        "gives": ANY_TEXT,
        "form": ("plain", *adapter.pass_forms),
    }
    summary = "your own pass, as MODULE.NAME"
    return Step(USER_PASS, "compile", summary, run, options, _promise, misfit=misfit)


def _unmeasured(
    adapter: Adapter,
    script: Script,
    the_pass: Any,
    added_bits: Sequence[int],
    form: str,
    native: Native,
) -> Native:
    """Returns what the pass makes of the circuit, which it gets without qdiff's measurements."""
    if not (added_bits and adapter.unmeasured):
        return _applied(adapter, script, native, the_pass, form)
    before, measure = adapter.unmeasured(script, native, added_bits)
    after = _applied(adapter, script, before, the_pass, form)
    # Measurements that are put back may stand elsewhere, which must not count as a change.
    is_unchanged = not isinstance(script, Recorder) and adapter.is_same(before, after)
    return native if is_unchanged else measure(after)


def _applied(adapter: Adapter, script: Script, native: Native, the_pass: Any, form: str) -> Native:
    """Returns what the pass makes of the circuit, which it is given in this form."""

    def apply(given: Native) -> Native:
        assert adapter.apply_pass
        return adapter.apply_pass(script, given, the_pass)

    reshape = adapter.pass_forms.get(form)
    if not (reshaped := reshape and reshape(script, native)):
        return apply(native)
    return _in_form(adapter, script, native, reshaped, apply, form)


def _in_form(
    adapter: Adapter,
    script: Script,
    native: Native,
    reshaped: Reshaped,
    apply: Callable[[Native], Native],
    form: str,
) -> Native:
    try:
        after = apply(reshaped.native)
    except Exception as error:
        if isinstance(error, Mistake) or not reshaped.may_be_refused:
            raise
        raise Unsupported(f"the pass takes no {form}: {type(error).__name__}: {error}") from None
    # The change of form must not count as the pass's own.
    is_equal = adapter.is_equal or adapter.is_same
    if not isinstance(script, Recorder) and is_equal(reshaped.native, after):
        return native
    return reshaped.restore(after)


def _promise(keeps: str, inputs: str, error: str, **_: str) -> Promise:
    return Promise(
        float(error or _ERROR),
        keeps_state=keeps == "state",
        widens=True,
        # One that keeps only outcomes may move its qubits, and need not say where they start.
        keeps_unitary=(keeps, inputs) == ("state", "any"),
    )


def sdk_code_run_by(run: Callable[[], Any], adapter: Adapter) -> list[str]:
    """Returns the names of the SDK's functions that `run` calls, and of their objects' classes."""
    package, names = adapter.packages[0].partition("-")[0].lower(), set[str]()

    def note(frame: FrameType, event: str, _: Any) -> None:
        if event == "call" and str(frame.f_globals.get("__name__")).startswith(package):
            names.add(frame.f_code.co_name)
            if frame.f_code.co_name == "run":
                names.update(each.__name__ for each in type(frame.f_locals.get("self")).__mro__)

    earlier = sys.getprofile()
    sys.setprofile(note)
    try:
        with contextlib.suppress(Exception):  # which the run that follows reports
            run()
    finally:
        sys.setprofile(earlier)
    return sorted(names)


def require_last(are_last: bool) -> None:
    """Only measurements that still end the circuit can be taken off and put back."""
    if not are_last:
        raise Unsupported("after the earlier steps, qdiff's measurements no longer end the circuit")


def require(value: Any, kind: Any, what: str) -> None:
    """Raises Mistake unless a pass, or what it returned, is of this kind."""
    if not (callable(value) if kind is callable else isinstance(value, kind)):
        raise Mistake(f"expected {what}, not {type(value).__name__}")
