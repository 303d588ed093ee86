# pyquil, simulate (numpy): the probabilities agree, but the state is off by 1.41
# Seen with pyquil 4.22.0, quil 0.18.0. Exits with 1 while the fault is there, and 0 once it is
# mended.

from pyquil import Program
from pyquil.gates import H
from pyquil.gates import MEASURE
from pyquil.gates import S
from pyquil.pyqvm import PyQVM
from pyquil.simulation import NumpyWavefunctionSimulator


def only_gates(program):
    from pyquil.quilbase import Gate
    return program.filter_instructions(lambda instruction: isinstance(instruction, Gate))


program = Program()
ro = program.declare('ro', 'BIT', 1)
program.inst(H(0))
program.inst(S(0).dagger())
program.inst(MEASURE(0, ro[0]))
qvm = PyQVM(1, quantum_simulator_type=NumpyWavefunctionSimulator)
qvm.wf_simulator.do_program(only_gates(program))
state = qvm.wf_simulator.wf

import numpy as np

observed = np.ravel(state)
places = list([0])  # where each qubit is, from the most significant
axes = [2] * (len(observed).bit_length() - 1)
observed = np.moveaxis(observed.reshape(axes), places, range(1))
amplitudes = {0: (0.707107+0j), 1: -0.707107j}
expected = np.array(list(amplitudes.values()))
observed = observed.reshape(2, -1)[list(amplitudes), 0]
observed = observed * np.exp(1j * np.angle(np.vdot(observed, expected)))  # global phase
print("expected:", expected)
print("observed:", observed.round(8))
if not np.linalg.norm(observed - expected) < 0.71:
    raise SystemExit("WRONG: the states differ")
