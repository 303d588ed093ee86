"""This module finds the places at which a circuit can be edited, in branches and loops too."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from qdiff.ir.compact import is_static
from qdiff_adapters.circuit import Body, Circuit, Gate, Measure, Nested, Operation, bodies_of


@dataclass(frozen=True, slots=True, eq=False)
class Site:
    """A site is the gap before `block[index]`.

    The block is arm number `arm` of the operation at `parent`.
    """

    block: Body
    index: int
    parent: Site | None = None
    arm: int = 0

    @property
    def operation(self) -> Operation | None:
        return self.block[self.index] if self.index < len(self.block) else None

    def splice(self, circuit: Circuit, count: int, new: Iterable[Operation]) -> Circuit:
        """Returns the circuit with `new` in place of the `count` operations from here on."""
        block = (*self.block[: self.index], *new, *self.block[self.index + count :])
        if self.parent is None:
            return replace(circuit, body=block)
        owner = self.parent.operation
        assert isinstance(owner, Nested)
        return self.parent.splice(circuit, 1, [with_arm(owner, self.arm, block)])


def with_arm(owner: Nested, arm: int, block: Body) -> Operation:
    return owner.with_bodies([*owner.bodies[:arm], block, *owner.bodies[arm + 1 :]])


def sites_in(block: Body, parent: Site | None = None, arm: int = 0) -> Iterator[Site]:
    for index in range(len(block) + 1):
        site = Site(block, index, parent, arm)
        yield site
        for number, inner in enumerate(bodies_of(site.operation)):
            yield from sites_in(inner, site, number)


def gaps(circuit: Circuit) -> list[Site]:
    """Returns where new gates may go: before the closing measurements, so that these stay final."""
    body, end = circuit.body, len(circuit.body)
    if is_static(circuit):
        end = next((index for index, op in enumerate(body) if isinstance(op, Measure)), end)
    while end and isinstance(body[end - 1], Measure):
        end -= 1
    return [site for site in sites_in(body) if site.parent or site.index <= end]


def gate_sites(circuit: Circuit) -> list[tuple[Site, Gate]]:
    return [(site, op) for site in sites_in(circuit.body) if isinstance(op := site.operation, Gate)]
