"""Backends: how they are named, and the worker processes that run them."""

from qdiff.workers.catalogue import Catalogue
from qdiff.workers.pool import Pool
from qdiff.workers.reply import Reply, Size
from qdiff.workers.routes import Part, Route, SpecError, parse_route, sdk_names
from qdiff.workers.wire import Payload, circuit_payload, source_payload
from qdiff.workers.worker import Unavailable

__all__ = [
    "Catalogue",
    "Part",
    "Payload",
    "Pool",
    "Reply",
    "Route",
    "Size",
    "SpecError",
    "Unavailable",
    "circuit_payload",
    "parse_route",
    "sdk_names",
    "source_payload",
]
