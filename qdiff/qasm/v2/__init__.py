"""This package is the OpenQASM 2 reader."""
