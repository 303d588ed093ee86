OPENQASM 3.0;
def f0(qubit q0) -> int {
  return 1;
  x q0;
}
qubit q1;
int v0 = f0(q1);
