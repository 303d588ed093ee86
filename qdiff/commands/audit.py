"""`qdiff audit` runs a program as it is, and judges the calls that it makes into the SDKs."""

from __future__ import annotations

import sys
import tempfile
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path

from qdiff.audit.program import ending_of, run_recorded
from qdiff.config.options import Options
from qdiff.output.output import Output


def run(
    command: Sequence[str],
    environment: Mapping[str, str],
    options: Options,
    output: Output,
    save: Path | None,
    is_verbose: bool,
) -> int:
    """Runs the command, and then judges what it recorded."""
    if save:
        save.mkdir(parents=True, exist_ok=True)
    aside = sys.stderr.fileno() if output.has_standard_output else None
    with tempfile.TemporaryDirectory(prefix="qdiff-", ignore_cleanup_errors=True) as folder:
        with ThreadPoolExecutor(1) as thread:  # the engine loads while the program runs
            thread.submit(import_module, "qdiff.audit.session")
            status = run_recorded(command, Path(folder), environment, aside)
        from qdiff.audit.session import judge_folder

        failure = ending_of(status) if status else None
        return judge_folder(Path(folder), options, output, save, failure, is_verbose).exit_status
