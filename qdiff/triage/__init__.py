"""From failures to findings: blame, reduce, group, label, and confirm with a script."""
