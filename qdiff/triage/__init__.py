"""Triage turns failures into findings: it blames, reduces, groups, labels and confirms them."""
