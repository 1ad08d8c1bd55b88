"""Follows a manual simulator's record, and keeps what may explain the next move."""

from bisect import bisect_left
from weakref import proxy

from ledger import events as ev
from ledger.events import effects as fx
from ledger.events.words import FIELD, MONSTER_ZONES
from ledger.names import words
from projections.judges.duelingbook.clues import LAST_ACTIVATIONS, PAUSE_SECONDS, DeclaredBattle, PointedEquip, is_spent
from projections.judges.duelingbook.effects import EffectMatcher
from projections.judges.duelingbook.figures import Odds, bearing_on
from projections.judges.duelingbook.review_notes import ReviewNotes
from projections.judges.judge import Judge
from projections.judges.leads import Lead, Leads
from projections.model.card import Card
from projections.model.handlers import handlers
from projections.model.record_rules import PENALTY, UNKNOWN
from projections.model.verdicts import Destruction, Escape, Reason
from projections.rules.ygo.special_cases import PROTECTION


class Watcher(Judge):
    ENDS_ACTIONS = False

    def new_game(self) -> None:
        super().new_game()
        self.leads = Leads(self.board, by_engine=False)
        self.effects = EffectMatcher(self.leads)
        # With no cycle, a match is freed as soon as it is judged.
        self.review = ReviewNotes(proxy(self), self.leads)
        # Cards that the opponent pointed at with no activation to go with it: the event, and its second.
        self.singled_out: dict[str, tuple[int, int]] = {}
        self.equips: dict[str, PointedEquip] = {}
        self.fight: DeclaredBattle | None = None
        # The figures that its battlers may have had, as the first of them left.
        self.odds: Odds | None = None
        # Monsters that lost on their figures this turn, and were still there afterwards.
        self.overdue: dict[str, DeclaredBattle] = {}
        # Doubtful moves that a Summon straight afterwards would show to be materials or Tributes.
        self.doubtful: list[Destruction] = []
        # The monsters that have just left for no known reason, and whether the last to leave may yet be one.
        self.unexplained: list[Card] = []
        self.revocable = False
        # The card that is moving is a Set Spell or Trap, and nothing accounts for that.
        self.unflipped = False
        self.last_departure = 0

    @property
    def second(self) -> int:
        """Without a clock, only the order of the plays counts."""
        return self.entry.second or 0

    def finish(self, *, mid_action: bool = False) -> None:
        if not mid_action:
            self._close_fight()
        super().finish(mid_action=mid_action)

    def _before_attack(self, event: ev.AttackDeclared) -> None:
        fight = self.fight
        self.effects.attack(event.attacker)
        # Players often click the same attack twice.
        if fight and not fight.left and (fight.attacker.id, fight.target.id) == (event.attacker, event.target):
            return
        if fight:
            fight.replayed = fight.attacker.id == event.attacker
        self._close_fight()
        effects = self.effects
        # An attack can be clicked while the opponent is still resolving something.
        effects.open = [last for last in effects.open if self.second - last.second <= PAUSE_SECONDS]
        if self.board.result:
            return
        attacker = self.board.cards[event.attacker]
        target = None if event.target is None else self.board.cards[event.target]
        self.review.attack(attacker, target)
        if target and attacker.zone in MONSTER_ZONES and target.zone in MONSTER_ZONES and attacker is not target:
            self.fight = DeclaredBattle(attacker, target, self.number, unseen=target.face_down)
            self.fight.weigh(self.rules)

    def _after_figures_changed(self, event: ev.ModifierStarted | ev.PositionChanged) -> None:
        if (fight := self.fight) and not fight.left:
            fight.unseen &= fight.target.face_down
            fight.weigh(self.rules)

    def _close_fight(self) -> None:
        fight, self.fight = self.fight, None
        if fight is None:
            return
        odds = self.odds if fight.left and self.odds else Odds.of(self.leads, fight.attacker, fight.target)
        self.review.battle(fight, odds)
        for card in (fight.attacker, fight.target):
            # A judge's correction can also have taken it away.
            if card.id in fight.left or card.zone not in MONSTER_ZONES:
                continue
            rule, stayed = UNKNOWN, "it stayed on the field"
            if fight.loses(card.id) and (guards := self._guards(fight, card)):
                guard = self.board.name(guards[0].source.id, shown=True)
                self.overdue[card.id] = fight
                rule, stayed = PROTECTION, f"{stayed}, and {guard} says: “{guards[0].part.text}”"
            elif fight.loses(card.id):
                self.overdue[card.id] = fight
                if self.leads.is_read(card):
                    self.review.stayed(fight, card, odds)
                stayed = (
                    "the game ended before it was moved" if self.board.result else f"{stayed}, for no stated reason"
                )
            elif fight.outcome and not fight.unseen:
                rule = fight.outcome.rule
            # Filed under the attack: the event that ends the wait may belong to the next turn or game.
            reasons = (*fight.story(self.board, card), Reason(fight.event, stayed))
            self.escapes.append(Escape(fight.event, card.id, rule, reasons))

    def _guards(self, fight: DeclaredBattle, card: Card) -> list[Lead]:
        """The texts that can have kept a loser. The likeliest is that of a card which was given up in its place."""
        substitutes = (
            Lead(other, part, other.controller)
            for other in fight.given_up
            for part in self.leads.parts(other, "protects", activated=False)
            if isinstance(part.node, fx.Save) and fx.THIS in fx.terms(part.node.substitute or fx.ANY)
        )
        paid = (lead for lead in substitutes if self.leads.reaches(lead, card))
        return [*paid, *bearing_on(self.leads, "protects", card)]

    def _move_on(self, event: ev.Event) -> None:
        """A phase or a turn begins only once the last chain and battle are over."""
        self._close_fight()
        self.effects.move_on()
        self.singled_out, self.doubtful, self.unexplained, self.review.latest = {}, [], [], []

    def _end_turn(self, event: ev.Event) -> None:
        self._move_on(event)
        self.review.end_turn()
        self.effects.delayed.clear()
        self.overdue = {}

    def _before_game(self, event: ev.GameStarted) -> None:
        self._close_fight()
        super()._before_game(event)

    def _after_life_changed(self, event: ev.LifeChanged) -> None:
        self.review.life_changed(event)

    def _after_activated(self, event: ev.Activated) -> None:
        card = self.board.cards[event.card]
        if not (card.on_field or card.zone == "hand" or self.board.result):
            self.review.check_trigger(card, self.effects.uses_here(card))
        self._activate(card, event.player)

    def _activate(self, card: Card, player: int) -> None:
        activation = self.effects.activate(card, player, self.number, self.second)
        self.review.activated(activation)
        self.doubtful, self.unexplained = [], []
        if self.fight and self.fight.disturbed is None:
            self.fight.disturbed = activation

    def _after_targeted(self, event: ev.Targeted) -> None:
        for card in map(self.board.cards.__getitem__, event.cards):
            last = self.effects.point(card, event.player or 0, self.number, self.second)
            if last and last.card.printed.kind == "equip" and card.zone in MONSTER_ZONES:
                self.equips.setdefault(last.card.id, PointedEquip(card, self.number))
            elif not last and card.controller != event.player:
                self.singled_out[card.id] = (self.number, self.second)

    def _after_move(self, move: ev.CardMoved) -> None:
        super()._after_move(move)
        card = self.board.cards[move.card]
        if card.came_from in FIELD and not (card.came_from in MONSTER_ZONES and move.to in MONSTER_ZONES):
            self._left_the_field(card)
        elif move.how == "summon" and (self.doubtful or self.unexplained):
            self._summoned(card)
        if self.fight and move.to in ("graveyard", "banished"):
            self.fight.given_up.append(card)
        self.singled_out.pop(card.id, None)
        self.effects.moved(card, move, self.number, self.second)
        if self.unflipped:
            self.effects.used_unflipped(card, card.controller, self.number, self.second)
        elif move.how == "summon":
            self._tie_equip(card)
        elif (card.came_from, move.to) in (("hand", "graveyard"), ("graveyard", "banished")):
            self.review.paid()
        # The site has no button to activate a Trap from the hand.
        laid_down = move.how == "move" and card.came_from == "hand" and card.on_field and is_spent(card)
        if laid_down and self.leads.is_read(card):
            self._activate(card, card.controller)

    def _tie_equip(self, monster: Card) -> None:
        """An Equip Spell that Summons a monster is equipped to it."""
        for last in self.effects.open[-1:]:
            summons = any(use.summons for use in last.uses)
            if summons and last.card.printed.kind == "equip" and last.player == monster.controller:
                self.equips.setdefault(last.card.id, PointedEquip(monster, self.number))

    def _left_the_field(self, card: Card) -> None:
        fight, fate = self.fight, self.fates.get(card.id)
        if fight and card in (fight.attacker, fight.target):
            fight.left.add(card.id)
        self.equips.pop(card.id, None)
        for equip in self.equips.values():
            if equip.monster is card and not equip.lost:
                equip.lost = (self.number, self.second)
        overdue = self.overdue.pop(card.id, None)
        if self.second - self.last_departure > PAUSE_SECONDS:
            self.doubtful, self.unexplained = [], []
        self.last_departure = self.second
        if card.came_from not in MONSTER_ZONES:
            return
        if not fate:
            self.unexplained += [card] * (card.zone == "graveyard")
        elif fate.by == "unknown" or self.revocable:
            battled = fight is not None or self.board.phase == "battle"
            pointed = any(card.id in last.pointed for last in self.effects.open[-LAST_ACTIVATIONS:])
            aimed_at = not self.revocable and (pointed or card.id in self.singled_out)
            if overdue or not (battled or aimed_at):
                self.doubtful.append(fate)

    def _summoned(self, monster: Card) -> None:
        """What its player sent away just before a Summon from the Extra Deck or the hand paid for it."""
        if monster.came_from in ("extra", "hand") and self.second - self.last_departure <= PAUSE_SECONDS:
            own = (fate for fate in self.doubtful if fate.controller == monster.controller)
            # An effect often destroys its player's monster in order to Summon one from the hand.
            paid = {fate.event: fate for fate in own if fate.by == "unknown" or monster.came_from == "extra"}
            since = bisect_left(self.destructions, min(paid, default=self.number), key=lambda fate: fate.event)
            self.destructions[since:] = [fate for fate in self.destructions[since:] if fate.event not in paid]
            self.fates.update((fate.card.id, None) for fate in paid.values())
            if monster.came_from == "extra" and (paid or self.unexplained):
                self.effects.end_chain()
            used = f"it seems to have been used to Summon {self.board.name(monster.id, shown=True)}"
            for card in self.unexplained:
                if card.controller == monster.controller:
                    self.review.left_as.setdefault(card.id, Reason(card.arrived, used))
        self.doubtful, self.unexplained = [], []

    def _after_penalty_given(self, event: ev.PenaltyGiven) -> None:
        # A replay has a reason only for a loss that the site gave by itself.
        by = "the site" if event.reason and not event.judge else "a judge"
        message = f"{self.board.player(event.player)} was given a {words(event.penalty)} by {by}."
        self.find("note", "penalty", PENALTY, message)


Watcher.BEFORE = Judge.BEFORE | handlers(Watcher, "_before_")
Watcher.BEFORE |= {ev.PhaseStarted: Watcher._move_on, ev.TurnStarted: Watcher._end_turn}
Watcher.AFTER = Judge.AFTER | handlers(Watcher, "_after_") | {ev.GameEnded: Watcher._end_turn}
