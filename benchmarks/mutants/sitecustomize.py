"""Plants the mutant that SDK_MUTANT describes, in any Python that has this folder on its path."""

import json
import os
from importlib.machinery import SourceFileLoader

if os.environ.get("SDK_MUTANT"):
    from edits import Mutant, code_of

    _mutant, _real = Mutant(*json.loads(os.environ["SDK_MUTANT"])), SourceFileLoader.get_code

    def _get_code(loader, name):
        return code_of(_mutant) if loader.path == _mutant.path else _real(loader, name)

    SourceFileLoader.get_code = _get_code
