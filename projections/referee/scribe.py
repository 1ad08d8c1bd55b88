"""Writes events, and shows each to the judge, who says what is due next."""

from collections.abc import Callable, Sequence
from copy import copy

from msgspec.structs import replace

from ledger import events as ev
from ledger import limits
from ledger.errors import Mistake
from ledger.events.statements import AnyStatement
from ledger.events.words import FIELD, NO_ZONE, SPELL_ZONES, How, usual_position
from projections.judges.log.judge import LogJudge
from projections.model.board import Board
from projections.model.card import Card, figure_with
from projections.model.line_of_play import in_force, play_of
from projections.referee.names import name_of
from projections.referee.onlooker import Onlooker
from projections.referee.zones import free_zone
from projections.rules.abilities import Hit, as_called_for, standing_modifiers
from projections.rules.alterations import alterations
from projections.rules.destination import destination
from projections.rules.games import rule_set
from projections.rules.pile_move import Destination
from projections.rules.ygo.negation import is_no_monster_any_more, standing_negations

# Real boards come to rest in a handful of passes.
MOST_PASSES = 50
MOST_ROUNDS = 500


class TableRulings:
    """What the table ruled about the action being refereed. The ledger follows it."""

    def __init__(self, events: Sequence[ev.Event] = ()) -> None:
        self.calls = [event.call for event in events if isinstance(event, ev.Claimed)]
        self.survivors = {call.card for call in self.calls if not call.destroyed}
        self.destinations = {call.card: call for call in self.calls if call.to}
        self.damage = {(e.card, e.player): e.amount for e in events if isinstance(e, ev.DamageClaimed)}

    def destination(self, card: str, to: str, how: How) -> str:
        """Where the table put a card that is bound for `to`. A call redirects one move only, of the kind it names."""
        call, destroyed = self.destinations.get(card), how == "destroy"
        if call and (destroyed or not (call.destroyed or to in FIELD or to == NO_ZONE)):
            return self.destinations.pop(card).to or to
        return to


def _rewinds_to(entries: Sequence[ev.Entry]) -> list[int]:
    return [entry.event.to for entry in entries if type(entry.event) is ev.Rewound]


class Scribe:
    def __init__(self, opened: ev.MatchOpened, board: Board | None = None) -> None:
        self.entries: list[ev.Entry] = []
        self.board = board or Board()
        self.rules = rule_set(opened.rules, opened.options)
        self.judge = LogJudge(self.rules, self.board)
        self.onlooker: Onlooker | None = None
        self.action = 0
        self.line: int | None = None
        self.table = TableRulings()
        self._statement: AnyStatement | None = None
        # Like the statement, this goes on an action's first event.
        self._edition = 1
        # How the game ends with this action, if it does.
        self.ending: ev.GameEnded | None = None

    def fork(self) -> "Scribe":
        other = copy(self)
        other.entries, other.judge = list(self.entries), self.judge.fork()
        other.board = other.judge.board
        return other

    def can_follow(self, entries: Sequence[ev.Entry]) -> bool:
        """Whether `entries`, which continue this scribe's own, rewind none of what it has seen."""
        known = len(self.entries)
        return known <= len(entries) and all(to >= known for to in _rewinds_to(entries[known:]))

    def follow(self, entries: Sequence[ev.Entry]) -> None:
        """Shows the judge the entries that this scribe has not seen yet. `can_follow` must be true of them."""
        known = len(self.entries)
        new = entries[known:]
        self.board.printings.add(new)
        line = [e for e in in_force(entries) if e[0] > known] if _rewinds_to(new) else list(enumerate(new, known + 1))
        self.judge.watch(play_of(line))
        self.judge.rest()
        self.entries += new
        self.action = max([self.action, *(entry.action for entry in new)])

    def begin(self, line: int | None, statement: AnyStatement | None, table: TableRulings) -> None:
        self.action += 1
        self.line, self._statement, self.table = line, statement, table
        self.ending = None
        self._edition = ev.EDITION

    def write(self, event: ev.AnyEvent, *, stated: bool = False) -> None:
        if len(self.entries) >= limits.EVENTS_IN_A_MATCH:
            raise Mistake(f"a match can have at most {limits.EVENTS_IN_A_MATCH:,} events")
        entry = ev.Entry(event, self.action, self.line, not stated, self._statement, edition=self._edition)
        self._statement, self._edition = None, 1
        self.entries.append(entry)
        self.board.printings.add((entry,))
        self.judge.watch(((len(self.entries), entry),))
        if len(self.board.field) > limits.CARDS_ON_THE_FIELD:
            raise Mistake(
                f"the field cannot hold more than {limits.CARDS_ON_THE_FIELD} cards", "Give each its own place"
            )
        if len(self.board.granted) > limits.GRANTED_IN_A_TURN:
            raise Mistake(
                f"effects can give at most {limits.GRANTED_IN_A_TURN} abilities in one turn", "Add the turn lines"
            )

    def look_at_life(self) -> None:
        """Whoever runs out first has lost, whatever else the action goes on to do."""
        life = self.board.life
        if 0 in life and not (self.ending or self.board.result):
            self.ending = ev.GameEnded(life.index(max(life)) if any(life) else None, "life")

    def move(self, card: Card, where: Destination, how: How, *, stated: bool = False, **more: object) -> None:
        """One move, with the ends of the card's modifiers and the moves of its materials."""
        to = self.table.destination(card.id, where.to, how)
        if to not in (where.to, where.via):
            where = Destination(to, where.rule, usual_position(to), where.bound_for or where.to)
        move = ev.CardMoved(card.id, where.to, how, position=where.position, bound_for=where.bound_for)
        move = replace(move, **more)
        hosted = card.can_battle
        self.change(card, move, stated=stated)
        for material in self.board.materials(card.id) if hosted and not card.can_battle else ():
            if move.host:
                self.write(ev.CardMoved(material.id, move.to, "material", host=move.host))
            else:
                self.send(material, self.rules.game.discard_pile, "rule")

    def send(self, card: Card, bound: str, how: How, *, stated: bool = False) -> None:
        self.move(card, destination(self.board, self.rules, card, bound), how, stated=stated)

    def back_to_its_zone(self, trap: Card) -> None:
        if zone := free_zone(self.board, SPELL_ZONES, trap.controller, preferred=trap.came_from):
            self.move(trap, Destination(zone, "", usual_position(zone, trap.position)), "rule", side=trap.controller)
        else:
            self.send(trap, "graveyard", "rule")

    def change(self, card: Card, event: ev.CardMoved | ev.PositionChanged, *, stated: bool) -> None:
        modifiers = card.modifiers
        self.write(event, stated=stated)
        for modifier in modifiers if not card.modifiers else ():
            self.write(ev.ModifierEnded(card.id, modifier.modifier, modifier.stat))

    def deal(self, right: Hit, source: str, *, battle: bool) -> None:
        # During an attack, a ruled amount is the battle damage, and not an effect's.
        ruled = self.table.damage if battle or self.board.battle is None else {}
        amount = ruled.pop((right.card, right.player), right.amount)
        if right.card:
            self.write(ev.Damaged(right.card, amount, right.dealt, source), stated=not battle)
        elif right.player is not None:
            if amount or not right.gain:
                taken = ev.LifeChanged(right.player, -amount, "battle" if battle else "effect", right.dealt)
                self.write(replace(taken, reflected=right.reflected), stated=not battle)
            if right.gain and amount == right.amount:
                self.write(ev.LifeChanged(right.player, right.gain, "gain"))
        for shield in right.shields:
            self.write(shield)

    def deal_as_ruled(self, source: str, *, battle: bool) -> None:
        """Damage that the table gave and the rules did not."""
        for (card, player), amount in list(self.table.damage.items()):
            if amount:
                # Battle damage to the attacker can only have come from its target.
                back = self.board.battle.target if self.board.battle and card == source else None
                self.deal(Hit(card, player, 0, 0), back or source, battle=battle)

    def start_modifier(self, modifier: ev.ModifierStarted, *, stated: bool = False) -> None:
        card = self.board.cards[modifier.card]
        result = figure_with(card.printed_figure(modifier.stat), modifier.stat, (*card.modifiers, modifier)) or 0
        if abs(result) > limits.FIGURE:
            raise Mistake(f"the figure of {name_of(card)} would pass {limits.FIGURE:,}")
        if len(card.modifiers) >= (most := limits.MODIFIERS_ON_A_CARD):
            raise Mistake(f"{name_of(card)} would have more than {most} changes to its figures at once")
        self.write(replace(modifier, modifier=len(self.entries) + 1, result=result), stated=stated)

    def end_modifier(self, modifier: ev.ModifierStarted) -> None:
        card = self.board.cards[modifier.card]
        rest = tuple(other for other in card.modifiers if other is not modifier)
        result = figure_with(card.printed_figure(modifier.stat), modifier.stat, rest)
        self.write(ev.ModifierEnded(card.id, modifier.modifier, modifier.stat, result))

    def end_modifiers(self, is_over: Callable[[str, int], bool]) -> None:
        for m in [m for card in self.board.field.values() for m in card.modifiers if is_over(m.lasts, m.modifier)]:
            self.end_modifier(m)

    def _refresh_negations(self) -> None:
        for card in [card for card in self.board.field.values() if is_no_monster_any_more(self.board, card)]:
            self.back_to_its_zone(card)
        wanted = standing_negations(self.board)
        for card in list(self.board.field.values()):
            negated = bool(card.negations) and any(each.terms.lasts == "standing" for each in card.negations)
            if negated and card.id not in wanted:
                self.write(ev.NegationEnded(card.id))
            elif card.id in wanted and not negated:
                self.write(ev.EffectsNegated(card.id, "standing", wanted[card.id].id))

    def _refresh_alterations(self) -> None:
        wanted = alterations(self.board)
        for card in (*wanted, *sorted(self.board.altered - wanted.keys())):
            if self.board.cards[card].altered != wanted.get(card):
                self.write(wanted.get(card, ev.CardAltered(card)))

    def _has_lost_its_source(self, modifier: ev.ModifierStarted) -> bool:
        source = self.board.cards[modifier.source or modifier.card]
        return not (source.in_force and source.face_up_since < modifier.modifier)

    def refresh(self) -> None:
        """Works the standing abilities out again."""
        for _ in range(MOST_PASSES):
            before = len(self.entries)
            self._refresh_negations()
            self._refresh_alterations()
            wanted = standing_modifiers(self.board)
            for m in [m for card in self.board.field.values() for m in card.modifiers]:
                if m.lasts == "standing" and wanted[key := as_called_for(m)] > 0:
                    wanted[key] -= 1
                elif m.lasts == "standing" or (m.lasts == "source" and self._has_lost_its_source(m)):
                    self.end_modifier(m)
            for modifier in wanted.elements():
                self.start_modifier(modifier)
            if len(self.entries) == before:
                return
        raise Mistake(
            "abilities on the board feed each other without end",
            "If this is an infinite loop, leave one of them out and name the cause with a 'loop CARD' line",
        )

    def carry_out(self) -> None:
        """Makes the payments and the moves that the rules now require, all at once."""
        required = self.judge.required
        while required.owed:
            self.write(required.owed.pop(0))
        for card, due in list(required.moves.items()):
            if card in required.moves and not (due.verdict and card in self.table.survivors):
                self.move(self.board.cards[card], due.where, due.how)

    def settle(self, first_round: int = 1) -> None:
        """Z/X's priority preprocessing, or Yu-Gi-Oh!'s game mechanics: round after round, until none is left."""
        for round_ in range(first_round, MOST_ROUNDS):
            self.refresh()
            if not self.judge.logic.pending():
                return
            self.write(ev.RuleCheck(round_))
            self.carry_out()
        raise Mistake("the rules do not come to rest on this board")
