"""This module reads and writes the files that users keep. Any part of qdiff may use it."""

from __future__ import annotations

import codecs
import contextlib
import errno
import json
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from qdiff._errors import InvalidFile, UsageError
from qdiff._reads import note_read


def _as_latin_1(error: Any) -> tuple[str, int]:
    return error.object[error.start : error.end].decode("latin-1"), error.end


# Editors put Latin-1 comments into files that are otherwise UTF-8.
codecs.register_error("qdiff.latin-1", _as_latin_1)


def decode(data: bytes) -> str:
    """Returns a file's text. Every file starts in ASCII, so its first bytes tell the encoding."""
    return data.decode(json.detect_encoding(data), "qdiff.latin-1")


def read_text(path: Path) -> str:
    note_read(path)
    try:
        return decode(path.read_bytes()).replace("\r\n", "\n").replace("\r", "\n")
    except OSError as problem:
        raise UsageError(f"{path}: {problem.strerror}") from None


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return parse_toml(read_text(path), str(path))
    except InvalidFile as mistake:  # that kind is for circuits and suites, which get a report
        message, _, line, column, _ = mistake.details
        raise UsageError(f"{path}: {message} (at line {line}, column {column})") from None


def parse_toml(text: str, name: str) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(text.removesuffix("\x1a"))
    except (ValueError, RecursionError) as error:
        problem, lines = str(error), text.split("\n")
    line, column = len(lines), 1
    if place := re.fullmatch(r"(.*) \(at line (\d+), column (\d+)\)", problem, re.DOTALL):
        problem, line, column = place[1], int(place[2]), int(place[3])
        problem = _stray(lines[line - 1][column - 1 :]) or problem
    raise InvalidFile(f"this is not valid TOML: {problem}", name, line, column)


def _stray(rest: str) -> str | None:
    """Names what came with text that was pasted from a page, if `rest` begins with it."""
    import unicodedata

    if rest.startswith("```"):
        return "this line is the fence of a Markdown block; delete it"
    if (character := rest[:1]).isascii():
        return None
    name = unicodedata.name(character, "character").lower()
    remedy = "; type a plain space in its place" if character.isspace() else ""
    return f"the {name} (U+{ord(character):04X}) cannot stand here{remedy}"


def write_atomically(path: Path, text: str | Iterable[str]) -> None:
    """Writes the file so that it holds the old text or the new, whatever happens meanwhile."""
    pieces = [text] if isinstance(text, str) else text
    data = (piece.encode("utf-8", errors="backslashreplace") for piece in pieces)
    with _naming(path):
        if is_stream(path):
            with contextlib.suppress(BrokenPipeError), path.open("ab") as stream:
                stream.writelines(data)
        else:
            _replace(Path(os.path.realpath(path)), data)


def is_stream(path: Path) -> bool:
    """Returns whether writing appends to the path, since it cannot be replaced."""
    descriptor = r"/dev/std(in|out|err)|/(dev|proc/[\w-]+)/fd/\d+"
    return bool(re.fullmatch(descriptor, str(path.absolute()))) or (
        path.exists() and not path.is_file()
    )


def _replace(target: Path, data: Iterable[bytes]) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name[:50]}.{os.getpid()}.tmp")
    try:
        draft.unlink(missing_ok=True)  # a link of that name must not be followed
        with draft.open("xb") as stream:
            stream.writelines(data)
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


@contextlib.contextmanager
def _naming(path: Path) -> Iterator[None]:
    """Makes an OSError name the path that the user gave, and not a draft, a parent, or nothing."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    """Makes others wait who would change this file. It need not exist yet."""
    import fcntl

    target = Path(os.path.realpath(path))
    lock = target.with_name(f".{target.name[:50]}.lock")
    with _naming(path):
        lock.parent.mkdir(parents=True, exist_ok=True)
        if lock.is_symlink():  # opening it would make a file wherever it leads
            raise OSError(errno.ELOOP, f"its lock {lock.name} is a link")
        while True:
            with lock.open("ab") as stream:
                fcntl.flock(stream, fcntl.LOCK_EX)
                if _is_at(lock, stream.fileno()):  # or else the last holder has removed it
                    try:
                        yield
                    finally:
                        lock.unlink(missing_ok=True)
                    return


def _is_at(path: Path, descriptor: int) -> bool:
    try:
        return os.path.samestat(path.stat(), os.fstat(descriptor))
    except FileNotFoundError:
        return False


def check_writable(path: Path) -> None:
    """Raises the OSError that writing would, so that it comes before the work and not after."""
    if code := _obstacle(path):
        raise OSError(code, os.strerror(code), str(path))


def _obstacle(path: Path) -> int | None:
    if path.is_dir():
        return errno.EISDIR
    needed = [path] if path.exists() else []
    if not (needed and is_stream(path)):
        folder = next(each for each in Path(os.path.realpath(path)).parents if each.exists())
        if not folder.is_dir():
            return errno.ENOTDIR
        needed.append(folder)  # the draft is written there
    for each in needed:
        if not os.access(each, os.W_OK):
            return errno.EROFS if os.statvfs(each).f_flag & os.ST_RDONLY else errno.EACCES
    return None


def explained(error: OSError) -> str:
    if str(error.strerror).startswith("No usable temporary directory"):  # tempfile gives no cause
        return f"{error.strerror}: each is read-only, full or missing; TMPDIR names another"
    return ": ".join(map(str, filter(None, [error.filename, error.strerror or error])))


def cache_folder() -> Path:
    import platformdirs

    cache = os.environ.get("QDIFF_CACHE") or platformdirs.user_cache_dir("qdiff")
    return Path(os.path.abspath(os.path.expanduser(cache)))
