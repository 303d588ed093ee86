"""This module gathers the page's sections, and fills the templates."""

from __future__ import annotations

import base64
import hashlib
from functools import cache
from importlib.resources import files

import jinja2
from markupsafe import Markup

from qdiff._text import counted, printable
from qdiff.report import wording
from qdiff.report.html import changes, findings, overview, timeline
from qdiff.report.html.coverage import Coverage
from qdiff.report.html.grid import Grid
from qdiff.report.titles import title
from qdiff.results.model import Report


def page(report: Report) -> str:
    cards = findings.cards(report.findings)
    by_id = {card.finding.id: card for card in cards}
    sections = changes.sections(report)
    grid, coverage = Grid(report, by_id, changes.anchors(sections)), Coverage()
    for circuit in report.circuits:
        grid.add(circuit)
        coverage.add(circuit)
    confirmed = [card for card in cards if not card.finding.is_unconfirmed]
    style, script = _asset("page.css"), _asset("page.js") + _asset("grid.js")
    template = _environment().get_template("page.html")
    return template.render(
        report=report,
        title=title(report),
        scope=wording.scope(report),
        consulted=wording.consulted_known_issues(report),
        tested=overview.tested_stages(report),
        matrix=overview.matrix(report, confirmed),
        stages=overview.shown_stages(report, confirmed),
        statuses=grid.statuses,
        confirmed=confirmed,
        unconfirmed=[card for card in cards if card.finding.is_unconfirmed],
        by_id=by_id,
        sides=changes.sides(report),
        changes=sections,
        timeline=timeline.timeline(report.stats, by_id),
        grid=grid,
        coverage=coverage,
        style=Markup(style),
        script=Markup(script),
        # Even markup that slipped through could then run nothing, and fetch nothing.
        policy=f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}; "
        "img-src data:; base-uri 'none'; form-action 'none'",
    )


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        finalize=_visible,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.globals["wording"] = wording
    environment.filters.update(counted=counted, one_line=wording.one_line, figure=wording.figure)
    environment.filters["number"] = "{:,}".format
    return environment


def _visible(value: object) -> object:
    """Returns text without what could hide or reorder its neighbours.

    Tabs stay, for they matter in code.
    """
    if isinstance(value, str) and not isinstance(value, Markup):
        return "\t".join(map(printable, value.replace("\r\n", "\n").split("\t")))
    return value


def _asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
