"""Reading and writing the files that users keep. Any part of qdiff may use these."""

from __future__ import annotations

import codecs
import errno
import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from qdiff._errors import UsageError


def _as_latin_1(error: Any) -> tuple[str, int]:
    return error.object[error.start : error.end].decode("latin-1"), error.end


# Editors put Latin-1 comments into files that are otherwise UTF-8.
codecs.register_error("qdiff.latin-1", _as_latin_1)


def decode(data: bytes) -> str:
    """Every file that qdiff reads starts in ASCII, as JSON does, so its first bytes tell."""
    return data.decode(json.detect_encoding(data), "qdiff.latin-1")


def read_text(path: Path) -> str:
    try:
        return decode(path.read_bytes()).replace("\r\n", "\n").replace("\r", "\n")
    except OSError as problem:
        raise UsageError(f"{path}: {problem.strerror}") from None


def read_toml(path: Path) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(read_text(path))
    except (tomllib.TOMLDecodeError, RecursionError) as problem:
        raise UsageError(f"{path}: {problem}") from None


def write_atomically(path: Path, text: str | Iterable[str]) -> None:
    """The file holds the old text or the new, whatever happens meanwhile."""
    pieces = [text] if isinstance(text, str) else text
    data = (piece.encode("utf-8", errors="backslashreplace") for piece in pieces)
    is_descriptor = str(path.absolute()).startswith(("/dev/std", "/dev/fd/", "/proc/"))
    if is_descriptor or (path.exists() and not path.is_file()):  # these cannot be replaced
        with path.open("ab") as stream:
            stream.writelines(data)
        return
    target = path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name[:100]}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as stream:
            stream.writelines(data)
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)


def check_writable(path: Path) -> None:
    """Raises the OSError that writing would, so that it comes before the work and not after."""
    if path.is_dir():
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR), str(path))
    nearest = next(each for each in (path, *path.absolute().parents) if each.exists())
    if nearest != path and not nearest.is_dir():
        raise OSError(errno.ENOTDIR, os.strerror(errno.ENOTDIR), str(path))
    if not os.access(nearest, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES), str(path))


def cache_folder() -> Path:
    import platformdirs

    cache = os.environ.get("QDIFF_CACHE") or platformdirs.user_cache_dir("qdiff")
    return Path(os.path.abspath(os.path.expanduser(cache)))


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    """The message for a misspelt name in a file or an argument."""
    import difflib

    names = list(known)
    if close := difflib.get_close_matches(name, names, 1):
        return f"unknown {kind} {name!r}; did you mean {close[0]!r}?"
    return f"unknown {kind} {name!r}; " + (
        f"there are {', '.join(names)}" if names else "it has none"
    )
