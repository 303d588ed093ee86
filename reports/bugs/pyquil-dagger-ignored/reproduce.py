# Fails on pyquil 4.22.0, quil 0.18.0; passes once mended.
import numpy as np
from pyquil import Program
from pyquil.gates import H, S
from pyquil.simulation import NumpyWavefunctionSimulator

program = Program()
program.inst(H(0), S(0).dagger())
simulator = NumpyWavefunctionSimulator(1)
simulator.do_program(program)
state = simulator.wf
expected = [0.7071, -0.7071j]
assert abs(np.vdot(expected, state)) > 0.75, f"WRONG: the state is {state}"
