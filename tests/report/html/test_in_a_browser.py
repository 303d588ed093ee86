"""These tests open the page from a file in headless Chromium."""

import shutil
from dataclasses import replace

import pytest

from qdiff.report.html import page
from qdiff.report.markdown import finding_report
from qdiff.results.model import Change, CircuitReport, InputError
from qdiff.results.presentation import Cell, Presentation, Section, Table
from qdiff.results.scope import BaselineUse
from tests.report.sample_reports import (
    HOSTILE,
    SCOPE,
    circuit,
    finding,
    large_report,
    presentation_made_of,
    report,
    report_made_of,
    result,
)

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on the PATH")
playwright = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
expect = playwright.expect

OPEN_EVERYTHING = "document.querySelectorAll('details').forEach(each => each.open = true)"
# Only the grid and a wide diagram may scroll sideways.
CUT_OFF = """[...document.querySelectorAll('body *:not(#grid-frame, .diagram, select, svg, svg *)')]
  .filter(each => each.clientWidth && each.scrollWidth > each.clientWidth + 1)
  .map(each => each.cloneNode().outerHTML)"""


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a report's page. No test may cause an error, or a request for anything else."""
    context = browser.new_context(offline=True, permissions=["clipboard-read", "clipboard-write"])
    path = tmp_path / "report.html"
    requests, errors = [], []
    context.on("request", lambda request: requests.append(request.url))
    context.on("weberror", lambda error: errors.append(error.error))
    # What the page's policy blocks is no request, but the console tells of it.
    context.on("console", lambda message: errors.append(message.text))

    def visit(given):
        path.write_text(page(given), encoding="utf-8")
        tab = context.new_page()
        tab.goto(path.as_uri())
        return tab

    yield visit
    context.close()
    assert {each.partition("#")[0] for each in requests} == {path.as_uri()}
    assert errors == []


def test_a_grid_of_a_thousand_by_a_hundred_is_paged_and_filtered(visit):
    tab = visit(large_report(1000, 100))
    count, names = tab.locator("#grid-count"), tab.locator("#grid tbody th")
    expect(count).to_have_text("1 to 50 of 1,000 circuits, on 100 routes")
    expect(names.first).to_have_text("circuits/c0700.qasm")
    tab.click("#next")
    expect(names.first).to_have_text("circuits/c0049.qasm")

    tab.check("[value=differ]")
    expect(count).to_have_text("1 circuit, on 1 route")
    expect(tab.locator("#grid tr")).to_have_text(["cirq+step42", "circuits/c0700.qasm≠"])
    tab.fill("[name=route]", "QISKIT step1")
    expect(count).to_have_text("Nothing matches these filters.")
    tab.uncheck("[value=differ]")
    tab.fill("[name=circuit]", "c099")
    expect(count).to_have_text("10 circuits, on 5 routes")

    tab.fill("[name=circuit]", "")
    tab.fill("[name=route]", "")
    tab.select_option("[name=finding]", index=1)
    expect(names).to_have_text(["circuits/c0700.qasm"])


def test_a_cell_shows_its_gravest_result_and_leads_to_the_finding(visit):
    results = [
        result("cirq"),
        result("cirq", "differ", variant="1: mirror", findings=["e"]),
        result("cirq", variant="2: padded"),
        result("qiskit", "unsupported", message="no such gate"),
    ]
    invalid = CircuitReport("bad", "invalid", InputError("expected ';'", line=3))
    tab = visit(report([invalid, circuit("a", *results)], [finding(name) for name in "abcde"]))
    detail = tab.locator("#detail")
    expect(tab.locator("#grid tbody tr")).to_have_text(["a≠–", "bad (invalid)"])
    tab.click("#grid .unsupported")
    expect(detail).to_contain_text("no such gate")
    for key in ("ArrowDown", "ArrowLeft", "ArrowLeft", "ArrowLeft"):
        tab.keyboard.press(key)
    expect(detail).to_contain_text("line 3: expected ';'")
    tab.click("#grid .differ")
    expect(detail.locator("dl")).to_have_count(3)
    expect(detail.locator("dd").first).to_have_text("differ: a wrong result")
    expect(tab.locator("#finding-5 .plot")).to_be_hidden()
    detail.locator("a").click()
    expect(tab.locator("#finding-5 .plot")).to_be_in_viewport()


def test_the_releases_of_a_route_are_neighbours_in_the_grid(visit):
    old, new = "cirq@1.7", "cirq@1.7.1"
    results = [result(release + step) for release in (old, new) for step in ("", "+json")]
    tab = visit(report([circuit("a", *results)], [], "releases", versions={old: {}, new: {}}))
    expect(tab.locator("#grid thead th")).to_have_text([old, new, f"{old}+json", f"{new}+json"])


@pytest.mark.parametrize("has_clipboard", [True, False])
def test_the_button_copies_the_script_exactly(visit, has_clipboard):
    script = f"{finding().script}print({has_clipboard})"
    tab = visit(report([], [finding(script=script)]))
    if not has_clipboard:
        tab.evaluate("navigator.clipboard.writeText = undefined")
    tab.get_by_text("Copy script").click()
    expect(tab.locator(".script button")).to_have_text("Copied")
    assert tab.evaluate("navigator.clipboard.readText()") == script


@pytest.mark.parametrize("has_clipboard", [True, False])
def test_the_button_copies_the_report_that_the_folder_holds(visit, has_clipboard):
    found = finding(message=f"it has a clipboard: {has_clipboard}", script="if 1 < 2:\n    pass\n")
    tab = visit(report([], [found]))
    if not has_clipboard:
        tab.evaluate("navigator.clipboard.writeText = undefined")
    tab.get_by_text("Copy report").press("Enter")
    expect(tab.locator(".report button")).to_have_text("Copied")
    assert tab.evaluate("navigator.clipboard.readText()").strip() == finding_report(found).strip()


def test_the_focus_follows_links_and_is_never_lost(visit):
    given = replace(large_report(60, 2), presentation=presentation_made_of("x"))
    tab = visit(given)
    tab.locator(".entry .place").first.press("Enter")
    expect(tab.locator(".lines li").last).to_be_focused()
    expect(tab.locator(".lines li").last).to_have_css("outline-width", "3px")
    tab.keyboard.press("Tab")
    tab.keyboard.press("Enter")
    expect(tab.locator(".entry").first).to_be_focused()
    tab.press("#next", "Enter")
    expect(tab.locator("#previous")).to_be_focused()
    tab.locator("#grid tbody th").first.press("ArrowRight")
    tab.press("#close-detail", "Enter")
    expect(tab.locator("#grid tbody td").first).to_be_focused()


def test_a_long_table_is_filtered_by_the_names_of_its_rows(visit):
    table = Table(["Gate", "Fate"], [[Cell(f"G{n}"), Cell("g2")] for n in range(21)])
    tab = visit(report(presentation=Presentation(sections=[Section("Gates", table=table)])))
    tab.fill(".row-filter input", "g2")
    expect(tab.locator(".data tbody th:visible")).to_have_text(["G2", "G20"])
    expect(tab.locator(".row-filter span")).to_have_text("2 of 21 rows")


def test_hostile_text_stays_text(visit):
    tab = visit(report_made_of(HOSTILE))
    tab.evaluate(OPEN_EVERYTHING)
    tab.click("#grid .differ")
    assert tab.evaluate("[document.images.length, document.scripts.length]") == [0, 2]
    assert tab.evaluate("window.planted") is None
    assert tab.locator(".script code").first.text_content() == HOSTILE
    for place in ("header", "#changes", "#grid", "#detail", "#untested", "#versions", "#source"):
        expect(tab.locator(place)).to_contain_text(HOSTILE)


@pytest.mark.parametrize("text", ["cirq", "W" * 300], ids=["short", "long"])
def test_nothing_is_cut_off_at_phone_width(visit, text):
    given = report_made_of(text)
    given.circuits.extend(large_report(2, 100).circuits)
    tab = visit(given)
    tab.evaluate(OPEN_EVERYTHING)
    tab.click("#grid .differ")
    for width in (320, 390, 768):
        tab.set_viewport_size({"width": width, "height": 700})
        assert tab.evaluate("document.documentElement.scrollWidth") <= width
        assert tab.evaluate(CUT_OFF) == []


def test_text_has_contrast_in_light_and_dark(visit):
    tab = visit(report_made_of("cirq"))
    colours = """() => [...document.querySelectorAll(
        'h1, a, dt, b, code, .muted, .mark, .badge, .label, .data td')]
      .filter(each => each instanceof HTMLElement).map(each => {
        let under = each;
        while (getComputedStyle(under).backgroundColor.startsWith('rgba')) under = under.parentNode;
        return [getComputedStyle(each).color, getComputedStyle(under).backgroundColor];
      })"""
    for scheme in ("light", "dark"):
        tab.emulate_media(color_scheme=scheme)
        pairs = [tuple(map(luminance, pair)) for pair in tab.evaluate(colours)]
        ink, paper = pairs[0]
        assert (ink < paper) == (scheme == "light")
        assert min((max(pair) + 0.05) / (min(pair) + 0.05) for pair in pairs) >= 4.5


def luminance(colour):
    """As WCAG 2 defines it, for a colour written rgb(r, g, b)."""
    parts = [int(each) / 255 for each in colour[4:-1].split(",")]
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def against_a_baseline():
    """The accepted failures of thirty circuits come before the one that is new."""
    old = [circuit(f"old {n}.qasm", result("cirq", "differ")) for n in range(30)]
    laws = result("cirq", "crash", variant="laws", findings=["cirq-import-1"])
    new = circuit("new.qasm", result("cirq", "differ"), laws)
    changes = [Change("unchanged", each.name, "cirq", "differ", "differ") for each in [*old, new]]
    changes.append(Change("regression", new.name, "cirq (laws)", "agree", "crash", is_worse=True))
    scope = replace(SCOPE, baseline=BaselineUse("base.toml"))
    return report([*old, new], [finding()], "regress", changes=changes, scope=scope)


def test_a_new_failure_stands_out_from_accepted_ones(visit):
    tab = visit(against_a_baseline())
    expect(tab.locator("#grid tbody tr").first).to_have_text("new.qasm×")
    colours = "cells => cells.map(cell => getComputedStyle(cell).backgroundColor)"
    new, *accepted = tab.locator("#grid tbody td").evaluate_all(colours)
    assert len(accepted) == 30 and new not in accepted
    tab.check("[name=news]")
    expect(tab.locator("#grid tbody th")).to_have_text(["new.qasm"])


def test_an_accepted_failure_leads_to_its_row_and_to_a_command(visit):
    tab = visit(against_a_baseline())
    tab.locator("#grid .accepted").last.click()
    expect(tab.locator("#detail")).to_contain_text("qdiff diff 'old 29.qasm' -b cirq")
    tab.locator("#detail").get_by_text("Failing as before").click()
    expect(tab.locator("#changes").get_by_text("old 29.qasm")).to_be_in_viewport()


def test_back_finds_the_filters_as_they_were_left(visit):
    tab = visit(large_report(800, 50))
    count = tab.locator("#grid-count")
    tab.fill("[name=route]", "cirq")
    tab.check("[value=unsupported]")
    tab.click("#next")
    before = count.text_content()
    assert before.startswith("51 to 100")
    tab.goto("about:blank")
    tab.go_back()
    expect(count).to_have_text(before)
    expect(tab.locator("[value=unsupported]")).to_be_checked()
    tab.uncheck("[value=unsupported]")
    tab.select_option("[name=finding]", index=1)
    tab.click("nav [href='#findings']")
    tab.goto("about:blank")
    tab.go_back()
    expect(count).to_have_text("1 circuit, on 1 route")
