import pytest

from qdiff.checks import Case
from qdiff.workers import Installation, Pool, Unavailable
from qdiff.workers.pool import PoolClosed
from qdiff.workers.wire import circuit_payload
from qdiff_adapters.protocol import Probabilities, Request
from tests.running import program

TOY = Installation("toy")


def request(body):
    payload = circuit_payload(Case.of_text(program(body)).circuit)
    return Request(payload.data, payload.key, [], ("numpy", {}), Probabilities(), 1.0)


SOUND, DEADLY = request("h q[0];"), request("cz q[0], q[1];")


@pytest.mark.parametrize(
    ("fault", "status"), [("segfault_on_cz", "crash"), ("hang_on_cz", "timeout")]
)
def test_a_lost_worker_is_placed_and_replaced(toy, fault, status):
    pool = toy(fault).engine.pool
    reply = pool.ask(TOY, DEADLY, 0.5)
    assert (reply.status, reply.stage, reply.part, reply.died) == (
        status,
        "simulate",
        "numpy",
        True,
    )
    assert pool.ask(TOY, SOUND, 60).status == "ok"


def test_a_batch_is_answered_whole_or_not_at_all(toy):
    pool = toy("exit_on_cz").engine.pool
    assert pool.ask_all(TOY, [SOUND, DEADLY], 60) == []
    assert [each.status for each in pool.ask_all(TOY, [SOUND, SOUND], 60)] == ["ok", "ok"]


def test_an_sdk_that_cannot_start_says_so(tmp_path):
    with (
        Pool(1, {"toy": str(tmp_path / "python")}) as pool,
        pytest.raises(Unavailable, match="toy"),
    ):
        pool.catalogue(TOY)


def test_a_closed_pool_answers_nothing(toy):
    pool = toy().engine.pool
    pool.close()
    with pytest.raises(PoolClosed):
        pool.ask(TOY, SOUND, 60)
