"""This module reads the routes that a circuit names in its `// route:` comments."""

from __future__ import annotations

import contextlib

from qdiff.inputs.corpus import stated_routes
from qdiff.workers import Catalogue, Route, SpecError, parse_route
from qdiff.workers.user_pass import users_code_in
from qdiff_adapters.protocol import TARGET


def routes_stated_in(text: str, catalogue: Catalogue, is_trusted: bool = False) -> list[Route]:
    """Returns those that the installation has. Only a trusted text's may name code."""
    routes = []
    for spec in stated_routes(text):
        with contextlib.suppress(SpecError):
            routes.append(parse_route(spec))
    own = (each for each in routes if each.sdk == catalogue.installation.sdk)
    return catalogue.offered(each for each in own if is_trusted or not _names_code(each))


def _names_code(route: Route) -> bool:
    """Says whether the route runs a user's code or factory, which no file's comment may ask."""
    return bool(users_code_in(route)) or f",{TARGET}=" in str(route)
