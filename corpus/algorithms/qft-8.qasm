// The Fourier transform, written with loops, takes the wave exp(-2*pi*i*77*x/256) to 77.
// tags: algorithm, qft, wide, qasm3
// expect: 01001101 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[8] q;
bit[8] c;
h q;
for int j in [0:7] { p(-pi*77*2**j/128) q[j]; }
for int j in [7:-1:1] {
  h q[j];
  for int m in [0:j - 1] { cp(pi/2**(j - m)) q[m], q[j]; }
}
h q[0];
for int j in [0:3] { swap q[j], q[7 - j]; }
c = measure q;
