"""Which edits between two versions of a circuit broke it."""
