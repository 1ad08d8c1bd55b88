"""Which activated card's text accounts for a move: as a destruction, or as something else."""

from collections import deque
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from ledger import events as ev
from ledger.events import effects as fx
from ledger.events.words import FIELD, MONSTER_ZONES
from projections.judges.duelingbook.clues import (
    LAST_ACTIVATIONS,
    PAUSE_SECONDS,
    STRONG_SECONDS,
    WEAK_SECONDS,
    DeclaredEffect,
    is_spent,
)
from projections.judges.duelingbook.uses import Place, Removal, That, Use, uses_of
from projections.judges.effect_parts import SOME, EffectPart
from projections.judges.leads import Leads, ReplayLink
from projections.judges.replay_text import Question
from projections.model.card import Card
from projections.model.verdicts import Reason, Sign

# A long chain, with the triggers that follow it.
_OPEN_ACTIVATIONS = 8
# More than a turn has, of those that leave something behind.
_REMEMBERED = 40
_WHERE, _TRAITS = (fx.In, fx.InPosition, fx.Side), (fx.Tagged, fx.Named, fx.Archetype)
_LASTING: tuple[Question, ...] = ("atk", "def", "protects", "pierces", "battle-damage", "banishes-instead")


class MoveExplanation(Struct, eq=False, gc=False):
    """A clause of an activated card that fits a move."""

    activation: DeclaredEffect
    use: Use
    removal: Removal
    # The event at which its player pointed at the card.
    pointed: int | None

    @property
    def destroys(self) -> bool:
        return self.removal.how == "destroy"

    @property
    def singles_out(self) -> bool:
        return bool(self.pointed or self.removal.that or self.removal.part.on_itself)

    @property
    def sign(self) -> Sign:
        if self.removal.in_end_phase:
            return "delayed"
        if self.removal.part.on_itself:
            return "itself"
        return "pointed" if self.pointed else "answered" if self.removal.that else "reach"


class EffectMatcher:
    def __init__(self, leads: Leads) -> None:
        self.leads, self.board = leads, leads.board
        self.open: list[DeclaredEffect] = []
        # This turn's, which destroy in its End Phase.
        self.delayed: deque[DeclaredEffect] = deque(maxlen=_REMEMBERED)
        # Monsters that have declared nothing since their Summon: that event, and its second.
        self.fresh: dict[str, tuple[int, int]] = {}
        self.summoned: deque[str] = deque(maxlen=5)
        self.attacker: str | None = None

    def uses(self, card: Card) -> tuple[Use, ...]:
        return uses_of(self.leads.text(card))

    def uses_here(self, card: Card) -> list[Use]:
        """Those that a card can be used for where it is."""
        places: set[Place] = {"field" if card.on_field else "hand" if card.zone == "hand" else "away"}
        in_back_row = card.on_field and card.zone not in MONSTER_ZONES
        # Players lay a card down to show it.
        if in_back_row and card.came_from == "hand" and card.printed.kind in ("monster", "pendulum"):
            places.add("hand")
        fitting = (use for use in self.uses(card) if not places.isdisjoint(use.places))
        return [
            use
            for use in fitting
            if card.printed.kind != "pendulum" or ("pendulum-zone" in use.effect.places) == in_back_row
        ]

    # Following the play

    def activate(self, card: Card, player: int, number: int, second: int) -> DeclaredEffect:
        recent = self.open
        # A card is often put down and then declared as well: one activation.
        again = recent.pop() if recent and recent[-1].card is card else None
        answers = again.answers if again else recent[-1].card.id if recent else None
        activation = DeclaredEffect(card, player, number, second, answers)
        fresh = self.fresh.pop(card.id, None)
        if again and second - again.second <= PAUSE_SECONDS:
            activation.event, activation.pointed = again.event, again.pointed
            activation.uses = [use for use in again.uses if use.waits_for == "summon"]
        for use in self.uses_here(card):
            due = {"summon": fresh and second - fresh[1] <= WEAK_SECONDS, "activation": answers, None: True}
            if due[use.waits_for] and use not in activation.uses:
                activation.uses.append(use)
        text = self.leads.text(card)
        activation.vague = card.printed.says_destroy and (text.never_destroys or not text.is_read)
        activation.that = self._that(answers)
        activation.link = ReplayLink(card.id, player, number, started=number, turn=self.board.turn)
        if any(map(text.parts, _LASTING)):
            self.leads.resolved = [*self.leads.resolved[1 - _REMEMBERED :], activation.link]
        if any(removal.in_end_phase for use in activation.uses for removal in use.removals):
            self.delayed.append(activation)
        self.open = [*recent[1 - _OPEN_ACTIVATIONS :], activation]
        return activation

    def used_unflipped(self, card: Card, player: int, number: int, second: int) -> None:
        """Players often use a Set Spell or Trap by sending it straight to the Graveyard."""
        uses = [use for use in self.uses(card) if "field" in use.places and use.removals and not use.waits_for]
        if uses:
            activation = DeclaredEffect(card, player, number, second, None, uses=uses, ended=second)
            activation.did, activation.that = "sent away the Set", self._that(None)
            self.open = [*self.open[1 - _OPEN_ACTIVATIONS :], activation]

    def _that(self, answers: str | None) -> dict[That, tuple[str | None, ...]]:
        return {"activated": (answers,), "summoned": tuple(self.summoned), "attacking": (self.attacker,)}

    def attack(self, attacker: str) -> None:
        """An effect that has begun to destroy has resolved by the next attack."""
        self.attacker = attacker
        for activation in self.open:
            activation.over |= bool(activation.struck)

    def point(self, card: Card, player: int, number: int, second: int) -> DeclaredEffect | None:
        """The activation that the pointing belongs to: the latest that can be about that card, or else the latest."""
        recent = (each for each in self.open[: -LAST_ACTIVATIONS - 1 : -1] if each.player == player)
        latest = next((each for each in recent if second - each.second <= STRONG_SECONDS), None)
        able = [
            each
            for each in reversed(self.open)
            if each.player == player and (self._can_aim(each, card, second) if self._is_read(each) else each is latest)
        ]
        meant = min(able, key=DeclaredEffect.is_done) if able else self._undeclared(card, player, second) or latest
        if meant:
            meant.pointed[card.id] = number
            meant.last_seen = second
            meant.chose(card)
            if meant.link:
                meant.link.targets = (card.id,)
                self.leads.tie(card.id, meant.link)
        return meant

    def _undeclared(self, card: Card, player: int, second: int) -> DeclaredEffect | None:
        """A player who has just Summoned a monster may point at its effect's victims, and declare nothing."""
        for source, (number, since) in reversed(self.fresh.items()):
            monster = self.board.cards[source]
            if monster.controller == player and second - since <= PAUSE_SECONDS:
                uses = [use for use in self.uses_here(monster) if use.waits_for == "summon"]
                activation = DeclaredEffect(monster, player, number, second, None, uses=uses, did="Summoned")
                if any(self._fits(each.cards, activation, card) for use in uses for each in use.removals):
                    del self.fresh[source]
                    self.open = [*self.open[1 - _OPEN_ACTIVATIONS :], activation]
                    return activation
        return None

    def _is_read(self, activation: DeclaredEffect) -> bool:
        return self.leads.is_read(activation.card) and not activation.vague

    def _can_aim(self, activation: DeclaredEffect, card: Card, second: int) -> bool:
        if not self._is_open(activation, second):
            return False
        meant = [cards for use in activation.uses for cards in use.targets]
        meant += [each.cards for use in activation.uses for each in use.removals if each.can_be_aimed]
        if is_spent(activation.card):
            meant += [part.cards for part in self.leads.parts(activation.card, "atk")]
        return any(self._fits(cards, activation, card) for cards in meant)

    def _fits(self, cards: fx.Selector, activation: DeclaredEffect, card: Card) -> bool:
        if fx.THIS in fx.terms(cards):
            return card is activation.card
        return self.leads.outlook(activation.card, activation.player).allows(cards, card)

    def moved(self, card: Card, move: ev.CardMoved, number: int, second: int) -> None:
        stays = card.came_from in MONSTER_ZONES and move.to in MONSTER_ZONES
        if not stays:
            self.fresh.pop(card.id, None)
            self.leads.ties.pop(card.id, None)
        for activation in self.open:
            # What was pointed at in one place is a new card in the next.
            if card.id in activation.pointed:
                del activation.pointed[card.id]
            if activation.card is card and card.came_from in FIELD and card.printed.kind in ("spell", "trap"):
                activation.ended = second
        if move.how == "activate" and card.came_from == "hand" and card.printed.kind in ("spell", "equip", "field"):
            if "Quick-Play" not in self.leads.text(card).tags:
                self.end_chain(but=card)
        elif move.how == "material" and card.came_from in MONSTER_ZONES:
            self.end_chain()
        elif move.how == "summon":
            self.fresh[card.id] = (number, second)
            self.summoned.append(card.id)
            for activation in self.open[-1:]:
                activation.chose(card)

    def end_chain(self, but: Card | None = None) -> None:
        """Something was done that cannot be done while a chain is open."""
        for activation in self.open:
            activation.over |= activation.card is not but

    def move_on(self) -> None:
        self.open, self.fresh, self.attacker = [], {}, None
        self.summoned.clear()

    # Accounting for a move

    def accounts(self, card: Card, move: ev.CardMoved, second: int) -> list[MoveExplanation]:
        """The likeliest first. A chain resolves from its last link, and a card that was singled out is meant."""
        found = [
            account
            for activation in reversed(self.open)
            if activation.uses and self._is_open(activation, second)
            for account in self._fitting(activation, card, move, in_end_phase=False)
        ]
        if self.board.phase == "end":
            for activation in reversed(self.delayed):
                found += self._fitting(activation, card, move, in_end_phase=True)
        found = [each for each in found if not each.removal.needs_pointing] or found
        if move.to == "banished" and (banishing := [each for each in found if each.removal.banishes]):
            found = banishing
        # Its controller may have answered the effect that singled it out, and paid for that with this card.
        if found and (found[0].destroys or found[0].activation.player != card.controller):
            found.sort(key=lambda account: not account.singles_out)
        return sorted(found, key=lambda account: account.activation.has_used_up(account.removal))

    def negation(self, activation: DeclaredEffect) -> DeclaredEffect | None:
        """The opponent's answer that can have negated it, unless that was negated in turn. No record shows either."""
        card = activation.card.id
        for other in () if activation.struck else self.open:
            if other.player != activation.player and other.event > activation.event:
                negating = (use for use in other.uses if use.negates)
                aimed = any(card in other.pointed if use.targets else other.answers == card for use in negating)
                if aimed and not self.negation(other):
                    return other
        return None

    def protection(self, account: MoveExplanation, card: Card) -> EffectPart | None:
        """What the card's own text says against being destroyed by that effect."""
        if card.face_down or not card.on_field:
            return None
        outlook = self.leads.outlook(card, card.controller)
        for part in self.leads.parts(card, "withstands", activated=False):
            guard = part.node
            if isinstance(guard, fx.Protect) and self.leads.applies(card, part) and outlook.fits(part.cards, card):
                evaded = guard.non_targeting and account.use.targets
                if not evaded and outlook.fits(guard.against or fx.ANY, account.activation.card):
                    return part
        return None

    def settle(self, account: MoveExplanation, number: int) -> None:
        """That move has shown which effect was used."""
        activation = account.activation
        activation.taken.append(account.removal)
        if account.destroys:
            activation.uses, activation.struck = [account.use], activation.struck or number

    def _is_open(self, activation: DeclaredEffect, second: int) -> bool:
        if activation.over:
            return False
        if activation.ended is not None:
            return second - activation.ended <= PAUSE_SECONDS
        source = activation.card
        return second - max(activation.second, activation.last_seen) <= WEAK_SECONDS or (
            source.on_field and is_spent(source)
        )

    def _fitting(
        self, activation: DeclaredEffect, card: Card, move: ev.CardMoved, in_end_phase: bool
    ) -> Iterator[MoveExplanation]:
        for use in activation.uses:
            for removal in use.removals:
                if card.zone == "deck" and fx.In("deck") not in fx.find(fx.In, removal.cards):
                    continue
                # One declaration often serves for an effect that is used again.
                done = activation.has_used_up(removal) and card.id not in activation.pointed
                if done or removal.in_end_phase != in_end_phase or not self._has(activation, removal):
                    continue
                if (removal.how != "banish" or move.to != "graveyard") and self._means(activation, removal, card):
                    yield MoveExplanation(activation, use, removal, activation.pointed.get(card.id))

    def _has(self, activation: DeclaredEffect, removal: Removal) -> bool:
        """Whether the cards that its conditions ask for were there. The activated card itself was not yet spent."""
        for needed in (each.cards for each in removal.part.conditions if isinstance(each, fx.Exists)):
            if not any(fx.find(fx.This | fx.Ref, needed)):
                cards = self.board.cards.values()
                others = (card for card in cards if card is not activation.card and card.entered < activation.event)
                if not any(self._fits(needed, activation, card) for card in others):
                    return False
        return True

    def _means(self, activation: DeclaredEffect, removal: Removal, card: Card) -> bool:
        part, cards = removal.part, removal.cards
        if part.on_itself:
            return card is activation.card and card.entered <= activation.event
        if removal.that:
            if card.controller == activation.player or card.id not in activation.that.get(removal.that, ()):
                return False
            return removal.that != "activated" or self._is_of_its_kind(cards, activation, card)
        if fx.FOE in fx.terms(cards):
            return self.board.are_battling(card, activation.card)
        if removal.in_end_phase and part.on_the_chosen:
            return activation.chosen.get(card.id) == card.entered
        # A used Spell or Trap is about to leave anyway.
        if card is activation.card and is_spent(card):
            return False
        if card.id in activation.pointed:
            # An effect may have changed its name, Type or Attribute.
            return self._fits(_unasked(cards, _TRAITS), activation, card)
        if removal.needs_pointing or (removal.is_unclear and removal.how != "destroy" and not part.is_cost):
            return False
        if not self._fits(cards, activation, card):
            return False
        if part.on_all:
            # An answer that leaves before any victim has may have stopped the effect.
            struck = activation.struck
            return card.entered < struck if struck else removal.how != "destroy" or not is_spent(card)
        if removal.how != "destroy" and not part.on_the_chosen:
            return True
        others = (self.board.cards[other] for other in activation.pointed)
        elsewhere = any(other.controller == card.controller and other.on_field for other in others)
        return not elsewhere and (card.entered < activation.event or card.controller == activation.player)

    def _is_of_its_kind(self, cards: fx.Selector, activation: DeclaredEffect, card: Card) -> bool:
        """Players lay a monster down among the Spells to show it, so it is asked about as it is in the hand."""
        in_hand = replace(card, zone="hand", position=None)
        return (
            self.leads.outlook(activation.card, activation.player).fits(_unasked(cards, _WHERE), in_hand) is not False
        )

    def story(self, account: MoveExplanation, victim: Card) -> list[Reason]:
        activation, that = account.activation, account.removal.that
        who = "its controller" if activation.player == victim.controller else "the opponent"
        what = "it" if activation.card is victim else self.board.name(activation.card.id, shown=True)
        answer = {"activated": " in answer to it", "summoned": " after its Summon", "attacking": " as it attacked"}
        sentence = account.removal.part.text.lstrip("● ")
        told = f"{who} {activation.did} {what}{answer[that] if that else ''}, which says: “{sentence}”"
        story = [Reason(activation.event, told)]
        if account.pointed:
            story.append(Reason(account.pointed, f"{who} then pointed at it"))
        return story


def _unasked(cards: fx.Selector, kinds: tuple[type, ...]) -> fx.Selector:
    return fx.changed(cards, lambda part: SOME if isinstance(part, kinds) else part)
