from __future__ import annotations

import json
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from qdiff.cli.shared import Shared, sharing

if TYPE_CHECKING:
    from qdiff.backends import Catalogue


@sharing("backends", "config", "json")
def backends(
    shared: Shared,
    deep: Annotated[
        bool, Option("--deep", help="List the simulators, the steps and the routes of --deep.")
    ] = False,
) -> int:
    """List the SDKs and their versions, and with --deep all their routes.

    \b
    Examples:
      qdiff backends
      qdiff backends --deep -b cirq
    """
    from qdiff.campaign.harness import Harness
    from qdiff.cli.output import Output

    output = Output(shared.outputs)
    options = shared.options()
    with Harness(options, tell=output.tell) as harness:
        catalogues = [harness.pool.catalogue(each) for each in harness.installations]
        missing = {str(each): why for each, why in harness.unavailable.items()}
    for catalogue in catalogues:
        output.show(*_lines(catalogue, deep))
    for name in missing:
        output.show(f"{name:<10} not available")
    for name, spec in options.named_backends.items():
        output.show(f"{name:<10} {spec}")
    if shared.json:
        listed = [_entry(catalogue, deep) for catalogue in catalogues]
        text = json.dumps({"format": 1, "backends": listed, "unavailable": missing}, indent=1)
        output.write("json", [text, "\n"])
    return 0 if catalogues else 2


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
        lines += [f"        ,{name}={'|'.join(values)}" for name, values in offer.options.items()]
    lines.append("  Routes; those that build natively also run with +modifiers first")
    return [*lines, *(f"    {route}" for route in catalogue.routes), ""]
