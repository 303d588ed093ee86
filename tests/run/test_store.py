import os
import sqlite3

from qdiff.run.store import Store


def test_a_damaged_file_is_begun_again(tmp_path):
    store = Store(path := tmp_path / "a.sqlite")
    path.write_bytes(b"no database" * 100)
    assert store.get([b"k"]) == {}
    store.put({b"k": b"v"})
    assert store.get([b"k", b"other"]) == {b"k": b"v"}


def test_a_damaged_or_misplaced_value_is_no_hit(tmp_path):
    store = Store(path := tmp_path / "a.sqlite")
    store.put({b"a": b"1", b"b": b"2"})
    database = sqlite3.connect(path, isolation_level=None)
    database.execute("UPDATE cells SET value = substr(value, 2) WHERE key = ?", (b"a",))
    database.execute("UPDATE cells SET key = ? WHERE key = ?", (b"c", b"b"))
    database.close()
    assert store.get([b"a", b"b", b"c"]) == {}


def test_a_store_that_cannot_be_written_keeps_nothing(tmp_path):
    (tmp_path / "file").touch()
    store = Store(tmp_path / "file" / "a.sqlite")
    store.put({b"k": b"v"})
    assert store.get([b"k"]) == {}


def test_the_oldest_values_go_when_it_is_full(tmp_path, monkeypatch):
    monkeypatch.setattr("qdiff.run.store.MOST_BYTES", 100_000)
    store, keys = Store(path := tmp_path / "a.sqlite"), [bytes([n]) for n in range(100)]
    for key in keys:
        store.put({key: os.urandom(10_000)})
    assert list(store.get([keys[0], keys[-1]])) == [keys[-1]] and path.stat().st_size < 130_000
