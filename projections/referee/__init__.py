"""Statements in, events out, with the consequences that the rules require."""

from projections.referee.actions import Referee, stated_actions

__all__ = ["Referee", "stated_actions"]
