"""The immutable circuit that every other part of qdiff works on."""
