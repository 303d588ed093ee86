"""What one installed SDK offers, as its worker describes it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from qdiff._files import unknown
from qdiff.workers.routes import Part, Route, SpecError, parse_route
from qdiff_adapters.protocol import Accepts, Message

Stage = Literal["import", "compile", "simulate", "export"]


@dataclass(frozen=True)
class Offer:
    """A simulator or a step. Each option's first value is its default."""

    name: str
    stage: Stage
    summary: str
    options: Mapping[str, Sequence[str]]
    splits: bool = False
    boilerplate: Sequence[str] = ()

    def settings(self, part: Part | None) -> dict[str, str]:
        defaults = {name: values[0] for name, values in self.options.items()}
        return defaults | dict(part.options if part else ())


class Catalogue:
    def __init__(self, installation: Route, description: Message) -> None:
        self.installation = installation
        self.packages: dict[str, str] = description["packages"]
        self.version = next(iter(self.packages.values()))
        self.noisy: str | None = description["noisy"]  # the simulator that takes noise
        self.slow_steps = frozenset(description["slow_steps"])
        offers = [Offer(**fields) for fields in description["parts"]]
        self.simulators = {offer.name: offer for offer in offers if offer.stage == "simulate"}
        self.steps = {offer.name: offer for offer in offers if offer.stage != "simulate"}
        self._plain = Accepts.from_json(description["plain"])
        self._with_modifiers = Accepts.from_json(description["with_modifiers"])
        routes = (parse_route(installation.sdk + route) for route in ["", *description["routes"]])
        resolved = (self.resolve(replace(each, release=installation.release)) for each in routes)
        self.routes = list(dict.fromkeys(resolved))

    def accepts(self, backend: Route) -> Accepts:
        return self._with_modifiers if backend.modifiers else self._plain

    def simulator(self, backend: Route) -> Offer:
        name = backend.simulator.name if backend.simulator else ""
        return self.simulators[name] if name else next(iter(self.simulators.values()))

    def stages(self, backend: Route) -> list[Stage]:
        return [self.steps[step.name].stage for step in backend.steps]

    def imports(self, backend: Route) -> bool:
        return self.stages(backend)[:1] == ["import"]

    def resolve(self, backend: Route) -> Route:
        """The backend in its one canonical spelling, or a SpecError."""
        try:
            name = backend.simulator.name if backend.simulator else ""
            if name and name not in self.simulators:
                raise SpecError(unknown("simulator", name, self.simulators))
            simulator = _checked(backend.simulator or Part(""), self.simulator(backend))
            for step in backend.steps:
                if step.name not in self.steps:
                    raise SpecError(unknown("step", step.name, [*self.steps, "modifiers"]))
            self._check_order(backend)
            steps = tuple(_checked(step, self.steps[step.name]) for step in backend.steps)
        except SpecError as error:
            raise SpecError(f"{backend}: {error}") from None
        is_default = simulator == Part(next(iter(self.simulators)))
        return replace(backend, simulator=None if is_default else simulator, steps=steps)

    def _check_order(self, backend: Route) -> None:
        stages = self.stages(backend)
        if backend.modifiers and self.imports(backend):
            raise SpecError("an importer reads the text itself, so +modifiers cannot come first")
        for index in range(1, len(stages)):
            if (stages[index] == "import") != backend.with_steps(backend.steps[:index]).exports:
                raise SpecError("an importer comes first or after a QASM export, and only it does")


def _checked(part: Part, offer: Offer) -> Part:
    given = dict(part.options)
    for name, value in given.items():
        if name not in offer.options:
            raise SpecError(unknown(f"option of {offer.name}", name, offer.options))
        if value not in offer.options[name]:
            raise SpecError(f"{name} is one of {', '.join(offer.options[name])}, not {value!r}")
    changed = [(n, given[n]) for n, values in offer.options.items() if given.get(n) in values[1:]]
    return Part(offer.name, tuple(changed))
