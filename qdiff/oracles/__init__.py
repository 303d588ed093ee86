"""Each module here is one oracle, which `registry` finds. docs/verdicts.md gives their rules."""
