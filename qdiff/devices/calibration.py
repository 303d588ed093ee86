"""This module stores what `qdiff calibrate` learns. docs/devices.md gives the format."""

from __future__ import annotations

import hashlib
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta

from qdiff._errors import UsageError
from qdiff._files import read_text
from qdiff._outputs import CALIBRATION
from qdiff.devices import noise_model
from qdiff.devices.noise_model import Job, Noise
from qdiff.ir.distribution import Distribution

FORMAT = 1
STALE_AFTER = timedelta(days=7)
# With a threshold past this, a pass would say little.
LOOSEST = 0.5
_SCATTERS = 2  # of the shots' own scatter, in the threshold
_MOST_BYTES = 100_000
Amount = Annotated[float, Meta(ge=0, le=1e6)]


class Calibration(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A calibration is the noise model that `qdiff calibrate` fitted to one device."""

    format: int
    sdk: str
    factory: str
    device: str  # its class, and its own name
    made: Annotated[datetime, Meta(tz=True)]
    shots: int  # that it took
    weights: Annotated[
        tuple[Amount, ...], Meta(min_length=noise_model.WEIGHTS, max_length=noise_model.WEIGHTS)
    ]
    error_scale: (
        Amount  # times `noise_model.spread`, from circuits that the weights were not fitted to
    )
    # The most that any of its circuits had.
    qubits: Annotated[int, Meta(ge=1, le=16)]
    load: Annotated[
        tuple[Amount, ...], Meta(min_length=noise_model.LOADS, max_length=noise_model.LOADS)
    ]
    checksum: str = ""

    @property
    def sealed(self) -> Calibration:
        plain = msgspec.json.encode(msgspec.structs.replace(self, checksum=""))
        return msgspec.structs.replace(self, checksum=hashlib.sha256(plain).hexdigest()[:16])

    @property
    def age(self) -> timedelta:
        return datetime.now(UTC) - self.made

    def why_outside(self, job: Job, qubits: int, is_static: bool) -> str | None:
        if not is_static:
            return "it is dynamic, and the calibration's circuits were not"
        if max(qubits, job.width) > self.qubits or not job.width:
            return f"it has {max(qubits, job.width)} qubits, and calibration went to {self.qubits}"
        if any(own > most * 1.1 + 0.01 for own, most in zip(job.load, self.load, strict=True)):
            return "it is longer or noisier than any circuit of the calibration"
        if (least := self.error_scale * noise_model.spread(Noise.of(job, self.weights))) > LOOSEST:
            return f"even filtered, a sound result could be off by {min(1, least):.2g}"
        return None

    def filtered(self, job: Job, counts: Distribution) -> tuple[Distribution, float]:
        """Returns the shots with the noise filtered out, and a threshold.

        The threshold is how far off a sound result may be, in total variation.
        """
        noise, shares = Noise.of(job, self.weights), noise_model.dense(job, counts)
        scatter = noise_model.scatter(noise, shares, counts.total)
        threshold = self.error_scale * noise_model.spread(noise) + _SCATTERS * scatter
        return noise_model.sparse(job, noise.removed(shares)), threshold

    def write(self, path: Path) -> None:
        text = msgspec.json.format(msgspec.json.encode(self.sealed)).decode()
        CALIBRATION.write(path, "--out", text + "\n")


class _Versioned(msgspec.Struct):
    format: int


def read_calibration(path: Path) -> Calibration:
    if path.is_file() and path.stat().st_size > _MOST_BYTES:
        raise UsageError(f"{path}: this is too large to be a calibration")
    text = read_text(path)
    try:
        if (version := msgspec.json.decode(text, type=_Versioned).format) != FORMAT:
            raise UsageError(f"{path}: its format is {version}, and this qdiff reads {FORMAT}")
        calibration = msgspec.json.decode(text, type=Calibration)
    except msgspec.DecodeError as error:
        raise UsageError(f"{path}: this is no calibration, or a damaged one: {error}") from None
    if calibration != calibration.sealed:
        raise UsageError(f"{path}: this calibration is damaged: it does not fit its checksum")
    return calibration
