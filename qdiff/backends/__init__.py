"""Backends: how they are named, and the worker processes that run them."""

from qdiff.backends.catalogue import Catalogue
from qdiff.backends.pool import Pool
from qdiff.backends.reply import Reply, Size
from qdiff.backends.spec import Backend, Part, SpecError, parse_backend, sdk_names
from qdiff.backends.wire import Payload, circuit_payload, source_payload
from qdiff.backends.worker import Unavailable

__all__ = [
    "Backend",
    "Catalogue",
    "Part",
    "Payload",
    "Pool",
    "Reply",
    "Size",
    "SpecError",
    "Unavailable",
    "circuit_payload",
    "parse_backend",
    "sdk_names",
    "source_payload",
]
