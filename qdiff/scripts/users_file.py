"""This module puts the code that makes a user's circuit into a script, in the place of its path."""

from __future__ import annotations

import ast
import re
from importlib.util import decode_source
from pathlib import Path

from qdiff.scripts.trees import bindings, first_line, fresh, substituted

_MOST_LINES = 60
_ONLY_AS_A_PROGRAM = re.compile(r"""if __name__ == ['"]__main__['"]:""")
# A class may be what is at fault, and the script must pass once its file is mended.
_NEEDS_ITS_FILE = re.compile(r"^ *class |__file__|__name__|__future__", re.M)


def with_code_of(path: str, name: str, script: str) -> str:
    """Returns the script with the file's own statements, if they are few and can stand alone."""
    running = f"names = runpy.run_path({path!r})\n"
    code = _code_in(path) if running in script else None
    if code is None:
        return script
    theirs, ours = bindings(ast.parse(code)), bindings(ast.parse(script))
    clashes = theirs.keys() & ours.keys() - {"names"}
    script = substituted(script, {each: fresh(each, theirs + ours) for each in clashes})
    before, _, after = script.partition(running)
    if "rand" not in code + after:
        before = re.sub(r"^(np\.)?random\.seed\(0\)\n", "", before, flags=re.M)
    before = re.sub(r"^sys\.path\.insert\(.*\n", "", before, flags=re.M)
    return before + code + after.replace(f"names[{name!r}]", name)


def _code_in(path: str) -> str | None:
    try:
        source = decode_source(Path(path).read_bytes())
        tree = ast.parse(source)
    except (OSError, ValueError, SyntaxError):
        return None
    lines = source.split("\n")
    statements = tree.body[1:] if ast.get_docstring(tree) else tree.body
    texts = ("\n".join(lines[first_line(each) - 1 : each.end_lineno]) for each in statements)
    code = "".join(f"{each}\n" for each in texts if not _ONLY_AS_A_PROGRAM.match(each))
    return None if code.count("\n") > _MOST_LINES or _NEEDS_ITS_FILE.search(code) else code
