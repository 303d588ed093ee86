# Fails on pyquil 4.22.0, quil 0.18.0; passes once mended.
from pyquil import Program
from pyquil.gates import H
from pyquil.simulation import NumpyWavefunctionSimulator

program = Program()
program.inst(H(0).controlled(1))
NumpyWavefunctionSimulator(2).do_program(program)
