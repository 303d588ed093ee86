"""This module sends a command's results to the terminal, the findings' folders and the reports."""

from __future__ import annotations

import contextlib
import json
import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

from qdiff._errors import InvalidFile, UsageError
from qdiff._files import check_writable, explained
from qdiff._outputs import REPORT
from qdiff._text import printable
from qdiff.output.destinations import Destinations
from qdiff.output.streams import tell
from qdiff.report import wording
from qdiff.report.failure_kinds import harmless_findings
from qdiff.report.folders import Folders
from qdiff.results.finding import Finding
from qdiff.results.finding_index import FindingIndex
from qdiff.results.ledger import Ledger
from qdiff.results.model import CircuitReport, InputError, Report, Stats

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

_LEAST_WIDTH = 130


class Output:
    """An output shows one command's results, and writes its reports and its findings' folders."""

    def __init__(
        self,
        paths: Destinations,
        out: Path | None = None,
        aside: bool = False,
        is_verbose: bool = False,
    ) -> None:
        """`paths` gives each wanted form of report its file. They are checked before any work.

        `aside` leaves standard output to the command.
        """
        self._aside = aside
        self._is_verbose = is_verbose
        self._paths = paths
        self.folders = Folders(out, self._fail if out else tell)
        self.shown: set[str] = set()
        if len({os.path.realpath(path) for path in paths.values()}) < len(paths):
            raise UsageError("two reports cannot go to the same place")
        for form, path in paths.items():
            if path != "-":
                REPORT.check(Path(path), f"--{form}")
        if out:
            check_writable(out / "report.json")

    @property
    def has_reports(self) -> bool:
        """This says whether any report is wanted, and so whether all results must be kept."""
        return bool(self._paths)

    @property
    def has_standard_output(self) -> bool:
        """This says whether a report goes to standard output, which then holds nothing else."""
        return "-" in self._paths.values()

    @cached_property
    def _console(self) -> Console:
        from rich.console import Console

        # A figure that is cut, or a path that is folded, is worse than a line that wraps.
        is_sized = self._stream.isatty()
        width = max(_LEAST_WIDTH, shutil.get_terminal_size().columns) if is_sized else 400
        return Console(highlight=False, width=width, stderr=self._aside)

    @property
    def _stream(self) -> TextIO:
        return sys.stderr if self._aside else sys.stdout

    def tell(self, message: str) -> None:
        tell(message)

    def _fail(self, message: str) -> None:
        self._paths.has_failed = True
        tell(message)

    @contextlib.contextmanager
    def saving(self) -> Iterator[None]:
        """Reports a file that cannot be written, which costs the exit status and nothing else."""
        try:
            yield
        except OSError as error:
            self._fail(f"cannot write {explained(error)}")
        except UsageError as error:
            self._fail(str(error))

    def show(self, *parts: RenderableType) -> None:
        if self.has_standard_output:
            return
        from rich.text import Text

        with self._console.capture() as captured:
            for part in parts:
                is_plain = isinstance(part, str)
                self._console.print(Text(printable(str(part))) if is_plain else part)
        lines = (line.rstrip() + "\n" for line in captured.get().splitlines())
        _print(lines, self._stream)

    def show_circuit(
        self, circuit: CircuitReport, findings: FindingIndex, detail: int, deep: bool = False
    ) -> None:
        if circuit.error:
            print(wording.located_error(circuit), file=sys.stderr, flush=True)
        elif self.has_standard_output:
            return
        elif not (detail or circuit.notes or self._stream.isatty()) and _all_agree(circuit):
            # Laying out a line costs as much as running its circuit.
            _print(
                [f"{wording.one_line(circuit.name, 4096)}: agree{wording.size(circuit)}\n"],
                self._stream,
            )
        else:
            from qdiff.report.terminal import circuit_view

            new = {name for result in circuit.results for name in result.findings} - self.shown
            saved = {name: self.folders.save(findings[name]) for name in new}
            self.show(circuit_view(circuit, saved, self.shown, detail, deep))

    def show_findings(self, findings: Iterable[Finding]) -> None:
        """Saves and shows each finding that has not been shown yet."""
        from qdiff.report.terminal import finding_view

        for finding in findings:
            if finding.id not in self.shown:
                self.shown.add(finding.id)
                self.show(finding_view(self.folders.save(finding)), "")

    def show_known(self, report: Report) -> None:
        """Shows the known findings that fail nothing, but for those that were shown in full."""
        if known := [each for each in harmless_findings(report) if each.id not in self.shown]:
            from qdiff.report.terminal import known_view

            self.show(*known_view(known, self._is_verbose))

    def show_changes(self, report: Report) -> None:
        """Shows the findings that are news in full, then the changes, and then the known issues."""
        from qdiff.report.change_order import findings_in_order, findings_of_fixes
        from qdiff.report.terminal import changes_view

        folded = {each.id for each in harmless_findings(report)}
        if not self._is_verbose:
            folded |= findings_of_fixes(report)
        self.show_findings(each for each in findings_in_order(report) if each.id not in folded)
        self.show(*changes_view(report, self._is_verbose))
        self.show_known(report)

    def deliver(self, report: Report, own: Mapping[str, Any] | None = None) -> Report:
        """Writes the folders and the reports, and returns the report with its scripts' paths."""
        report = replace(report, findings=[self.folders.save(each) for each in report.findings])
        # The JSON states the exit status, so it waits to see whether the others could be written.
        for form in sorted(self._paths, key=lambda form: form == "json"):
            is_late = form == "json" and self._paths.has_failed
            self.write(
                form, _render(form, replace(report, exit_status=2) if is_late else report, own)
            )
        return report

    @contextlib.contextmanager
    def reading(self, command: str, seed: int, own: Mapping[str, Any]) -> Iterator[None]:
        """Still writes the reports if a mistake in a file ends the command inside this block."""
        try:
            yield
        except InvalidFile as mistake:
            error = InputError(*mistake.details)
            circuit, ledger = CircuitReport(error.file or "", "invalid", error), Ledger()
            ledger.enter(circuit)
            report = ledger.report(command, seed, Stats(1, 0, 0.0), circuits=[circuit])
            self.write_reports(report, {**own, "error": vars(error)})
            raise

    def write_json(self, document: Mapping[str, Any]) -> None:
        """Writes a command's own document, if JSON is wanted."""
        if "json" in self._paths:
            self.write("json", [json.dumps({"format": 1, **document}, indent=1), "\n"])

    def write_reports(self, report: Report, own: Mapping[str, Any] | None = None) -> None:
        for form in self._paths:
            self.write(form, _render(form, report, own))

    def write(self, form: str, pieces: Iterable[str]) -> None:
        if self._paths[form] == "-":
            _print(pieces, sys.stdout)
        else:
            with self.saving():
                REPORT.write(Path(self._paths[form]), f"--{form}", pieces)


def _all_agree(circuit: CircuitReport) -> bool:
    return {circuit.verdict, *(result.status for result in circuit.results)} == {"agree"}


def _print(pieces: Iterable[str], stream: TextIO) -> None:
    stream.writelines(pieces)
    stream.flush()


def _render(form: str, report: Report, own: Mapping[str, Any] | None) -> Iterable[str]:
    if form == "json":
        from qdiff.report.json_report import json_pieces

        return json_pieces(report, own)
    if form == "junit":
        from qdiff.report.junit import junit

        return [junit(report)]
    if form == "markdown":
        from qdiff.report.markdown import run_summary

        return [run_summary(report)]
    from qdiff.report.html import page

    return [page(report)]
