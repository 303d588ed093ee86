"""The OpenQASM 3 reader: a partial evaluator, after which only bits are left to vary."""
