"""This package makes random programs, and makes more circuits out of one."""

from qdiff.generate.derivation import derive
from qdiff.generate.mutators import MUTATORS
from qdiff.generate.programs import generate
from qdiff.generate.relations import RELATIONS, Reached
from qdiff.generate.rewrites import REWRITES
from qdiff.generate.variant import Variant

__all__ = ["MUTATORS", "RELATIONS", "REWRITES", "Reached", "Variant", "derive", "generate"]
