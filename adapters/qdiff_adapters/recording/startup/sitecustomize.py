"""Python runs this module as it starts, when its folder is on PYTHONPATH. It begins a recording.

The package is loaded by its path, since the program's environment need not hold qdiff.
"""

import importlib
import importlib.machinery
import importlib.util
import os
import sys

_HERE = os.path.dirname(os.path.abspath(__file__))


def _record(folder: str) -> None:
    path = os.path.join(os.path.dirname(os.path.dirname(_HERE)), "__init__.py")
    spec = importlib.util.spec_from_file_location("qdiff_adapters", path)
    assert spec is not None
    sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    importlib.import_module("qdiff_adapters.recording.imports").start(folder)


def _run_the_environments_own() -> None:
    spec = importlib.machinery.PathFinder.find_spec(__name__)
    if spec and spec.loader:
        sys.modules[__name__] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules[__name__])


sys.path[:] = [entry for entry in sys.path if os.path.abspath(entry) != _HERE]
sys.path += filter(None, [os.environ.get("QDIFF_RECORD_LAST")])
# The environment's own code comes first, so that what it does to an SDK is recorded too.
try:
    _run_the_environments_own()
finally:
    if os.environ.get("QDIFF_RECORD") and sys.version_info[:2] > (3, 8):
        _record(os.environ["QDIFF_RECORD"])
