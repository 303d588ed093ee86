"""Halves the time that a Python started by a test takes to import an SDK and to end."""

import atexit
import gc

gc.set_threshold(200_000)
atexit.register(gc.freeze)
