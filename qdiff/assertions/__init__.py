"""This package handles assertions in a circuit's comments. docs/assertions.md gives their forms."""
