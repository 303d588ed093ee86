"""Every public gate, template and pass of the SDKs is covered, or left out with a reason."""

import inspect
import re
import subprocess
import sys
import tomllib
from itertools import combinations, product

import pytest

from qdiff.inputs.specimens import specimens
from qdiff.load.cases import read_case
from qdiff.workers import Route
from qdiff.workers.catalogue import settings_of
from qdiff.workers.sdks import ADAPTERS
from tests.running import ROOT


def public_names(sdk):
    """Of its gate classes, and of its passes."""
    import importlib
    import inspect

    def subclasses(modules, base, *others):
        members = (
            each for name in modules for each in vars(importlib.import_module(name)).values()
        )
        kinds = (each for each in members if inspect.isclass(each) and issubclass(each, base))
        return {each.__name__ for each in kinds if not issubclass(each, others)}

    top = importlib.import_module(sdk)
    if sdk == "qiskit":
        passes = subclasses(["qiskit.transpiler.passes"], top.transpiler.TransformationPass)
        return subclasses(["qiskit.circuit.library"], top.circuit.Instruction), passes
    if sdk == "cirq":
        calls = {n: each for n, each in vars(top.transformers).items() if callable(each)}
        functions = {n: each for n, each in calls.items() if not inspect.isclass(each)}
        passes = {
            n for n, each in functions.items() if "context" in inspect.signature(each).parameters
        }
        return subclasses(["cirq"], top.Gate), passes
    modules, kinds = ["pennylane", "pennylane.templates", "pennylane.ops"], top.operation
    transform = type(top.transforms.cancel_inverses)
    passes = {name for name, each in vars(top.transforms).items() if isinstance(each, transform)}
    return subclasses(modules, kinds.Operation, kinds.CV, kinds.Channel), passes


@pytest.mark.parametrize("sdk", ["qiskit", "cirq", "pennylane"])
def test_nothing_public_is_passed_over_in_silence(asker, sdk):
    code = f"{inspect.getsource(public_names)}\nfor e in public_names({sdk!r}): print(*e)"
    listed = subprocess.check_output([sys.executable, "-c", code], text=True)
    classes, passes = (set(line.split()) for line in listed.splitlines())
    assert len(classes) > 50
    assert len(passes) > 20
    tables = tomllib.loads((ADAPTERS / sdk / "specimens.toml").read_text())
    assert classes - {name for table in tables.values() for name in table} == set()
    sections = (ROOT / "docs/sdks.md").read_text().split("\n#")
    [left_out] = [each for each in sections if each.lower().startswith(f"## left out of {sdk}")]
    excused = set(re.findall(r"`(\w+)`", left_out))
    catalogue = asker.engine.catalogue(Route(sdk))
    options = {v for step in catalogue.steps.values() for e in step.options.values() for v in e}
    assert passes - catalogue.steps.keys() - options - excused == set()


@pytest.mark.parametrize("sdk", ["qiskit", "cirq", "pennylane"])
def test_every_specimen_is_built_and_lifted(asker, sdk):
    cases = [read_case(asker.engine, asker.options, each) for each in specimens(sdk)]
    assert len(cases) > 40
    assert all(case.circuit.size for case in cases)


def test_deep_tries_each_option_of_transpile_with_each_other(asker):
    from qdiff_adapters.qiskit.passes import OPTIONS, conflict
    from qdiff_adapters.qiskit.transpile_options import IN_ROUTES, METHODS, SWITCHES

    drawn_only = {"rotations", "seed", *SWITCHES, *METHODS}
    listed = {name: values for name, values in OPTIONS.items() if name not in drawn_only}
    listed |= {stage: ("default", *names) for stage, names in IN_ROUTES.items()}
    catalogue = asker.engine.catalogue(Route("qiskit"))
    steps = [r.steps[0] for r in catalogue.routes if [s.name for s in r.steps] == ["transpile"]]
    tried = [settings_of(catalogue.steps["transpile"], step) for step in steps]
    assert not any(map(conflict, tried))
    bound = ["basis", "coupling", "target", "bind", "translation", "scheduling"]
    legal = [dict(zip(bound, e, strict=True)) for e in product(*(listed[n] for n in bound))]
    legal = [each for each in legal if not conflict(each)]
    # The first is for wide circuits. The second has one route, and `fuzz` draws the others.
    legal = [each for each in legal if each["coupling"] not in ("heavy_hex", "disjoint")]
    for one, other in combinations(listed, 2):
        possible = {
            pair
            for each in legal
            for pair in product(*([each[n]] if n in each else listed[n] for n in (one, other)))
        }
        possible -= {pair for pair in possible if "pickled" in pair}  # which compiles twice
        possible -= {pair for pair in possible if "backend" in pair}  # which only holds a target
        assert possible - {(each[one], each[other]) for each in tried} == set(), (one, other)
