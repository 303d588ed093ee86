from qdiff.oracles.against_peers import AgainstPeers
from tests.oracles.answers import ROUTE, TASK, answer, tally


def test_peers_that_disagree_blame_nobody():
    right, wrong, other = (answer(tally(each)) for each in ({0: 1}, {1: 1}, {2: 1}))
    oracle = AgainstPeers([ROUTE, ROUTE])
    assert oracle.judge(TASK, [wrong, right, right]).status == "differ"
    assert oracle.judge(TASK, [wrong, right, other]).status == "inconclusive"
