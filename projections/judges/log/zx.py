"""Z/X in a log: priority preprocessing, round after round."""

from msgspec import Struct
from msgspec.structs import replace

from ledger import events as ev
from ledger.events.effects import Effect
from ledger.events.words import PLAYER_SQUARES, SQUARES, Stat, Threat
from projections.judges.log.game_logic import GameLogic
from projections.judges.log.observer import Observer
from projections.judges.log.requirements import RequiredMove, Requirements
from projections.judges.log.zx_harm import HarmHistory
from projections.model import wording
from projections.model.card import Card
from projections.model.verdicts import CardVerdict, Objection, Reason
from projections.rules.abilities import protections
from projections.rules.zx import abilities, credit, damage, destruction, lethal_damage, places


class Misdealt(Struct, frozen=True):
    """By how much a Z/X's damage, while that is `total`, is more than the rules gave it."""

    total: int
    excess: int
    threat: Threat
    source: str


class ZxLogic(GameLogic):
    harms: HarmHistory
    round: int = 0
    # The damage and Power with which a Z/X survived its Rule Effect.
    excused: dict[str, tuple[int, int | None]] = {}
    # The same, where protection or a substitution saved it. Only a change for the worse opens that again.
    spared: dict[str, tuple[int, int]] = {}
    misdealt: dict[str, Misdealt] = {}
    over_limit: dict[int, int] = {}

    def pending(self) -> dict[str, RequiredMove]:
        others = self._other_rule_effects()
        return others | self.required.of(self._lethal(others))

    def excuse(self, card: Card) -> None:
        self.excused[card.id] = (card.damage, card.figure("power"))

    def out_of_reach(self, card: Card, *, from_deck: bool = False) -> Objection | None:
        return destruction.out_of_reach(card)

    def as_cost(self, source: str, paid: Reason) -> CardVerdict:
        return destruction.as_cost(source, paid)

    def by_effect(self, card: Card, effect: ev.EffectStarted, *reasons: Reason) -> CardVerdict:
        attacked = self.board.battle is not None and card.id == self.board.battle.target
        return credit.by_effect(effect.card, effect.player, reasons, under_attack=attacked)

    def unlawful(self, card: Card, move: ev.CardMoved) -> Objection | None:
        return places.unlawful(self.board, card, move)

    def guard(self, seat: int) -> Card | None:
        return next((card for card in self.board.at(PLAYER_SQUARES[seat], seat) if card.is_zx), None)

    def figures_needed(self, attacker: Card, target: Card | None) -> list[tuple[Card, Stat]]:
        return [(attacker, "power"), (target, "power")] if target else []

    def cannot_attack(self, attacker: Card) -> str | None:
        return damage.cannot_attack(self.board, attacker)

    def misplaced(self, card: Card, effect: Effect, player: int) -> Objection | None:
        return abilities.misplaced(card, effect)

    def end_action(self) -> None:
        self._start_afresh(self.notes.number + 1)
        for seat in (0, 1):
            over = 0 if self.progress.setting_up else self._excess(seat)
            if over > self.over_limit.get(seat, 0):
                message = (
                    f"{self.board.player(seat)}'s Charge is {wording.count(over, 'card')} over its limit. "
                    "Say which went to Trash with a line such as: choose CARD."
                )
                self.notes.find("note", "charge-excess", places.CHARGE_EXCESS, message)
            self.over_limit[seat] = over

    def _after_new_step(self, event: ev.EffectStarted | ev.AttackDeclared | ev.TurnStarted | ev.BattleEnded) -> None:
        # What dies as a bonus for a battle runs out is owed neither to the battle nor to its last effect.
        self._start_afresh(self.notes.number)

    def _before_attack(self, event: ev.AttackDeclared) -> None:
        """Only notes, as a log need not have every Reboot and every move."""
        attacker, target = self.board.cards[event.attacker], self.board.cards[event.target] if event.target else None
        if self.doubtful_attack(attacker, target):
            asleep = "although it was in Sleep. Is a Reboot, or a turn line, missing?"
            far = "beyond its Range. Is a move missing, or a square wrong?"
            message = (
                f"{self.board.name(attacker.id, shown=True)} attacked {asleep if attacker.position == 'sleep' else far}"
            )
            self.notes.find("note", "doubtful-attack", damage.ATTACK, message, card=attacker.id)

    def doubtful_attack(self, attacker: Card, target: Card | None) -> Objection | None:
        if not self.board.printings.of(attacker.printed.code, attacker.printed.name):
            # A typed card has only the abilities that bear on a destruction.
            return None
        if attacker.position == "sleep":
            return Objection(damage.ATTACK, "it is in Sleep")
        is_far = all(each.can_battle for each in (attacker, target) if each) and damage.is_out_of_range(
            attacker, target
        )
        return Objection(damage.ATTACK, "that is beyond its Range") if is_far else None

    def _start_afresh(self, event: int) -> None:
        """What happened before this event is no longer fresh."""
        self._note_survivors()
        self.harms.fresh_since, self.harms.after_effect, self.round = event, None, 0

    def _excess(self, seat: int) -> int:
        return max(0, -places.room_in_charge(self.board, seat))

    def _other_rule_effects(self) -> dict[str, RequiredMove]:
        """Charge Excess and Improper Z/X. They rank above Lethal Damage, and destroy nothing."""
        board, sent, required = self.board, self.required.sent, {}
        picks = [board.cards[card] for card in self.progress.picks()]
        for seat in (0, 1) if picks else ():
            in_charge = [card for card in picks if card.zone == "charge" and card.controller == seat]
            for card in in_charge[: self._excess(seat)]:
                required[card.id] = sent(card, places.CHARGE_EXCESS, "its owner picked it as Charge Excess")
        for card in board.field.values():
            if card.id not in self.excused and (newer := places.played_over(board, card)):
                required[card.id] = sent(card, places.IMPROPER, f"{board.name(newer.id)} was put over it")
        return {card: due for card, due in required.items() if card not in self.required.moves}

    def _lethal(self, others: dict[str, RequiredMove]) -> dict[str, CardVerdict]:
        free = (
            card for card in self.board.field.values() if card.id not in others and card.id not in self.required.moves
        )
        doomed = [c for c in free if not self._still_excused(c) and lethal_damage.falls_to_lethal_damage(c)]
        return {card.id: self._credit(card) for card in doomed if not self._is_spared(card)}

    def _still_excused(self, card: Card) -> bool:
        if card.id in self.excused and self.excused[card.id] != (card.damage, card.figure("power")):
            del self.excused[card.id]
        return card.id in self.excused

    def _is_spared(self, card: Card) -> bool:
        if (spared := self.spared.get(card.id)) and card.damage <= spared[0] and _power(card) >= spared[1]:
            return True
        wrong = self._only_by_wrong_damage(card)
        return bool(wrong and protections(self.board, card, wrong.threat, self.board.cards[wrong.source]))

    def _wrong_damage(self, card: Card) -> Misdealt | None:
        wrong = self.misdealt.get(card.id)
        return wrong if wrong and wrong.total == card.damage else None

    def _only_by_wrong_damage(self, card: Card) -> Misdealt | None:
        wrong = self._wrong_damage(card)
        return wrong if wrong and not lethal_damage.is_lethal(card.damage - wrong.excess, _power(card)) else None

    def _credit(self, card: Card) -> CardVerdict:
        harms, round_ = self.harms, self.round + 1
        check = lethal_damage.rule_effect(self.notes.number, round_, card.damage, _power(card))
        if wrong := self._only_by_wrong_damage(card):
            given = Reason(harms.damage.misdealt[card.id].event, f"the table gave it {wrong.excess} damage too much")
            return CardVerdict("unknown", lethal_damage.LETHAL_DAMAGE, (given, check), basis="recorded")
        check = replace(check, quotes=harms.unquoted_figures(card))
        death = credit.LethalDamage(harms.fresh(card), harms.earlier(card), round_, harms.after_effect, check)
        return abilities.despite_protection(self.board, card, credit.credit(self.board, death))

    def _after_rule_check(self, event: ev.RuleCheck) -> None:
        required, cards = self.required, self.board.cards
        if as_declared := self.progress.setting_up:
            # Declaring a card is not play, so earlier damage gets no credit for a Z/X that dies of the declaration.
            self.progress.setting_up = False
            self._start_afresh(self.notes.number)
        self.round = event.round - 1
        others = self._other_rule_effects()
        doomed = self._lethal(others)
        for card in doomed if as_declared else ():
            self._note_lethal_as_declared(cards[card])
        self.round = event.round
        required.moves |= others
        threats: tuple[Threat, ...] = ("battle", "effect")
        for threat in threats:
            if batch := {card: verdict for card, verdict in doomed.items() if verdict.by == threat}:
                rescue = required.rescue(batch, threat)
                for card in batch.keys() - rescue.destroyed.keys():
                    del doomed[card]
                    self.spared[card] = (cards[card].damage, _power(cards[card]))
                required.settle_price(rescue)
        required.moves |= required.of(doomed)

    def _note_lethal_as_declared(self, card: Card) -> None:
        if not card.came_from and card.damage == card.printed.damage:
            message = (
                f"{self.board.name(card.id)} is destroyed before anything has happened to it: as declared, it has "
                f"{card.damage} damage against {card.figure('power')} Power. Is a card that supports it missing above?"
            )
            self.notes.find("note", "lethal-as-declared", lethal_damage.LETHAL_DAMAGE, message, card=card.id)

    def _note_survivors(self) -> None:
        for card in self.board.field.values():
            fresh = self.harms.fresh(card)
            if fresh and card.id not in self.excused and not lethal_damage.is_lethal(card.damage, _power(card)):
                reasons = [reason for harm in fresh for reason in harm.reasons]
                left = f"it had {card.damage} damage against {card.figure('power')} Power, which is not lethal"
                stood = Reason(reasons[-1].event, left, self.harms.unquoted_figures(card))
                self.notes.escape(card.id, lethal_damage.LETHAL_DAMAGE, *reasons, stood)

    def _before_move(self, event: ev.CardMoved) -> None:
        if event.how == "destroy" and event.card not in self.required.moves:
            self._note_survivors()

    def _after_move(self, event: ev.CardMoved) -> None:
        if event.to not in SQUARES:
            self.excused.pop(event.card, None)
            self.spared.pop(event.card, None)

    def _after_recovery(self, event: ev.DamageCleared | ev.ModifierStarted | ev.ModifierEnded) -> None:
        card = self.board.cards[event.card]
        if isinstance(event, ev.DamageCleared) or not lethal_damage.is_lethal(card.damage, _power(card)):
            self.spared.pop(card.id, None)

    def _after_battle_step(self, event: ev.BattleStep) -> None:
        self._start_afresh(self.notes.number)
        board, battle = self.board, self.board.battle
        if event.step == "calculation" and battle and not battle.broken:
            target = board.cards[battle.target] if battle.target else None
            self.required.damage.due = [damage.battle_damage(board, board.cards[battle.attacker], target)]

    def _before_damage(self, event: ev.Damaged) -> None:
        card = self.board.cards[event.card]
        wrong, total = self._wrong_damage(card), card.damage + event.amount
        self.misdealt.pop(card.id, None)
        if excess := (wrong.excess if wrong else 0) + event.amount - self.required.damage.rightful:
            self.misdealt[card.id] = Misdealt(total, excess, "effect" if self.board.effect else "battle", event.source)


def _power(card: Card) -> int:
    return card.figure("power") or 0


def observers(required: Requirements) -> tuple[GameLogic, list[Observer]]:
    harms = HarmHistory(required.notes, required.progress, required.damage)
    return ZxLogic(required.notes, required.progress, required, harms), [harms]
