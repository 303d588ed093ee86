"""This package writes results for people and programs. docs/findings.md describes each form."""
