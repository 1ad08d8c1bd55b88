"""The notes for the review list. Each says what does not fit, and blames nobody."""

from ledger import events as ev
from ledger.events.words import MONSTER_ZONES
from projections.judges.duelingbook.clues import DeclaredBattle, DeclaredEffect
from projections.judges.duelingbook.figures import Odds, bearing_on, figure
from projections.judges.duelingbook.life import AttackDamage, LifeEntry, Tally
from projections.judges.duelingbook.uses import Use
from projections.judges.leads import Leads
from projections.judges.notebook import Notebook
from projections.model.card import Card
from projections.model.verdicts import Reason
from projections.rules.ygo.battle import BATTLE_DAMAGE
from projections.rules.ygo.special_cases import TRIGGER


class ReviewNotes:
    def __init__(self, notes: Notebook, leads: Leads) -> None:
        self.notes, self.leads, self.board = notes, leads, notes.board
        self.tallies = (Tally(), Tally())
        # The latest attack, as each player's hit.
        self.latest: list[AttackDamage] = []
        self.losers: list[tuple[DeclaredBattle, Card]] = []
        # How cards are known to have left this turn, where that was no destruction.
        self.left_as: dict[str, Reason] = {}

    # Life

    def attack(self, attacker: Card, target: Card | None) -> None:
        """A monster's earlier attack may be the same one, clicked twice or made again."""
        for tally in self.tallies:
            for hit in tally.hits[-10:]:
                hit.doubtful |= hit.attacker is attacker
        self.latest = []
        if target is None:
            atk = figure(self.leads, attacker, defends=False)
            printed = attacker.figure("atk")
            told = f"{self._name(attacker)} attacked directly" + (f" with {printed} ATK" if printed is not None else "")
            amounts = set(atk.values) | ({0} if atk.lower else set())
            self._hit(1 - attacker.controller, AttackDamage(self.notes.number, attacker, told, amounts, atk.is_open))

    def battle(self, fight: DeclaredBattle, odds: Odds) -> None:
        """Called once it is over, when the attacked monster has been seen."""
        attacker, target = fight.attacker, fight.target
        outcomes = odds.outcomes(self.notes.rules, piercing=bool(bearing_on(self.leads, "pierces", attacker)))
        told = f"{self._name(attacker)} attacked {self.board.name(target.id, shown=not fight.unseen)}"
        if fight.outcome and fight.outcome.target and not fight.unseen:
            own, other = fight.outcome.attacker, fight.outcome.target
            told += f", {own.figure} ATK against {other.figure} {other.stat}"
        for seat in (0, 1):
            amounts = {each.damage * (each.hurt == seat) for each in outcomes} if outcomes else {0}
            hit = AttackDamage(fight.event, attacker, told, amounts, outcomes is None or bool(fight.disturbed))
            # If no loser left, the attack may have been taken back.
            hit.doubtful = bool(fight.disturbed) or not any(map(fight.loses, fight.left))
            self._hit(seat, hit)

    def _hit(self, seat: int, hit: AttackDamage) -> None:
        if any(self.leads.in_play("battle-damage")):
            hit.amounts |= {changed for amount in hit.amounts for changed in (0, amount // 2, amount * 2)}
        if hit.or_more or any(hit.amounts):
            self.tallies[seat].hits.append(hit)
            self.latest.append(hit)

    def life_changed(self, event: ev.LifeChanged) -> None:
        if event.why != "set":
            board = self.board
            change = LifeEntry(self.notes.number, -event.amount, board.phase == "battle", board.life[event.player] == 0)
            self.tallies[event.player].changes.append(change)

    def activated(self, activation: DeclaredEffect) -> None:
        for tally in self.tallies:
            tally.prices += {price for use in activation.uses for price in use.life}
        if self.board.phase == "battle" and self.latest:
            changes = self.leads.parts(activation.card, "atk") or not self.leads.is_read(activation.card)
            for hit in self.latest:
                hit.doubtful = True
                if changes:
                    hit.amounts, hit.or_more = {0}, True

    def paid(self) -> None:
        """A card that is discarded or banished during an attack may have been used, undeclared, to stop it."""
        for hit in self.latest:
            hit.doubtful = True

    def _check_life(self, seat: int, tally: Tally) -> None:
        if not (misfit := tally.misfit(game_over=bool(self.board.result))):
            return
        hits, changes = misfit[0] or tally.hits, [each for each in misfit[1] if each.lost > 0]
        player = self.board.player(seat)
        reasons = [Reason(hit.event, hit.told) for hit in hits]
        reasons += [Reason(each.event, f"{player} lost {each.lost} LP") for each in changes]
        lost = f"lost {sum(each.lost for each in changes)} LP" if changes else "lost no LP"
        attacks = " and ".join(dict.fromkeys(hit.told for hit in hits))
        message = f"{player} {lost} when {attacks}. That does not fit, though an undeclared effect may explain it."
        event = changes[0].event if changes else hits[0].event
        reasons.sort(key=lambda reason: reason.event)
        self.notes.find("note", "battle-damage", BATTLE_DAMAGE, message, reasons=reasons, event=event)

    # A loser that stays

    def stayed(self, fight: DeclaredBattle, card: Card, odds: Odds) -> None:
        outcomes = odds.outcomes(self.notes.rules)
        if outcomes and all(card.id in each.losers for each in outcomes) and not (fight.disturbed or fight.left):
            self.losers.append((fight, card))

    def _check_loser(self, fight: DeclaredBattle, card: Card) -> None:
        outcome = fight.outcome
        if not outcome or card.zone not in MONSTER_ZONES or card.entered > fight.event or fight.replayed:
            return
        message = (
            f"{self._name(card)} lost a battle and stayed: {outcome.comparison(self.board, card.id)}. "
            "The attack may have been taken back, or an undeclared effect may explain it."
        )
        reasons = fight.story(self.board, card)
        self.notes.find("note", "loser-stayed", outcome.rule, message, card=card.id, reasons=reasons, event=fight.event)

    def end_turn(self) -> None:
        for seat, tally in enumerate(self.tallies):
            self._check_life(seat, tally)
        for fight, card in {card.id: (fight, card) for fight, card in self.losers}.values():
            if not self.board.result:
                self._check_loser(fight, card)
        self.tallies, self.latest, self.losers, self.left_as = (Tally(), Tally()), [], [], {}

    # A trigger that its move cannot have set off

    def check_trigger(self, card: Card, uses: list[Use]) -> None:
        """`uses` are all that the card can be declared for, in the pile that it has gone to."""
        if not uses or not all(use.destroyed_by for use in uses):
            return
        fate, left = self.notes.fates.get(card.id), self.left_as.pop(card.id, None)
        if fate and fate.by != "unknown" and not any(fate.by in use.destroyed_by for use in uses):
            by = {"battle": "battle", "effect": "a card effect", "rule": "a game mechanic"}[fate.by]
            left = Reason(fate.event, f"it seems to have been destroyed by {by}")
        if left:
            said = self.notes.because(f"its effect was declared, which says: “{uses[0].option.text}”")
            waits = "" if len(uses[0].destroyed_by) > 1 else f" by {uses[0].destroyed_by[0]}"
            message = (
                f"{self._name(card)} was declared for an effect that needs it to be destroyed{waits}, but {left.text}. "
                "It may have been declared by a slip, and not used."
            )
            self.notes.find("note", "wrong-trigger", TRIGGER, message, card=card.id, reasons=(left, said))

    def _name(self, card: Card) -> str:
        return self.board.name(card.id, shown=True)
