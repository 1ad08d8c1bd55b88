"""A replay as its players saw it go by: one play for each click, with the chat in between."""

from collections.abc import Iterator
from itertools import groupby, takewhile
from typing import Literal

from msgspec import Struct

from ledger import events as ev

Kind = Literal["activation", "attack", "move", "life", "card", "turn", "signal", "chat", "call"]
# Of one click's events, the one that comes first here stands for it.
_KINDS: dict[type, Kind] = {
    ev.Activated: "activation",
    ev.AttackDeclared: "attack",
    ev.CardMoved: "move",
    ev.LifeChanged: "life",
    **dict.fromkeys((ev.Targeted, ev.PositionChanged, ev.CountersChanged, ev.ModifierStarted, ev.Revealed), "card"),
    **dict.fromkeys((ev.PenaltyGiven, ev.GameEnded, ev.GameStarted, ev.TurnStarted), "turn"),
    **dict.fromkeys((ev.PhaseStarted, ev.Gestured, ev.Shuffled, ev.Unrecognised), "signal"),
    ev.Chatted: "chat",
    ev.JudgeCalled: "call",
}
_RANKS = {kind: rank for rank, kind in enumerate(_KINDS)}


class Play(Struct, frozen=True):
    number: int
    event: ev.AnyEvent
    kind: Kind
    second: int | None
    # Of the cards in it. The first is the one that it is about.
    names: tuple[str, ...]

    @property
    def is_on_the_board(self) -> bool:
        """Whether something was done to a card or to life."""
        return self.kind in ("activation", "attack", "move", "life", "card")

    @property
    def is_major(self) -> bool:
        """Whether it is an activation, an attack or a Summon."""
        return self.kind in ("activation", "attack") or (
            type(self.event) is ev.CardMoved and self.event.how == "summon"
        )


def plays_of(match: ev.Match) -> list[Play]:
    """Rewound plays are among them, as the players argued over what they saw. It needs no board, so it is quick."""
    return list(_plays(match))


def last_major_plays(match: ev.Match, event: int, most: int = 3) -> list[int]:
    """The events of those before this event, in its game. They owe nothing to the chat, so any viewer may have them."""
    found: list[int] = []
    for play in takewhile(lambda play: play.number < event, _plays(match)):
        found = [] if type(play.event) is ev.GameStarted else [*found, play.number][-most:] if play.is_major else found
    return found


def _plays(match: ev.Match) -> Iterator[Play]:
    names: dict[str, str] = {}
    for _, action in groupby(enumerate(match.entries, 1), lambda each: each[1].action):
        stated = []
        for number, entry in action:
            if type(event := entry.event) is ev.CardDeclared:
                names[event.card] = event.name or "an unknown card"
            elif type(event) in _KINDS and not entry.added and not getattr(event, "at", ""):
                stated.append((number, entry))
        if stated:
            # An Xyz Summon moves its material first, and its monster last.
            number, entry = min(reversed(stated), key=lambda each: _RANKS[type(each[1].event)])
            cards = tuple(names[card] for card in _cards(entry.event))
            yield Play(number, entry.event, _KINDS[type(entry.event)], entry.second, cards)


def _cards(event: ev.AnyEvent) -> tuple[str, ...]:
    if isinstance(event, ev.AttackDeclared):
        return (event.attacker, event.target) if event.target else (event.attacker,)
    if isinstance(event, ev.Targeted | ev.Revealed):
        return event.cards
    return (card,) if (card := getattr(event, "card", None)) else ()
