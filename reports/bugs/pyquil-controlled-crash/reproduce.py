# pyquil, simulate (numpy): ValueError: cannot reshape array of size 4 into shape (2,2,2,2)
# Seen with pyquil 4.22.0, quil 0.18.0. Exits with 1 while the fault is there, and 0 once it is
# mended.

from pyquil import Program
from pyquil.gates import H
from pyquil.gates import MEASURE
from pyquil.pyqvm import PyQVM
from pyquil.simulation import NumpyWavefunctionSimulator


def only_gates(program):
    from pyquil.quilbase import Gate
    return program.filter_instructions(lambda instruction: isinstance(instruction, Gate))


program = Program()
ro = program.declare('ro', 'BIT', 2)
program.inst(H(0).controlled(1))
program.inst(MEASURE(0, ro[0]))
program.inst(MEASURE(1, ro[1]))
qvm = PyQVM(2, quantum_simulator_type=NumpyWavefunctionSimulator)
qvm.wf_simulator.do_program(only_gates(program))
