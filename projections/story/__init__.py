"""The history in plain sentences."""

from projections.story.telling import Told, history

__all__ = ["Told", "history"]
