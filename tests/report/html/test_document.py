import json
import math
import re
from collections.abc import Sequence
from dataclasses import replace
from html import unescape

import pytest
from rich.console import Console

from qdiff.report.failure_kinds import FailureKinds
from qdiff.report.html import findings, page
from qdiff.report.junit import junit
from qdiff.report.markdown import finding_report, run_summary
from qdiff.report.terminal import finding_view
from qdiff.results.finding import KnownAs
from qdiff.results.model import (
    Boundary,
    Change,
    CircuitReport,
    InputError,
    Reference,
    SampledTest,
    Stats,
    Totals,
    Value,
)
from qdiff.results.scope import STAGES
from qdiff.results.status import Untested
from qdiff.results.values import MOST_VALUES
from tests.report.sample_reports import (
    HEADER,
    HOSTILE,
    SCOPE,
    circuit,
    finding,
    report,
    report_made_of,
    result,
)

KNOWN = KnownAs("cirq-cu3", "cu3 drops a phase", "https://example.org/issues/1?a=1&b=2")


def words(html, opening):
    """The text of the first element whose tag starts so."""
    inside = re.search(rf"(?s)<{opening}.*?>(.*?)</{opening.split()[0]}>", html)[1]
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", inside)).split())


@pytest.mark.parametrize(
    ("given", "title"),
    [
        (report(), "No difference found"),
        (report(exit_status=2), "Not everything could be compared"),
        (report(exit_status=1), "A difference was found"),
        (report([], [finding()]), "1 new finding in cirq"),
        (report([], [finding(known=KNOWN)]), "1 known finding in cirq"),
        (report([], [finding(confirmed=False)]), "1 unconfirmed finding"),
        (
            report([], [finding(known=KNOWN), finding("b", sdk="qiskit")]),
            "2 findings in cirq and qiskit, 1 of them new",
        ),
        (report([], [finding()], "regress", exit_status=0), "No new failure"),
        (report([], [], "regress", exit_status=2), "Not everything could be compared"),
    ],
)
def test_the_title_says_what_is_wrong(given, title):
    assert words(page(given), "h1") == title


def test_the_top_counts_confirmed_findings_by_sdk_and_stage():
    found = [
        finding(),
        finding("b", known=KNOWN),
        finding("c", stage="export"),
        finding("d", stage="compile", confirmed=False),
    ]
    stages = {"cirq": [each for each in STAGES if each != "convert"], "qiskit@2.5.0": ["simulate"]}
    given = report([], found, versions={"cirq": {}, "qiskit@2.5.0": {}})
    html = page(replace(given, scope=replace(SCOPE, stages=stages)))
    assert words(html, "thead") == "build import compile simulate export"
    assert words(html, "tbody") == (
        "cirq 0 1 new 1 known 0 0 1 new qiskit not tested not tested not tested 0 not tested"
    )
    assert "0" not in words(page(replace(given, scope=None)), "tbody")
    converted = replace(SCOPE, stages={"cirq": list(STAGES)})
    assert "compile convert simulate" in words(page(replace(given, scope=converted)), "thead")
    assert "at compile" not in words(html, 'section id="findings"')
    assert "at compile" in words(html, 'section id="unconfirmed"')


def test_bars_are_in_proportion_to_the_probabilities():
    html = page(report([], [finding()]))
    assert words(html, 'table class="plot"').endswith(
        "00 expected 0.5 observed 1 11 expected 0.5 observed 0"
    )
    assert list(map(float, re.findall(r'width="([\d.]+)%"', html))) == [50, 100, 50, 0]


def test_a_difference_in_phase_alone_gets_no_plot():
    assert 'class="plot"' not in page(report([], [finding(oracle="state")]))


@pytest.mark.parametrize(
    ("link", "is_link"),
    [
        (KNOWN.link, True),
        ("HTTP://example.org", True),
        ("javascript:alert(1)//https://example.org", False),
        (" https://example.org", False),
        ("data:text/html,x", False),
        ("//example.org", False),
    ],
)
def test_only_a_web_address_becomes_a_link(link, is_link):
    html = page(report([], [finding(known=replace(KNOWN, link=link))]))
    links = [unescape(each) for each in re.findall(r'<a href="([^#].*?)"', html)]
    assert links == ([link] if is_link else [])
    assert link.strip() in words(html, "dl")


def test_releases_stand_side_by_side_with_like_changes_in_one_row():
    changes = [
        Change("fix", "b.qasm", "cirq", "crash", "agree"),
        *(
            Change("regression", "a.qasm", route, "agree", "differ", route, ["x"], is_worse=True)
            for route in ("cirq", "cirq+import")
        ),
    ]
    versions = {"cirq@1.6": {}, "cirq@1.7": {}}
    html = page(report([], [finding("x")], "releases", versions=versions, changes=changes))
    assert words(html, "h1") == "1 regression, 1 fix"
    assert words(html, 'table class="rows changes"').startswith(
        "Circuit Route cirq@1.6 cirq@1.7 Why a.qasm 2 routes cirq cirq+import ✓ agree ≠ differ"
    )
    assert "b.qasm cirq × crash ✓ agree" in words(html, 'section id="changes"')


def test_a_campaign_plots_its_findings_over_time():
    stats = Stats(9, 90, 600, {"b": 300, "a": 60}, {"cirq": {"agree": 80, "unsupported": 10}})
    html = page(report([], [finding("a"), finding("b")], "fuzz", stats=stats))
    points = re.findall(r'href="#(\S+)"><title>(.*?):.*?cx="(.*?)%" cy="(.*?)%"', html)
    assert points == [
        ("finding-1", "1 min 0 s", "10.0", "50.0"),
        ("finding-2", "5 min 0 s", "50.0", "0.0"),
    ]
    assert "cirq ✓ agree 80 – unsupported 10" in words(html, 'section id="untested"')


def test_what_was_not_tested_is_listed_by_route():
    sampled = SampledTest(100, 0.5, None, None, 0.1, 0.1, None, detectable=0.25, pooled=0)
    refused = result("cirq+import", "unsupported", message="no barrier")
    circuits = [
        circuit("a", refused, result("cirq", lowered=["cu3"]), result("qiskit")),
        circuit("b", refused, result("cirq", sampled=sampled), result("qiskit")),
        CircuitReport("c", "invalid", InputError("expected ';'", "c.qasm", 3, 4)),
    ]
    html = page(report(circuits, unavailable={"pyquil": "it is not installed"}))
    untested = words(html, 'section id="untested"')
    for expected in (
        "pyquil did not run at all: it is not installed",
        "c.qasm:3:4: expected ';'",
        "cirq 2 of 4 results not judged",
        "cirq+import 0 of 2 – unsupported ×2: no barrier",
        "below 0.25 could have passed. cu3 ×1",
        "qiskit : 2 results on 1 route, each judged",
    ):
        assert expected in untested


@pytest.mark.parametrize(
    ("qasm", "why"),
    [
        ("OPENQASM 2.0; qreg q[", "it cannot be read"),
        ("", "it cannot be read"),
        ("\0", "it cannot be read"),
        (HEADER + "qubit q;" + "h q;" * 10**6, "its text is too long"),
        (HEADER + "qubit q; for int i in [0:999] { h q; }", "over 200 operations"),
        (HEADER + "qubit[40] q; h q;", "over 32 qubits"),
        (HEADER + "qubit q; bit c;" + "c = measure q; if (c) {" * 20 + "h q;" + "}" * 20, "nested"),
    ],
    ids=range(7),
)
def test_a_circuit_that_cannot_be_drawn_leaves_the_rest_of_its_finding(qasm, why):
    html = page(report([], [finding(qasm=qasm)]))
    shown = words(html, 'section id="findings"')
    assert why in shown and "import cirq" in shown
    assert len(html) < 100_000


def test_a_findings_includes_are_not_opened(tmp_path):
    private = tmp_path / "private.inc"
    private.write_text("qreg confidential[1];")
    html = page(report([], [finding(qasm=f'OPENQASM 2.0; include "{private}";')]))
    assert "Not drawn" in html and "confidential" not in html


def test_drawing_stops_when_its_time_is_spent(monkeypatch):
    monkeypatch.setattr(findings, "_SECONDS_OF_DRAWING", -1)
    assert "took too long to read" in page(report([], [finding()]))


def test_odd_values_in_a_report_break_nothing():
    odd = {"a": math.nan, "b": math.inf, "c": -1.0}
    found = [finding(name, status="agree", expected=odd, script=None) for name in "aabc"]
    html = page(report([], found, stats=Stats(0, 0, math.nan, odd | {"gone": 1.0})))
    assert all(0 <= float(each) <= 100 for each in re.findall(r'="([^"]*)%"', html))
    assert len(set(re.findall(r'id="finding-\d+"', html))) == 4


def test_no_string_becomes_markup_or_hides_its_neighbours():
    html = page(report_made_of(HOSTILE + "\x1b\u202e\udc80"))
    assert "<img" not in html and html.count("</script>") == 2
    assert not re.search(r"[\x1b\u202e\udc80]|\\u(001b|202e|dc80)", html)


def test_the_circuits_are_walked_once():
    class Counting(Sequence):
        reads = 0

        def __len__(self):
            return 5

        def __getitem__(self, index):
            name = "abcde"[index]
            self.reads += 1
            return circuit(name, result("cirq"))

    circuits = Counting()
    page(report(circuits))
    assert circuits.reads == 5


def test_ten_thousand_wordy_results_stay_under_ten_megabytes():
    circuits = [
        circuit(f"c{n}.qasm", result("cirq", "crash", message=f"{n} " + "long " * 400))
        for n in range(10_000)
    ]
    changes = [
        Change("regression", each.name, "cirq", "agree", "crash", each.results[0].message)
        for each in circuits
    ]
    assert len(page(report(circuits, [], "regress", changes=changes)).encode()) < 10_000_000


def test_a_wrong_state_shows_its_amplitudes_in_every_form():
    wrong = finding(oracle="state", amplitudes={"01": (0.5, 0.5, 0.5, -0.5), "00": (1, 0, 1, -0.0)})
    assert words(page(report([], [wrong])), 'table class="amplitudes"').endswith(
        "01 +0.5000+0.5000i +0.5000-0.5000i 00 +1.0000+0.0000i +1.0000+0.0000i"
    )
    assert "| `01` | `+0.5000+0.5000i` | `+0.5000-0.5000i` |" in finding_report(wrong)
    with (console := Console(width=100)).capture() as shown:
        console.print(finding_view(wrong))
    assert "01 +0.5000+0.5000i +0.5000-0.5000i" in " ".join(shown.get().split())
    whole = report([], [wrong]).to_json()
    assert whole == json.loads(json.dumps(whole))


def test_amplitudes_get_the_digits_that_tell_them_apart():
    slight = finding(oracle="state", amplitudes={"1": (1, 0, 1, 3e-7)})
    assert "+1.00000000+0.00000030i" in page(report([], [slight]))


@pytest.mark.parametrize(
    ("skipped", "title"),
    [
        ([], "The first bad release is 1.6.0"),
        (["1.5.1"], "The first bad release is 1.6.0 or earlier"),
    ],
)
def test_a_bisection_leads_with_its_release_in_every_form(skipped, title):
    found = Boundary("cirq-import-1", "cirq+import", "first bad", "1.6.0", "1.5.0", skipped)
    given = report([], [finding()], "bisect", exit_status=0, boundaries=[found])
    assert words(page(given), "h1") == title
    assert run_summary(given).startswith(f"# qdiff bisect: t{title[1:]}\n")
    for text in (words(page(given), "header"), run_summary(given), junit(given)):
        assert "on cirq+import); 1.5.0 is good." in text


@pytest.mark.parametrize(
    ("kind", "before", "after", "standings"),
    [
        ("regression", "crash", "differ", ["fixed", "failure"]),
        ("unchanged", "differ", "differ", ["as before", "as before"]),
    ],
)
def test_of_two_releases_only_the_newer_can_have_a_new_failure(kind, before, after, standings):
    results = [result("cirq@1+json", before), result("cirq@1.1+json", after)]
    changes = [Change(kind, "a", "cirq+json", before, after)]
    given = report([], [], "releases", versions={"cirq@1": {}, "cirq@1.1": {}}, changes=changes)
    assert [FailureKinds(given).of("a", each) for each in results] == standings


def test_a_mutant_is_said_to_survive_and_not_to_differ():
    mutant = circuit("mutant 1", result("suite", "differ"))
    html = page(report([mutant], command="mutate", summary=["the score"]))
    assert words(html, "fieldset") == "Only mutants and routes with ≠ survived 1"


def test_a_fix_is_not_shown_as_a_new_fault():
    old, new = "cirq@1.6", "cirq@1.7"
    found = [finding("gone", backend=old), finding("come", backend=new, stage="export")]
    changes = [
        Change("fix", "a.qasm", "cirq", "differ", "agree", findings=["gone"]),
        Change("regression", "b.qasm", "cirq", "agree", "differ", "", ["come"], is_worse=True),
    ]
    scope = replace(SCOPE, stages={old: ["import", "export"], new: ["build", "import", "export"]})
    versions = {old: {}, new: {}}
    html = page(report([], found, "releases", versions=versions, changes=changes, scope=scope))
    assert words(html, "tbody").replace("not tested", "-") == (
        "Regressions - 0 - - 1 regression Fixed - 1 fixed - - 0"
    )
    fixed = words(html, 'section id="findings-fixed"')
    regressed = words(html, 'section id="findings-regression"')
    assert "fixed cirq: wrong result at import" in fixed and "Copy report" not in fixed
    assert "regression cirq: wrong result at export" in regressed and "Copy report" in regressed


@pytest.mark.parametrize("after", [f"{HEADER}qubit q;\nx q;", f"{HEADER}qubit[40] q;\nx q;"])
def test_the_circuit_after_a_step_has_its_text_even_if_it_is_not_drawn(after):
    assert after in unescape(page(report([], [finding(after=after)])).partition("Report it")[0])


def test_every_observable_is_shown_with_the_route_that_fails():
    names = [f"<Z{n}>" for n in range(5)]
    noisy = result("cirq", variant="shots", values=[Value(name, 0.5, 0.52) for name in names])
    wrong = result("qiskit", "differ", values=[Value("<Z4>", 0.5, 0.501)])
    reference = Reference({}, 0, names, [0.5] * 5, {"a": [0.25] * 5})
    html = page(report([replace(circuit("a.qasm", noisy, wrong), reference=reference)]))
    values = words(html, 'section id="section-values"')
    assert "<Z3> a.qasm 0.5 0.52 0.02 cirq (shots)" in values
    assert "<Z4> a.qasm 0.5 0.501 0.001 qiskit, which fails" in values
    assert "d<Z4>/da a.qasm 0.25 not listed" in values
    facts = json.loads(re.search('id="grid-data">(.*)</script>', html)[1])["facts"]
    assert all([name, "expected 0.5, observed 0.52"] in facts for name in names)


def test_values_that_a_result_does_not_list_are_mentioned():
    values = [Value(f"<Z{n}>", 0, 0) for n in range(MOST_VALUES)]
    html = page(report([circuit("a", result("cirq", values=values))]))
    assert f"lists its first {MOST_VALUES} values" in html and "Further values" in html


def test_each_untested_result_gives_its_reason():
    results = [result("cirq", "inconclusive", reason=reason) for reason in Untested]
    html = page(report([circuit("a", *results)]))
    facts = json.loads(re.search('id="grid-data">(.*)</script>', html)[1])["facts"]
    reasons = {text for term, text in facts if term == "Not tested"}
    assert len(reasons) == len(Untested) and not any("not record" in each for each in reasons)
    assert all(each in words(html, 'section id="untested"') for each in reasons)


def test_a_campaign_gives_the_reasons_that_it_counted():
    html = page(report(command="fuzz", totals=Totals(untested={"refused": 7})))
    assert "7 checks the route refused the circuit" in words(html, 'section id="untested"')
