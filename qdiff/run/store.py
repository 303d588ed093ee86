"""The store keeps bytes by key in SQLite. Whatever goes wrong with it costs only time."""

from __future__ import annotations

import contextlib
import sqlite3
import zlib
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

MOST_BYTES = 256 * 2**20

_WAIT_SECONDS = 2.0  # for another process's write
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_TABLE = "CREATE TABLE IF NOT EXISTS cells (key BLOB UNIQUE, value BLOB)"
_DROP_OLDER_HALF = (
    "DELETE FROM cells WHERE rowid <= (SELECT (MIN(rowid) + MAX(rowid)) / 2 FROM cells)"
)
_BYTES_IN_USE = (
    "SELECT (page_count - freelist_count) * page_size "
    "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
)


class Store:
    """A store is one file, which any thread and any process may use."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._is_usable = True

    def get(self, keys: Sequence[bytes]) -> dict[bytes, bytes]:
        """Returns the values of those keys that it has whole."""
        found = {}

        def read(database: sqlite3.Connection) -> None:
            for key in keys:
                row = database.execute("SELECT value FROM cells WHERE key = ?", (key,)).fetchone()
                # The checksum covers the key too, so a damaged index gives no other key's value.
                with contextlib.suppress(zlib.error, TypeError):
                    if row and (value := zlib.decompress(row[0])).startswith(key):
                        found[key] = value.removeprefix(key)

        self._transact(read)
        return found

    def put(self, values: Mapping[bytes, bytes]) -> None:
        """Keeps these values, and drops the older half of all if the file has grown too large."""

        def write(database: sqlite3.Connection) -> None:
            rows = [(key, zlib.compress(key + value, 1)) for key, value in values.items()]
            database.executemany("INSERT OR REPLACE INTO cells VALUES (?, ?)", rows)
            if database.execute(_BYTES_IN_USE).fetchone()[0] > MOST_BYTES:
                database.execute(_DROP_OLDER_HALF)

        self._transact(write)

    def _transact(self, work: Callable[[sqlite3.Connection], None]) -> None:
        """Does the work if it can. A damaged file is begun again, and any other is given up."""
        if not self._is_usable:
            return
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with contextlib.closing(sqlite3.connect(self._path, _WAIT_SECONDS)) as database:
                database.execute("PRAGMA synchronous = OFF")
                database.execute(_TABLE)
                with database:
                    work(database)
        except (sqlite3.Error, OSError) as error:
            self._is_usable = False
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE:
                with contextlib.suppress(OSError):
                    self._path.unlink(missing_ok=True)
                    self._is_usable = True
