"""This module begins a run, or takes up one that was stopped."""

from __future__ import annotations

import itertools
import math
import secrets
import shlex
from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from qdiff import qasm, reference
from qdiff._errors import UsageError
from qdiff.campaign.state import Campaign, Progress, Setup
from qdiff.campaign.store import FILE_NAME
from qdiff.checks import Case
from qdiff.config.options import Options
from qdiff.config.trust import code_in_spec, refuse_code
from qdiff.engine import Engine
from qdiff.inputs.files import Input
from qdiff.load.cases import read_or_refuse
from qdiff.load.selection import Selection

DEFAULT_FOLDER = Path("reports")

_DEFAULT_SECONDS = 600
_TIMEOUT = 10.0  # generated circuits are small, so a hang shows sooner
# The options that decide what a case is and how it is judged.
_KEPT = (
    *("backends", "deep", "mode", "shots", "seed", "timeout"),
    *("test", "detect", "max_qubits", "known"),
)


class Extent(NamedTuple):
    """An extent is how much of a campaign the user asked for."""

    cases: int | None
    seconds: float | None
    shard: tuple[int, int] | None


def defaults() -> dict[str, float]:
    return {"seed": secrets.randbelow(10**9), "timeout": _TIMEOUT}


def read_seeds(engine: Engine, inputs: Sequence[Input], options: Options) -> dict[str, str]:
    """Returns each seed as a text that needs no other file and no parameter."""
    seeds = {}
    for each in inputs:
        case = read_or_refuse(engine, options, each)
        if why := why_no_seed(case, options.max_qubits):
            raise UsageError(f"{each.name}: {why}")
        seeds[each.name] = qasm.write(case.written) if case.inputs else case.text
    return seeds


def why_no_seed(case: Case, max_qubits: int) -> str | None:
    if case.has_channels:
        return "a seed cannot hold a noise channel"
    if not case.written.num_qubits or case.circuit.num_qubits > max_qubits:
        return f"a seed has from 1 to {max_qubits} qubits"
    try:
        if case.has_loop:
            case.simulated()
    except reference.EndlessLoop as error:
        return str(error)
    return None


def new_campaign(
    options: Options,
    selection: Selection,
    seeds: Mapping[str, str],
    shard: tuple[int, int],
    count: int | None,
    time: float | None,
) -> Campaign:
    if not selection.routes:
        raise UsageError("no SDK could be loaded")
    kept: dict[str, object] = {name: getattr(options, name) for name in _KEPT}
    kept["known_files"] = [str(Path(path).absolute()) for path in options.known_files]
    limit = _DEFAULT_SECONDS if count is None and time is None else time
    setup = Setup(kept, selection.versions, list(seeds.values()), shard, list(seeds))
    return Campaign(setup, Progress(_share_of(count, setup), limit))


def resumed_options(campaign: Campaign, options: Options, flags: Mapping[str, Any]) -> Options:
    """Returns a resumed run's own options. The `flags` given now must not contradict them."""
    stored = campaign.setup.settings
    kept = {name: getattr(stored, name) for name in _KEPT}
    if stored.backends != options.backends:
        remedy = "if you trust the run, repeat its backends: " + shlex.join(
            word for spec in stored.backends for word in ("-b", spec)
        )
        for spec in stored.backends:
            name, plus, steps = spec.partition("+")
            # What a name stands for is the configuration's, and only the steps are the store's.
            sdk = options.file.named_backends.get(name, "").partition("+")[0].partition("@")[0]
            refuse_code(code_in_spec((sdk or name) + plus + steps), "the run store", remedy)
    known_files = [each for each in stored.known_files if Path(each).exists()]
    options = options.using(known_files=(*options.known_files, *known_files))
    for name, value in kept.items():
        given = getattr(options, name) if flags.get(name) is not None else value
        if given != value:
            shown = " ".join(value) or "of all SDKs" if name == "backends" else value
            setting = f"{name.replace('_', '-')} {shown}"
            raise UsageError(f"the run has {setting}, which --resume cannot change")
    return options.using(**kept)


def extend(campaign: Campaign, selection: Selection, count: int | None, time: float | None) -> None:
    """Extends a campaign. A count is the new total, and a time is how much longer to go on."""
    if selection.versions != campaign.setup.versions:
        raise UsageError(f"the run was made with other versions: {campaign.setup.versions}")
    if count is not None or time is not None:
        campaign.progress.count = _share_of(count, campaign.setup)
        campaign.progress.time = time and campaign.progress.seconds + time


def _share_of(count: int | None, setup: Setup) -> int | None:
    """Returns the shard's part of the count, which is never too small for the seed files."""
    part, parts = setup.shard
    return count and max(1, len(setup.seeds), len(range(part - 1, count, parts)))


def fresh_folder() -> Path:
    stamp = f"fuzz-{datetime.now():%Y%m%d-%H%M%S}"
    for number in itertools.count(1):
        folder = DEFAULT_FOLDER / (stamp if number == 1 else f"{stamp}-{number}")
        try:
            folder.mkdir(parents=True)
        except FileExistsError:
            if not DEFAULT_FOLDER.is_dir():
                raise
        else:
            return folder
    raise AssertionError


def latest_folder() -> Path:
    stores = sorted(DEFAULT_FOLDER.glob(f"*/{FILE_NAME}"), key=lambda path: path.stat().st_mtime)
    if not stores:
        raise UsageError(f"there is no run under {DEFAULT_FOLDER}/ to resume; name it with --out")
    return stores[-1].parent


def is_long(options: Options, count: int | None, seconds: float | None) -> bool:
    """Says whether the campaign should take about a minute of one core, or more."""
    return (seconds or math.inf) >= 30 and (count or math.inf) >= (200 if options.deep else 5000)
