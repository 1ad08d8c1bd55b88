"""What a player can be doing who activates a card: from where, and which cards that takes away.

A manual simulator shows that a card was activated, and not which of its effects was used.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ledger.cards.readings import reading_of
from ledger.events import effects as fx
from ledger.events.effects import THIS, Effect, Selector, terms
from projections.judges.effect_parts import SOME, EffectPart, parts_in
from projections.judges.replay_text import CardText, destroys, surest

# "away" is the Graveyard, and what takes its place.
Place = Literal["field", "hand", "away"]
# The card that set an effect off.
That = Literal["activated", "summoned", "attacking"]
ANY_NUMBER = 99

_PLACES: dict[str, tuple[Place, ...]] = {
    **dict.fromkeys(("field", "set", "pendulum-zone"), ("field",)),
    "hand": ("hand",),
    "anywhere": ("field", "hand", "away"),
}
_TAKEN_AWAY = {"banish-briefly": "banish"} | {how: how for how in ("tribute", "send", "banish", "discard", "material")}
_FROM_MATERIALS = ("fusion", "synchro", "link", "ritual")
_OCCASIONS: dict[fx.Occasion, That] = {"effect": "activated", "battle": "attacking", "summon": "summoned"}


class Removal(Struct, frozen=True, eq=False):
    """A part of an effect that takes cards from where they are."""

    part: EffectPart
    # "destroy", "tribute", "send", "banish", "discard" or "material".
    how: str
    that: That | None = None
    # Words that were not understood, where nothing but pointing can show that they took a card.
    needs_pointing: bool = False

    @property
    def cards(self) -> Selector:
        """A cost is paid with a player's own cards, unless it says otherwise."""
        part = self.part
        own = (part.is_cost or self.how == "material") and not any(fx.find(fx.Side, part.cards))
        return fx.both(part.cards, fx.OWN) if own and not self.that else part.cards

    @property
    def most(self) -> int:
        part = self.part
        if part.choice:
            return part.choice.most if isinstance(part.choice.most, int) else ANY_NUMBER
        return ANY_NUMBER if part.on_all or (part.is_unknown and not part.is_cost) or self.that == "summoned" else 1

    @property
    def banishes(self) -> bool:
        return self.how == "banish" or getattr(self.part.node, "to", None) == "banished"

    @property
    def in_end_phase(self) -> bool:
        return self.part.phase == "end"

    @property
    def is_unclear(self) -> bool:
        """It was not understood which cards it can take."""
        return self.part.cards == SOME and not (self.in_end_phase or self.that)

    @property
    def can_be_aimed(self) -> bool:
        """Whether its player would point at the cards."""
        return not self.that and (self.how == "destroy" or not self.part.is_unknown)

    @property
    def hedged(self) -> bool:
        """After a negation, it hangs on a further choice, or on a condition that the board does not show."""
        part = self.part
        unseen = any(not isinstance(each, fx.Exists) for each in part.conditions)
        return (part.optional or part.or_else or unseen) and any(fx.find(fx.Negate | fx.Negates, part.option))


class Use(Struct, frozen=True, eq=False):
    """An effect, or one of its bullets."""

    effect: Effect
    option: Effect
    parts: tuple[EffectPart, ...]
    removals: tuple[Removal, ...]
    places: frozenset[Place]

    @property
    def triggers(self) -> tuple[fx.Trigger, ...]:
        return self.option.triggers or self.effect.triggers

    @property
    def waits_for(self) -> Literal["summon", "activation"] | None:
        """It waits for its own card's Summon, or answers another activation."""
        if not (triggers := self.triggers):
            return None
        if all(isinstance(each, fx.Summoned) and THIS in terms(each.cards) for each in triggers):
            return "summon"
        return (
            "activation" if all(isinstance(each, fx.Activation) and each.cards != THIS for each in triggers) else None
        )

    @property
    def destroyed_by(self) -> tuple[str, ...]:
        """It waits for its own card to be destroyed, by one of these, and for nothing else."""
        moves = [each for each in self.triggers if isinstance(each, fx.Moved) and THIS in terms(each.cards)]
        if len(moves) < len(self.triggers) or not all(each.destroyed for each in moves):
            return ()
        return fx.distinct(by for each in moves for by in each.by or ("battle", "effect", "rule"))

    @property
    def targets(self) -> list[Selector]:
        picked = (each.cards for each in fx.find(fx.Choose | fx.Target, self.option.body))
        return [each.among for each in fx.find(fx.Choice, (self.effect.targets, self.option.targets, *picked))]

    @property
    def life(self) -> Iterator[int | None]:
        """What it makes a player pay or take. None stands for an amount that the text does not give."""
        for part in self.parts:
            node = part.node
            if isinstance(node, fx.Damage) or (isinstance(node, fx.ChangeLife) and node.why != "gain"):
                yield node.amount if isinstance(node.amount, int) else None
            elif isinstance(node, fx.Toll):
                yield node.life
            elif part.bears_on("life"):
                yield None

    @property
    def negates(self) -> bool:
        """It negates the activation that it answers, or the effects of the card that it targets."""
        # A player who can pay to keep their effect most often does. Unread words that take a card away may say that.
        parts = [part for part in self.parts if not (part.or_else or part.bears_on("removal"))]
        if any(isinstance(part.node, fx.Negate) and part.node.what in ("activation", "link") for part in parts):
            return True
        negating = any(isinstance(part.node, fx.Negates) or part.bears_on("negation") for part in parts)
        return negating and bool(self.targets or self.waits_for == "activation")

    @property
    def summons(self) -> bool:
        return any(isinstance(part.node, fx.Summon) for part in self.parts)


@lru_cache(maxsize=20_000)
def uses_of(text: CardText) -> tuple[Use, ...]:
    found = []
    for effect in reading_of(text.card) if text.card and text.is_read else ():
        parts = [part for part in parts_in((effect,)) if part.activated or part.waits]
        shared = tuple(part for part in parts if part.option is effect)
        bullets = groupby((part for part in parts if part.option is not effect), lambda part: part.option)
        # A cost is paid once, whichever bullets follow it.
        common = tuple(_removals(shared))
        for option, own in [(option, tuple(each)) for option, each in bullets] or [(effect, ())]:
            use = Use(effect, option, (*shared, *own), (*common, *_removals(own)), _places(effect, parts))
            found += [use] * bool(effect.is_activated or use.removals)
    return tuple(found)


def _places(effect: Effect, parts: list[EffectPart]) -> frozenset[Place]:
    home = ("field",) if effect.kind == "card" else effect.places
    usual = {place for each in home for place in _PLACES.get(each, ("away",))}
    places: set[Place] = set() if effect.triggers else usual
    for trigger in effect.triggers:
        if isinstance(trigger, fx.Moved) and THIS in terms(trigger.cards):
            places.add("hand" if trigger.to == ("hand",) else "away")
        else:
            places |= usual
            if isinstance(trigger, fx.UnknownTrigger) and "move" in trigger.after:
                places.add("away")
    # Players often pay with a card first, and declare it afterwards.
    spent = any(part.on_itself and _how(part) not in (None, "destroy") for part in parts)
    left = any(THIS in terms(each.cards) for each in fx.find(fx.Moved, effect.condition))
    # It is often the cost that tells where the card must be.
    if any(part.is_cost and part.bears_on("removal") for part in parts):
        places.update(_PLACES["anywhere"])
    return frozenset((*places, "away") if spent or left else places)


def _how(part: EffectPart) -> str | None:
    if destroys(part):
        return "destroy"
    if isinstance(part.node, fx.Move):
        return _TAKEN_AWAY.get(part.node.how) if part.node.to in ("graveyard", "banished") else None
    return "send" if part.bears_on("removal") else None


def _removals(parts: tuple[EffectPart, ...]) -> Iterator[Removal]:
    destroying = surest(tuple(filter(destroys, parts)))
    paying = surest(tuple(part for part in parts if part.is_cost and _how(part) and not part.on_itself))
    for part in parts:
        if how := _how(part):
            doubtful = part.is_unknown and part not in (destroying if how == "destroy" else paying)
            yield from (Removal(part, how, that, doubtful) for that in _causes(part) or (None,))
        elif isinstance(summon := part.node, fx.Summon) and summon.way in _FROM_MATERIALS and not summon.materials:
            materials = fx.Choice("", fx.both(fx.MONSTER, fx.either(fx.ON_FIELD, fx.In("hand"))), most=None)
            yield Removal(replace(part, cards=materials.among, choice=materials, name=None), "material")


def _causes(part: EffectPart) -> tuple[That, ...]:
    """Which of the cards that can set an effect off this part acts on."""
    if part.on_itself:
        return ()
    if fx.Status("attacking") in terms(part.cards) and not part.on_the_chosen:
        return ("attacking",)
    if not part.on_its_cause:
        return ()
    found: list[That] = []
    for trigger in part.option.triggers or part.effect.triggers:
        match trigger:
            case fx.Activation():
                found.append("activated")
            case fx.Summoned():
                found.append("summoned")
            case fx.AttackMade() if trigger.about_the_target == (part.name == fx.CAUSE):
                found.append("attacking")
            case fx.UnknownTrigger():
                found += [that for occasion, that in _OCCASIONS.items() if occasion in trigger.after]
    negated: list[That] = [
        "summoned" if each.what == "summon" else "activated" for each in fx.find(fx.Negate, part.option)
    ]
    return fx.distinct(found or negated)
