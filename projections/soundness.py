"""Whether events from elsewhere fit together. Anybody can seal a chain, so its hashes do not say."""

from collections.abc import Iterator
from functools import cache

from ledger import events as ev
from ledger import limits
from ledger.events import words
from ledger.events.abilities import Redirect
from projections.board import Board, BrokenRecord
from projections.line_of_play import rewinds, walk
from projections.rules.rulesets import rule_set

_CARD_FIELDS = ("card", "cards", "attacker", "target", "monster", "host", "saves", "source", "sources")
_CALL_FIELDS = ("call", "because")
_ZX_PLACES = {*words.SQUARES, *words.ZX_PILES, words.GONE}
_YGO_PLACES = {*words.FIELD - set(words.SQUARES), *words.YGO_PILES, words.MATERIAL, words.NO_ZONE, words.GONE}


def check_soundness(match: ev.Match) -> None:
    """Each event points only at earlier events, and at cards and places that are in its game."""
    for number, entry in enumerate(match.entries, 1):
        event = entry.event
        earlier = event.to if isinstance(event, ev.Rewound) else getattr(event, "event", None)
        if (earlier or 0) >= number or isinstance(event, ev.MatchOpened) != (number == 1):
            raise BrokenRecord(f"{match.id}: event {number} is out of place")
    if len(rewinds(match.entries)) > limits.REWINDS:
        raise BrokenRecord(f"{match.id}: it has more rewinds than the limit of {limits.REWINDS}")
    board, places = Board(), _ZX_PLACES if rule_set(match.opened.rules).game == "zx" else _YGO_PLACES
    for number, entry in walk(match.entries, board):
        for card in _cards_named(entry.event):
            if card not in board.cards or not card.strip():
                raise BrokenRecord(f"{match.id}: event {number} speaks of a card, {card!r}, that is not in the game")
        for place in _places_named(entry.event):
            if place is not None and place not in places:
                raise BrokenRecord(f"{match.id}: event {number} speaks of a place, {place!r}, that is not in the game")
        if len(board.cards) > limits.CARDS_IN_A_GAME:
            raise BrokenRecord(f"{match.id}: a game has more cards than the limit of {limits.CARDS_IN_A_GAME:,}")


def _places_named(event: ev.Event) -> tuple[str | None, ...]:
    match event:
        case ev.CardMoved():
            return event.to, event.bound_for
        case ev.CardDeclared():
            return event.zone, *(ability.to for ability in event.abilities if isinstance(ability, Redirect))
        case ev.DestroyAttempted(to=place) | ev.AbilityGranted(ability=Redirect(to=place)):
            return (place,)
    return ()


@cache
def _fields(kind: type[ev.Event | ev.Call]) -> list[str]:
    # A ruling may come after its game is over.
    return [] if kind is ev.RulingMade else [f for f in kind.__struct_fields__ if f in (*_CARD_FIELDS, *_CALL_FIELDS)]


def _cards_named(event: ev.Event | ev.Call) -> Iterator[str]:
    for field in _fields(type(event)):
        value = getattr(event, field)
        if isinstance(value, str):
            yield value
        elif isinstance(value, tuple):
            yield from value
        elif isinstance(value, ev.Call):
            yield from _cards_named(value)
