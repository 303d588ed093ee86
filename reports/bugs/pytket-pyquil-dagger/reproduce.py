# Fails on pyquil 4.22.0, quil 0.18.0, pytket 2.18.5, pytket-pyquil 0.40.0; passes once mended.
import numpy as np
from pyquil import Program
from pyquil.gates import S
from pyquil.simulation.tools import program_unitary
from pytket.extensions.pyquil import pyquil_to_tk

program = Program()
program.inst(S(0).dagger())
overlap = np.vdot(program_unitary(program, 1), pyquil_to_tk(program).get_unitary()) / 2
assert abs(overlap) > 0.50, f"WRONG: the two matrices overlap by {abs(overlap):.2f}, not 1"
