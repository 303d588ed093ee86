"""The planner turns cases, routes and options into checks, fallbacks included. It runs nothing."""

from qdiff.plan.case import plan_case
from qdiff.plan.choices import Choices
from qdiff.plan.route import examine, examine_laws

__all__ = ["Choices", "examine", "examine_laws", "plan_case"]
