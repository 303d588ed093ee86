"""This package keeps isolated, cached environments of other SDK releases.

docs/install.md gives the rules.
"""

from qdiff.envs.cache import Environment, list_environments, remove_environment
from qdiff.envs.interpreters import find_interpreter, interpreter_of, list_releases

__all__ = [
    "Environment",
    "find_interpreter",
    "interpreter_of",
    "list_environments",
    "list_releases",
    "remove_environment",
]
