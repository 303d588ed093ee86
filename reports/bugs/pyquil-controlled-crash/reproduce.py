# Fails on pyquil 4.22.0, quil 0.18.0; passes once mended.
from pyquil import Program
from pyquil.gates import H
from pyquil.pyqvm import PyQVM
from pyquil.simulation import NumpyWavefunctionSimulator

program = Program()
program.inst(H(0).controlled(1))
PyQVM(2, quantum_simulator_type=NumpyWavefunctionSimulator).wf_simulator.do_program(program)
