"""This module keeps the secrets of a package index out of messages."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping

_URL = re.compile(r"(?<=://)\S+?(?=[`'\").,:;]*(?:\s|$))")
_HOST = re.compile(r"(?:[^/?#]*@)?([\w.-]*|\[[0-9a-fA-F:]+\])(:[0-9]+)?([/?#][^@]*)?")
_QUOTED_SETTING = re.compile(r"^ *[0-9]* \|.*", re.MULTILINE)  # a line of a uv.toml with a mistake
_ADDRESSES = ("UV_INDEX", "UV_INDEX_URL", "UV_DEFAULT_INDEX", "UV_EXTRA_INDEX_URL", "UV_FIND_LINKS")


def redacted(text: str, variables: Mapping[str, str]) -> str:
    """Returns the text with each URL cut to its host, since any other part may hold a token."""
    # An address that is mistyped does not look like a URL, and is quoted as it was given.
    for name in _ADDRESSES:
        value = variables.get(name, "").strip()
        for address in [value, *re.split(r"[\s,]+", value)]:
            is_url = re.fullmatch(r"(\w[\w.-]*=)?\w+://\S+", address)
            if "/" in address and not (is_url or os.path.exists(address)):
                text = text.replace(address, "…")
    return _URL.sub(_host_alone, _QUOTED_SETTING.sub("", text))


def _host_alone(url: re.Match[str]) -> str:
    # With an @ after a slash, there is no telling a password that holds one from a path.
    parts = _HOST.fullmatch(url[0])
    if not parts:
        return "…"
    host, port, rest = parts.groups("")
    return host + port + ("/…" if rest else "")
