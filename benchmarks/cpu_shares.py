"""Where the CPU of a command goes. `python cpu_shares.py COMMAND...`, as in `fuzz --time 90s`.

The host is qdiff's one main process, so its share bounds how many cores help.
"""

import contextlib
import json
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import psutil


def kind_of(process, host):
    words = " ".join(process.cmdline())
    if process.pid == host.pid:
        return "host"
    return "workers" if "boot.py" in words else "cases" if "serve(" in words else "scripts"


def measured(arguments, report):
    """Its report's figures, its seconds, CPU seconds by kind of process, and the host's MiB."""
    began, kinds, seconds, memory = time.monotonic(), {}, {}, []
    command = [sys.executable, "-m", "qdiff", *arguments, "--json", report]
    with subprocess.Popen(command) as running:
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
    stats = json.loads(report.read_text())["stats"]
    return stats, time.monotonic() - began, cpu, memory


def tell(stats, seconds, cpu, memory):
    shares = ", ".join(f"{kind} {each / cpu.total():.1%}" for kind, each in cpu.most_common())
    print(f"{stats['executions']:,} executions in {seconds:.0f} s, and {cpu.total():.0f} s of CPU")
    print(f"  {shares}; the host's MiB: {memory[len(memory) // 8 :: len(memory) // 4]}", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        tell(*measured(sys.argv[1:], Path(scratch, "report.json")))
