"""Old releases are built from the user's own package index."""

import importlib.metadata

import pytest

from qdiff.checks import Case
from qdiff.config.options import Options
from qdiff.engine import Engine
from qdiff.envs import find_interpreter, list_environments
from qdiff.plan import examine
from qdiff.workers import Unavailable, parse_route

BELL = 'OPENQASM 2.0; include "qelib1.inc"; qreg q[2]; h q[0]; cx q[0], q[1];'


def test_an_old_release_is_built_and_runs_a_bell_circuit(tmp_path, monkeypatch):
    monkeypatch.setenv("QDIFF_CACHE", str(tmp_path))
    try:
        find_interpreter("pyquil", "4.14.3")
    except Unavailable as error:
        if "the package index cannot be reached" in str(error):
            pytest.skip(str(error))
        raise
    (environment,) = list_environments()
    assert environment.packages["pyquil"] == "4.14.3"
    backend = parse_route("pyquil@4.14.3")
    with Engine(jobs=1) as engine:
        verdict = engine.run(
            examine(engine.task(Case.of_text(BELL), backend, Options(shots=256, mode="both")))
        )
        drawn = engine.run(
            examine(engine.task(Case.of_text(BELL), backend, Options(shots=256, mode="sampled")))
        )
        assert engine.catalogue(backend).packages["pyquil"] == "4.14.3"
    assert (verdict.status, verdict.message) == ("agree", "")
    assert verdict.detail.distance < 1e-10
    assert sorted(drawn.detail.counts.keys.tolist()) == [0, 3]


def test_a_built_release_has_the_libraries_that_the_installed_ones_passes_use(qdiff):
    routes = "-b", "qiskit+HoareOptimizer", "-b", "qiskit+TemplateOptimization"
    installed = importlib.metadata.version("qiskit")
    ran = qdiff("releases", "qiskit", installed, "2.4.1", qdiff.write("a.qasm", BELL), *routes)
    if "the package index cannot be reached" in ran.stderr:
        pytest.skip(ran.stderr)
    assert ran.returncode == 0 and "untested" not in ran.stdout, ran.stdout + ran.stderr
