"""Draws mutants of one SDK, and prints those that run and change a plain program's result.

`python search.py SDK SEED` prints one line of JSON a mutant, until it is stopped or has tried all.
Each try runs in a forked process, in which the functions of the mutated file get new code.
"""

import gc
import importlib
import json
import os
import pickle
import random
import resource
import signal
import sys
import types
import warnings
from collections import defaultdict

import numpy as np
from edits import code_of, mutants_of
from programs import result_of

CIRCUITS = 6
SMALLEST_CHANGE = 1e-4


def in_a_fork(function, *arguments):
    """Returns the function's result, or None if it raises, hangs or takes too much memory."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            signal.alarm(20)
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
    """Returns a program's result, and the lines of its part that it ran, by file."""
    lines = defaultdict(set)

    def trace(frame, *_):
        path = frame.f_code.co_filename
        if not any(folder in path for folder in program.folders):
            return None
        lines[path].add(frame.f_lineno)
        return trace

    sys.settrace(trace)
    result = result_of(program, seed)
    sys.settrace(None)
    return result, lines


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
    return result_of(program, seed)


def is_changed(sound, result):
    if result is None:
        return False
    return result.shape != sound.shape or not np.allclose(result, sound, 0, SMALLEST_CHANGE)


def search(sdk, seed):
    """Yields mutants with their triggers, from the SDK's parts in turn."""
    draw, programs = random.Random(f"{sdk} {seed}"), importlib.import_module(f"on_{sdk}").PROGRAMS
    functions = defaultdict(list)
    for each in gc.get_objects():
        if type(each) is types.FunctionType:
            functions[each.__code__.co_filename].append(each)
    sound, triggers = {}, defaultdict(lambda: defaultdict(lambda: defaultdict(list)))
    for number, program in enumerate(programs):
        for circuit in draw.sample(range(10**6), CIRCUITS):
            ran = in_a_fork(traced, program, circuit)
            if ran is None:
                sys.exit(f"{program.route} fails on circuit {circuit} without a mutant")
            sound[number, circuit], lines = ran
            for path in lines.keys() & functions.keys():
                for line in lines[path]:
                    triggers[program.part][path][line].append((number, circuit))
    untried = {}
    for part, files in triggers.items():
        untried[part] = [each for path in sorted(files) for each in mutants_of(path, files[path])]
        draw.shuffle(untried[part])
    tried = set()
    while any(untried.values()):
        for part, mutants in untried.items():
            while mutants:
                mutant = mutants.pop()
                number, circuit = draw.choice(triggers[part][mutant.path][mutant.line])
                if mutant in tried:
                    continue
                result = in_a_fork(mutated_result, mutant, functions, programs[number], circuit)
                if is_changed(sound[number, circuit], result):
                    tried.add(mutant)
                    yield mutant, part, programs[number].route, circuit
                    break


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    for found in search(*sys.argv[1:]):
        print(json.dumps(found), flush=True)
