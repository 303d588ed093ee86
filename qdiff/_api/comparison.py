"""This module holds `diff` and `assert_agree`, which compare a circuit across SDKs."""

from __future__ import annotations

import contextlib
import os
import warnings
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

from qdiff._api.arguments import Params, as_inputs, as_options
from qdiff._api.shared_engine import shared_engine
from qdiff.engine import Engine
from qdiff.inputs.files import swept
from qdiff.inputs.observables import given_observables
from qdiff.load.selection import for_run
from qdiff.report import terminal
from qdiff.report.folders import Folders
from qdiff.results.model import Report
from qdiff.run import Run


def diff(
    circuit: Any,
    *,
    backends: str | Iterable[str] = (),
    deep: bool | None = None,
    mode: Literal["exact", "sampled", "both"] | None = None,
    shots: int | None = None,
    seed: int | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    params: Params | None = None,
    max_qubits: int | None = None,
    sweep: int | None = None,
    observable: Any = None,
    gradient: bool = False,
    config: str | os.PathLike[str] | None = None,
) -> Report:
    """Runs `qdiff diff` on OpenQASM text, a path, an SDK's circuit, or several of these.

    An invalid circuit gets the verdict "invalid". An option that cannot be used raises UsageError.
    """
    options = {"deep": deep, "mode": mode, "shots": shots, "seed": seed, "timeout": timeout}
    return _diff(
        circuit,
        backends,
        None,
        jobs=jobs,
        params=params,
        max_qubits=max_qubits,
        sweep=sweep,
        observables=given_observables(observable),
        gradient=gradient,
        path=None if config is None else Path(config),
        **options,
    )


def assert_agree(
    circuit: Any,
    *,
    backends: str | Iterable[str] = (),
    deep: bool | None = None,
    mode: Literal["exact", "sampled", "both"] | None = None,
    shots: int | None = None,
    seed: int | None = None,
    timeout: float | None = None,
    params: Params | None = None,
    max_qubits: int | None = None,
    sweep: int | None = None,
    observable: Any = None,
    gradient: bool = False,
    config: str | os.PathLike[str] | None = None,
) -> Report:
    """Runs `diff`, and raises AssertionError wherever the command would not exit with 0.

    The workers stay, so only the first call waits for the SDKs to load.
    """
    __tracebackhide__ = True
    options = {"deep": deep, "mode": mode, "shots": shots, "seed": seed, "timeout": timeout}
    report = _diff(
        circuit,
        backends,
        shared_engine(),
        params=params,
        max_qubits=max_qubits,
        sweep=sweep,
        observables=given_observables(observable),
        gradient=gradient,
        path=None if config is None else Path(config),
        **options,
    )
    if report.exit_status:
        raise AssertionError(
            "\n".join(["", *report.unavailable.values(), terminal.as_text(report)])
        )
    return report


def _diff(
    circuit: Any,
    backends: str | Iterable[str],
    engine: Engine | None,
    **given: Any,
) -> Report:
    options = as_options(backends, **given)
    inputs = swept(as_inputs(circuit), options.asked.sweep)
    options = for_run(options, len(inputs))
    with contextlib.nullcontext(engine) if engine else Engine(options.jobs) as running:
        report = Run(running, options).compare_all(inputs)
    for problem in report.unavailable.values():
        warnings.warn(problem, stacklevel=3)
    folders = Folders(None, warnings.warn)
    return replace(report, findings=[folders.save(finding) for finding in report.findings])
