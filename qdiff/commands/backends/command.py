"""This module lists the SDKs with their routes, or shows what the conformance suite found."""

from __future__ import annotations

from typing import Any

from qdiff.commands.backends.conformance import conformance
from qdiff.config.options import Options
from qdiff.load.selection import for_run
from qdiff.output.output import Output
from qdiff.report.wording import one_line, tally, versions
from qdiff.results.model import CircuitReport
from qdiff.run import Run
from qdiff.workers import Catalogue, sdk_names


def run(options: Options, deep: bool, hints_at_others: bool, output: Output) -> int:
    """Lists the SDKs. Those that the user named must load, and with none named, one must."""
    with Run.opened(for_run(options), output.tell) as run:
        selection = run.selection
        catalogues = [run.engine.pool.catalogue(each) for each in selection.installations]
    missing = {str(each): why for each, why in selection.unavailable.items()}
    if options.backends or not catalogues:
        run.ledger.expect(missing or ([] if catalogues else ["an SDK"]))
    for catalogue in catalogues:
        output.show(*_lines(catalogue, deep))
    output.show(*(f"{name:<10} not available" for name in missing))
    if hints_at_others:
        others = [name for name in sdk_names() if all(name != e.sdk for e in selection.named)]
        output.show(*(f"{name:<10} runs when it is named: -b {name}" for name in others))
    output.show(*(f"{name:<10} {spec}" for name, spec in options.file.named_backends.items()))
    listed = [_entry(catalogue, deep) for catalogue in catalogues]
    output.write_json({"backends": listed, "unavailable": missing})
    return run.ledger.exit_status


def check(spec: str, options: Options, output: Output) -> int:
    """Holds the options' one backend to the conformance suite."""
    with Run.opened(for_run(options), output.tell) as run:
        results = dict(conformance(run.engine, run.options, run.selection.routes[0]))
    run.expect_routes()
    checks = []
    for name, result in results.items():
        run.ledger.enter(CircuitReport.of(name, [result]))
        outcome = "fail" if result.has_failed else "pass" if result.is_judged else "unsupported"
        checks.append({"name": name, "outcome": outcome, "message": result.message})
        if outcome != "pass":
            output.show(f"{outcome:<12} {name}: {one_line(result.message)}")
    output.show(f"{spec}: {tally(each['outcome'] for each in checks)}")
    output.write_json({"backend": spec, "checks": checks})
    return run.ledger.exit_status


def _entry(catalogue: Catalogue, deep: bool) -> dict[str, Any]:
    name = catalogue.installation
    routes = list(map(str, catalogue.routes if deep else [name]))
    return {"backend": str(name), "sdk": name.sdk, "versions": catalogue.packages, "routes": routes}


def _lines(catalogue: Catalogue, deep: bool) -> list[str]:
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
