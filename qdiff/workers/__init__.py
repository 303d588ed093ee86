"""This package names routes, and keeps the worker processes that run them."""

from qdiff._errors import Unavailable
from qdiff.workers.catalogue import Catalogue
from qdiff.workers.pool import Pool
from qdiff.workers.routes import Installation, Part, Route, SpecError, parse_route, sdk_names

__all__ = [
    "Catalogue",
    "Installation",
    "Part",
    "Pool",
    "Route",
    "SpecError",
    "Unavailable",
    "parse_route",
    "sdk_names",
]
