# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import qiskit.qasm3 as qasm3

qasm3.loads('''\
OPENQASM 3.0;
include "stdgates.inc";
gate g0(p0) a0, a1 {
  pow(0) @ crx(p0) a0, a1;
}
''')
