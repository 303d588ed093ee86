from hypothesis import given, settings
from hypothesis import strategies as st

import qdiff


@settings(deadline=None)
@given(a=st.integers(0, 7), b=st.integers(0, 7))
def test_it_adds_and_cleans_up(a, b):
    claim = f"b == {(a + b) % 8} && a == {a} && carry == 0"
    qdiff.assert_holds("docs/examples/adder.qasm", claim, {"a": a, "b": b})
