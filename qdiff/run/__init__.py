"""A run is what commands share: an engine, the chosen routes, the findings and the ledger."""

from qdiff.run.run import Run, Select

__all__ = ["Run", "Select"]
