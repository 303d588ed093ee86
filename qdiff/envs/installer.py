"""This module runs uv with the user's index settings alone, and explains its failures."""

from __future__ import annotations

import functools
import json
import os
import shlex
import subprocess
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

from qdiff._errors import Unavailable
from qdiff.envs import pip_settings
from qdiff.envs.redaction import redacted

# Where packages come from and how to get there. Other UV_ variables change what goes where.
_KEPT_VARIABLES = (
    *("UV_INDEX", "UV_DEFAULT_INDEX", "UV_EXTRA_INDEX_URL", "UV_FIND_LINKS", "UV_OFFLINE"),
    *("UV_KEYRING_PROVIDER", "UV_CREDENTIALS_DIR", "UV_INSECURE_HOST", "UV_HTTP_"),
    *("UV_NATIVE_TLS", "UV_SYSTEM_CERTS", "UV_CONFIG_FILE", "UV_NO_CONFIG", "UV_CONCURRENT_"),
    *("UV_CACHE_DIR", "UV_NO_CACHE", "UV_PYTHON_INSTALL_DIR"),
)
_NO_NETWORK = (
    *("error sending request", "network was disabled", "connectivity is disabled"),
    *("request failed after", "network timeout", "operation timed out", "status server error"),
)
_NO_SPACE = ("no space left on device", "quota exceeded")
_REFUSED = ("401 unauthorized", "403 forbidden")
_EXPLANATION_LENGTH = 600


class Unreachable(Unavailable):
    """The package index does not answer."""


class Unsolvable(Unavailable):
    """The index answers, but has no set of packages that fits."""


class Installer:
    """An installer runs uv with the user's index settings."""

    def __init__(self, lock: int | None = None) -> None:
        """Finds uv.

        It inherits `lock`, so if we are killed it shuts others out until it is done.
        """
        from uv import find_uv_bin

        try:
            # From the root, uv finds no project's settings, wherever we or the cache may be.
            self._command = [find_uv_bin(), "--project", "/", "--color", "never", "--no-progress"]
        except FileNotFoundError:
            raise Unavailable("uv's program is missing; reinstall the package uv") from None
        self._command.append("--no-python-downloads")
        self._descriptors = [] if lock is None else [lock]
        self._variables = isolated_variables()
        self._index_options: list[str] = []
        settings = pip_settings.read()
        self._variables = pip_settings.connection_variables(settings) | self._variables
        indexes, no_index = (
            pip_settings.index_variables(settings),
            pip_settings.forbids_index(settings),
        )
        if (indexes or no_index) and not self._has_own_index():
            self._variables = indexes | self._variables
            self._index_options = ["--no-index"] * no_index

    @property
    def program(self) -> str:
        return shlex.quote(self._command[0])

    def run(self, *arguments: str, requirements: str = "", log: Path | None = None) -> str:
        """Returns what uv prints. If it fails, all that it said goes to `log`."""
        return self._run([*arguments, *self._index_options], requirements, self._variables, log)

    def pythons(self) -> Iterator[tuple[str, str]]:
        """Yields each Python's minor version and path: ours, then those uv finds, nearest first."""
        yield f"3.{sys.version_info.minor}", sys.executable
        yield from self._other_pythons

    @functools.cached_property
    def _other_pythons(self) -> list[tuple[str, str]]:
        ours = sys.version_info.minor
        listing = ["python", "list", "--only-installed", "--output-format", "json"]
        others: dict[int, str] = {}
        for each in json.loads(self._run(listing, "", self._variables)):
            is_plain = (each["implementation"], each["variant"]) == ("cpython", "default")
            minor = each["version_parts"]["minor"]
            if is_plain and minor >= 9 and minor != ours:  # the adapters need 3.9
                others.setdefault(minor, each["path"])
        nearest_first = sorted(others, key=lambda minor: (abs(minor - ours), minor))
        return [(f"3.{minor}", others[minor]) for minor in nearest_first]

    def _has_own_index(self) -> bool:
        show = ["pip", "compile", "-", "--python", sys.executable, "--no-header"]
        show += ["--emit-index-url", "--emit-find-links"]
        bare = {
            name: value
            for name, value in self._variables.items()
            if not name.startswith("UV_") or "CACHE" in name
        }
        return self._run(show, "", self._variables) != self._run([*show, "--no-config"], "", bare)

    def _run(
        self,
        arguments: list[str],
        requirements: str,
        variables: dict[str, str],
        log: Path | None = None,
    ) -> str:
        try:
            process = subprocess.Popen(
                [*self._command, *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env={**variables, "UV_NO_WRAP": "1"},  # half a URL would not be redacted
                pass_fds=self._descriptors,
                encoding="utf-8",
                errors="replace",
            )
        except OSError as error:
            raise Unavailable(f"cannot start uv: {error.strerror}") from None
        with process:
            try:
                output, errors = process.communicate(requirements)
            finally:
                # After Ctrl-C it must have stopped writing before its folder is cleared.
                process.kill()
                process.wait()
        if process.returncode:
            trouble = failure(errors or f"it ended with status {process.returncode}", variables)
            if log:
                log.write_text(redacted(output + errors, variables), encoding="utf-8")
                raise type(trouble)(f"{trouble}; the whole log is in {log}")
            raise trouble
        return output


def isolated_variables() -> dict[str, str]:
    return {
        name: value
        for name, value in os.environ.items()
        if name.startswith(_KEPT_VARIABLES)
        or not name.startswith(("UV_", "PYTHON", "VIRTUAL_ENV", "CONDA_"))
    }


def failure(output: str, variables: Mapping[str, str] | None = None) -> Unavailable:
    """Returns the error for what uv printed as it failed with these variables set."""
    lines = redacted(output, variables or {}).splitlines()
    start = next((n for n, line in enumerate(lines) if line.startswith(("error", "  ×"))), 0)
    words = " ".join(lines[start:]).split()
    said = " ".join(word for word in words if word not in ("error:", "×", "│", "├─▶", "╰─▶"))
    lowered = said.lower()
    if len(said) > _EXPLANATION_LENGTH:
        said = f"{said[: _EXPLANATION_LENGTH // 2]} … {said[-_EXPLANATION_LENGTH // 2 :]}"
    if any(sign in lowered for sign in _NO_SPACE):
        return Unavailable(f"the disk is full; `qdiff envs` shows what can go (uv: {said})")
    if any(sign in lowered for sign in _REFUSED):
        return Unavailable(f"the package index refuses access (uv: {said})")
    if "uv_offline" in lowered:
        return Unreachable("the package index cannot be reached (UV_OFFLINE is set)")
    if any(sign in lowered for sign in _NO_NETWORK):
        return Unreachable(f"the package index cannot be reached (uv: {said})")
    if "no solution found" in lowered:
        return Unsolvable(f"uv: {said.partition('cause: ')[2] or said}")
    return Unavailable(f"uv: {said}")
