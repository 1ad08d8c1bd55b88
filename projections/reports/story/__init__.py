"""The history in plain sentences."""

from projections.reports.story.sentences import Told, history

__all__ = ["Told", "history"]
