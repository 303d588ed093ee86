"""Time and size of the HTML page for large runs, beside the JSON report's.

    qdiff diff --deep corpus --json run.json
    python benchmarks/html_report.py run.json

The run's circuits are repeated, with other names and distances, up to each size.
"""

import random
import sys
import time
from dataclasses import replace
from itertools import cycle
from pathlib import Path

from qdiff.report.html import page
from qdiff.report.json_report import json_pieces, read_report


def enlarged(report, results):
    rng = random.Random(0)
    circuits = []
    for circuit in cycle([each for each in report.circuits if each.results]):
        if not results:
            break
        own = [
            replace(each, distance=each.distance and each.distance * rng.uniform(0.1, 1))
            for each in circuit.results[:results]
        ]
        circuits.append(replace(circuit, name=f"{len(circuits)}/{circuit.name}", results=own))
        results -= len(own)
    return replace(report, circuits=circuits)


def measure(write, report):
    start = time.process_time()
    size = len(write(report).encode())
    return time.process_time() - start, size / 1e6


def main(path):
    report = read_report(Path(path))
    for results in (10_000, 100_000):
        large = enlarged(report, results)
        seconds, size = measure(page, large)
        json_seconds, json_size = measure(lambda each: "".join(json_pieces(each)), large)
        print(
            f"{results:,} results, {len(report.findings)} findings: "
            f"HTML {seconds:.2f} s, {size:.2f} MB; JSON {json_seconds:.2f} s, {json_size:.2f} MB; "
            f"{seconds / json_seconds:.1f}x as long"
        )


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
