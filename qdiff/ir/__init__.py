"""This package holds what the host does with circuits. `qdiff_adapters.circuit` defines them."""
