"""Which cards could be behind something that a replay shows, by their text and by what has resolved."""

from collections.abc import Iterator
from itertools import chain

from msgspec import Struct

from ledger import events as ev
from ledger.events.words import FIELD, MONSTER_ZONES, How
from projections.judges.effect_parts import SOME, EffectPart
from projections.judges.replay_outlook import ReplayOutlook
from projections.judges.replay_text import CardText, Question, text_of
from projections.model.board import Board
from projections.model.card import Card
from projections.rules.outlook import Truth, all_true, maybe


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
    """A part of an effect that could apply now: a face-up card's, or else that of a `link` that has resolved."""

    source: Card
    part: EffectPart
    player: int
    link: ReplayLink | None = None


class Leads:
    def __init__(self, board: Board, *, by_engine: bool) -> None:
        self.board, self.by_engine = board, by_engine
        self.resolved: list[ReplayLink] = []
        # For each card, the links that targeted it or put it on the field since it last moved, by their cards.
        self.ties: dict[str, dict[str, ReplayLink]] = {}
        # Since the latest phase or effect began.
        self.departures: list[FieldExit] = []
        self._texts: dict[str, CardText] = {}
        self._continuous: dict[Question, dict[str, tuple[EffectPart, ...]]] = {}

    def text(self, card: Card) -> CardText:
        if (text := self._texts.get(card.id)) is None:
            text = self._texts[card.id] = text_of(self.board.printings.of(card.printed.code, card.printed.name))
        return text

    def parts(self, card: Card, question: Question, *, activated: bool = True) -> tuple[EffectPart, ...]:
        return self.text(card).parts(question, activated=activated)

    def is_read(self, card: Card) -> bool:
        return self.text(card).is_read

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

    def standing(self, question: Question) -> Iterator[Lead]:
        known = self._continuous.setdefault(question, {})
        for source in self.board.field.values():
            if (parts := known.get(source.id)) is None:
                if source.face_down:
                    continue
                text = self.text(source)
                if not (text.stays or source.zone in MONSTER_ZONES):
                    continue
                parts = known[source.id] = text.parts(question, activated=False)
            for part in parts:
                if self.applies(source, part):
                    yield Lead(source, part, source.controller)

    def applies(self, source: Card, part: EffectPart) -> bool:
        stays = self.text(source).stays or source.zone in MONSTER_ZONES
        return source.zone in FIELD and not source.face_down and stays and is_in_its_row(source, source.zone, part)

    def of_link(self, link: ReplayLink, question: Question) -> Iterator[Lead]:
        source = self.board.cards[link.card]
        text = self.text(source)
        for part in text.parts(question):
            if part.activated or part.on_the_chosen or not text.stays:
                yield Lead(source, part, link.player, link)

    def lingering(self, question: Question, turns: int = 1) -> Iterator[Lead]:
        """From the links of that many turns, the latest first."""
        for link in reversed(self.resolved):
            if link.turn <= self.board.turn - turns:
                return
            yield from self.of_link(link, question)

    def in_play(self, question: Question, turns: int = 1) -> Iterator[Lead]:
        return chain(self.standing(question), self.lingering(question, turns))

    def about(self, question: Question, card: Card, turns: int = 1) -> list[Lead]:
        return [lead for lead in self.in_play(question, turns) if self.reaches(lead, card)]

    def reaches(self, lead: Lead, card: Card) -> bool:
        part, source, link = lead.part, lead.source, lead.link
        if part.on_itself:
            return card is source and (not link or link.started > card.face_up_since)
        if part.cards == SOME and (part.is_unknown or (card is source and card.is_monster and not link)):
            return True
        if part.on_the_chosen:
            return self.tie_of(card, source.id) is link if link else self.holds(source, card)
        return self.outlook(source, lead.player).allows(part.cards, card)

    def outlook(self, source: Card, player: int) -> ReplayOutlook:
        return ReplayOutlook(
            self.board, source, player, text=self.text, has_chosen=self.holds, by_engine=self.by_engine
        )

    def met(self, lead: Lead) -> Truth:
        """Whether its conditions hold on the board. A part that has none gives nothing to check."""
        part = lead.part
        holds = all_true(map(self.outlook(lead.source, lead.player).holds, part.conditions))
        return holds if part.conditions and not (part.waits or part.is_unknown) else maybe(holds)


def is_in_its_row(card: Card, zone: str, part: EffectPart) -> bool:
    """A Pendulum Monster has one text as a monster, and another as a scale."""
    return card.printed.kind != "pendulum" or part.as_a_scale != (zone in MONSTER_ZONES)
