"""The baseline of `qdiff regress` is sorted TOML. docs/regression.md gives the format."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, Final, Literal

import msgspec
import tomli_w

from qdiff._errors import UsageError
from qdiff._files import locked, read_toml, write_atomically
from qdiff.config.options import Mode
from qdiff.config.trust import code_in_installation, refuse_code
from qdiff.results.changes import is_on
from qdiff.results.model import Quality
from qdiff.results.status import Status
from qdiff.workers.routes import Installation
from qdiff.workers.sdks import built_in_sdks, own_versions

# 2 added `values` and `quality`, 3 `fingerprints` and `culprits`, and 4 OTHERS.
# The lowest that will do is written.
FORMAT = 4
OTHERS = "*"  # as a route: all that are not listed
NOT_RUN: Final = "not run"
_HEADING = """\
# Written by `qdiff regress --update-baseline`.
# A circuit agrees on each of these routes that is not listed under it, unless "*" is.
"""
_QUALITY = re.compile(r"depth (\d+\.?\d*), two-qubit (\d+\.?\d*), seeds (\d+)")


class Baseline(msgspec.Struct, forbid_unknown_fields=True):
    """A baseline holds accepted results. To stay short, it lists only what does not agree."""

    mode: Mode
    routes: list[str] = []
    versions: dict[str, dict[str, str]] = {}
    circuits: dict[str, dict[str, Status | Literal["not run"]]] = {}
    # By circuit and observable: the reference's figures.
    values: dict[str, dict[str, str]] = {}
    # By circuit and route: the mean depth and two-qubit count of a compiler's output.
    quality: dict[str, dict[str, str]] = {}
    # By circuit and route: how an accepted failure fails.
    fingerprints: dict[str, dict[str, str]] = {}
    # By circuit and route: the operations without which an accepted failure agrees.
    culprits: dict[str, dict[str, list[str]]] = {}

    def statuses(self, circuit: str) -> dict[str, str]:
        """Returns the circuit's status on each route that it was run on."""
        if circuit not in self.circuits:
            return {}
        listed = self.circuits[circuit]
        every = {**dict.fromkeys(() if OTHERS in listed else self.routes, "agree"), **listed}
        return {route: status for route, status in every.items() if status != NOT_RUN}

    def has_result(self, circuit: str, route: str) -> bool:
        """Says whether the circuit was run on the route, given that some circuit was."""
        listed = self.circuits.get(circuit, {OTHERS: NOT_RUN})
        return listed.get(route, listed.get(OTHERS)) != NOT_RUN

    def quality_of(self, circuit: str, route: str) -> Quality | None:
        found = _QUALITY.fullmatch(self.quality.get(circuit, {}).get(route, ""))
        return found and Quality(float(found[1]), float(found[2]), 0.0, int(found[3]))

    @property
    def releases(self) -> dict[str, str]:
        """Returns the newest release of each SDK that the results are from."""
        sdks = [(name.partition("@")[0], packages) for name, packages in self.versions.items()]
        ordered = sorted(sdks, key=lambda pair: _numbers(*pair))
        return {sdk: version for sdk, packages in ordered if (version := _version(sdk, packages))}

    def stand_in_for(self, installation: str) -> str | None:
        """Gives a release that it lacks the results of its newest of that SDK, and names that."""
        sdk = installation.partition("@")[0]
        others = [name for name in self.versions if name.partition("@")[0] == sdk]
        if not others or installation in others:
            return None
        other = max(others, key=lambda name: _numbers(sdk, self.versions[name]))
        twins = {
            route: installation + route.removeprefix(other)
            for route in self.routes
            if is_on(other, route)
        }
        self.routes += twins.values()
        tables: list[dict[str, Any]] = [
            self.circuits,
            self.quality,
            self.fingerprints,
            self.culprits,
        ]
        for listed in (each for table in tables for each in table.values()):
            listed |= {twins[route]: entry for route, entry in listed.items() if route in twins}
        return other

    def absorb(
        self, results: Mapping[str, Mapping[str, Status]], is_selection: bool = False
    ) -> None:
        """Takes on a run's results, and keeps what it did not cover.

        A selection may have left out any circuit on any of its routes.
        """
        covered = {route for statuses in results.values() for route in statuses}
        added, left_out = covered.difference(self.routes), set(self.routes) - covered
        for name, listed in self.circuits.items():
            if (name not in results or is_selection) and OTHERS not in listed:
                listed.update(dict.fromkeys(added, NOT_RUN))
        for name, statuses in results.items():
            old = self.circuits.get(name, {OTHERS: NOT_RUN})
            if is_selection:
                listed = {**old, **statuses}
                keeps_all = OTHERS in old
                self.circuits[name] = {r: s for r, s in listed.items() if keeps_all or s != "agree"}
                continue
            if OTHERS in old:
                old = {r: s for r in left_out if (s := old.get(r, NOT_RUN)) != "agree"}
            self.circuits[name] = {route: old[route] for route in left_out if route in old}
            self.circuits[name] |= {
                r: status for r, status in statuses.items() if status != "agree"
            }
        self.routes = sorted(covered | left_out)


def spell_quality(size: Quality) -> str:
    return f"depth {size.depth:.12g}, two-qubit {size.two_qubit:.12g}, seeds {size.seeds}"


def _version(sdk: str, packages: Mapping[str, str]) -> str:
    return next(iter(own_versions(sdk, packages).values()), "")


def _numbers(sdk: str, packages: Mapping[str, str]) -> list[int]:
    return [int(digits) for digits in re.findall("[0-9]{1,9}", _version(sdk, packages))]


def read_baseline(path: Path) -> Baseline:
    document = read_toml(path)
    version = document.pop("format", None)
    if type(version) is not int:
        raise UsageError(f"{path}: this is not a qdiff baseline: it states no format")
    if version > FORMAT:
        raise UsageError(f"{path}: its format is {version}, which needs a newer qdiff")
    # TOML that is cut off between two lines is still TOML.
    if document.pop("end", None) != {}:
        raise UsageError(f"{path}: the baseline is cut short: its last line should be [end]")
    try:
        baseline = msgspec.convert(document, Baseline)
    except msgspec.ValidationError as error:
        raise UsageError(f"{path}: the baseline is damaged: {error}") from None
    # Users' functions are called in these releases too.
    for sdk, release in baseline.releases.items():
        if sdk in built_in_sdks():
            remedy = "a baseline holds versions alone, and -b SDK@PATH names a program"
            refuse_code(code_in_installation(Installation(sdk, release)), path, remedy)
    return baseline


def baseline_for(path: Path, mode: Mode) -> Baseline:
    """Returns the baseline in that file, or an empty one if there is no such file."""
    baseline = read_baseline(path) if path.exists() else Baseline(mode)
    if baseline.mode != mode:
        made = f"{path} was made with --mode {baseline.mode}"
        raise UsageError(f"{made}; --mode {mode} needs a baseline of its own")
    return baseline


@contextlib.contextmanager
def editing(path: Path, mode: Mode) -> Iterator[Baseline]:
    """Yields the baseline with what other shards wrote, and makes them wait until it is saved."""
    with locked(path):
        baseline = baseline_for(path, mode)
        yield baseline
        write_baseline(path, baseline)


def write_baseline(path: Path, baseline: Baseline) -> None:
    tables = msgspec.to_builtins(baseline, order="deterministic")  # which sorts each table's keys
    has_failures = baseline.fingerprints or baseline.culprits
    version = 3 if has_failures else 2 if baseline.values or baseline.quality else 1
    document = {
        "format": 4 if any(OTHERS in each for each in baseline.circuits.values()) else version,
        **{key: table for key, table in tables.items() if table},
        "routes": sorted(baseline.routes),
        "end": {},
    }
    write_atomically(path, [_HEADING, tomli_w.dumps(document, indent=2)])
