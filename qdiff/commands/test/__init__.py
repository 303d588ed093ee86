"""`qdiff test` checks a circuit's assertions, runs a suite on it, or generates one."""
