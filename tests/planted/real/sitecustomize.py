"""Plants the fault that REAL_FAULT names in a real SDK, in any Python that has this on its path.

That takes in qdiff's workers and the scripts that it writes.
"""

import importlib.abc
import importlib.util
import os
import sys


class _Planter(importlib.abc.MetaPathFinder):
    def __init__(self, fault):
        self._fault = fault

    def find_spec(self, name, path=None, target=None):
        if name != self._fault.module:
            return None
        sys.meta_path.remove(self)
        spec = importlib.util.find_spec(name)
        load = spec.loader.exec_module

        def load_and_plant(module):
            load(module)
            *owners, attribute = self._fault.target.split(".")
            for owner in owners:
                module = getattr(module, owner)
            setattr(module, attribute, self._fault.spoil(getattr(module, attribute)))

        spec.loader.exec_module = load_and_plant
        return spec


if os.environ.get("REAL_FAULT"):
    from real_faults import FAULTS

    sys.meta_path.insert(0, _Planter(FAULTS[os.environ["REAL_FAULT"]]))
