"""A folder for each finding: the reduced circuit, a report and the script."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from qdiff._files import cache_folder, write_atomically
from qdiff._reads import was_read
from qdiff.report.markdown import finding_report
from qdiff.results.finding import Finding

_CIRCUIT = "circuit.qasm"
_SCRIPT = "reproduce.py"


def script_path(out: Path, finding: Finding) -> str | None:
    path = _folder_in(out, finding) / _SCRIPT
    return str(path) if path.exists() else None


def _folder_in(out: Path, finding: Finding) -> Path:
    return out / ("" if finding.confirmed else "unconfirmed") / finding.id


class Folders:
    def __init__(self, out: Path | None, warn: Callable[[str], object]) -> None:
        """With no `out`, they go to the user's cache. `warn` hears of one that is not saved."""
        self._out = out
        self._warn = warn
        self._written: dict[Path, str] = {}
        self._unsaved: set[Path] = set()

    def save(self, finding: Finding) -> Finding:
        """The finding with the path of its script."""
        files = {_CIRCUIT: finding.qasm, "report.md": finding_report(finding)}
        if finding.script:
            files[_SCRIPT] = finding.script
        folder = self._folder(finding)
        try:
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
        return replace(finding, reproducer=str(folder / _SCRIPT) if finding.script else None)

    def _folder(self, finding: Finding) -> Path:
        folder = _folder_in(self._out, finding) if self._out else None
        # The circuit of an earlier finding may be the very input of this run.
        if folder and not was_read(folder / _CIRCUIT):
            return folder
        # Named by content, so that another run never changes a script that a report points to.
        content = repr((finding.qasm, finding.script)).encode()
        digest = hashlib.blake2b(content, digest_size=3).hexdigest()
        parent = folder.parent if folder else cache_folder() / "findings"
        return parent / f"{finding.id}-{digest}"
