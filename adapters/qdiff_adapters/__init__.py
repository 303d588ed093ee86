"""This package is the code that runs beside an SDK, in its worker process.

It needs only the standard library, NumPy and the SDK, and stays valid Python 3.9, since it also
runs in the environments of old releases. docs/adapters.md lists the few public names.
"""
