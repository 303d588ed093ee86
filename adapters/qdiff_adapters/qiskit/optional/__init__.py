"""These steps are other compilers of Qiskit's circuits, which qdiff does not install."""
