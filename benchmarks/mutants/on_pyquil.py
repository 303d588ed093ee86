"""Plain programs on pyQuil."""

import pyquil
from programs import QUBITS, Program
from pyquil.simulation import (
    NumpyWavefunctionSimulator,
    ReferenceDensitySimulator,
    ReferenceWavefunctionSimulator,
)

NAMES = {"p": "PHASE", "cp": "CPHASE", "cx": "CNOT", "ccx": "CCNOT"}


def build(gates):
    return pyquil.Program(
        getattr(pyquil.gates, NAMES.get(name, name.upper()))(*angles, *qubits)
        for name, angles, qubits in gates
    )


def _state(gates, simulator=NumpyWavefunctionSimulator):
    return simulator(QUBITS).do_program(build(gates)).wf.ravel()


PROGRAMS = [
    Program("gate", "pyquil", ("pyquil/gates", "pyquil/quilbase", "simulation/matrices"), _state),
    Program("simulator", "pyquil", ("pyquil/simulation/",), _state),
    Program(
        "simulator",
        "pyquil:reference",
        ("pyquil/simulation/",),
        lambda gates: _state(gates, ReferenceWavefunctionSimulator),
    ),
    Program(
        "simulator",
        "pyquil:density",
        ("pyquil/simulation/",),
        lambda gates: ReferenceDensitySimulator(QUBITS).do_program(build(gates)).density,
    ),
]
