"""Checks that a match's events fit together. Valid hashes do not show that, since anybody can seal a chain."""

from collections.abc import Iterator
from typing import get_args

from ledger import events as ev
from ledger import limits
from ledger.events.effects import Redirect, find
from ledger.events.words import SPELL_ZONES
from projections.model.board import BrokenRecord
from projections.model.line_of_play import in_force, rewinds
from projections.rules.games import rule_set

_NAMING = ("card", "cards", "attacker", "target", "monster", "host", "saves", "source", "sources", "call", "because")
# A ruling or a decision may come after its game is over.
_LATE = (ev.RulingMade, ev.DisputeDecided)
# For each kind of event, the fields that name cards, places or an earlier event.
_CARD_FIELDS = {
    kind: [field for field in kind.__struct_fields__ if field in _NAMING and kind not in _LATE]
    for kind in (*get_args(ev.AnyEvent), ev.Call)
}
_PLACE_FIELDS = {
    ev.CardMoved: ("to", "bound_for"),
    ev.CardDeclared: ("zone", "effects"),
    ev.CardReread: ("effects",),
    ev.DestroyAttempted: ("to",),
    ev.AbilityGranted: ("ability",),
}
_POINTERS = {kind: "event" for kind in _CARD_FIELDS if "event" in kind.__struct_fields__} | {ev.Rewound: "to"}


def check_soundness(match: ev.Match) -> None:
    """Checks that each event points only at earlier events, and at cards and places that are in its game.

    Every import waits for this, so it builds no board, and takes a value apart only if it is not known as it stands.
    """
    # Release 1.0 let a recorder pass the limit, so only the work that the limit is there for is bounded.
    if len(rewinds(match.entries)) * len(match.entries) > limits.REWINDS * limits.EVENTS_IN_A_MATCH:
        raise BrokenRecord(f"{match.id}: it has more rewinds than the limit of {limits.REWINDS}")

    def unknown(what: str, name: str) -> BrokenRecord:
        return BrokenRecord(f"{match.id}: event {number} speaks of a {what}, {name!r}, that is not in the game")

    places = rule_set(match.opened.rules).game.places
    cards: set[str] = set()
    for number, entry in enumerate(match.entries, 1):
        event = entry.event
        kind = type(event)
        points_ahead = kind in _POINTERS and (getattr(event, _POINTERS[kind]) or 0) >= number
        if points_ahead or (kind is ev.MatchOpened and number > 1):
            raise BrokenRecord(f"{match.id}: event {number} is out of place")
        if kind is ev.CardDeclared or kind is ev.GameStarted:
            _follow(cards, event)
            if len(cards) > limits.CARDS_IN_A_GAME:
                raise BrokenRecord(f"{match.id}: a game has more cards than the limit of {limits.CARDS_IN_A_GAME:,}")
        elif kind is ev.Rewound:
            cards.clear()
            for _, kept in in_force(match.entries, number):
                _follow(cards, kept.event)
        for field in _CARD_FIELDS[kind]:
            if (value := getattr(event, field)) is not None and value not in cards:
                for card in _cards_in(value):
                    if card not in cards:
                        raise unknown("card", card)
        for field in _PLACE_FIELDS.get(kind, ()):
            if (value := getattr(event, field)) not in (None, ()) and value not in places:
                for place in _places_in(value):
                    if place not in places:
                        raise unknown("place", place)


def _follow(cards: set[str], event: ev.Event) -> None:
    if type(event) is ev.GameStarted:
        cards.clear()
    elif type(event) is ev.CardDeclared and event.card.strip():
        cards.add(event.card)


def _cards_in(value: object) -> Iterator[str]:
    if isinstance(value, ev.Call):
        for field in _CARD_FIELDS[ev.Call]:
            yield from _cards_in(getattr(value, field))
    elif isinstance(value, str | tuple):
        yield from (value,) if isinstance(value, str) else value


def _places_in(value: object) -> Iterator[str]:
    """A place, or those that abilities send cards to."""
    if isinstance(value, str):
        yield value
    else:
        yield from (SPELL_ZONES[0] if each.to == "spell-zone" else each.to for each in find(Redirect, value))
