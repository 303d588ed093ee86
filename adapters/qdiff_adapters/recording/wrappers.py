"""This module puts wrappers around an SDK's functions, which observe the outermost calls."""

from __future__ import annotations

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
from qdiff_adapters.recording.frames import hidden, users_line
from qdiff_adapters.recording.hooks import Hook, Subject
from qdiff_adapters.recording.record import OpenCall, Quietly, record_in

_wrappers: weakref.WeakSet[Any] = weakref.WeakSet()
_jobs: weakref.WeakKeyDictionary[Any, list[OpenCall]] = weakref.WeakKeyDictionary()


class _Thread(threading.local):
    is_inside = False  # a recorded call, or the recorder's own code


_thread = _Thread()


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
        wrapper = _wrapper(function, _Wrapped(hook, site, folder, is_method))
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


def _wrapper(function: Callable[..., Any], wrapped: _Wrapped) -> Any:
    hook = wrapped.hook

    @functools.wraps(function)
    @hidden
    def wrapper(*positional: Any, **named: Any) -> Any:
        was_inside, calls = _thread.is_inside, list[OpenCall]()
        try:
            if not was_inside:
                _thread.is_inside = True
                is_recorded, calls = _begin(wrapped, sys._getframe().f_back, positional, named)
                _thread.is_inside = is_recorded and not hook.runs_users_code
            result = function(*positional, **named)
        except BaseException as error:
            _thread.is_inside = True
            for call in calls:
                call.fail(error)
            # A bare `raise` does not put this frame back.
            error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
            raise
        else:
            _thread.is_inside = True
            if calls and hook.returns_job:
                _jobs[result] = calls
            else:
                for call in calls:
                    call.finish(result)
            return result
        finally:
            _thread.is_inside = was_inside

    return wrapper


def _begin(
    wrapped: _Wrapped, frame: FrameType | None, positional: Any, named: Any
) -> tuple[bool, list[OpenCall]]:
    """Returns whether the call is about circuits, and the open calls of those in the sample."""
    hook, site, folder, is_method = wrapped
    if not hook.observer:
        return True, _jobs.pop(positional[0], [])
    name = site.name
    if is_method and positional:
        name = type(positional[0]).__name__ + ("" if name.startswith("__") else f".{name}")
    try:
        observe = _observer(site.sdk, hook.observer)
        with Quietly():
            subjects = observe(name, *positional, **named)
    except Exception as error:
        subjects = [Subject(0, 0, functools.partial(_raise, error))]
    if not (subjects and (line := users_line(frame))):
        return bool(subjects), []
    return True, record_in(folder).begin(
        CallSite(site.sdk, name, site.stage, line), subjects, frame
    )


@functools.cache
def _observer(sdk: str, dotted: str) -> Any:
    module, _, name = dotted.rpartition(".")
    with Quietly():
        return getattr(importlib.import_module(f"qdiff_adapters.{sdk}.audit.{module}"), name)


def _raise(error: Exception) -> Any:
    raise error
