"""The public functions share one engine, so that only the first call waits for an SDK."""

from functools import cache

from qdiff.engine import Engine


@cache
def shared_engine() -> Engine:
    return Engine()


def close_shared_workers() -> None:
    if shared_engine.cache_info().currsize:
        shared_engine().close()
        shared_engine.cache_clear()
