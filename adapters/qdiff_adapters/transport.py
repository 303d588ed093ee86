"""A message travels as JSON, by the names of its fields. A field of bytes follows as an attachment.

Nothing is pickled, but for the objects that a program hands to qdiff.
"""

from __future__ import annotations

import json
import struct
from collections.abc import Callable, Mapping
from typing import IO, Any

from qdiff_adapters import conversion_messages, protocol, recorded_calls
from qdiff_adapters.protocol import Message

BUFFER = 1 << 16  # what a pipe holds. Smaller writes would wake the other side more often.

_NAMES = {**vars(protocol), **vars(recorded_calls), **vars(conversion_messages)}
_TYPES = {name: kind for name, kind in _NAMES.items() if hasattr(kind, "_fields")}
_SCALARS = (str, int, float, bool, type(None))
_REQUIRED = object()
_LENGTH = struct.Struct("<Q")


def send(stream: IO[bytes], message: Message) -> None:
    attachments: list[bytes] = []

    def plain(value: Any) -> Any:
        if isinstance(value, _SCALARS):
            return value
        if hasattr(value, "_fields"):
            defaults, fields = value._field_defaults, {"@": type(value).__name__}
            for name, each in zip(value._fields, value):
                if each is not defaults.get(name, _REQUIRED):  # most keep theirs, and are left out
                    fields[name] = plain(each)
            return fields
        if isinstance(value, bytes):
            attachments.append(value)
            return {"@": "bytes", "length": len(value)}
        if isinstance(value, (set, frozenset)):
            return {"@": "set", "members": sorted(value)}
        if isinstance(value, Mapping):
            return {key: plain(each) for key, each in value.items()}
        return [plain(each) for each in value]

    header = json.dumps(plain(message)).encode()
    stream.writelines([_LENGTH.pack(len(header)) + header, *attachments])
    stream.flush()


def receive(read: Callable[[int], bytes]) -> Message:
    """Reads one message.

    `read(n)` gives n bytes, or fewer at the stream's end, which raises EOFError.
    """

    def exactly(size: int) -> bytes:
        data = read(size)
        if len(data) < size:
            raise EOFError
        return data

    def typed(fields: dict[str, Any]) -> Any:
        kind = fields.pop("@", None)
        if kind == "bytes":  # met in the order in which they were sent
            return exactly(fields["length"])
        if kind == "set":
            return frozenset(fields["members"])
        return _TYPES[kind](**fields) if kind else fields

    (length,) = _LENGTH.unpack(exactly(_LENGTH.size))
    message: Message = json.loads(exactly(length), object_hook=typed)
    return message
