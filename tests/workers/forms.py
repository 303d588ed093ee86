"""This module names the forms of a circuit that passes take, and makes their routes."""

from qdiff.workers import parse_route

FORMS = {
    "cirq": ["joint", "inverted", "repeated", "symbols", "labels", "custom"],
    "qiskit": ["symbols", "registers", "custom", "loops", "labels"],
    "pennylane": ["labels", "custom"],
    "pyquil": ["custom"],
}


def route_of(asker, sdk, name):
    route = parse_route(f"{sdk}+pass,name=tests.planted.form_passes.{sdk}_{name}")
    return asker.engine.catalogue(route).resolve(route)
