"""This package holds distances, significance tests and shot plans.

docs/verdicts.md gives the method.
"""

from qdiff.stats.compare import Evidence, Test, compare_samples, compare_to_exact
from qdiff.stats.confirm import (
    CONFIRM_FACTOR,
    FLAG_LEVEL,
    RUN_FALSE_ALARM_RISK,
    Decision,
    confirm_level,
    decide,
)
from qdiff.stats.distances import cross_entropy, hellinger, total_variation
from qdiff.stats.power import POWER, detectable, plan_shots, pooled_share

__all__ = [
    "CONFIRM_FACTOR",
    "FLAG_LEVEL",
    "POWER",
    "RUN_FALSE_ALARM_RISK",
    "Decision",
    "Evidence",
    "Test",
    "compare_samples",
    "compare_to_exact",
    "confirm_level",
    "cross_entropy",
    "decide",
    "detectable",
    "hellinger",
    "plan_shots",
    "pooled_share",
    "total_variation",
]
