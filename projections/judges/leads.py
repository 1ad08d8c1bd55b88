"""Which cards could be behind something that a replay shows, by their text and by what has resolved."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

from msgspec import Struct

from ledger import events as ev
from ledger.cards.signs.deeds import Signs, signs_of_card
from ledger.cards.signs.reach import Reach
from ledger.cards.signs.sign import Condition, Does, Sign
from ledger.events.words import FIELD, MONSTER_ZONES, How
from projections.model.board import Board
from projections.model.card import Card

_STAYING = ("Continuous", "Field", "Equip")
_STANCES = {"attack": ("attack",), "defense": ("defense", "set"), "set": ("set", "set-attack")}


class ReplayLink(Struct, eq=False, gc=False):
    card: str
    player: int
    activated: int
    targeted: int = 0
    targets: tuple[str, ...] = ()
    negated: int = 0
    # The event and the turn at which it began to resolve.
    started: int = 0
    turn: int = 0
    # It resolved, and nothing on record changed.
    traceless: bool = False


class FieldExit(Struct, gc=False):
    """A card that has just left the field, as it was there."""

    card: Card
    event: int
    how: How
    controller: int
    since: int
    ties: dict[str, ReplayLink]


class Lead(Struct, gc=False):
    """A sentence that could apply now. It comes from a face-up card, or else from a `link` that has resolved."""

    source: Card
    sign: Sign
    player: int
    link: ReplayLink | None = None


class Text(Struct, frozen=True):
    name: str
    tags: tuple[str, ...]
    # None if there is no English text.
    signs: Signs | None
    # A monster or a Spell or Trap that stays, so that its text can apply without a chain link.
    stays: bool = True


_NO_TEXT = Text("", (), None)


@lru_cache(maxsize=20_000)
def _text(card: ev.Printing) -> Text:
    tags = (*card.types, *card.tribes, card.attribute) if card.kind else ()
    stays = card.kind not in ("spell", "trap") or any(word in _STAYING for word in card.types)
    return Text(card.name, tags, signs_of_card(card), stays)


class Leads:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.resolved: list[ReplayLink] = []
        # For each card, the links that targeted it or put it on the field since it last moved, by their cards.
        self.ties: dict[str, dict[str, ReplayLink]] = {}
        # Since the latest phase or effect began.
        self.departures: list[FieldExit] = []
        self._texts: dict[int | str, Text] = {}
        self._continuous: dict[Does, dict[str, list[Sign]]] = {}

    def text(self, card: Card) -> Text:
        key = card.printed.code or card.printed.name
        if key not in self._texts:
            printing = self.board.printings.of(card.printed.code, card.printed.name)
            self._texts[key] = _text(printing) if printing else _NO_TEXT
        return self._texts[key]

    def signs(self, card: Card, does: Does) -> tuple[Sign, ...]:
        signs = self.text(card).signs
        return signs.of(does) if signs else ()

    def is_read(self, card: Card) -> bool:
        return self.text(card).signs is not None

    def tie(self, card: str, link: ReplayLink) -> None:
        self.ties.setdefault(card, {})[link.card] = link

    def tie_of(self, card: Card, source: str) -> ReplayLink | None:
        return self.ties.get(card.id, {}).get(source)

    def moves(self, number: int, card: Card, move: ev.CardMoved, link: ReplayLink | None) -> None:
        """Called before the move. `link` is the one that is resolving."""
        if card.zone not in FIELD:
            self.ties.pop(card.id, None)
        elif not card.stays_itself_in(move.to):
            ties = self.ties.pop(card.id, {})
            if not card.face_down:
                self.departures.append(FieldExit(card, number, move.how, card.controller, card.face_up_since, ties))
        if link and move.to in FIELD and not link.negated:
            self.tie(card.id, link)

    def holds(self, source: Card, card: Card) -> bool:
        """Whether a face-up card is equipped to that card, or chose it since it came face-up."""
        link = self.tie_of(card, source.id)
        return source.equipped_to == card.id or bool(link and link.started > source.face_up_since)

    def standing(self, does: Does) -> Iterator[Lead]:
        known = self._continuous.setdefault(does, {})
        for source in self.board.field.values():
            if (signs := known.get(source.id)) is None:
                signs = known[source.id] = [sign for sign in self.signs(source, does) if not sign.activated]
            for sign in signs:
                if self.applies(source, sign):
                    yield Lead(source, sign, source.controller)

    def applies(self, source: Card, sign: Sign) -> bool:
        in_its_zone = sign.pendulum is None or sign.pendulum != (source.zone in MONSTER_ZONES)
        stays = self.text(source).stays or source.zone in MONSTER_ZONES
        return source.zone in FIELD and not source.face_down and in_its_zone and stays

    def of_link(self, link: ReplayLink, does: Does) -> Iterator[Lead]:
        source = self.board.cards[link.card]
        for sign in self.signs(source, does):
            if sign.activated or sign.reach.whom == "chosen" or not self.text(source).stays:
                yield Lead(source, sign, link.player, link)

    def lingering(self, does: Does, turns: int = 1) -> Iterator[Lead]:
        """From the links of that many turns, the latest first."""
        for link in reversed(self.resolved):
            if link.turn <= self.board.turn - turns:
                return
            yield from self.of_link(link, does)

    def in_play(self, does: Does, turns: int = 1) -> Iterator[Lead]:
        return chain(self.standing(does), self.lingering(does, turns))

    def about(self, does: Does, card: Card, turns: int = 1) -> list[Lead]:
        return [lead for lead in self.in_play(does, turns) if self.reaches(lead, card)]

    def reaches(self, lead: Lead, card: Card) -> bool:
        reach, source, link = lead.sign.reach, lead.source, lead.link
        if reach.whom == "itself":
            return card is source and (not link or link.started > card.face_up_since)
        if reach.whom == "foe":
            return self.board.are_battling(card, source)
        if reach.whom == "chosen":
            return self.tie_of(card, source.id) is link if link else self.holds(source, card)
        return self.fits(reach, source, lead.player, card)

    def fits(self, reach: Reach, source: Card, player: int, card: Card) -> bool:
        if (reach.side and (reach.side == "own") != (card.controller == player)) or (reach.other and card is source):
            return False
        if ("field" if card.zone in FIELD else card.zone) not in (reach.places or ("field",)):
            return False
        if reach.kinds and _kind(card) not in reach.kinds:
            return False
        if reach.stance and not _stands(card, reach.stance):
            return False
        text = self.text(card)
        return reach.describes(text.name, text.tags)

    def met(self, lead: Lead) -> bool | None:
        """Whether its condition holds on the board, or None if that cannot be told."""
        conditions = lead.sign.conditions
        return any(self._met(each, lead.source) for each in conditions) if conditions else None

    def _met(self, condition: Condition, source: Card) -> bool:
        reach, board, player = condition.cards, self.board, source.controller
        if reach.whom == "itself":
            return _stands(source, reach.stance or "face-up")
        piles = [board.piles[place, side] for place in reach.places if place != "field" for side in (0, 1)]
        cards = [card for place in (board.field, *piles) for card in place.values()]
        if condition.unlike:
            own = (card for card in cards if card.is_monster and card.controller == player)
            return any(not (reach.stance if card.face_down else self.fits(reach, source, player, card)) for card in own)
        if reach.names or reach.traits:
            cards = [card for card in cards if not card.face_down]
        count = sum(self.fits(reach, source, player, card) for card in cards)
        return condition.least <= count and (condition.most is None or count <= condition.most)


def _kind(card: Card) -> str:
    return "monster" if card.is_monster else "trap" if card.printed.kind == "trap" else "spell"


def _stands(card: Card, stance: str) -> bool:
    return not card.face_down if stance == "face-up" else card.position in _STANCES[stance]
