# Fails on pyquil 4.22.0, quil 0.18.0; passes once mended.
import numpy as np
from pyquil import Program
from pyquil.gates import H, S
from pyquil.pyqvm import PyQVM
from pyquil.simulation import NumpyWavefunctionSimulator

program = Program()
program.inst(H(0))
program.inst(S(0).dagger())
qvm = PyQVM(1, quantum_simulator_type=NumpyWavefunctionSimulator)
qvm.wf_simulator.do_program(program)
state = qvm.wf_simulator.wf
expected = [0.7071, -0.7071j]
assert abs(np.vdot(expected, state)) > 0.75, f"WRONG: the state is {state}"
