"""Each fault that is planted in the toy SDK becomes one small finding with a script."""

import pytest

from tests.running import program

NOISE = "ry(0.4) q[0]; h q[1]; cx q[0], q[2]; rx(1.1) q[2];"


def only_finding(qdiff, body, fault, *options):
    report = qdiff.json(qdiff.write("a.qasm", program(body)), "-b", "toy", *options, faults=fault)
    assert (report["exit_status"], report["circuits"][0]["verdict"]) == (1, "differ")
    (finding,) = report["findings"]
    return finding


def test_a_sound_sdk_gives_no_finding(qdiff):
    report = qdiff.json(qdiff.write("a.qasm", program(NOISE + "t q[2];")), "-b", "toy", "--deep")
    assert [result["status"] for result in report["circuits"][0]["results"]] == ["agree"] * 5


@pytest.mark.parametrize(
    ("fault", "body", "status", "stage", "part"),
    [
        ("reversed_bits", "", "differ", "simulate", "numpy"),
        ("ry_sign", "", "differ", "simulate", "numpy"),
        ("biased_sampler", "", "differ", "simulate", "numpy"),
        (
            "dropped_condition",
            "measure q[0] -> c[0]; if (c == 1) x q[2];",
            "differ",
            "simulate",
            "numpy",
        ),
        ("crash_on_cswap", "cswap q[0], q[1], q[2];", "crash", "simulate", "numpy"),
        ("segfault_on_cz", "cz q[0], q[1];", "crash", "simulate", "numpy"),
        ("s_self_inverse", "s q[1]; s q[1];", "differ", "compile", "optimise"),
        ("import_swaps_cy", "cy q[0], q[1];", "differ", "import", "import"),
        ("export_misspells_sdg", "sdg q[1];", "differ", "export", "qasm2"),
        ("export_drops_sign", "ry(-1) q[0];", "differ", "export", "qasm2"),
    ],
)
def test_a_fault_is_caught_blamed_reduced_and_scripted(qdiff, fault, body, status, stage, part):
    measures = "".join(f"measure q[{i}] -> c[{i}];" for i in range(3))
    finding = only_finding(qdiff, NOISE + body + measures, fault, "--deep")
    assert (finding["status"], finding["stage"], finding["part"]) == (status, stage, part)
    assert finding["gates"] <= 3
    assert finding["confirmed"]
    assert "qdiff" not in finding["script"]
    assert qdiff.script_status(finding, fault) == 1
    assert qdiff.script_status(finding) == 0


def test_two_faults_on_one_route_are_two_findings_though_one_is_known(qdiff):
    known = """format = 1
        [[issue]]
        id = "toy-sx"
        title = "sx is conjugated"
        sdk = "toy"
        stage = "simulate"
        status = "differ"
        gates = ["sx"]"""
    qdiff.write("a.qasm", program("sx q[3]; x q[1]; ccx q[2], q[1], q[0];", 4))
    options = "-b", "toy", "--known-file", qdiff.write("known.toml", known)
    report = qdiff.json("a.qasm", *options, faults="sx_conjugated,ccx_ignores_a_control")
    assert sorted(str(each["known"] and each["known"]["id"]) for each in report["findings"]) == [
        "None",
        "toy-sx",
    ]
    unlabelled = qdiff.json("a.qasm", *options, "--no-known", faults="sx_conjugated")
    assert [each["known"] for each in unlabelled["findings"]] == [None]


def test_many_routes_that_fail_for_one_reason_are_one_finding(qdiff):
    finding = only_finding(qdiff, "h q[0]; t q[0];", "t_conjugated", "--deep", "-b", "toy+bind")
    assert (finding["backend"], finding["count"]) == ("toy", 4)
