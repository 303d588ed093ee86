"""These references judge circuits too wide for a state vector. See docs/verdicts.md."""
