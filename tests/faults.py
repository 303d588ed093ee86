"""This module gives the faults that tests plant in the real SDKs."""

import sys
from importlib import import_module

from tests.running import ROOT

REAL = ROOT / "tests" / "planted" / "real"
sys.path.append(str(REAL))
FAULTS = import_module("real_faults").FAULTS
REFUSES = """
    import cirq.contrib.qasm_import as importer
    real = importer.circuit_from_qasm
    def refusing(text):
        if "{0}(" in text:
            raise importer.QasmException('Unknown gate "{0}"')
        return real(text)
    importer.circuit_from_qasm = refusing
"""
