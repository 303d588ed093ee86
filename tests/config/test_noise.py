"""The value of `--noise` is checked."""

import pytest

from qdiff._errors import UsageError
from qdiff.config.noise import parse_noise


@pytest.mark.parametrize(
    "wrong",
    ["bit_flip=1.1", "bit_flip=-0.1", "bit_flip=nan", "bit_flip", "bitflop=0.1", "bit_flip=0,1"],
)
def test_a_bad_channel_is_refused(wrong):
    with pytest.raises(UsageError, match="--noise"):
        parse_noise((wrong,))
