"""A campaign finds each cause once, and fails only on what is new or untested."""

import re

from tests.running import program, without_times_and_paths

FAULTS = "t_conjugated,merge_subtracts,export_misspells_sdg,crash_on_cswap"
FUZZ = ("fuzz", "-b", "toy", "--seed", 1)


def test_a_sound_sdk_gives_no_finding(qdiff):
    report = qdiff.json(*FUZZ, "--count", 100)
    assert (report["exit_status"], report["findings"], report["circuits"]) == (0, [], [])
    assert report["stats"]["circuits"] == 100
    assert report["stats"]["statuses"]["toy"]["agree"] > 100
    assert len(list(qdiff.folder.glob("reports/fuzz-*/report.json"))) == 1


def test_each_cause_is_one_small_finding_whatever_the_jobs_and_the_stops(qdiff):
    whole = qdiff.json(*FUZZ, "--count", 150, "-j", 1, "--out", "whole", faults=FAULTS)
    stages = sorted(each["stage"] for each in whole["findings"] if each["status"] == "differ")
    assert stages == ["compile", "export", "simulate"]
    for finding in whole["findings"]:
        assert finding["confirmed"] and finding["gates"] <= 3
        folder = qdiff.folder / "whole" / finding["id"]
        assert (folder / "circuit.qasm").read_text() == finding["qasm"]
        assert finding["script"] in (folder / "report.md").read_text()
    assert whole["exit_status"] == 1
    qdiff(*FUZZ, "--count", 41, "-j", 3, "--out", "parts", faults=FAULTS)
    resumed = qdiff.json("fuzz", "--resume", "--out", "parts", "--count", 150, faults=FAULTS)
    assert without_times_and_paths(resumed) == without_times_and_paths(whole)


def test_seed_files_run_first_and_a_known_issue_does_not_fail_the_run(qdiff):
    qdiff.write("seed.qasm", program("cswap q[0], q[1], q[2];"))
    issue = 'id = "toy-cswap"\ntitle = "t"\nsdk = "toy"\nstage = "simulate"\nstatus = "crash"'
    qdiff.write("qdiff.toml", f'[[issue]]\n{issue}\nmessage = "table of kernels"')
    report = qdiff.json(*FUZZ, "seed.qasm", "--count", 1, faults=FAULTS)
    assert ([each["id"] for each in report["findings"]], report["exit_status"]) == (
        ["toy-cswap"],
        0,
    )
    assert qdiff(*FUZZ, "seed.qasm", "--count", 1, "--no-known", faults=FAULTS).returncode == 1


def test_shards_share_the_count_and_try_different_circuits(qdiff):
    first, second = (qdiff.json(*FUZZ, "--count", 21, "--shard", f"{i}/2")["stats"] for i in (1, 2))
    assert (first["circuits"], second["circuits"]) == (11, 10)
    assert qdiff.json(*FUZZ, "--count", 10)["stats"]["statuses"] != second["statuses"]


def test_a_built_in_step_that_changed_nothing_is_trouble(qdiff):
    seed = qdiff.write("a.qasm", program("h q[0];"))
    ran = qdiff("fuzz", seed, "-b", "cirq+drop_empty_moments", "--count", 1)
    assert ran.returncode == 2
    assert "drop_empty_moments changed 0 of 1 circuit" in ran.stdout


def test_the_first_faults_of_an_adapter_are_told_and_all_are_counted(qdiff, python_with):
    python = python_with("""
        from qdiff_adapters import results
        results.pack_exact = None
    """)
    ran = qdiff(
        "fuzz", "-b", f"pyquil@{python}", "--no-deep", "--mode", "exact", "--count", 12, "--seed", 1
    )
    assert ran.stderr.count("a fault in qdiff's adapter: TypeError") == 5
    assert int(re.search(r"adapter fault (\d+)", ran.stdout)[1]) > 5


def test_a_seed_that_states_its_routes_is_first_run_on_those(qdiff):
    text = program("cswap q[0], q[1], q[2];")
    seeds = qdiff.write("a.qasm", text), qdiff.write("b.qasm", f"{text}// route: toy+optimise\n")
    plain, stated = (qdiff.json(*FUZZ, each, "--count", 1)["scope"]["stages"] for each in seeds)
    assert "export" in plain["toy"]
    assert stated["toy"] == ["build", "compile", "simulate"]


def test_a_seed_without_qubits_is_refused(qdiff):
    ran = qdiff(*FUZZ, qdiff.write("a.qasm", "OPENQASM 3.0;\ngphase(1);"), "--count", 1)
    assert (ran.returncode, "a seed has from 1 to" in ran.stderr) == (2, True)
