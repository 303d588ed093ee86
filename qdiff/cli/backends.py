from __future__ import annotations

import json
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from qdiff.cli.flags import Flags, sharing

if TYPE_CHECKING:
    from qdiff.cli.output import Output
    from qdiff.workers import Catalogue


@sharing("backends", "config", "json")
def backends(
    flags: Flags,
    deep: Annotated[
        bool, Option("--deep", help="List the simulators, the steps and the routes of --deep.")
    ] = False,
    check: Annotated[
        str | None, Option(metavar="SPEC", help="Run the conformance suite on this backend.")
    ] = None,
) -> int:
    """List the SDKs, their versions and their routes.

    \b
    Examples:
      qdiff backends
      qdiff backends --deep -b cirq
      qdiff backends --check braket
    """
    from qdiff.cli.output import Output
    from qdiff.engine import Engine
    from qdiff.engine.selection import Selection, for_run
    from qdiff.workers import sdk_names

    output = Output(flags.outputs)
    if check:
        return _check(flags, output, check)
    options = for_run(flags.options(outlasts_missing_sdk=True))
    with Engine(options.jobs, output.tell) as engine:
        selection = Selection(engine, options)
        catalogues = [engine.pool.catalogue(each) for each in selection.installations]
        missing = {str(each): why for each, why in selection.unavailable.items()}
    for catalogue in catalogues:
        output.show(*_lines(catalogue, deep))
    for name in missing:
        output.show(f"{name:<10} not available")
    for name in [] if flags.backends else sdk_names():
        if all(name != each.sdk for each in selection.named):
            output.show(f"{name:<10} runs when it is named: -b {name}")
    for name, spec in options.named_backends.items():
        output.show(f"{name:<10} {spec}")
    if flags.json:
        listed = [_entry(catalogue, deep) for catalogue in catalogues]
        text = json.dumps({"format": 1, "backends": listed, "unavailable": missing}, indent=1)
        output.write("json", [text, "\n"])
    return 0 if catalogues and not selection.lacks_named_sdk else 2


def _check(flags: Flags, output: Output, spec: str) -> int:
    from qdiff.compare.conformance import conformance
    from qdiff.engine import Engine
    from qdiff.engine.selection import Selection, for_run
    from qdiff.report.wording import one_line, tally

    options = for_run(flags.options(backends=(spec,)))
    with Engine(options.jobs, output.tell) as engine:
        checks = list(conformance(engine, options, Selection(engine, options).routes[0]))
    for name, outcome, message in checks:
        if outcome != "pass":
            output.show(f"{outcome:<12} {name}: {one_line(message)}")
    output.show(f"{spec}: {tally(each.outcome for each in checks)}")
    if flags.json:
        document = {"format": 1, "backend": spec, "checks": [each._asdict() for each in checks]}
        output.write("json", [json.dumps(document, indent=1), "\n"])
    return int(any(each.outcome == "fail" for each in checks))


def _entry(catalogue: Catalogue, deep: bool) -> dict[str, Any]:
    name = catalogue.installation
    routes = list(map(str, catalogue.routes if deep else [name]))
    return {"backend": str(name), "sdk": name.sdk, "versions": catalogue.packages, "routes": routes}


def _lines(catalogue: Catalogue, deep: bool) -> list[str]:
    from qdiff.report.wording import versions

    title = f"{catalogue.installation!s:<10} {versions(catalogue.packages)}"
    if not deep:
        return [f"{title}; {len(catalogue.routes)} routes"]
    lines = [title, "  Simulators (:name) and steps (+name), with options (,name=value)"]
    for offer in [*catalogue.simulators.values(), *catalogue.steps.values()]:
        sign = ":" if offer.stage == "simulate" else "+"
        lines.append(f"    {sign}{offer.name}: {offer.summary}")
        lines += [
            f"        ,{name}={'|'.join(values) or '...'}" for name, values in offer.options.items()
        ]
    lines.append("  Routes; those that build natively also run with +modifiers first")
    return [*lines, *(f"    {route}" for route in catalogue.routes), ""]
