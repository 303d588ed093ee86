"""This module saves a folder for each finding: the reduced circuit, a report and the script."""

from __future__ import annotations

import errno
import hashlib
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

from qdiff._files import cache_folder, write_atomically
from qdiff._outputs import head_of
from qdiff._reads import was_read
from qdiff._text import printable
from qdiff.report.markdown import finding_report
from qdiff.report.upstream import plain_qasm
from qdiff.results.finding import Finding

_CIRCUIT = "circuit.qasm"
_REPORT = "report.md"
_SCRIPT = "reproduce.py"
# Each release has put one of these into a finding's report.
_SIGNATURES = ("tester, qdiff, found and reduced this.", "\n- Route in qdiff: ")
_MOST_BYTES = 1 << 26


def script_path(out: Path, finding: Finding) -> str | None:
    path = _folder_in(out, finding) / _SCRIPT
    return str(path) if path.exists() else None


def _folder_in(out: Path, finding: Finding) -> Path:
    return out / ("unconfirmed" if finding.is_unconfirmed else "") / _name_of(finding)


def _name_of(finding: Finding) -> str:
    """Returns a folder name that cannot lead elsewhere, since an id may come from a run store."""
    return re.sub(r"^\.|/", "_", finding.id)


def _was_written_by_qdiff(path: Path, text: str) -> bool:
    """Says whether qdiff wrote this file of a finding's folder.

    A finding's report is signed, and quotes the circuit and, once confirmed, the script.
    """
    report = head_of(path.with_name(_REPORT), _MOST_BYTES)
    is_unquoted = path.name == _SCRIPT and "**Unconfirmed:**" in report
    quotes = (f"\n{printable(each).rstrip()}\n```" for each in (text, plain_qasm(text)))
    return any(each in report for each in _SIGNATURES) and (
        path.name == _REPORT
        or any(each in report for each in quotes)
        or (is_unquoted and text.startswith("# Fails on "))
    )


class Folders:
    """This saves each finding's files in a folder of its own."""

    def __init__(self, out: Path | None, warn: Callable[[str], object]) -> None:
        """Saves under `out`, or else in the user's cache. `warn` hears of a finding not saved."""
        self._out, self.is_named = out, out is not None
        self._warn = warn
        self._written: dict[Path, str] = {}
        self._unsaved: set[Path] = set()

    def save(self, finding: Finding) -> Finding:
        """Saves the finding's folder, and returns the finding with the path of its script."""
        files = {_CIRCUIT: finding.qasm, _REPORT: finding_report(finding)}
        # A known issue is not in doubt, so a script that missed it is of no use.
        if finding.script and (finding.confirmed or not finding.known):
            files[_SCRIPT] = finding.script
        usual, spare = self._folders(finding)
        folder = usual
        try:
            # The circuit of an earlier finding may be the very input of this run.
            if was_read(usual / _CIRCUIT) or not self._is_free(usual, files):
                folder = spare
                if not self._is_free(spare, files):
                    raise OSError(errno.EEXIST, "it holds files that qdiff did not write")
            for name, text in files.items():
                if self._written.get(folder / name) != text:
                    write_atomically(folder / name, text)
                    self._written[folder / name] = text
        except OSError as error:
            if folder not in self._unsaved:
                hint = "" if self._out else "; try --out"
                self._warn(f"cannot save a finding in {folder}: {error.strerror}{hint}")
            self._unsaved.add(folder)
            return finding
        return replace(finding, reproducer=str(folder / _SCRIPT) if _SCRIPT in files else None)

    def _is_free(self, folder: Path, files: Mapping[str, str]) -> bool:
        """Returns whether these files can go there, and replace nothing that is the user's."""
        # In a stranger's run, a link could put a stored script where Python imports it.
        inner = [folder.parent] if self._out and folder.parent != self._out else []
        if any(each.is_symlink() for each in [*inner, folder, *map(folder.joinpath, files)]):
            return False
        for name, new in files.items():
            old = head_of(path := folder / name, _MOST_BYTES)
            if old not in ("", new, self._written.get(path)) and not _was_written_by_qdiff(
                path, old
            ):
                return False
        return True

    def _folders(self, finding: Finding) -> tuple[Path, Path]:
        """Returns the usual folder, and the one to take if that is not free."""
        # Named by content, so that another run never changes a script that a report points to.
        content = repr((finding.qasm, finding.script)).encode()
        name = f"{_name_of(finding)}-{hashlib.blake2b(content, digest_size=3).hexdigest()}"
        if self._out:
            usual = _folder_in(self._out, finding)
            return usual, usual.with_name(name)
        cached = cache_folder() / "findings" / name
        return cached, cached
