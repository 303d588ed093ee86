"""Each speed target as a ratio to its baseline, side by side. `python speed.py [NAME...]`

It needs Linux, for the memory figures, and an otherwise idle machine.
"""

import contextlib
import itertools
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as the command sets it

QDIFF = [sys.executable, "-m", "qdiff"]
BARE = [sys.executable, Path(__file__).resolve().with_name("bare.py")]
GATES = {"h": 1, "x": 1, "s": 1, "t": 1, "rx": 1, "ry": 1, "rz": 1, "cx": 2, "cz": 2, "swap": 2}


def draw(rng, width, length):
    names = rng.choices(list(GATES), k=length)
    angles = ([rng.uniform(-3, 3)] if name[0] == "r" else [] for name in names)
    qubits = (rng.sample(range(width), GATES[name]) for name in names)
    return width, list(zip(names, qubits, angles, strict=True))


def as_qasm(width, gates):
    lines = ["OPENQASM 2.0;", 'include "qelib1.inc";', f"qreg q[{width}];", f"creg c[{width}];"]
    for name, qubits, angles in gates:
        arguments = "".join(f"({angle!r})" for angle in angles)
        lines.append(f"{name}{arguments} {', '.join(f'q[{qubit}]' for qubit in qubits)};")
    return "\n".join([*lines, "measure q -> c;", ""])


def lay_out(name, circuits):
    """Writes them as a folder of files, and as one JSON file for the baseline."""
    Path(name).mkdir()
    for index, circuit in enumerate(circuits):
        Path(name, f"{index:05}.qasm").write_text(as_qasm(*circuit))
    Path(f"{name}.json").write_text(json.dumps(circuits))
    return name


def usual(name, count, length=30):
    rng = random.Random(0)
    return lay_out(name, [draw(rng, 5, length) for _ in range(count)])


def peak_mib(pid):
    for line in Path(f"/proc/{pid}/status").read_text().splitlines():
        if line.startswith("VmHWM"):
            return int(line.split()[1]) / 1024
    return 0


def measure(*command, statuses=(0,), memory=False):
    """Seconds; and if asked, the peak memory of the process and of its largest child."""
    began, host, child = time.perf_counter(), 0, 0
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(list(map(str, command)), **quiet) as process:
        while memory and process.poll() is None:
            with contextlib.suppress(OSError):
                host = max(host, peak_mib(process.pid))
                for listing in Path(f"/proc/{process.pid}/task").glob("*/children"):
                    child = max([child, *map(peak_mib, listing.read_text().split())])
            time.sleep(0.2)
    assert process.returncode in statuses, (command, process.returncode)
    seconds = time.perf_counter() - began
    return (seconds, host, child) if memory else seconds


def medians(rounds, *jobs):
    """Taking turns, so that a change in the machine's load touches all alike."""
    times = [[job() for job in jobs] for _ in range(rounds)]
    return map(statistics.median, zip(*times, strict=True))


def tell(work, ours, baseline, target):
    print(f"{work}: {ours:.4g} s against {baseline:.4g} s = {ours / baseline:.2f} ({target})")


def many_files():
    folder = usual("many", 2000)
    ours, baseline = medians(
        3,
        lambda: measure(*QDIFF, "diff", "--mode", "exact", folder),
        lambda: measure(*BARE, "four_sdks", "many.json"),
    )
    tell("2,000 files", ours, baseline, "at most 0.625")


def cold():
    folder = usual("cold", 1)
    ours, baseline = medians(
        5, lambda: measure(*QDIFF, folder), lambda: measure(*BARE, "four_sdks", "cold.json")
    )
    tell("one file, cold", ours, baseline, "at most 0.47")


def start_up():
    Path("bad.qasm").write_text('OPENQASM 2.0;\ninclude "qelib1.inc";\nqreg q[1];\nh q[3];\n')
    helping, refusing, baseline = medians(
        15,
        lambda: measure(*QDIFF, "--help"),
        lambda: measure(*QDIFF, "bad.qasm", statuses=[2]),
        lambda: measure(sys.executable, "-c", "import numpy"),
    )
    tell("--help", helping, baseline, "at most 3")
    tell("refusing a file", refusing, baseline, "at most 3")


def watch():
    path, rng = Path(usual("watched", 1), "00000.qasm"), random.Random(1)
    baseline, times = measure(*QDIFF, path), []
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen([*QDIFF, path, "--watch"], **pipes) as process:
        for _ in range(8):
            assert b"watching" in process.stderr.readline()
            times.append(time.perf_counter())
            path.write_text(as_qasm(*draw(rng, 5, 30)))
        process.terminate()
    reruns = [later - earlier for earlier, later in itertools.pairwise(times)]
    tell("a rerun on save", statistics.median(reruns), baseline, "at most 0.1")


def deep():
    folder = usual("deep", 1)
    (plain,) = medians(3, lambda: measure(*QDIFF, folder))
    ours, _, worker = measure(*QDIFF, folder, "--deep", statuses=[0, 1], memory=True)
    tell("--deep", ours, plain, "at most 6")
    print(f"the largest worker under --deep: {worker:.0f} MiB (under 1,024)")


def morphq():
    """The programs go in as seed files, so that both sides have the very same work."""
    rng, circuits = random.Random(0), []
    for _ in range(1000):
        width, gates = draw(rng, rng.randint(2, 11), rng.randint(1, 30))
        order = rng.sample(range(width), width)
        follow_up = [(name, [order[q] for q in qubits], angles) for name, qubits, angles in gates]
        circuits += [(width, gates), (width, follow_up)]
    folder = lay_out("morphq", circuits)
    route = ["-b", "qiskit+transpile,level=2", "--mode", "sampled", "--seed", 0]
    ours, baseline = medians(
        3,
        lambda: measure(*QDIFF, "fuzz", folder, *route, "--count", len(circuits)),
        lambda: measure(*BARE, "transpile_and_run", "morphq.json"),
    )
    tell("fuzz, on MorphQ's shape of work", ours, baseline, "at most 0.71")


def reference():
    from bare import qiskit_circuit
    from qiskit_aer import AerSimulator

    from qdiff import qasm, reference

    aer = AerSimulator(method="statevector", max_parallel_threads=1)
    for width, length, count, target in ((5, 30, 200, "at most 1"), (20, 200, 2, "at most 3")):
        drawn = [draw(random.Random(seed), width, length) for seed in range(count)]
        ours = [qasm.read_text(as_qasm(*each)).circuit for each in drawn]
        theirs = [qiskit_circuit(*each) for each in drawn]
        for circuit in theirs:
            circuit.save_statevector()
        jobs = (
            lambda circuits=ours: [reference.simulate(each) for each in circuits],
            lambda circuits=theirs: [aer.run(each).result() for each in circuits],
        )
        times = (timeit.timeit(job, number=1) / count for job in jobs)
        tell(f"the reference at {width} qubits", *times, target)


def scaling():
    exact = [*QDIFF, "diff", "--mode", "exact", "--json", "out.json"]
    fuzz = [*QDIFF, "fuzz", "--no-deep", "--mode", "exact", "--seed", 0, "--count"]
    jobs = {
        "files": lambda n: [*exact, usual(f"files{n}", 500 * n)],
        "gates": lambda n: [*exact, usual(f"gates{n}", 1, 5000 * n)],
        "cases": lambda n: [*fuzz, 100 * n],
    }
    for name, job in jobs.items():
        small, large = (measure(*job(n), statuses=[0, 1], memory=True) for n in (1, 10))
        tell(f"ten times the {name}", large[0], small[0], "at most 11")
        print(f"  the host's memory: {small[1]:.0f} MiB, then {large[1]:.0f} MiB")


BENCHMARKS = [many_files, cold, start_up, watch, deep, morphq, reference, scaling]

if __name__ == "__main__":
    by_name = {benchmark.__name__: benchmark for benchmark in BENCHMARKS}
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        os.environ["QDIFF_CACHE"] = scratch
        for chosen in sys.argv[1:] or by_name:
            by_name[chosen]()
