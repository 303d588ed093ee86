"""This package decides whether two circuits are equivalent.

docs/equiv.md gives the methods and their guarantees.
"""
