"""Who went first in each game of a match, and how long it took. Both players saw this, so no view hides it."""

from msgspec import Struct

from ledger import events as ev
from projections.model.line_of_play import in_force


class Pace(Struct):
    # The seat that had turn 1. None if the record joins the game later.
    first: int | None = None
    # None if the game is unfinished, or its source has no clock.
    seconds: int | None = None


def pace_of_games(match: ev.Match) -> list[Pace]:
    games: list[Pace] = []
    game, began, turn, midway = Pace(), None, 0, False
    for _, entry in in_force(match.entries):
        match entry.event:
            case ev.GameStarted():
                games.append(game := Pace())
                began, turn, midway = entry.second, 0, False
            case ev.CardDeclared(zone=zone, kind=kind) if turn <= 1 and zone in ev.FIELD:
                # A log that sets a board up counts its turns from 1 too, however late in the game it begins.
                if kind != "token":
                    game.first, midway = None, True
            case ev.TurnStarted(player=player, number=number):
                if (turn, number) == (0, 1) and not midway:
                    game.first = player
                turn += 1
            case ev.GameEnded() if began is not None and entry.second is not None and entry.second >= began:
                game.seconds = entry.second - began
    return games
