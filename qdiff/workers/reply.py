"""A worker's answer to one request."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import numpy as np

from qdiff.ir.distribution import Distribution, Keys, gather_bits
from qdiff.ir.matrices import Amplitudes
from qdiff.workers.catalogue import Stage
from qdiff_adapters.protocol import Message

# "fault" is an error in our adapter. "misshapen" is a result of the wrong width.
ReplyStatus = Literal["ok", "unsupported", "limit", "crash", "timeout", "fault", "misshapen"]


class Size(NamedTuple):
    qubits: int
    bits: int
    operations: int
    dynamic: int


class Promise(NamedTuple):
    error: float
    keeps_state: bool
    widens: bool
    per_result: bool


@dataclass(frozen=True)
class Reply:
    status: ReplyStatus
    # Where it ended.
    stage: Stage = "import"
    part: str = "build"
    message: str = ""
    raised_in: str | None = None
    died: bool = False
    # After building or importing, and after each later step.
    sizes: Sequence[Size] = ()
    # One for each step that began, an importer included.
    promises: Sequence[Promise] = ()
    imported: bool = False
    error: float = 0.0  # the simulator's, for each gate
    shots: int = 0
    passes: Sequence[str] = ()
    # Of an export.
    text: str | None = None
    bits: Sequence[tuple[int, str, int]] = ()
    keeps_qubits: bool = True
    # Of a recorded run: the script, the expressions for its result, and each column's bit.
    script: str | None = None
    result: dict[str, str] | None = None
    columns: Sequence[int | None] = ()
    device: Message | None = None  # the figures of a circuit that was compiled for one
    wide_keys: Sequence[str] | None = None
    attachments: Sequence[bytes] = field(default=(), repr=False)

    @classmethod
    def of(cls, message: Message, attachments: Sequence[bytes]) -> Reply:
        fields: dict[str, Any] = dict(message)
        fields["sizes"] = [Size(*each) for each in message["sizes"]]
        fields["promises"] = [Promise(*each) for each in message["promises"]]
        return cls(**fields, attachments=attachments)

    def distribution(self, outputs: Sequence[int]) -> Distribution:
        """Probabilities or counts over these bits."""
        keys: Keys = np.frombuffer(self.attachments[0], dtype=np.int64)
        if self.wide_keys is not None:
            keys = np.array([int(key, 16) for key in self.wide_keys], dtype=object)
        elif max(outputs, default=0) >= 63:
            keys = keys.astype(object)
        width = len(outputs)
        if list(outputs) != list(range(width)) or int(keys.max(initial=0)) >> width:
            keys = gather_bits(keys, outputs)
        return Distribution.collect(width, keys, self.weights)

    @property
    def weights(self) -> np.ndarray[Any, np.dtype[np.float64]]:
        return np.frombuffer(self.attachments[1], dtype=np.float64)

    @property
    def state(self) -> Amplitudes | None:
        if len(self.attachments) < 3:
            return None
        return np.frombuffer(self.attachments[2], dtype=np.complex128)
