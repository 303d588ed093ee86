import contextlib
import gc
import os
import signal
import sys
import tempfile
import textwrap
from pathlib import Path

import pytest

from qdiff.config.options import Options
from qdiff.engine import Engine
from qdiff.workers import Installation
from tests.asking import Asker
from tests.running import InProcessQdiff, Qdiff, Shell

# Installs the toy SDK and its adapter, for this process and for those that it starts.
PLANTED = str(Path(__file__).with_name("planted"))
sys.path.append(PLANTED)
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), PLANTED]))

# The tests already keep every core busy, and make many small objects.
os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
gc.set_threshold(50_000)

# A run in the background ignores Ctrl-C, and so would the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def _cache_of_its_own(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("QDIFF_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def asker():
    with Engine(jobs=2) as engine:
        yield Asker(engine, Options(shots=512))


@pytest.fixture
def qdiff(tmp_path, request):
    """The command, run in an empty folder."""
    return (Qdiff if request.node.get_closest_marker("own_process") else InProcessQdiff)(tmp_path)


@pytest.fixture
def shell(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return Shell(tmp_path, capsys)


@pytest.fixture
def toy(monkeypatch):
    """Gives an `Asker` whose toy SDK has these faults."""
    with contextlib.ExitStack() as stack:

        def planted(faults="", **options):
            monkeypatch.setenv("TOY_FAULTS", faults)
            engine = stack.enter_context(Engine(jobs=1))
            engine.pool.start([Installation("toy")])
            return Asker(engine, Options(("toy",)).using(**options))

        yield planted


@pytest.fixture
def past_the_wide_methods(monkeypatch):
    """A pair that they cannot judge would take QCEC too long for a test."""
    monkeypatch.setattr("qdiff.equiv.wide.compare_wide", lambda *_: None)
    monkeypatch.setattr("qdiff.equiv.reversible.compare", lambda *_: None)


@pytest.fixture
def python_with(tmp_path):
    """Gives an interpreter that first runs some code, which plants a fault in a real SDK."""

    def planted(code):
        folder = Path(tempfile.mkdtemp(dir=tmp_path))
        usual = Path(PLANTED, "sitecustomize.py").read_text()
        (folder / "sitecustomize.py").write_text(usual + textwrap.dedent(code))
        python = folder / "python"
        python.write_text(f'#!/bin/sh\nPYTHONPATH="{folder}" exec "{sys.executable}" "$@"\n')
        python.chmod(0o755)
        return python

    return planted
