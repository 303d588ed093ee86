"""A program of many calls. A comment says what the audit must make of the calls on its line."""

from unittest import mock

from pyquil import Program
from pyquil.gates import CNOT, MEASURE, RX, H, S, X
from pyquil.pyqvm import PyQVM
from pyquil.simulation import (
    NumpyWavefunctionSimulator,
    ReferenceDensitySimulator,
    ReferenceWavefunctionSimulator,
    matrices,
    tools,
)

GATES = Program(H(0), RX(0.4, 2), CNOT(0, 2), S(2))
MEASURED = GATES.copy()
ro = MEASURED.declare("ro", "BIT", 3)
MEASURED.inst(MEASURE(2, ro[0])).if_then(ro[0], X(1)).inst(MEASURE(1, ro[2]))
MEASURED.wrap_in_numshots_loop(60)

simulator = NumpyWavefunctionSimulator(4)
print(simulator.do_program(GATES).wf)  # right
print(simulator.do_program(GATES).wf)  # right
print(ReferenceWavefunctionSimulator(3).do_program(GATES).wf)  # right
print(ReferenceDensitySimulator(3).do_program(GATES).density)  # right
print(tools.program_unitary(GATES, 3))  # right
machine = PyQVM(3, seed=1)
print(machine.run(MEASURED).get_register_map(), machine.rs.rand())  # right
print(PyQVM(4).execute(GATES).wf_simulator.wf)  # right
print(PyQVM(3, ReferenceDensitySimulator).execute(GATES).wf_simulator.density)  # right
PyQVM(3, post_gate_noise_probabilities={"dephasing": 0.1}).execute(GATES)  # noise model
NumpyWavefunctionSimulator(1).do_program(Program(H(0), S(0).dagger()))  # wrong
with mock.patch.dict(matrices.QUANTUM_GATES, X=matrices.Z, S=matrices.T):
    tools.program_unitary(GATES, 3)  # wrong
    PyQVM(3, ReferenceWavefunctionSimulator).execute(GATES)  # wrong
    PyQVM(3, seed=1).execute(MEASURED)  # wrong
