"""Each oracle, the blame and the scripts, held to faults that were planted in a toy SDK."""

import pytest

from tests.running import BELL, program

NOISE = "ry(0.4) q[0]; h q[1]; cx q[0], q[2]; rx(1.1) q[2];"
MEASURED = "measure q -> c;"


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


def test_a_hang_costs_one_result(qdiff):
    qdiff.write("hangs.qasm", program("cz q[0], q[1];"))
    qdiff.write("runs.qasm", BELL)
    options = "-b", "toy", "--timeout", "1", "--mode", "exact"
    report = qdiff.json("hangs.qasm", "runs.qasm", *options, faults="hang_on_cz")
    assert [each["results"][0]["status"] for each in report["circuits"]] == ["timeout", "agree"]
    assert [finding["confirmed"] for finding in report["findings"]] == [True]


def test_stray_output_changes_nothing(qdiff):
    assert (
        qdiff.json(qdiff.write("a.qasm", BELL), "-b", "toy", faults="chatter")["exit_status"] == 0
    )


def test_running_out_of_memory_on_a_large_circuit_is_a_limit_and_no_finding(qdiff):
    large = program("h q[0]; cx q[0], q[1];" * 5000)
    report = qdiff.json(qdiff.write("a.qasm", large), "-b", "toy", faults="greedy")
    assert report["circuits"][0]["results"][0]["status"] == "limit"
    assert (report["exit_status"], report["findings"]) == (2, [])


@pytest.mark.parametrize(
    ("fault", "body", "oracle"),
    [
        ("unnormalised", "sx q[0];", "validity"),
        ("lost_shot", MEASURED, "validity"),
        ("idle_qubit_lost", "", "conservation"),
        ("inverse_keeps_order", "h q[0]; ry(0.7) q[0];", "reversibility"),
        ("collapsing", "ry(2.5) q[0]; ry(-2) q[1];", "entropy"),
    ],
)
def test_implicit_oracles_need_no_reference(qdiff, fault, body, oracle):
    qdiff.write("a.qasm", program("h q[0]; cx q[0], q[1];" + body))
    report = qdiff.json("a.qasm", "-b", "toy", "--deep", "--no-reference", faults=fault)
    assert report["circuits"][0]["reference"] is None
    assert oracle in {result["oracle"] for result in report["circuits"][0]["results"]}
    assert report["exit_status"] == 1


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


def test_two_steps_that_make_the_simulator_raise_alike_are_two_findings(qdiff):
    faults = "crash_on_cswap,optimise_adds_cswap,bind_adds_cswap"
    routes = "-b", "toy+optimise", "-b", "toy+bind"
    report = qdiff.json(qdiff.write("a.qasm", program(NOISE)), *routes, faults=faults)
    blamed = sorted((each["stage"], each["part"]) for each in report["findings"])
    assert blamed == [("compile", "bind"), ("compile", "optimise")]


def test_a_variant_shows_what_the_circuit_does_not(qdiff):
    qdiff.write("a.qasm", program("h q[0]; s q[0]; h q[0]; s q[0];", 1))
    assert qdiff("a.qasm", "-b", "toy", faults="t_conjugated").returncode == 0
    report = qdiff.json("a.qasm", "-b", "toy", "--variants", 30, faults="t_conjugated")
    assert any(r["variant"] and r["status"] == "differ" for r in report["circuits"][0]["results"])
    assert qdiff("a.qasm", "-b", "toy", "--variants", 30).returncode == 0


def test_reduce_prints_the_small_circuit_alone(qdiff):
    qdiff.write("a.qasm", program(NOISE * 20 + "cswap q[2], q[0], q[1];" + NOISE))
    ran = qdiff("reduce", "a.qasm", "-b", "toy", faults="crash_on_cswap")
    assert ran.returncode == 1
    assert ran.stdout.splitlines()[2:] == ["qreg q[3];", "cswap q[2], q[0], q[1];"]
    assert qdiff("reduce", "a.qasm", "-b", "toy").returncode == 0


@pytest.mark.parametrize(("fault", "status"), [("", 0), ("crz_as_cp", 1), ("reset_skipped", 1)])
def test_the_conformance_suite_tells_a_sound_adapter_from_a_faulty_one(qdiff, fault, status):
    assert qdiff("backends", "--check", "toy", faults=fault).returncode == status


def test_a_death_among_many_files_costs_that_one_result(qdiff):
    for index in range(40):
        qdiff.write(
            f"{index:02}.qasm", program("cz q[0], q[1];" if index == 33 else f"rx({index}) q[0];")
        )
    report = qdiff.json(".", "-b", "toy", "--mode", "exact", faults="exit_on_cz")
    assert [each["name"] for each in report["circuits"] if each["verdict"] != "agree"] == [
        "./33.qasm"
    ]
