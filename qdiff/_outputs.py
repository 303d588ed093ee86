"""An output may replace only a file of its own kind, which is told by the file's content."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from qdiff._errors import UsageError
from qdiff._files import check_writable, decode, is_stream, write_atomically
from qdiff._reads import was_read

_HEAD_BYTES = 1 << 16
EMITTED_MARK = "// Written by `qdiff test --emit`.\n"


class OutputKind(NamedTuple):
    """This is a kind of file that qdiff writes, with every way that a release has begun one."""

    noun: str
    beginnings: tuple[str, ...]  # regular expressions

    def check(self, path: Path, flag: str) -> None:
        """Raises what writing would, so that it comes before the work and not after."""
        if was_read(path):
            raise UsageError(f"{flag} would overwrite {path}, which this run reads")
        check_writable(path)
        head = head_of(path)
        if head.strip() and not any(re.match(each, head) for each in self.beginnings):
            why = f"which is not {self.noun}; name another file, or delete this one"
            raise UsageError(f"{flag} would overwrite {path}, {why}")

    def write(self, path: Path, flag: str, text: str | Iterable[str]) -> None:
        """Writes the file after a second check, since it may have been made or read meanwhile."""
        self.check(path, flag)
        write_atomically(path, text)


def refuse_link(path: Path) -> None:
    """Refuses a link under a name that qdiff chose, since a stranger may have aimed it anywhere."""
    if path.is_symlink():
        raise UsageError(f"{path} is a link, which qdiff follows only if you name it; delete it")


def head_of(path: Path, size: int = _HEAD_BYTES) -> str:
    """Returns the beginning of what writing to this path would destroy."""
    if is_stream(path) or not path.exists():
        return ""
    with path.open("rb") as stream:
        return decode(stream.read(size)).replace("\r\n", "\n")


_JSON = r'\s*\{\s*"format":\s*\d+,\s*'
REPORT = OutputKind(
    "a report of qdiff's",
    (
        _JSON + r'"command":\s*"\w+",\s*"seed":',
        _JSON + r'("(backends|environments)":\s*\[|"backend":\s*".*",\s*"checks":)',
        r'<\?xml [^>]*>\s*<testsuites[^>]*>\s*<testsuite name="qdiff \w+"',
        r'<!doctype html>\s*<html lang="en">\s*<head>(\s*<meta [^>]*>)+\s*<title>qdiff \w+: ',
        r"# qdiff \w+ (passed|found a difference|met trouble)\n\n",
        # Anyone's notes may have such a heading, so one of our own sentences must follow.
        r"# qdiff \w+: .*\n\n(?s:.*)(\n- (Tested on|No SDK ran|The circuits ran on|The campaign"
        r"|This was a dry run|This report does not record)|\n\| Circuit \| Verdict \|)",
    ),
)
ANNOTATIONS = OutputKind("a list of annotations", ("::(error|notice) ",))
CALIBRATION = OutputKind("a calibration", (_JSON + r'"sdk":\s*".*",\s*"factory":',))
EMITTED_CIRCUIT = OutputKind("a circuit that --emit wrote", (re.escape(EMITTED_MARK),))
SUITE = OutputKind(
    "a test suite",
    (
        # One of a suite's own keys comes first, unlike in a page that quotes a suite.
        r"(?m)(?=(?:[ \t]*(?:#.*)?\n)*[ \t]*(?:format|qubits|tolerance|shots|test) *=)"
        r"""(?s:(?=.*^[ \t]*format *=).*)^[ \t]*(\[\[ *["']?test\b|test *= *\[)""",
    ),
)
