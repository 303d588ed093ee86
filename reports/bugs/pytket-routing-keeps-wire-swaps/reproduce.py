# Fails on pytket 2.18.5; passes once mended.
from pytket import Circuit
from pytket.architecture import Architecture
from pytket.circuit import OpType
from pytket.passes import FullPeepholeOptimise, RoutingPass
from pytket.predicates import CompilationUnit

circuit = Circuit(2)
q = circuit.qubits
circuit.SWAP(q[0], q[1])
FullPeepholeOptimise(allow_swaps=True, target_2qb_gate=OpType.CX).apply(circuit)
the_pass = RoutingPass(Architecture([(0, 1)]))
unit = CompilationUnit(circuit)
the_pass.apply(unit)
circuit_2 = unit.circuit
broken = [each for each in RoutingPass(Architecture([(0, 1)])).get_postconditions() if not each.verify(circuit_2)]
assert not broken, f"WRONG: these postconditions do not hold: {broken}"
