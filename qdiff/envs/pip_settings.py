"""This module turns pip's index settings, which uv does not read, into uv's variables."""

from __future__ import annotations

import configparser
import os
import sys
from pathlib import Path
from urllib.parse import unquote, urlsplit

import platformdirs

from qdiff._errors import Unavailable

_CONNECTION = {
    "cert": "SSL_CERT_FILE",
    "client-cert": "SSL_CLIENT_CERT",
    "proxy": "ALL_PROXY",
    "trusted-host": "UV_INSECURE_HOST",
}


def read() -> dict[str, str]:
    """Returns pip's settings.

    Variables win over files, and `install` sections over `global` ones.
    """
    sections: dict[str, dict[str, str]] = {"global": {}, "install": {}}
    for path in _files():
        parser = configparser.RawConfigParser()
        try:
            parser.read(path)
        except (configparser.Error, UnicodeError):
            # The parser's own message quotes the line, which may hold a password.
            raise Unavailable(f"pip's configuration in {path} cannot be read") from None
        for name in filter(parser.has_section, sections):
            sections[name] |= {_option(key): value for key, value in parser.items(name)}
    variables = {
        _option(name.removeprefix("PIP_")): value
        for name, value in os.environ.items()
        if name.startswith("PIP_") and value
    }
    return sections["global"] | sections["install"] | variables


def connection_variables(settings: dict[str, str]) -> dict[str, str]:
    return {
        variable: settings[option].strip().replace("\n", " ")
        for option, variable in _CONNECTION.items()
        if settings.get(option)
    }


def index_variables(settings: dict[str, str]) -> dict[str, str]:
    extras = _locations(settings.get("extra-index-url", ""))
    variables = {
        "UV_DEFAULT_INDEX": settings.get("index-url", "").strip(),
        "UV_INDEX": " ".join(extras),
        "UV_FIND_LINKS": ",".join(_locations(settings.get("find-links", ""))),
        # pip takes the best version of all its indexes; uv would stop at the first that has any.
        "UV_INDEX_STRATEGY": "unsafe-best-match" if extras else "",
    }
    return {name: value for name, value in variables.items() if value}


def forbids_index(settings: dict[str, str]) -> bool:
    return settings.get("no-index", "").lower() in ("1", "y", "yes", "t", "true", "on")


def _option(key: str) -> str:
    return key.lower().replace("_", "-").removeprefix("--")


def _files() -> list[Path]:
    """Returns pip's configuration files in pip's order, the weakest first."""
    chosen = os.environ.get("PIP_CONFIG_FILE", "")
    if chosen == os.devnull:
        return []
    shared = platformdirs.site_config_dir("pip", multipath=True).split(os.pathsep)
    user = ["~/.pip", "~/.config/pip", platformdirs.user_config_dir("pip")]
    folders = [*shared, "/etc", *([] if os.path.exists(chosen) else user), sys.prefix]
    files = [Path(os.path.expanduser(folder), "pip.conf") for folder in folders]
    return [*files, Path(chosen)] if chosen else files


def _locations(text: str) -> list[str]:
    """Returns the places listed, less missing local folders, which pip skips and uv fails on."""
    places = map(os.path.expanduser, text.split())
    return [place for place in places if _is_remote(place) or os.path.exists(_local_path(place))]


def _is_remote(place: str) -> bool:
    return "://" in place and not place.startswith("file:")


def _local_path(place: str) -> str:
    return unquote(urlsplit(place).path) if place.startswith("file:") else place
