"""This module runs the user's command, so that each Python in it records its calls."""

from __future__ import annotations

import contextlib
import os
import shlex
import signal
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from qdiff._errors import UsageError
from qdiff_adapters import recording

_STARTUP = Path(recording.__file__).with_name("startup")


def recording_variables(folder: Path, environment: Mapping[str, str]) -> dict[str, str]:
    """Returns the variables with which a Python that is started records into the folder."""
    path = filter(None, [str(_STARTUP), environment.get("PYTHONPATH")])
    return {"PYTHONPATH": os.pathsep.join(path), recording.FOLDER_VARIABLE: str(folder)}


def run_recorded(
    command: Sequence[str], folder: Path, environment: Mapping[str, str], output: int | None = None
) -> int:
    """Runs the command to its end, and returns its status: negative for a signal.

    It has this process's standard streams, but for a descriptor that `output` gives.
    """
    variables = {**environment, **recording_variables(folder, environment)}
    try:
        program = subprocess.Popen(command, env=variables, stdout=output, close_fds=False)
    except OSError as error:
        hint = "; put its interpreter in front" if command[0].endswith(".py") else ""
        raise UsageError(f"cannot run {shlex.quote(command[0])}: {error.strerror}{hint}") from None
    earlier = signal.signal(signal.SIGTERM, lambda number, _: program.send_signal(number))
    try:
        while program.returncode is None:
            with contextlib.suppress(KeyboardInterrupt):  # the program has had it too, and decides
                program.wait()
    finally:
        signal.signal(signal.SIGTERM, earlier)
    return program.returncode


def ending_of(status: int) -> str:
    """Returns words for how a program that failed has ended."""
    if status < 0:
        return f"was ended by {signal.strsignal(-status) or f'signal {-status}'}"
    return f"exited with {status}"
