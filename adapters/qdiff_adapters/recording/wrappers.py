"""This module puts wrappers around an SDK's functions, which observe the outermost calls."""

from __future__ import annotations

import contextlib
import functools
import importlib
import inspect
import sys
import threading
import weakref
from collections.abc import Callable
from types import FrameType, ModuleType
from typing import Any, NamedTuple

from qdiff_adapters.recorded_calls import CallSite
from qdiff_adapters.recording.frames import hidden, note_submission, users_line
from qdiff_adapters.recording.hooks import Afterwards, Hook, Subject, not_judged
from qdiff_adapters.recording.record import OpenCall, Quietly, record_in
from qdiff_adapters.recording.taps import tap

_wrappers: weakref.WeakSet[Any] = weakref.WeakSet()
_jobs: weakref.WeakKeyDictionary[Any, list[OpenCall]] = weakref.WeakKeyDictionary()


class _Thread(threading.local):
    is_inside = False  # a recorded call, or the recorder's own code


_thread = _Thread()
with contextlib.suppress(RuntimeError):  # no pool can be loaded once the main thread has ended
    tap(importlib.import_module("concurrent.futures.thread")._WorkItem, "__init__", note_submission)


class _Wrapped(NamedTuple):
    """This is what a wrapper knows of its function."""

    hook: Hook
    site: CallSite  # without a line, and for a method without its class
    folder: str
    is_method: bool


def wrap(module: ModuleType, hook: Hook, sdk: str, folder: str) -> None:
    """Wraps those of the hook's functions that this release has."""
    for path in hook.paths(module) if callable(hook.paths) else hook.paths:
        owner, _, name = path.rpartition(".")
        holder = vars(module).get(owner) if owner else module
        found: Any = vars(holder).get(name) if holder else None
        is_bound = type(found) in (classmethod, staticmethod)
        function = found.__func__ if is_bound else found
        if not inspect.isroutine(function) or function in _wrappers:
            continue
        is_method = bool(owner) and not is_bound
        site = CallSite(sdk, name if is_method else hook.prefix + path, hook.stage, "")
        make = _maker_of_wrappers if hook.returns_function else _wrapper
        wrapper = make(function, _Wrapped(hook, site, folder, is_method))
        _wrappers.add(wrapper)
        if owner:
            setattr(holder, name, type(found)(wrapper) if is_bound else wrapper)
        else:
            _replace_everywhere(hook.module.partition(".")[0], name, function, wrapper)


def _replace_everywhere(package: str, name: str, function: Any, wrapper: Any) -> None:
    """Replaces the function in each module that has it, so that it still pickles by its name."""
    for key, module in list(sys.modules.items()):
        if key.startswith(package) and getattr(module, "__dict__", {}).get(name) is function:
            setattr(module, name, wrapper)


def _maker_of_wrappers(function: Callable[..., Any], wrapped: _Wrapped) -> Any:
    @functools.wraps(function)
    @hidden
    def maker(*positional: Any, **named: Any) -> Any:
        try:
            return _wrapper(function(*positional, **named), wrapped)
        except BaseException as error:
            error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
            raise

    return maker


def _wrapper(function: Callable[..., Any], wrapped: _Wrapped) -> Any:
    hook = wrapped.hook

    @functools.wraps(function)
    @hidden
    def wrapper(*positional: Any, **named: Any) -> Any:
        was_inside, calls, later = _thread.is_inside, list[OpenCall](), None
        try:
            if not was_inside or (hook.also_from and _callers_name() == hook.also_from):
                _thread.is_inside = True
                is_recorded, calls, later = _begin(
                    wrapped, sys._getframe().f_back, positional, named
                )
                _thread.is_inside = was_inside or (is_recorded and not hook.runs_users_code)
            result = function(*positional, **named)
        except BaseException as error:
            _thread.is_inside = True
            if later:
                calls = _open(wrapped, sys._getframe().f_back, positional, _observed(later, None))
            for call in calls:
                call.fail(error)
            # A bare `raise` does not put this frame back.
            error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
            raise
        else:
            _thread.is_inside = True
            if later:
                calls = _open(wrapped, sys._getframe().f_back, positional, _observed(later, result))
            if calls and hook.returns_job:
                _jobs[result] = calls
            else:
                for call in calls:
                    call.finish(result)
            return result
        finally:
            _thread.is_inside = was_inside

    return wrapper


def _callers_name() -> str:
    """Returns the name of the function that has called a wrapper."""
    caller = sys._getframe(1).f_back
    return caller.f_code.co_name if caller else ""


def _begin(
    wrapped: _Wrapped, frame: FrameType | None, positional: Any, named: Any
) -> tuple[bool, list[OpenCall], Afterwards | None]:
    """Returns whether the call is about circuits, and the open calls of those in the sample.

    If its circuits are not made yet, the third entry gives them later.
    """
    hook, site = wrapped.hook, wrapped.site
    if hook.not_judged:
        return True, _open(wrapped, frame, positional, [not_judged(hook.not_judged)]), None
    if not hook.observer:
        return True, _jobs.pop(positional[0], []), None
    name = _name_of(wrapped, positional)
    subjects = _observed(lambda: _observer(site.sdk, hook.observer)(name, *positional, **named))
    if callable(subjects):
        return True, [], subjects
    return bool(subjects), _open(wrapped, frame, positional, subjects), None


def _name_of(wrapped: _Wrapped, positional: Any) -> str:
    name = wrapped.site.name
    if wrapped.is_method and positional:
        method = "" if name in ("__call__", "__init__") else f".{name}"
        return type(positional[0]).__name__ + method
    return name


def _observed(observe: Callable[..., Any], *given: Any) -> Any:
    try:
        with Quietly():
            return observe(*given)
    except Exception as error:
        return [Subject(0, 0, functools.partial(_raise, error))]


def _open(
    wrapped: _Wrapped, frame: FrameType | None, positional: Any, subjects: list[Subject]
) -> list[OpenCall]:
    if not (subjects and (line := users_line(frame))):
        return []
    name = subjects[0].name or _name_of(wrapped, positional)
    site = CallSite(subjects[0].sdk or wrapped.site.sdk, name, wrapped.site.stage, line)
    return record_in(wrapped.folder).begin(site, subjects, frame)


@functools.cache
def _observer(sdk: str, dotted: str) -> Any:
    module, _, name = dotted.rpartition(".")
    with Quietly():
        return getattr(importlib.import_module(f"qdiff_adapters.{sdk}.audit.{module}"), name)


def _raise(error: Exception) -> Any:
    raise error
