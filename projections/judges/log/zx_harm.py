"""Z/X: the damage and lost Power of each Z/X, from which the rules work out who destroyed it."""

from ledger import events as ev
from ledger.events.words import SQUARES
from projections.judges.log.damage import DamageChecks
from projections.judges.log.observer import Observer
from projections.judges.log.progress import LogProgress
from projections.model import quotes, wording
from projections.model.card import Card
from projections.model.verdicts import Quote, Reason
from projections.rules.zx.credit import Harm
from projections.rules.zx.damage import DAMAGE

_MOST_BLOWS = 50


class HarmHistory(Observer):
    progress: LogProgress
    damage: DamageChecks
    # For each Z/X on a square, its harms; those from event `fresh_since` on are fresh.
    taken: dict[str, list[tuple[int, Harm]]] = {}
    fresh_since: int = 0
    after_effect: str | None = None
    # A card's Power before the modifier being seen, and that modifier if it is ending.
    power_before: int = 0
    modifier: ev.ModifierStarted | None = None

    def fresh(self, card: Card) -> list[Harm]:
        return [harm for event, harm in self.taken.get(card.id, ()) if event >= self.fresh_since]

    def earlier(self, card: Card) -> list[Harm]:
        return [harm for event, harm in self.taken.get(card.id, ()) if event < self.fresh_since]

    def unquoted_figures(self, card: Card) -> tuple[Quote, ...]:
        """The texts behind its Power that no fresh harm has quoted already."""
        quoted = {quote for harm in self.fresh(card) for reason in harm.reasons for quote in reason.quotes}
        return tuple(each for each in quotes.of_figures(self.board, [card]) if each not in quoted)

    def _before_effect_end(self, event: ev.EffectEnded) -> None:
        self.after_effect = self.board.effect.card if self.board.effect else None

    def _blow(self, card: str, harm: Harm) -> None:
        self.taken[card] = [*self.taken.get(card, [])[-_MOST_BLOWS:], (self.notes.number, harm)]

    def _after_card_line(self, event: ev.CardDeclared) -> None:
        if event.damage:
            harm = Harm("effect", None, None, (self.notes.because(f"it had already taken {event.damage} damage"),))
            self.taken[event.card] = [(-1, harm)]

    def _after_damage(self, event: ev.Damaged) -> None:
        board = self.board
        card, source = board.cards[event.card], board.name(event.source, shown=True)
        if event.amount <= 0:
            self.notes.escape(card.id, DAMAGE, self.notes.because(f"it took no damage from {source}"))
            return
        how = "by its effect" if board.effect else "in battle"
        total = f", making {card.damage}" if card.damage != event.amount else ""
        text = f"{source} dealt it {event.amount} damage {how}{total}"
        player = board.effect.player if board.effect else board.cards[event.source].controller
        if board.effect:
            said = quotes.of_damaging(board, board.cards[event.source]) if board.effect.printed == "effect" else ()
        else:
            said = quotes.of_figures(board, [board.cards[event.source]])
        dealt = Reason(self.notes.number, text, said)
        harm = Harm("effect" if board.effect else "battle", event.source, player, (dealt,))
        self._blow(card.id, harm if self.damage.rightful else Harm("table", None, None, harm.reasons))

    def _after_clearing(self, event: ev.DamageCleared | ev.CardMoved) -> None:
        if isinstance(event, ev.DamageCleared) or event.to not in SQUARES:
            self.taken.pop(event.card, None)

    def _before_modifier(self, event: ev.ModifierStarted | ev.ModifierEnded) -> None:
        card = self.board.cards[event.card]
        self.power_before = card.figure("power") or 0
        self.modifier = next((m for m in card.modifiers if m.modifier == event.modifier), None)

    def _after_modifier(self, event: ev.ModifierStarted | ev.ModifierEnded) -> None:
        board = self.board
        card, started = board.cards[event.card], isinstance(event, ev.ModifierStarted)
        modifier = event if isinstance(event, ev.ModifierStarted) else self.modifier
        power = card.figure("power") or 0
        if not card.on_field or power >= self.power_before or modifier is None or modifier.source is None:
            return
        source, said = board.cards[modifier.source], quotes.of_modifier(board, modifier)
        fell = Reason(self.notes.number, f"its Power fell to {power}", said)
        name = board.name(source.id, shown=True)
        if not started:
            self._blow(card.id, Harm("lost-bonus", None, None, (*self._departures(card), fell)))
            return
        reduced = (Reason(self.notes.number, f"{name} reduced its Power to {power}", said),)
        if modifier.lasts != "standing":
            self._blow(card.id, Harm("effect", source.id, board.effect.player if board.effect else None, reduced))
        elif not self.progress.setting_up and source.arrived >= self.fresh_since and source is not card:
            # A reducing aura that arrives is a new occurrence of a continuing effect.
            arrived = Reason(source.arrived, f"{name} came to {source.zone}")
            self._blow(card.id, Harm("effect", source.id, source.controller, (arrived, *reduced)))
        else:
            self._blow(card.id, Harm("old-aura", source.id, source.controller, reduced))

    def _departures(self, card: Card) -> list[Reason]:
        """The latest moves since play was last at rest: what cost this card its bonus."""
        fresh = self.progress.seen(self.fresh_since, self.notes.number)
        moved = {self.board.cards[event.card] for event in fresh if isinstance(event, ev.CardMoved)}
        reasons = []
        for other in sorted(moved, key=lambda other: other.arrived)[-3:]:
            name = "it" if other is card else self.board.name(other.id)
            reasons.append(Reason(other.arrived, f"{name} left {wording.place(other.came_from or '')}"))
        return reasons
