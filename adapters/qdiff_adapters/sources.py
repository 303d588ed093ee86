"""This script prints where its Python takes code from: `python sources.py MODULE...`.

It imports none of those modules. It prints null if the Python is customised, since such code may
do anything to an SDK.
"""

from __future__ import annotations

import sys

if __name__ == "__main__":
    import os

    # Python puts this folder first on the path, where our `qiskit` would hide the real one.
    here = os.path.dirname(os.path.realpath(__file__))
    sys.path[:] = [entry for entry in sys.path if os.path.realpath(entry) != here]

    import glob
    import importlib.util
    import json
    import pathlib
    import re
    from urllib.parse import unquote, urlparse

    places: list[str | None] = [sys.executable, *sys.path]
    for name in sys.argv[1:]:
        spec = importlib.util.find_spec(name.partition(".")[0])
        places += [spec.origin, *(spec.submodule_search_locations or ())] if spec else []
    # An editable install may be found by a hook, and not on the path.
    for entry in sys.path:
        for record in glob.glob(os.path.join(glob.escape(entry), "*.dist-info/direct_url.json")):
            with open(record, encoding="utf-8") as file:
                source = json.load(file)
            if source.get("dir_info", {}).get("editable"):
                places.append(unquote(urlparse(source["url"]).path))
    hooks = [sys.modules[n] for n in ("sitecustomize", "usercustomize") if n in sys.modules]
    # Debian's Python has one of its own, in the standard library.
    is_plain = all(os.path.dirname(str(e.__file__)) == os.path.dirname(os.__file__) for e in hooks)
    # A line of a .pth file can do the same. Those that packages installed are taken for harmless.
    for path in (each for folder in sys.path for each in pathlib.Path(folder).glob("*.pth")):
        if path.name != "_virtualenv.pth" and re.search(rb"(?m)^import\s", path.read_bytes()):
            records = (each.read_text("utf-8") for each in path.parent.glob("*.dist-info/RECORD"))
            is_plain &= any(f"{path.name}," in each for each in records)
    print(json.dumps([os.path.abspath(each) for each in places if each] if is_plain else None))
