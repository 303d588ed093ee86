"""The engine runs checks, has them judged, and confirms alarms. It knows no oracle by name."""

from qdiff.engine.engine import Engine, Tell

__all__ = ["Engine", "Tell"]
