"""This module returns the findings of a run on one circuit."""

from qdiff.inputs.files import Input
from qdiff.run import Run
from tests.running import program


def findings(asker, body):
    return Run(*asker).compare_all([Input("a", text=program(body))]).findings
