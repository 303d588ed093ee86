"""This fixture serves the tests of several excuses."""

import os

import pytest

from qdiff.checks import Case
from qdiff.engine import Engine
from qdiff.workers import parse_route
from tests.asking import Asker
from tests.faults import FAULTS, REAL


@pytest.fixture
def real(monkeypatch, asker):
    """Gives the verdict on a fault's own circuit, with the fault planted in the real SDK."""

    def planted(name, text=None, route=None):
        with monkeypatch.context() as patch, Engine(jobs=1) as engine:
            patch.setenv("PYTHONPATH", str(REAL), prepend=os.pathsep)
            patch.setenv("REAL_FAULT", name)
            case = Case.of_text(text or FAULTS[name].text)
            route = route or parse_route(FAULTS[name].route)
            return Asker(engine, asker.options).using(mode="exact").examine(case, route)

    return planted
