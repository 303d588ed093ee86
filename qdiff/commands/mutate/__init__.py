"""`qdiff mutate` scores a suite by the faults that it would notice."""
