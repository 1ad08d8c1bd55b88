"""The activations, equips and battles in a DuelingBook replay that can explain a move."""

from msgspec import Struct, field

from ledger.events.words import MONSTER_ZONES
from projections.judges.duelingbook.uses import Removal, That, Use
from projections.judges.leads import ReplayLink
from projections.model.board import Board
from projections.model.card import Card
from projections.model.verdicts import Reason
from projections.rules.game import RuleSet
from projections.rules.ygo.battle import DEFENDING, Outcome, outcome_of

# How far back an activation can explain a move: a chain's last links, and the seconds that it takes to resolve.
LAST_ACTIVATIONS = 3
STRONG_SECONDS = 45
WEAK_SECONDS = 120
# The longest pause within one deed, such as between a Summon's materials and the Summon.
PAUSE_SECONDS = 20


def is_one_shot(card: Card) -> bool:
    """A Spell or Trap of the kind that leaves once it has resolved."""
    return card.printed.kind in ("spell", "trap") and "continuous" not in card.tags


def is_spent(card: Card) -> bool:
    return is_one_shot(card) and not card.face_down and card.zone not in MONSTER_ZONES


class DeclaredEffect(Struct, eq=False, gc=False):
    card: Card
    player: int
    event: int
    second: int
    # The card that was activated just before it.
    answers: str | None
    # The cards that its player then pointed at, each with that event.
    pointed: dict[str, int] = field(default_factory=dict)
    # The effects that it can be, and their clauses that have accounted for a move.
    uses: list[Use] = field(default_factory=list)
    taken: list[Removal] = field(default_factory=list)
    # It has the word "destroy", and no more is known of its text.
    vague: bool = False
    # What its player did. An effect is not always declared.
    did: str = "activated"
    # The event at which it first destroyed a card.
    struck: int | None = None
    # The cards that can have set it off.
    that: dict[That, tuple[str | None, ...]] = field(default_factory=dict)
    # The cards that it pointed at or Summoned, each with the event that began its stay.
    chosen: dict[str, int] = field(default_factory=dict)
    # The seconds at which it last pointed, and at which its Spell or Trap left the field.
    last_seen: int = 0
    ended: int | None = None
    # Its chain is over.
    over: bool = False
    link: ReplayLink | None = None

    def has_used_up(self, removal: Removal) -> bool:
        return self.taken.count(removal) >= removal.most

    def is_done(self) -> bool:
        return any(removal.how == "destroy" and self.has_used_up(removal) for removal in self.taken)

    def chose(self, card: Card) -> None:
        self.chosen[card.id] = card.entered

    def story(self, board: Board, victim: Card) -> list[Reason]:
        who = "its controller" if self.player == victim.controller else "the opponent"
        what = "it, and its" if self.card is victim else f"{board.name(self.card.id, shown=True)}, whose"
        story = [Reason(self.event, f'{who} activated {what} text says "destroy"')]
        if victim.id in self.pointed:
            story.append(Reason(self.pointed[victim.id], f"{who} then pointed at it"))
        return story


class PointedEquip(Struct, gc=False):
    """An Equip Spell whose player pointed at a monster on activating it."""

    monster: Card
    pointed: int
    # The event at which that monster left, and its second.
    lost: tuple[int, int] | None = None


class DeclaredBattle(Struct, gc=False):
    """An attack on a monster, until the next attack or phase."""

    attacker: Card
    target: Card
    event: int
    # The target is face-down, so its name and figures are its owner's secret.
    unseen: bool
    # By the printed or entered figures; None if one is missing.
    outcome: Outcome | None = None
    entered: bool = False
    # The first activation since the attack.
    disturbed: DeclaredEffect | None = None
    left: set[str] = field(default_factory=set)
    # The cards that have since gone to the Graveyard or been banished.
    given_up: list[Card] = field(default_factory=list)
    # The attacker's next attack came straight after it, so it may have been a slip of the mouse.
    replayed: bool = False

    def weigh(self, rules: RuleSet) -> None:
        attacker, target = self.attacker, self.target
        known = target.position in ("attack", *DEFENDING) and attacker.controller != target.controller
        self.outcome = outcome_of(rules, attacker, target) if known else None
        self.entered = bool(attacker.modifiers or target.modifiers)

    def loses(self, card: str) -> bool:
        return self.outcome is not None and not self.unseen and card in self.outcome.losers

    def explains(self, card: Card) -> bool:
        """Once one monster has gone and an effect has followed, the winner's battle is behind it."""
        if card not in (self.attacker, self.target) or card.id in self.left:
            return False
        return not self.left or self.loses(card.id) or self.disturbed is None

    def plainly_lost_by(self, card: Card) -> bool:
        """Not if the winner left first: the figures were then wrong, or the battle never took place."""
        return self.disturbed is None and card.id not in self.left and all(map(self.loses, (card.id, *self.left)))

    def story(self, board: Board, card: Card) -> list[Reason]:
        if card is self.target:
            attack = f"it was attacked by {board.name(self.attacker.id, shown=True)}"
        else:
            attack = f"it attacked {board.name(self.target.id, shown=not self.unseen)}"
        if self.unseen:
            figures = "the attacked monster was not turned face-up"
        elif self.outcome is None:
            figures = "the record does not give the figures of both"
        else:
            figures = f"on the {'entered' if self.entered else 'printed'} figures "
            figures += self.outcome.comparison(board, card.id)
        return [Reason(self.event, attack), Reason(self.event, figures)]
