"""Which activations have yet to resolve, and what was the last thing to happen."""

from msgspec.structs import replace

from ledger import events as ev
from ledger import limits
from ledger.events.words import FACE_DOWN, NO_ZONE
from projections.judges.log.observer import Observer
from projections.judges.log.progress import LogProgress
from projections.model.verdicts import Reason
from projections.rules.traits import is_in
from projections.rules.ygo import chains
from projections.rules.ygo.chains import Link, Skipped
from projections.rules.ygo.costs import can_be_a_cost

_SKIPPED = {
    "activation": "its activation was negated",
    "effect": "it was negated",
    "absent": "its card had to stay on the field, and had left",
}


class Chains(Observer):
    progress: LogProgress
    links: list[Link] = []
    resolving: Link | None = None
    # Once a chain has begun to resolve, an activation starts a new one.
    unwinding: bool = False

    def link_of(self, card: str, because: ev.AwaitedEvent | None = None) -> Link | None:
        """A card that has moved since its activation, and now triggers, does so in a new chain."""
        link = next((each for each in reversed(self.links) if each.card == card), None)
        return None if link and because and self.board.cards[card].entered > link.event else link

    def _change(self, card: str, **changes: object) -> None:
        if link := self.link_of(card):
            self.links = [replace(each, **changes) if each is link else each for each in self.links]

    def _after_activation(self, event: ev.Activated) -> None:
        if self.board.effect:
            return
        number, card = self.notes.number, self.board.cards[event.card]
        below = [] if self.unwinding or event.link == 1 else self.links
        if below:
            below[-1] = replace(below[-1], answered=True, since=below[-1].since or number)
        link = Link(card.id, event.player, number, event.link, None if event.link else number)
        was_face_up = bool(event.link) and card.face_up_since <= self.progress.began
        link = replace(
            link, silenced=card.negated_for_a_time, was_face_up=was_face_up, as_a_scale=is_in(card, "pendulum-zone")
        )
        self.links = [*below[-limits.LINKS_IN_A_CHAIN :], link]
        self.unwinding = False
        if event.link:
            self.board.targets = ()

    def _after_targeting(self, event: ev.Targeted) -> None:
        if self.links and not self.board.effect:
            self._change(self.links[-1].card, targets=event.cards)

    def _negate(self, card: str, what: Skipped) -> None:
        link = self.link_of(card)
        if link and what == "activation":
            self._check_turn(link)
        if not link:
            # The log left its activation out.
            number = self.notes.number
            self.links = [*self.links, Link(card, self.board.cards[card].controller, number, None, number)]
        self._change(card, negated=what)
        self.unwinding = True

    def _check_turn(self, negated: Link) -> None:
        negator = self.resolving if self.board.effect else None
        if negator and chains.negates_out_of_turn(negator, negated):
            one, other = (self.board.name(each.card, shown=True) for each in (negator, negated))
            message = f"{one} could not negate the activation of {other}: it was not chained directly to it."
            why = [Reason(each.event, f"link {each.number} was activated") for each in (negated, negator)]
            self.notes.find("error", "impossible-action", chains.CHAIN, message, card=negator.card, reasons=why)

    def _after_negation(self, event: ev.LinkNegated) -> None:
        if event.card:
            self._negate(event.card, event.what)

    def _after_move(self, move: ev.CardMoved) -> None:
        if move.to == NO_ZONE and not self.board.cards[move.card].is_monster:
            self._negate(move.card, "activation")
        elif move.how == "summon" and not self.board.effect:
            self.links = []

    def _after_effects_negated(self, event: ev.EffectsNegated) -> None:
        if event.lasts != "standing":
            self._change(event.card, silenced=True)

    def _after_turning(self, event: ev.PositionChanged) -> None:
        if event.position in FACE_DOWN:
            self._change(event.card, silenced=False)

    def _take(self, link: Link) -> None:
        self.links, self.unwinding = self.links[: self.links.index(link)], True

    def _after_effect_start(self, event: ev.EffectStarted) -> None:
        link = self.resolving = None if event.lingering else self.link_of(event.card, event.because)
        if link is None:
            self.links = [each for each in self.links if not each.negated]
            return
        self._take(link)
        cards, number = self.board.cards, self.notes.number
        self.board.targets = tuple(c for c in link.targets if not chains.is_lost(link, cards[c], number, targeted=True))

    def _after_skip(self, event: ev.LinkSkipped) -> None:
        if link := self.link_of(event.card):
            self._take(link)
        self.board.targets = ()
        message = f"The effect of {self.board.name(event.card, shown=True)} did nothing: {_SKIPPED[event.why]}."
        self.notes.find("note", "no-effect", chains.CHAIN, message, card=event.card)

    def _after_the_chain(self, event: ev.ChainEnded | ev.TurnStarted | ev.AttackDeclared | ev.BattleStep) -> None:
        self.links = []


class TriggerTiming(Observer):
    chains: Chains
    latest: Reason | None = None
    # For each card, the last thing to have happened when it was last activated.
    at_activation: dict[str, Reason | None] = {}
    # Outside a `chain`, an effect's costs are its first steps: whether it is still at those, and has given a card.
    paying: bool = False
    paid: bool = False

    def _happened(self, text: str) -> None:
        self.latest = self.notes.because(text)

    def _after_activation(self, event: ev.Activated) -> None:
        self.at_activation[event.card] = self.latest

    def _after_effect_start(self, event: ev.EffectStarted) -> None:
        # Triggers that are written one after another, with no activations, are taken to be one chain.
        battle, triggered = self.board.battle, event.because or event.printed == "trigger"
        self.paying, self.paid = event.link is None, False
        if self.chains.resolving or not (triggered or (battle and battle.step == "end")):
            self._happened(f"the effect of {self.board.name(event.card, shown=True)} resolved")

    def _after_skip(self, event: ev.LinkSkipped) -> None:
        # A link whose activation is negated is no longer part of the chain.
        if event.why != "activation":
            self._happened(f"the link of {self.board.name(event.card, shown=True)} resolved without effect")

    def _after_then(self, event: ev.EffectWentOn) -> None:
        self._happened("the effect went on to its next part")
        self.paying = False

    def _past_the_costs(self) -> None:
        if self.paying and self.paid and self.board.effect:
            self._happened(f"the effect of {self.board.name(self.board.effect.card, shown=True)} resolved")
        self.paying = False

    def _after_step(
        self, event: ev.DestroyAttempted | ev.LifeChanged | ev.ModifierStarted | ev.AbilityGranted | ev.PositionChanged
    ) -> None:
        if not (can_be_a_cost(event) or (isinstance(event, ev.ModifierStarted) and event.lasts == "standing")):
            self._past_the_costs()

    def _after_move(self, move: ev.CardMoved) -> None:
        # The monsters of one line are Summoned together.
        together = self.latest is not None and self.latest.event > self.chains.progress.began
        if move.how == "summon" and not (self.board.effect or together):
            self._happened(f"{self.board.name(move.card)} was Summoned")
        if can_be_a_cost(move) or move.how == "destroy":
            self.paid = True
        elif move.how != "rule":
            self._past_the_costs()

    def _after_play(self, event: ev.AttackDeclared | ev.TurnStarted) -> None:
        self._happened("an attack was declared" if isinstance(event, ev.AttackDeclared) else "the turn ended")
