"""Assertions in the comments of a circuit. docs/assertions.md gives their forms."""
