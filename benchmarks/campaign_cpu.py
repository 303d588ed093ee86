"""Where the CPU of a campaign or a regression run goes, beside an earlier commit's.

`python campaign_cpu.py OLD_CHECKOUT [NAME...]`. It needs an otherwise idle machine.
"""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import psutil

HERE = Path(__file__).resolve().parents[1]


def start(checkout, *arguments, **more):
    paths = os.pathsep.join([str(checkout), str(checkout / "adapters")])
    command = [sys.executable, *map(str, arguments)]
    return subprocess.Popen(command, env={**os.environ, "PYTHONPATH": paths}, **more)


def kind_of(process, host):
    words = " ".join(process.cmdline())
    if process.pid == host.pid:
        return "host"
    return "workers" if "boot.py" in words else "cases" if "serve(" in words else "scripts"


def measured(checkout, *arguments):
    """Its report's figures, its seconds, CPU seconds by kind of process, and the host's MiB."""
    began, kinds, seconds, memory = time.monotonic(), {}, {}, []
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with start(checkout, "-m", "qdiff", *arguments, "--json", "out.json", **quiet) as running:
        host = psutil.Process(running.pid)
        while running.poll() is None:
            with contextlib.suppress(psutil.Error):
                memory.append(host.memory_info().rss >> 20)
                for each in [host, *host.children(recursive=True)]:
                    kind = kinds[each.pid] = kind_of(each, host)
                    # A fork is counted by its parent, once it has ended.
                    if kind != "scripts" or kinds.get(each.ppid()) != "scripts":
                        times = each.cpu_times()
                        seconds[each.pid] = sum(times[: 4 if kind == "scripts" else 2])
            time.sleep(0.25)
    cpu = Counter()
    for pid, each in seconds.items():
        cpu[kinds[pid]] += each
    stats = json.loads(Path("out.json").read_text())["stats"]
    return stats, time.monotonic() - began, cpu, memory


def tell(name, stats, seconds, cpu, memory):
    shares = ", ".join(f"{kind} {each / cpu.total():.1%}" for kind, each in cpu.most_common())
    pace = stats["executions"] / cpu.total()
    print(f"{name}: {stats['executions']:,} executions in {seconds:.0f} s, {pace:.0f} a CPU second")
    print(f"  {shares}; the host's MiB: {memory[len(memory) // 8 :: len(memory) // 4]}", flush=True)


def routes_of(checkout):
    command = "-m", "qdiff", "backends", "--deep", "--json", "-"
    with start(checkout, *command, stdout=subprocess.PIPE) as listing:
        backends = json.load(listing.stdout)["backends"]
    return [word for each in backends for route in each["routes"] for word in ("-b", route)]


def main(old, names):
    fuzz = ["fuzz", "--time", "90s", "--seed", 1]
    jobs = {
        "shares": [*fuzz, "--no-known"],
        "routes": [*fuzz, *routes_of(old)],
        "regress": ["regress", old / "corpus", "--shard", "1/6", *routes_of(old)],
    }
    for name in names or jobs:
        for label, checkout in (("old", old), ("new", HERE)):
            tell(f"{name}, {label}", *measured(checkout, *jobs[name]))


if __name__ == "__main__":
    earlier = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        main(earlier, sys.argv[2:])
