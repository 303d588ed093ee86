import os
from pathlib import Path

import pytest

from qdiff.backends import Pool
from qdiff.oracles import Examiner, Settings

os.environ["_QDIFF_TEST_ADAPTERS"] = f"planted={Path(__file__).with_name('planted_adapter.py')}"


@pytest.fixture(scope="session")
def pool():
    with Pool(jobs=2) as pool:
        yield pool


@pytest.fixture(scope="session")
def examiner(pool):
    return Examiner(pool, Settings(shots=512))
