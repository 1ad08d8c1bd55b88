"""Puts a floor call's cards on the board, with all that the judge has said of how the call begins."""

import re
from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from ledger import events as ev
from ledger.errors import Refused
from ledger.events import effects as fx
from ledger.events import statements as st
from ledger.events.actions import Action, Fact
from ledger.events.words import DECKS, SQUARES
from ledger.names import fold
from ledger.readers.notation.vocabulary import VOCABULARIES
from projections.desk.desk import Desk
from projections.desk.floor import situation as said
from projections.desk.floor.declaring import as_meant, declared, known_card, with_figures
from projections.desk.floor.library import library_of
from projections.desk.floor.order import episodes
from projections.desk.floor.situation import Situation, cards_in
from projections.desk.officiating.recorder import todays_readings
from projections.referee import Referee
from projections.rules.unread import missing_figures
from projections.rules.usable import usable


def pile_descriptions(effects: Sequence[fx.Effect]) -> tuple[fx.Selector, ...]:
    """What these effects count, look for or pick in a pile."""
    parts = fx.find(fx.Count | fx.Total | fx.Exists | fx.Choice, effects)
    described = (each.among if isinstance(each, fx.Choice) else each.cards for each in parts)
    return fx.distinct(each for each in described if fx.places_of(each))


class Setup:
    def __init__(self, situation: Situation, referee: Referee) -> None:
        self.situation, self.said = situation, situation.said
        self.referee, self.board, self.game = referee, referee.board, referee.scribe.rules.game
        # By its place, each card that came after the start.
        self.late: dict[int, Action] = {}
        # Nothing that was said shows whose turn it is.
        self.turn_is_guessed = False

    def _meanings(self, card: str) -> list[said.Means]:
        return [each for each in self.situation.all(said.Means).values() if each.card == card]

    def _state(self, *facts: Fact) -> None:
        if facts:
            self.referee.play(Action(0, facts=facts))

    def run(self, desk: Desk, at_hand: Collection[ev.Printing]) -> None:
        board, situation = self.board, self.situation
        for seat, life in enumerate(situation.life or ()):
            change = fx.ChangeLife(seat, board.life[seat] - life, "lose") if self.referee.under_way else None
            self.referee.play(Action(0, change or fx.ChangeLife(seat, life, "set")))
        self._state(*todays_readings(self.referee))
        for card in board.cards.values():
            if meanings := self._meanings(card.id):
                own = card.printed
                self._state(
                    ev.CardReread(card.id, as_meant(own.effects, meanings, self.game), own.level, own.atk, own.defense)
                )
        self._declare(desk, at_hand)
        self._state(*self._answers())
        if (player := self._first_player()) is not None and player != board.turn_player:
            self.begin_turn(st.Turn(player))
        for figure in self.situation.all(said.Figure).values():
            card = board.cards[figure.card]
            # A "?" counts as given once the card itself has changed it, even by nothing.
            source, now = card.id if figure.stat in missing_figures(board, card) else None, card.figure(figure.stat)
            if card.can_battle and now is not None and (source or now != figure.amount):
                self._state(ev.ModifierStarted(card.id, 0, figure.stat, figure.amount - now, 0, source=source))
            if card.can_battle and card.figure(figure.stat) != figure.amount:
                # It has no printed figure, as a Trap that is a monster, or had lost more than all of it.
                self._state(ev.ModifierStarted(card.id, 0, figure.stat, figure.amount, 0, "becomes"))

    def _declare(self, desk: Desk, at_hand: Collection[ev.Printing]) -> None:
        library, board = library_of(desk, self.game.id), self.board
        puts = self.situation.all(said.Put)
        taken, facts = set(map(fold, board.cards)), list[Fact]()
        squares = {card.zone for card in board.field.values() if card.zone in SQUARES and card.is_zx}
        # A card that is on or under another comes after it.
        for at, put in sorted(puts.items(), key=lambda each: bool(each[1].on or each[1].under)):
            if not re.fullmatch(r"\w+", put.card) or fold(put.card) in taken:
                raise Refused(f"'{put.card}' cannot be one more card's id")
            taken.add(fold(put.card))
            figures = [each.stat for each in self.situation.all(said.Figure).values() if each.card == put.card]
            card = with_figures(known_card(put, self.game, library, at_hand), figures)
            printed = as_meant(card.printed, self._meanings(put.card), self.game)
            own = tuple(declared(put, replace(card, printed=printed), self.game))
            takes_a_square = put.place in SQUARES and card.printing.kind != "player"
            if put.came_later or (takes_a_square and put.place in squares):
                self.late[at] = Action(at + 1, facts=own)
            else:
                facts += own
                squares |= {put.place} if takes_a_square else set()
        known = {*board.cards, *(put.card for put in puts.values())}
        for key in (card for each in self.said for card in cards_in(each)):
            # A token or an unnamed material gets its id only in play.
            if key not in known and not re.fullmatch(r"\w+-\w+", key):
                raise Refused("that card is not on the board. Take back what was said of it first")
        self._state(*facts)

    def _answers(self) -> Iterator[Fact]:
        """These last only until the turn ends."""
        board, listed = self.board, {(each.player, each.place) for each in self.situation.all(said.Lists).values()}
        places = VOCABULARIES[self.game.id].places
        piles = (
            (seat, place) for seat in (0, 1) for place in self.game.piles if place in places and place not in DECKS
        )
        tallies = []
        for counted in (each for each in self.situation.all(said.Counts).values() if each.card in board.cards):
            card = board.cards[counted.card]
            for cards in pile_descriptions(card.effects)[counted.nth : counted.nth + 1]:
                tallies.append(ev.Tally(card.controller, cards, counted.more))
        yield ev.PilesListed(tuple(ev.Pile(*pile) for pile in piles if pile not in listed), tuple(tallies))
        yield from (
            ev.Answered(e.card, e.yes, e.words)
            for e in self.situation.all(said.Answers).values()
            if e.card in board.cards
        )

    def _first_player(self) -> int | None:
        """Only the turn player attacks, and mostly it is they who Summon, or use an effect of Spell Speed 1."""
        board, plays = self.board, [self.said[each.at] for each in episodes(self.said, has_chains=self.game.has_chains)]
        first = plays[0] if plays else None
        if isinstance(first, said.Turn):
            return None
        if board.turn or (self.situation.turn is not None and not isinstance(first, said.Attacks)):
            return self.situation.turn
        before_the_next = plays[: next((n for n, each in enumerate(plays) if isinstance(each, said.Turn)), None)]
        acting = [each for each in before_the_next if getattr(each, "card", None) in board.cards]
        telling = [each for each in acting if not isinstance(each, said.Uses) or self._needs_its_own_turn(each)]
        self.turn_is_guessed = not telling
        attacks = [each for each in telling if isinstance(each, said.Attacks)]
        actor = next((getattr(each, "card", "") for each in (*attacks, *telling, *acting)), None)
        return board.cards[actor].controller if actor else 0

    def _needs_its_own_turn(self, use: said.Uses) -> bool:
        effects = usable(self.board.cards[use.card], use.number, use.option)
        return bool(effects) and all(each.speed == 1 and not each.triggers for each in effects) and not use.trigger

    def begin_turn(self, turn: st.Turn) -> None:
        is_the_first = not self.board.turn
        self.referee.play(Action(turn.line, turn))
        if not is_the_first:
            self._state(*self._answers())
