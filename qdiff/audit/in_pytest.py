"""This module audits the test run that it is part of, for `pytest --qdiff`."""

from __future__ import annotations

import os
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

from qdiff._errors import UsageError
from qdiff.audit.program import recording_variables
from qdiff_adapters import recording
from qdiff_adapters.recording import imports, record

if TYPE_CHECKING:
    import pytest


class AuditOfTests:
    """This plugin records from its making on, and judges the calls as the session ends.

    In a process that is recorded already, such as a worker of pytest-xdist, it does nothing.
    """

    def __init__(self, config: pytest.Config) -> None:
        self._folder: Path | None = None
        if os.environ.get(recording.FOLDER_VARIABLE):
            return
        self._folder = Path(_temporary_folder(config))
        os.environ.update(recording_variables(self._folder, os.environ))
        imports.start(str(self._folder))

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        self._session = session

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        """Judges the calls. A run whose tests have passed then ends as the audit does."""
        if not self._folder or self._session.config.option.collectonly:
            return
        from qdiff.audit.session import judge_folder
        from qdiff.config.file import configured
        from qdiff.output.destinations import Destinations
        from qdiff.output.output import Output

        record.record_in(str(self._folder)).write_totals()
        terminalreporter.section("qdiff")
        terminalreporter.flush()
        is_verbose = self._session.config.option.verbose > 0
        try:
            output = Output(Destinations())
            report = judge_folder(self._folder, configured(None), output, is_verbose=is_verbose)
            status = report.exit_status
        except UsageError as error:
            terminalreporter.line(f"qdiff: {error}")
            status = 2
        self._session.exitstatus = self._session.exitstatus or status


def _temporary_folder(config: pytest.Config) -> str:
    folder = tempfile.TemporaryDirectory(prefix="qdiff-", ignore_cleanup_errors=True)
    config.add_cleanup(folder.cleanup)
    return folder.name
