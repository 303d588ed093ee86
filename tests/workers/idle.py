"""This module finds the processes of an engine's idle workers."""

from qdiff.workers import Installation


def workers_of(engine):
    engine.pool.catalogue(Installation("toy"))
    return [each._process.pid for each in engine.pool._workers[Installation("toy")].idle]
