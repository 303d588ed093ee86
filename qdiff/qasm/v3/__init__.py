"""The OpenQASM 3 reader is a partial evaluator, after which only bits are left to vary."""
