from concurrent.futures import ThreadPoolExecutor

import pytest

from qdiff._errors import UsageError
from qdiff.commands.regress.baseline import editing, read_baseline


def test_updates_at_the_same_moment_are_all_kept(tmp_path):
    path, names = tmp_path / "new" / "base.toml", [f"{number}.qasm" for number in range(40)]

    def update(name):
        with editing(path, "both") as baseline:
            baseline.absorb({name: {"toy": "differ"}})

    with ThreadPoolExecutor(8) as threads:
        list(threads.map(update, names))
    assert read_baseline(path).circuits == {name: {"toy": "differ"} for name in names}
    assert list(path.parent.iterdir()) == [path]
    with pytest.raises(UsageError, match="made with --mode both"), editing(path, "exact"):
        pass
