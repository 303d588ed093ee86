import time

import pytest

from qdiff.run import identity


@pytest.fixture
def digest(tmp_path, monkeypatch):
    def after_writing(name):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
        monkeypatch.setattr(identity, "_STARTED", time.time_ns())
        return identity._digest_of(str(tmp_path))

    return after_writing


def test_code_and_packages_count_and_a_projects_other_files_do_not(digest):
    counted = ["sdk/__init__.py", "sdk/data-files/a.json", "a.py", "space/a.so", "a.dist-info/R"]
    digests = list(map(digest, counted))
    assert len(set(digests)) == len(counted)
    others = ["a.json", "circuits/a.qasm", "found/a-1/reproduce.py", "sdk/__pycache__/a.pyc"]
    assert set(map(digest, others)) == {digests[-1]}


def test_links_are_followed_but_not_in_circles(digest, tmp_path, tmp_path_factory):
    elsewhere = tmp_path_factory.mktemp("checkout")
    (tmp_path / "sdk").symlink_to(elsewhere)
    (elsewhere / "back").symlink_to(tmp_path)
    assert digest("a.txt") != digest(elsewhere / "a.py")


def test_a_file_that_changed_since_the_start_may_not_be_what_was_loaded(tmp_path):
    (tmp_path / "a.py").touch()
    with pytest.raises(identity._Unknowable):
        identity._digest_of(str(tmp_path))


def test_outdated_bytecode_counts_under_a_prefix_too(
    digest, tmp_path, tmp_path_factory, monkeypatch
):
    prefix = tmp_path_factory.mktemp("prefix")
    monkeypatch.setenv("PYTHONPYCACHEPREFIX", str(prefix))
    bytecode = prefix / tmp_path.relative_to("/") / "a.cpython-311.pyc"
    digest(bytecode)
    time.sleep(0.02)  # the clock of files is coarse
    assert digest("a.py") != digest(bytecode)
