"""This script starts a worker: `python boot.py ADAPTER LIFELINE MEMORY_CAP ADDITIONS`.

The package is loaded by its path. Putting its parent on `sys.path` would leak the host's
packages into another release's environment.
"""

import importlib
import importlib.util
import json
import sys
from pathlib import Path

if __name__ == "__main__":
    # Python puts this folder first on the path, where our `qiskit` would hide the real one.
    here = Path(__file__).resolve().parent
    sys.path[:] = [entry for entry in sys.path if Path(entry).resolve() != here]
    spec = importlib.util.spec_from_file_location(
        "qdiff_adapters", Path(__file__).with_name("__init__.py")
    )
    assert spec is not None
    sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    worker = importlib.import_module("qdiff_adapters.worker")
    worker.main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]), *json.loads(sys.argv[4]))
