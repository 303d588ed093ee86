"""Results as people and programs read them. docs/reports.md describes each form."""
