"""Draws mutants of one SDK, and prints those that run and change a plain program's result.

`python search.py SDK SEED` prints one line of JSON a mutant, until it is stopped or has tried all.
Each try runs in a forked process, in which the functions of the mutated file get new code. A change
counts once a fresh process, with the mutant planted as it is for qdiff, shows it too.
"""

import contextlib
import gc
import importlib
import json
import os
import pickle
import random
import resource
import signal
import subprocess
import sys
import types
import warnings
from collections import defaultdict

from edits import code_of, mutants_of

CIRCUITS = 3  # for each program
TRIES = 40  # on one program, before the next has its turn
FRESH = """
import importlib, pickle, sys
sdk, number, seed = sys.argv[1:]
result = importlib.import_module(f"on_{sdk}").PROGRAMS[int(number)].result(int(seed))
sys.stdout.buffer.write(pickle.dumps(result))
"""


def in_a_fork(function, *arguments):
    """Returns the function's result, or None if it raises, hangs or takes too much memory."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            signal.alarm(30)
            resource.setrlimit(resource.RLIMIT_DATA, (2**31, 2**31))
            with open(writing, "wb") as pipe:
                pipe.write(pickle.dumps(function(*arguments)))
        finally:
            os._exit(0)
    os.close(writing)
    with open(reading, "rb") as pipe:
        data = pipe.read()
    os.waitpid(child, 0)
    return pickle.loads(data) if data else None


def traced(program, seed):
    """Returns a program's result, the lines of its part that it ran, and the modules it loaded."""
    lines = defaultdict(set)

    def trace(frame, *_):
        path = frame.f_code.co_filename
        if not any(folder in path for folder in program.folders):
            return None
        lines[path].add(frame.f_lineno)
        return trace

    sys.settrace(trace)
    result = program.result(seed)
    sys.settrace(None)
    return result, lines, list(sys.modules)


def _nested(code):
    for each in code.co_consts:
        if isinstance(each, types.CodeType):
            yield each
            yield from _nested(each)


def mutated_result(mutant, functions, program, seed):
    codes = {(each.co_qualname, each.co_firstlineno): each for each in _nested(code_of(mutant))}
    for function in functions[mutant.path]:
        old = function.__code__
        function.__code__ = codes.get((old.co_qualname, old.co_firstlineno), old)
    return program.result(seed)


def fresh_result(mutant, sdk, number, seed):
    command = [sys.executable, "-W", "ignore", "-c", FRESH, sdk, str(number), str(seed)]
    planted = os.environ | {"SDK_MUTANT": json.dumps(mutant)}
    printed = subprocess.check_output(command, env=planted, stderr=subprocess.DEVNULL, timeout=25)
    return pickle.loads(printed)


def candidates(program, draw):
    """Returns the mutants of the lines that a program runs, each with a circuit and its result."""
    found = {}
    for seed in draw.sample(range(10**6), CIRCUITS):
        if not (ran := in_a_fork(traced, program, seed)):  # the SDK refuses it, or has a bug
            print(f"{program.route} fails on {program.kind} {seed} unmutated", file=sys.stderr)
            continue
        sound, lines, modules = ran
        for name in set(modules) - sys.modules.keys():  # so that no try pays for them
            with contextlib.suppress(ImportError):
                importlib.import_module(name)
        for path in sorted(filter(os.path.isfile, lines)):
            found |= dict.fromkeys(mutants_of(path, lines[path]), (seed, sound))
    return draw.sample(list(found.items()), len(found))


def search(sdk, seed):
    """Yields mutants with their triggers, one a line at most, from the SDK's programs in turn."""
    draw, programs = random.Random(f"{sdk} {seed}"), importlib.import_module(f"on_{sdk}").PROGRAMS
    untried = {number: candidates(program, draw) for number, program in enumerate(programs)}
    functions, taken = defaultdict(list), set()
    for each in gc.get_objects():
        if type(each) is types.FunctionType:
            functions[each.__code__.co_filename].append(each)
    gc.freeze()
    while any(untried.values()):
        for number, program in enumerate(programs):
            for _ in untried[number][:TRIES]:
                mutant, (circuit, sound) = untried[number].pop()
                tries = (
                    (mutated_result, mutant, functions, program, circuit),
                    (fresh_result, mutant, sdk, number, circuit),
                )
                results = (in_a_fork(*each) for each in tries)
                if mutant[:2] not in taken and all(
                    result is not None and program.differ(sound, result) for result in results
                ):
                    taken.add(mutant[:2])
                    yield (
                        mutant,
                        program.part,
                        (program.route, program.kind, circuit, program.flags),
                    )
                    break


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    for found in search(*sys.argv[1:]):
        print(json.dumps(found), flush=True)
