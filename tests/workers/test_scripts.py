"""Each script runs apart from the others and from the adapters."""

from qdiff.workers import Installation, Pool


def test_scripts_share_nothing_and_cannot_see_the_adapters():
    toy = Installation("toy")
    with Pool() as pool:
        assert pool.run_script(toy, "import os; os.spoiled = 1; exit(3)", False) == (3, "")
        check = "import os, sys; print(hasattr(os, 'spoiled'), 'qdiff_adapters' in sys.modules)"
        assert pool.run_script(toy, check, False) == (0, "False False\n")
        assert pool.run_script(toy, "import os; os.abort()", False).status == -6
        assert "ZeroDivisionError" in pool.run_script(toy, "1 / 0", False).output
