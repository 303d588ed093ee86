# Fails on pyquil 4.22.0, quil 0.18.0, pytket 2.18.5, pytket-pyquil 0.40.0; passes once mended.
from pyquil import Program
from pyquil.gates import H
from pytket.extensions.pyquil import pyquil_to_tk

program = Program()
program.inst(H(1).controlled(0))
pyquil_to_tk(program)
