"""The history in plain sentences."""

from projections.reports.story.narration import Told, history

__all__ = ["Told", "history"]
