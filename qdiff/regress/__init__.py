"""Holds a run to a baseline, or one release to another."""
