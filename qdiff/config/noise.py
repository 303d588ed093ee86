"""This module reads `--noise`."""

from __future__ import annotations

from functools import cache

from qdiff._errors import UsageError
from qdiff._text import unknown
from qdiff.ir.noise import CHANNELS, Noise

_SPELLINGS = {"depolarising": "depolarizing", "readout_error": "readout"}


@cache
def parse_noise(settings: tuple[str, ...]) -> Noise | None:
    channels, readout = [], None
    for setting in settings:
        name, _, text = (part.strip() for part in setting.partition("="))
        name = name.replace("-", "_")
        name = _SPELLINGS.get(name, name)
        if name not in (*CHANNELS, "readout"):
            raise UsageError(f"--noise: {unknown('channel', name, [*CHANNELS, 'readout'])}")
        values = [_probability(name, each) for each in text.split(",")]
        if len(values) > (2 if name == "readout" else 1) or (name == "readout" and readout):
            raise UsageError(f"--noise {name} is given too many probabilities")
        if name == "readout":
            readout = values[0], values[-1]
        else:
            channels.append((name, values[0]))
    return Noise(tuple(channels), readout) if settings else None


def _probability(name: str, text: str) -> float:
    try:
        if 0 <= float(text) <= 1:
            return float(text)
    except ValueError:
        pass
    raise UsageError(f"--noise {name} takes a probability from 0 to 1, not {text!r}")
