"""The OpenQASM 2 reader."""
