"""What the host and a worker say to each other.

A message is a JSON object with binary attachments. Nothing is pickled.

The worker speaks first, with a description of its adapter (`worker.describe`) or `{"error"}`.
It answers each request (`pipeline.Request`) with a `{"at": ...}` message as each stage begins,
so that a death or a hang can be placed, and then with one message that has a `"status"`.
A `{"batch": [...]}` of requests gets one message with all their answers, and nothing before it.
"""

from __future__ import annotations

import json
import struct
from collections.abc import Callable, Sequence
from typing import IO, Any, NamedTuple

Message = dict[str, Any]

_LENGTH = struct.Struct("<Q")


class Accepts(NamedTuple):
    """What an adapter can build natively. The host lowers all else before it sends a circuit."""

    # Names from the gate table. Must hold x, h, p, rx, ry, rz and cx.
    gates: frozenset[str]
    # Of ctrl, negctrl, inv, pow (whole exponents) and root: each on any gate that is accepted.
    modifiers: frozenset[str] = frozenset()
    definitions: bool = False
    barrier: bool = False
    reset: bool = False
    store: bool = False
    # False: an `If` holds one gate and no `otherwise`, reads only bits that were measured before,
    # and compares no value that is too wide. A `While` body then changes nothing that matters
    # when its condition is false, so that it may run as a do-while.
    blocks: bool = False

    def to_json(self) -> Message:
        return {**self._asdict(), "gates": sorted(self.gates), "modifiers": sorted(self.modifiers)}

    @classmethod
    def from_json(cls, fields: Message) -> Accepts:
        sets = {name: frozenset(fields[name]) for name in ("gates", "modifiers")}
        return cls(**{**fields, **sets})


def send(stream: IO[bytes], message: Message, attachments: Sequence[bytes] = ()) -> None:
    header = json.dumps([message, [len(each) for each in attachments]]).encode()
    stream.write(_LENGTH.pack(len(header)) + header)
    for attachment in attachments:
        stream.write(attachment)
    stream.flush()


def receive(read: Callable[[int], bytes]) -> tuple[Message, list[bytes]]:
    """`read(n)` gives n bytes, or fewer at the end of the stream, which raises EOFError."""

    def exactly(size: int) -> bytes:
        data = read(size)
        if len(data) < size:
            raise EOFError
        return data

    (length,) = _LENGTH.unpack(exactly(_LENGTH.size))
    message, sizes = json.loads(exactly(length))
    return message, [exactly(size) for size in sizes]
