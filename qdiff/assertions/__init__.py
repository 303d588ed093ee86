"""This package handles assertions in a circuit's comments. docs/testing.md gives their forms."""
