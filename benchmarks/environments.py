"""What a cached environment adds to a run, against the same release in qdiff's own environment.

Builds the environment first if it is missing. Exits 1 if it adds a second or more.
"""

from __future__ import annotations

import argparse
import importlib.metadata
import statistics
import subprocess
import sys
import time

from qdiff.envs import find_interpreter
from qdiff.workers import sdk_names
from qdiff.workers.sdks import all_sdks

ALLOWED_SECONDS = 1.0
# A whole run, from a fresh Python to a verdict. It prints the time that went on finding.
RUN = """
import sys, time
from qdiff.config.options import Options
from qdiff.engine import Engine
from qdiff.checks import Case
from qdiff.plan import examine
from qdiff.workers import parse_route

route = parse_route(sys.argv[1])
bell = Case.of_text('OPENQASM 2.0; include "qelib1.inc"; qreg q[2]; h q[0]; cx q[0], q[1];')
with Engine(jobs=1) as engine:
    if route.release:
        start = time.perf_counter()
        engine.pool.interpreter(route.installation)
        print(time.perf_counter() - start)
    verdict = engine.run(examine(engine.task(bell, route, Options(shots=256))))
assert verdict.status == "agree", verdict
"""


def timed_run(spec: str) -> tuple[float, float]:
    """Seconds in all, and in finding the environment."""
    start = time.perf_counter()
    finding = subprocess.check_output([sys.executable, "-c", RUN, spec], text=True)
    return time.perf_counter() - start, float(finding or 0)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sdk", choices=sdk_names(), default="pyquil")
    parser.add_argument("--rounds", type=int, default=7)
    arguments = parser.parse_args()
    sdk = arguments.sdk
    release = importlib.metadata.version(all_sdks()[sdk].package)
    find_interpreter(sdk, release, print)
    # In turns, so that a busy spell slows both alike.
    rounds = [(*timed_run(sdk), *timed_run(f"{sdk}@{release}")) for _ in range(arguments.rounds)]
    own, _, cached, finding = map(statistics.median, zip(*rounds, strict=True))
    print(f"A Bell circuit on {sdk} {release}, median of {arguments.rounds} runs")
    print(f"own environment     {own:6.2f} s")
    print(f"cached environment  {cached:6.2f} s ({cached / own:.2f} times, {cached - own:+.2f} s)")
    print(f"  of which finding  {finding:6.2f} s")
    return int(cached - own >= ALLOWED_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
