"""How often each of an SDK's compile steps changes the fuzzer's circuits.

`python acting_passes.py SDK [CIRCUITS [STEP...]]`. Each step runs on the routes of `--deep` where
it comes last, and a circuit counts if one of those changes it. Where a step prepares its own
input, only the pass of the step's name counts. Nothing is simulated or judged.
"""

import importlib
import sys
import warnings
from collections import defaultdict
from random import Random

from qdiff.campaign.cases import make_case
from qdiff.config.options import Options
from qdiff.engine import Engine
from qdiff.workers import Route
from qdiff.workers.catalogue import settings_of
from qdiff_adapters.circuit import wire
from qdiff_adapters.script import Script

MOST_OPERATIONS = 80  # a campaign compiles no more
ROUTES_A_STEP = 3


def cases(engine, catalogue, count):
    options, plain = Options(), catalogue.accepts(catalogue.routes[0])
    rng = Random(0)
    while count:
        case = make_case(engine, options, rng, ["generation"], None, [], catalogue).case
        if case.lowered(plain)[0].circuit.size <= MOST_OPERATIONS:
            count -= 1
            yield case


def acts(adapter, catalogue, case, route):
    """Says whether the route's last step changes what it is given. Raises if it does not run."""
    steps = {step.name: step for step in adapter.steps}
    payload = case.lowered(catalogue.accepts(route))[1]
    given = adapter.build(Script(), wire.decode(payload.data))
    for part in route.steps[:-1]:
        step = steps[part.name]
        given = step.run(Script(), given, **settings_of(catalogue.steps[part.name], part))
    step = steps[route.steps[-1].name]
    options = settings_of(catalogue.steps[step.name], route.steps[-1])
    stages = [("", given), *(step.split(Script(), given, **options) if step.split else ())]
    own = [place for place, (name, _) in enumerate(stages) if name == step.name]
    if own:
        pair = stages[own[-1] - 1][1], stages[own[-1]][1]
    else:
        pair = given, step.run(Script(), given, **options)
    return not (adapter.is_same(*pair) or (adapter.is_equal and adapter.is_equal(*pair)))


def main(sdk, count="100", *names):
    warnings.simplefilter("ignore")
    adapter = importlib.import_module(f"qdiff_adapters.{sdk}").ADAPTER
    with Engine(jobs=1) as engine:
        catalogue, routes = engine.catalogue(Route(sdk)), defaultdict(list)
        circuits = list(cases(engine, catalogue, int(count)))
    for route in catalogue.routes:
        if set(catalogue.stages(route)) == {"compile"}:
            routes[route.steps[-1].name].append(route)
    print("changed  taken  step")
    for name in names or routes:
        changed = taken = 0
        for case in circuits:
            answers = []
            for route in routes[name][:ROUTES_A_STEP]:
                try:
                    answers.append(acts(adapter, catalogue, case, route))
                except KeyboardInterrupt:
                    raise
                except BaseException:  # a refusal, a limit or a crash; Rust's panics among them
                    continue
            changed += any(answers)
            taken += bool(answers)
        print(f"{changed:7}{taken:7}  {name}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
