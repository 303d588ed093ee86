# Fails on pyquil 4.22.0, quil 0.18.0, cirq-core 1.8.0, qbraid 0.13.1, pyqasm 1.4.0; passes once mended.
import numpy as np
from pyquil import Program
from pyquil.gates import S
from pyquil.simulation.tools import program_unitary
from qbraid import transpile

program = Program()
program.inst(S(0).dagger())
overlap = np.vdot(program_unitary(program, 1), transpile(program, 'cirq').unitary()) / 2
assert abs(overlap) > 0.50, f"WRONG: the two matrices overlap by {abs(overlap):.2f}, not 1"
