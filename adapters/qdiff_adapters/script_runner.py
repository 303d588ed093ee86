"""This runs findings' scripts, each in a fork of an interpreter that has only imported the SDK.

The host passes this text to `python -c`, so nothing of qdiff's can be imported. The arguments are
the modules to hide and those to import. Each line of input is a job, and each answer its status.
"""

import contextlib
import gc
import importlib
import json
import os
import runpy
import select
import signal
import sys
import traceback
from importlib.machinery import PathFinder

_IDLE_SECONDS = 120  # then its memory is worth more than its imports


def _hide(modules: list[str]) -> None:
    class Finder(PathFinder):
        @classmethod
        def find_spec(cls, name: str, path=None, target=None):  # type: ignore[no-untyped-def]
            return None if name in modules else super().find_spec(name, path, target)

    sys.meta_path[sys.meta_path.index(PathFinder)] = Finder


def _run(path: str, folder: str, output: str) -> int:
    os.dup2(os.open(output, os.O_WRONLY | os.O_APPEND), 2)
    os.dup2(2, 1)
    try:
        os.chdir(folder)
        sys.argv[:] = [path]
        runpy.run_path(path, run_name="__main__")
    except SystemExit as stop:
        if stop.code is None or isinstance(stop.code, int):
            return stop.code or 0
        print(stop.code, file=sys.stderr)
        return 1
    except BaseException as error:
        frames = error.__traceback__
        while frames and frames.tb_frame.f_code.co_filename != path:  # those of this runner
            frames = frames.tb_next
        traceback.print_exception(type(error), error, frames)
        return 1
    return 0


def main() -> None:
    sys.path[:] = filter(None, sys.path)  # `-c` adds whichever folder is current
    jobs, answers = os.fdopen(os.dup(0)), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    hidden, wanted = map(json.loads, sys.argv[1:])
    _hide(hidden)
    gc.disable()
    for name in wanted:
        with contextlib.suppress(Exception):  # which a script that needs it will meet
            importlib.import_module(name)
    gc.freeze()
    gc.enable()
    while select.select([jobs], [], [], _IDLE_SECONDS)[0] and (job := jobs.readline()):
        ended, held = os.pipe()
        if not (child := os.fork()):
            os.close(answers)
            os._exit(_run(*json.loads(job)))
        os.close(held)
        if ended not in select.select([jobs.fileno(), ended], [], [])[0]:  # the host has gone
            break
        os.close(ended)
        os.write(answers, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    main()
