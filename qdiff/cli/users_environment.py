"""This module sets qdiff's own environment variables, and keeps them from users' programs."""

import os

_earlier: dict[str, str | None] = {}


def set_for_qdiff(name: str, value: str) -> None:
    _earlier.setdefault(name, os.environ.get(name))
    os.environ[name] = value


def users_environment() -> dict[str, str]:
    """Returns the variables as they were when qdiff started."""
    return {name: e for name, e in {**os.environ, **_earlier}.items() if e is not None}
