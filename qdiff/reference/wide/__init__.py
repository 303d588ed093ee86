"""References for circuits that are too wide for a state vector. See docs/wide-circuits.md."""
