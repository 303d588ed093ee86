"""This package writes results for people and programs. docs/reports.md describes each form."""
