OPENQASM 3.0;
include "stdgates.inc";
@qdiff state {"amplitudes": [[-0.02026980771257958, 0.422360055811336], [-0.7030261708733619, -0.571800071019127]]}
gate state q0 {
  ry(2.2684250644787167) q0;
  gphase(1.6187513050836742);
  p(-4.077520980210593) q0;
}
qubit[1] q;
state q[0];
inv @ state q[0];
