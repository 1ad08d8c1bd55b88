"""Yu-Gi-Oh! in a log: effects and game mechanics."""

from collections.abc import Collection

from msgspec.structs import replace

from ledger import events as ev
from ledger.events import effects as fx
from ledger.events.effects import Effect, Unknown, in_turn
from ledger.events.words import NO_ZONE, Stat
from projections.judges.log.game_logic import GameLogic
from projections.judges.log.observer import Observer
from projections.judges.log.requirements import RequiredMove, Requirements
from projections.judges.log.ygo_battles import YgoBattles
from projections.model import wording
from projections.model.card import Card
from projections.model.verdicts import CardVerdict, Objection, Reason
from projections.rules.abilities import in_force, protections
from projections.rules.activation import ActivatedEffect
from projections.rules.open_points import ONLY_ONE_IN_BATTLE
from projections.rules.ygo import activation, battle, destruction, mechanics, moves, special_cases


class YgoLogic(GameLogic):
    battles: YgoBattles
    # Cards that stay against a game mechanic, with the event that had brought them to their zone.
    excused: dict[str, int] = {}
    # Cards that a protection kept from destroying themselves. They do so as soon as it ends.
    blocked: set[str] = set()
    together_since: int = 0
    # The card that changed control into a taken zone, and the move that would make that half of a swap.
    half_swap: tuple[str, tuple[int, str, str, int]] | None = None

    def pending(self) -> dict[str, RequiredMove]:
        return self.required.of(self._self_destructing() | self._by_mechanics(self._dealt_with()))

    def excuse(self, card: Card) -> None:
        if card.id in self._by_mechanics(()) or card.id in self._self_destructing():
            self.excused[card.id] = max(card.arrived, card.equipped_at)

    def out_of_reach(self, card: Card, *, from_deck: bool = False) -> Objection | None:
        return destruction.out_of_reach(card, reaches_the_deck=from_deck)

    def as_cost(self, source: str, paid: Reason) -> CardVerdict:
        return special_cases.as_cost(paid)

    def by_effect(self, card: Card, effect: ev.EffectStarted, *reasons: Reason) -> CardVerdict:
        board, verdict = self.board, destruction.by_effect(effect.card, effect.player, *reasons)
        if card.zone == NO_ZONE:
            return destruction.after_negation(card, verdict)
        if not (board.battle and card.id in (board.battle.attacker, board.battle.target)):
            return verdict
        if mark := self.required.marks.get(card.id):
            winner = board.ref(mark.sources[0], shown=True)
            return battle.effect_in_battle(verdict, battle.has_yet_to_leave(mark), *reasons, lost_to=winner)
        return battle.effect_in_battle(verdict, *reasons)

    def unlawful(self, card: Card, move: ev.CardMoved) -> Objection | None:
        if card.id in self.required.marks and move.to == "hand":
            return battle.CANNOT_BE_RETURNED
        # If the table wrongly kept a card in this zone, the clash is part of that mistake and not a second one.
        return moves.unlawful(self.board, card, move, leaving=self.required.moves)

    def guard(self, seat: int) -> Card | None:
        return next((card for card in self.board.field.values() if card.is_monster and card.controller == seat), None)

    def figures_needed(self, attacker: Card, target: Card | None) -> list[tuple[Card, Stat]]:
        needed: list[tuple[Card, Stat]] = [(attacker, "atk"), (attacker, "def")]
        if target:
            needed.insert(0, (target, "def" if target.position in battle.DEFENDING else "atk"))
        return [] if self.battles.outcome() else needed

    def misplaced(self, card: Card, effect: Effect, player: int) -> Objection | None:
        return activation.misplaced(self.board, card, effect, player)

    def untimely(
        self, card: Card, effect: Effect, player: int, below: ActivatedEffect | None
    ) -> list[Objection | None]:
        # The kind of a sentence that was not understood at all is only a guess.
        is_a_guess = (
            effect.kind == "ignition"
            and ":" not in effect.text
            and isinstance(next(in_turn(effect.body), None), Unknown)
        )
        return [
            None if is_a_guess else activation.too_slow(self.board, effect, player, below),
            activation.barred_from_the_damage_step(self.board, effect),
            activation.barred(self.board, card, effect, player, below),
        ]

    def cannot_attack(self, attacker: Card) -> str | None:
        return moves.cannot_attack(self.board, attacker)

    def end_action(self) -> None:
        # A monster that is flipped later on was not targeted by that later action.
        self.board.targets = ()
        self.together_since = self.notes.number + 1

    def _after_new_step(self, event: ev.EffectStarted | ev.AttackDeclared | ev.TurnStarted | ev.BattleStep) -> None:
        self.together_since = self.notes.number

    def _before_move(self, move: ev.CardMoved) -> None:
        number, card = self.notes.number, self.board.cards[move.card]
        half, self.half_swap = self.half_swap, None
        if move.how != "control" or move.side is None:
            return
        if half and half[1] == (number, card.id, move.to, move.side):
            repair = self.progress.blamed.get(half[0])
            if repair and repair.finding.event == number - 1:
                self.progress.withdraw(repair.finding)
        if there := self.board.at(move.to, move.side):
            self.half_swap = (card.id, (number + 1, there[0].id, card.zone, card.controller))

    def _dealt_with(self) -> set[str]:
        """The cards that are due already, or still excused."""
        cards = self.board.cards
        excused = (c for c, since in self.excused.items() if max(cards[c].arrived, cards[c].equipped_at) == since)
        return {*self.required.moves, *excused}

    def _waits_for_calculation(self) -> bool:
        """A monster that an attack flips does not destroy itself until damage is calculated."""
        return self.board.battle is not None and self.board.battle.step in ("before-calculation", "calculation")

    def _by_mechanics(self, leave: Collection[str]) -> dict[str, CardVerdict]:
        board, required = self.board, self.required
        found = [*mechanics.failed_equips(board), *mechanics.older_field_spells(board, self.notes.rules)]
        if not self._waits_for_calculation():
            for card, stays, verdict in mechanics.over_the_limit(board, self.progress.picks(), self.together_since):
                if mark := required.marks.get(card.id):
                    reasons = (*mark.reasons, *verdict.reasons)
                    verdict = replace(verdict, reasons=reasons, open_point=ONLY_ONE_IN_BATTLE, candidates=mark.sources)
                    required.permitted |= required.of({stays.id: verdict})
                found.append((card, verdict))
        return {card.id: verdict for card, verdict in found if card.id not in leave}

    def _self_destructing(self) -> dict[str, CardVerdict]:
        if self._waits_for_calculation():
            return {}
        leave, why = self._dealt_with(), "its own continuous effect destroyed it"
        return {
            card.id: destruction.by_effect(card.id, card.controller, each.reason(why, self.notes.number))
            for each in in_force(self.board, fx.SelfDestruct)
            if (card := each.source).id not in leave and not self._blocked(card)
        }

    def _blocked(self, card: Card) -> bool:
        shields = protections(self.board, card, "effect", card) if card.id in self.blocked else ()
        return any(each.ability.uses is None for each in shields)

    def _after_rule_check(self, event: ev.RuleCheck) -> None:
        required, self.progress.setting_up = self.required, False
        required.moves |= required.of(self._by_mechanics(self._dealt_with()))
        if doomed := self._self_destructing():
            rescue = required.rescue(doomed, "effect")
            for card, (rule, _) in rescue.saved.items():
                if rule == special_cases.PROTECTION:
                    self.blocked.add(card)
                else:
                    self.excuse(self.board.cards[card])
            required.moves |= required.of(rescue.destroyed)
            required.settle_price(rescue)

    def _after_mechanic(self, event: ev.MechanicInvoked) -> None:
        card, required = self.board.cards[event.card], self.required
        verdict, destroys = mechanics.invoked(self.notes.rules, event, self.notes.number)
        if not card.on_field and event.mechanic != "no-zone-return":
            message = f"{self.board.name(card.id)} is in {wording.place(card.zone)}, out of this game mechanic's reach."
            went = Reason(card.arrived, "it went there")
            self.progress.blame("impossible-destruction", verdict.rule, message, card.id, went)
        elif destroys:
            required.moves |= required.of({card.id: verdict})
        else:
            required.moves[card.id] = required.sent(card, verdict.rule, verdict.reasons[0].text)


def observers(required: Requirements) -> tuple[GameLogic, list[Observer]]:
    battles = YgoBattles(required.notes, required)
    return YgoLogic(required.notes, required.progress, required, battles), [battles]
