"""The run store is one SQLite file in a run's folder. docs/findings.md gives its format."""

from __future__ import annotations

import contextlib
import fcntl
import json
import os
import sqlite3
import uuid
from collections.abc import Iterator
from pathlib import Path

import msgspec

from qdiff._errors import UsageError
from qdiff.campaign.state import Campaign
from qdiff.results.model import Report

FORMAT = 1
FILE_NAME = "run.sqlite"


def is_run(folder: Path) -> bool:
    return (folder / FILE_NAME).exists()


def read_run(folder: Path) -> Campaign:
    """Returns the campaign that is stored in the folder, even while it is still running."""
    path = folder / FILE_NAME
    if not path.is_file():
        raise UsageError(f"{folder}: there is no run here")
    with _opened(path) as database:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > FORMAT:
            raise UsageError(f"{path}: its format is {version}, which needs a newer qdiff")
        rows = database.execute("SELECT name, json FROM parts").fetchall()
    try:
        return msgspec.convert({name: json.loads(text) for name, text in rows}, Campaign)
    except (ValueError, TypeError, msgspec.ValidationError) as error:
        raise UsageError(f"{path}: the run store is damaged: {error}") from None


def save_run(folder: Path, campaign: Campaign) -> None:
    """Saves the campaign in one transaction, so a kill or a full disk leaves the last save."""
    path = folder / FILE_NAME
    is_first = not path.exists()
    parts = {"progress": campaign.progress, "lanes": campaign.lanes, "ledger": campaign.findings}
    if is_first:
        parts["setup"] = campaign.setup
    rows = [(name, json.dumps(msgspec.to_builtins(part))) for name, part in parts.items()]
    target = path.with_name(f".{FILE_NAME}.{uuid.uuid4().hex}.tmp") if is_first else path
    with _opened(target) as database, database:
        database.execute("CREATE TABLE IF NOT EXISTS parts (name TEXT PRIMARY KEY, json TEXT)")
        database.executemany("REPLACE INTO parts VALUES (?, ?)", rows)
        database.execute(f"PRAGMA user_version = {FORMAT}")
    target.replace(path)


def report_of(folder: Path) -> Report:
    """Returns the report of the run in that folder, as it stands."""
    is_claimed = _is_claimed(folder)  # first, since the run may end while it is read
    campaign = read_run(folder)
    return campaign.report("running" if is_claimed else None)


def _is_claimed(folder: Path) -> bool:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        return True
    finally:
        os.close(descriptor)
    return False


@contextlib.contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """Keeps other runs out of the folder, until this process ends at the latest."""
    folder.mkdir(parents=True, exist_ok=True)
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise UsageError(f"{folder}: another run is using this folder") from None
        yield
    finally:
        os.close(descriptor)


@contextlib.contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with contextlib.closing(sqlite3.connect(path, timeout=30)) as database:
            yield database
    except sqlite3.Error as error:
        raise UsageError(f"{path}: cannot use the run store: {error}") from None
