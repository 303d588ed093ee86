"""The engine runs checks, has them judged, and confirms alarms. It knows no oracle by name."""

from qdiff.engine.engine import INVALID_CASE, Engine, Tell

__all__ = ["INVALID_CASE", "Engine", "Tell"]
