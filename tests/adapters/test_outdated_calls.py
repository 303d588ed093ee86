"""An adapter that no longer fits its SDK says so, and a crash inside the SDK stays the SDK's."""

import importlib
import sys

import pytest

from qdiff_adapters import pyquil, tracebacks
from qdiff_adapters.error_replies import reply_to_error
from qdiff_adapters.protocol import USER_PASS, Reply

SDK = """
import functools
import inspect

def __getattr__(name):
    raise AttributeError(f"module 'next_release' has no attribute {name!r}")

def decorated(function):
    @functools.wraps(function)
    def wrapper(*args, **kwargs):
        return function(*args, **kwargs)
    return wrapper

@decorated
def transpile(circuit, target, level=0):
    return circuit

def checked(*args, **kwargs):
    inspect.signature(transpile).bind(*args, **kwargs)

class Gate:
    def __getattr__(self, name):
        raise AttributeError(f"'Gate' object has no attribute '{name}'")

# The planted faults: each raises what an outdated call would.

class Rotation(Gate):
    @property
    def matrix(self):
        return self.agnle

class Proxy:
    def __getattr__(self, name):
        return getattr(None.wrapped, name)

@decorated
def reads_a_lost_attribute():
    return Gate().resource_params

def misspells_a_keyword(*args, **kwargs):
    return transpile(*args, **kwargs, levle=1)

def drops_its_arguments(*args, **kwargs):
    return transpile(**kwargs)

def imports_a_lost_module():
    import next_release_core
"""
OUTDATED = [
    "sdk.Gate().resource_params",
    "sdk.removed",
    "sdk.transpile.removed",
    "importlib.import_module('next_release_core')",
    "sdk.transpile(1, 2, basis=3)",
    "sdk.transpile(1)",
    "sdk.transpile(1, 2, 3, 4)",
    "sdk.checked(1, 2, basis=3)",
    "sdk.checked(1)",
]
CRASHES = [
    "sdk.Proxy().name",
    "sdk.Rotation().matrix",
    "sdk.reads_a_lost_attribute()",
    "sdk.misspells_a_keyword(1, 2, level=3)",
    "sdk.drops_its_arguments(1, 2)",
    "sdk.imports_a_lost_module()",
    "importlib.import_module('next_release_broken')",
]


@pytest.fixture
def error_of(tmp_path, monkeypatch):
    """Makes a call from an adapter's file."""
    folder = tmp_path / "site-packages"
    folder.mkdir()
    (folder / "next_release.py").write_text(SDK)
    (folder / "next_release_broken.py").write_text("import next_release_core")
    monkeypatch.syspath_prepend(folder)
    names = {"sdk": importlib.import_module("next_release"), "importlib": importlib}

    def error_of(call):
        with pytest.raises((AttributeError, ImportError, TypeError)) as raised:
            eval(compile(call, pyquil.__file__, "eval"), names)
        return raised.value.with_traceback(raised.tb.tb_next)  # without this file's frame

    yield error_of
    del sys.modules["next_release"]


@pytest.mark.parametrize("call", OUTDATED)
def test_an_outdated_call_is_the_adapters_fault(error_of, call):
    reply = reply_to_error(error_of(call), Reply("ok"), pyquil.ADAPTER)
    assert reply.status == "fault"
    assert reply.message.endswith("(__init__.py:1 may not fit this release of pyquil)")
    assert tracebacks.explained(error_of(call), True).startswith("qdiff's adapter may not fit")


@pytest.mark.parametrize("call", CRASHES)
def test_the_same_error_from_the_sdks_own_code_is_its_crash(error_of, call):
    assert reply_to_error(error_of(call), Reply("ok"), pyquil.ADAPTER).status == "crash"
    assert tracebacks.explained(error_of(call), True).startswith("next_release")


def test_a_users_decorated_pass_with_the_wrong_signature_is_its_crash(error_of):
    so_far = Reply("ok", "compile", USER_PASS)
    assert reply_to_error(error_of("sdk.transpile(1)"), so_far, pyquil.ADAPTER).status == "crash"
