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
from qdiff.report.fault_history import histories
from qdiff.report.heading import heading
from qdiff.report.html import changes, findings, overview, timeline
from qdiff.report.html.coverage import Coverage
from qdiff.report.html.grid import Grid
from qdiff.report.html.source import Source
from qdiff.report.html.values import Values
from qdiff.results.model import Report
from qdiff.results.presentation import Presentation
from qdiff.results.status import FAILURES


def page(report: Report) -> str:
    """Returns the page of any command's report."""
    cards = findings.cards(report.findings, histories(report))
    by_id = {card.finding.id: card for card in cards}
    sections = changes.sections(report)
    grid, coverage, values = Grid(report, by_id, changes.anchors(sections)), Coverage(), Values()
    for circuit in report.circuits:
        grid.add(circuit)
        coverage.add(circuit)
        values.add(circuit)
    confirmed = [card for card in cards if not card.finding.is_unconfirmed]
    return _filled(
        "page.html",
        report.presentation or Presentation(),
        report=report,
        title=heading(report),
        scope=wording.scope(report),
        consulted=wording.consulted_known_issues(report),
        stage_rows=overview.rows(report, confirmed),
        stages=overview.shown_stages(report, confirmed),
        statuses=grid.statuses,
        groups=overview.groups(confirmed),
        unconfirmed=[card for card in cards if card.finding.is_unconfirmed],
        by_id=by_id,
        sides=changes.sides(report),
        changes=sections,
        timeline=timeline.timeline(report.stats, by_id),
        values=values.section(),
        grid=grid,
        coverage=coverage,
    )


def presentation_page(subject: str, presentation: Presentation) -> str:
    """Returns a page that holds a presentation alone. `subject` stands above its headline."""
    title = presentation.headline
    return _filled("layout.html", presentation, subject=subject, title=title, by_id={})


def _filled(template: str, presentation: Presentation, **context: object) -> str:
    style, script = _asset("page.css"), _asset("page.js") + _asset("grid.js")
    # Even markup that slipped through could then run nothing, and fetch nothing.
    policy = (
        f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    # What went wrong in the user's work stands above the findings, and the rest below them.
    sections = list(enumerate(presentation.sections, 1))
    context["grave"] = [(number, each) for number, each in sections if each.has_failure]
    context["others"] = [(number, each) for number, each in sections if not each.has_failure]
    context |= {"presentation": presentation, "source": Source(presentation), "policy": policy}
    page = _environment().get_template(template)
    return page.render(context, style=Markup(style), script=Markup(script))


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
    environment.globals.update(wording=wording, failures=FAILURES)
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
