"""Plain programs on pyQuil."""

from functools import partial

import numpy as np
import pyquil
from circuits import QUBITS, keys_of
from programs import OBSERVABLE, SHOTS, Program, density
from pyquil.gates import MEASURE, X
from pyquil.paulis import sX, sY, sZ
from pyquil.pyqvm import PyQVM
from pyquil.simulation import (
    NumpyWavefunctionSimulator,
    ReferenceDensitySimulator,
    ReferenceWavefunctionSimulator,
)

NAMES = {"p": "PHASE", "cp": "CPHASE", "cx": "CNOT", "ccx": "CCNOT"}


def _gates(name, qubits, angles, modifier):
    make = getattr(pyquil.gates, NAMES.get(name, name.upper()))
    if "ctrl" in modifier:
        flips = [X(qubits[0])] * (modifier == "negctrl")
        return [*flips, make(*angles, *qubits[1:]).controlled(qubits[0]), *flips]
    gate = make(*angles, *qubits)
    return [gate.dagger()] if modifier == "inv" else [gate] * (3 if modifier else 1)


def build(ops):
    program, keys = pyquil.Program(), keys_of(ops)
    bits = keys and program.declare("ro", "BIT", len(keys))
    for name, qubits, angles, modifier, key in ops:
        if name == "measure":
            last = bits[keys.index(key)]
            program += MEASURE(*qubits, last)
        elif name == "reset":  # it follows the qubit's measurement, and PyQVM has none
            program.if_then(last, pyquil.Program(X(*qubits)))
        elif key:
            program.if_then(bits[keys.index(key)], pyquil.Program(_gates(name, qubits, angles, "")))
        else:
            program.inst(_gates(name, qubits, angles, modifier))
    return program


def _run(ops, simulator=NumpyWavefunctionSimulator):
    return simulator(QUBITS).do_program(build(ops))


def _state(ops, simulator=NumpyWavefunctionSimulator):
    return density(_run(ops, simulator).wf.ravel())


def _shots(ops):
    machine = PyQVM(QUBITS, NumpyWavefunctionSimulator, seed=1)
    machine.execute(build(ops).wrap_in_numshots_loop(SHOTS))
    return np.mean(machine.read_memory(region_name="ro"), axis=0)


def _value(ops):
    return _run(ops).expectation(sZ(0) * sX(1) - 0.5 * sY(2) + 2 * sZ(3))


_GATES = ("pyquil/gates", "pyquil/quilbase", "simulation/matrices")
_SIMULATORS = ("pyquil/simulation/", "pyquil/pyqvm")
_reference = partial(_state, simulator=ReferenceWavefunctionSimulator)
PROGRAMS = [
    Program("gate", "pyquil", _GATES, _state),
    Program("gate", "pyquil:reference", _GATES, _reference, "modified"),
    Program("simulator", "pyquil", _SIMULATORS, _state),
    Program("simulator", "pyquil", _SIMULATORS, _shots, "dynamic"),
    Program("simulator", "pyquil", _SIMULATORS, _value, flags=("--observable", OBSERVABLE)),
    Program("simulator", "pyquil:reference", _SIMULATORS, _reference, "modified"),
    Program(
        "simulator",
        "pyquil:density",
        _SIMULATORS,
        lambda ops: _run(ops, ReferenceDensitySimulator).density,
    ),
]
