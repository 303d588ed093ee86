"""Whether the default selection of `regress` catches the planted faults that `--all` catches.

`python selection.py REPORT [FAULT...]` takes the JSON report of a default run on sound SDKs, and
plants each fault of those SDKs. A fault is caught if a result fails that does not fail without it.
Only the fault's own route is tried, or those like it if `--deep` lacks that one: first on the
report's circuits, and then on all the others.
"""

import json
import os
import sys
from collections import Counter, defaultdict
from pathlib import Path

PLANTED = Path(__file__).resolve().parents[1] / "tests" / "planted"
sys.path += [str(PLANTED), str(PLANTED / "real")]
os.environ |= {"PYTHONPATH": f"{PLANTED / 'real'}:{PLANTED}", "OPENBLAS_NUM_THREADS": "1"}

import real_faults  # noqa: E402
from toysdk import faults as toy_faults  # noqa: E402

from qdiff.checks import Case  # noqa: E402
from qdiff.config.options import Options  # noqa: E402
from qdiff.engine import Engine  # noqa: E402
from qdiff.inputs.corpus import corpus_inputs  # noqa: E402
from qdiff.plan import plan_case  # noqa: E402
from qdiff.plan.choices import PickedChoices, Picks  # noqa: E402
from qdiff.workers import Route, parse_route  # noqa: E402

TOY_ROUTES = {"simulate": "", "compile": "+optimise", "export": "+qasm2", "import": "+import"}
# For each fault, the variable that plants it and its route.
FAULTS = {
    **{n: ("TOY_FAULTS", "toy" + TOY_ROUTES[stage]) for n, stage in toy_faults.FAULTS.items()},
    **{n: ("REAL_FAULT", each.route) for n, each in real_faults.FAULTS.items() if each.text},
}
# The mixed circuits come first, since one of them usually shows the fault.
INPUTS = sorted(corpus_inputs(), key=lambda each: "/mixed/" not in each.name)
CASES = {each.name: Case.of_program(each.read({})) for each in INPUTS}


def failures(engine, name, route, is_brief):
    plain = Route(route.sdk)
    task = engine.task(CASES[name], plain, Options(deep=True).using(comparisons=10**5))
    observing = [route] * (route == plain or route in task.catalogue.observing_routes)
    picks = Picks([route], [], frozenset([route]), True) if is_brief else Picks([route], observing)
    verdicts = engine.run(plan_case(task, PickedChoices([plain], picks=picks)))
    return {each.variant for each in verdicts if each.has_failed}


def first_to_show(fault, sound, variants):
    """Returns whether the selection or only `--all` shows the fault, and in which circuit."""
    variable, spec = FAULTS[fault]
    with Engine(jobs=1) as planted:
        os.environ[variable] = fault
        catalogue = planted.catalogue(parse_route(spec))
        route = catalogue.resolve(parse_route(spec))
        is_deep = route in catalogue.routes or str(route) in variants
        alike = [each for each in catalogue.routes if each.steps[-1:] == route.steps[-1:]]
        observing = [each for each in catalogue.observing_routes if each.steps]
        routes = [route] if is_deep else alike or observing
        cells = [(name, each) for each in routes for name in CASES]
        tries = [("default", *cell) for cell in cells if cell[0] in variants[str(cell[1])]]
        for way, name, each in [*tries, *(("--all", *cell) for cell in cells)]:
            os.environ[variable] = fault  # for a worker that is started again
            is_brief = way == "default" and variants[str(each)][name] == {None}
            found = failures(planted, name, each, is_brief)
            del os.environ[variable]
            if found and found - failures(sound, name, each, is_brief):
                return way, name
    return "neither", ""


if __name__ == "__main__":
    report = json.loads(Path(sys.argv[1]).read_text())
    variants = defaultdict(lambda: defaultdict(set))
    for circuit in report["circuits"]:
        for result in circuit["results"]:
            variants[result["backend"]][circuit["name"]].add(result["variant"])
    own = [n for n, (_, spec) in FAULTS.items() if parse_route(spec).sdk in report["versions"]]
    counts = Counter()
    with Engine(jobs=1) as sound:
        for fault in sys.argv[2:] or own:
            way, name = first_to_show(fault, sound, variants)
            counts[way] += 1
            print(f"{way:<8}{fault}: {name}", flush=True)
    print(f"{counts['default']} by default, {counts['--all']} by --all alone,", end=" ")
    print(f"{counts['neither']} by neither")
    sys.exit(bool(counts["--all"]))
