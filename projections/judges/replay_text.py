"""A replay's card, as its printed text tells of it. Each question reads only the sentences that it needs."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from typing import Literal

from msgspec.structs import replace

from ledger.cards.in_play import is_legible, tags_of
from ledger.cards.readings import effects_about
from ledger.events import Printing
from ledger.events import effects as fx
from ledger.events.words import Stat
from projections.judges.effect_parts import EffectPart, parts_in

# What a judge asks whether a text can do.
Question = Literal[
    "destroys",
    "destroys-instead",  # in place of another card
    "protects",  # from battle, or pays a price for that
    "withstands",  # effects that would destroy it, every time
    "pierces",
    "atk",
    "def",
    "battle-damage",  # changes, prevents or redirects it
    "battle-figures",  # a battle uses other figures than the usual ones
    "removes",  # banishes, sends or returns a monster in the Damage Step
    "banishes-instead",  # of letting a card go to the Graveyard
    "limits",  # what a player may control
    "copies",  # takes on another card's effects
    "rewrites",  # turns another card's effect into one that destroys
    "renames",  # itself
]
_STAYING = ("Continuous", "Field", "Equip")


class CardText:
    def __init__(self, card: Printing | None) -> None:
        self.card = card
        # A monster, or a Spell or Trap that stays, so that its text can apply without a chain link.
        self.stays = not card or card.kind not in ("spell", "trap") or any(word in _STAYING for word in card.types)
        self._found: dict[tuple[Question, bool], tuple[EffectPart, ...]] = {}

    @cached_property
    def tags(self) -> tuple[str, ...]:
        return tags_of(self.card) if self.card else ()

    @cached_property
    def is_read(self) -> bool:
        """Not if its text is missing, or is not in English."""
        if not (card := self.card):
            return False
        missing = card.kind != "token" and "Effect" in card.types and not (card.text or card.pendulum_text)
        return not missing and is_legible(card)

    def parts(self, question: Question, *, activated: bool = True) -> tuple[EffectPart, ...]:
        """Without `activated`, only those that can apply without a chain link."""
        if (found := self._found.get((question, activated))) is None:
            bearing, answers = _QUESTIONS[question]
            effects = effects_about(self.card, bearing, activated=activated) if self.card else ()
            found = ()
            if effects and self.is_read:
                parts = _parts_in(effects)
                found = surest(tuple(filter(answers, parts if activated else _unchained(parts))))
            self._found[question, activated] = found
        return found

    @property
    def never_destroys(self) -> bool:
        return self.is_read and not (self.parts("destroys") or self.parts("destroys-instead") or self.parts("copies"))


@lru_cache(maxsize=20_000)
def text_of(card: Printing | None) -> CardText:
    return CardText(card)


@lru_cache(maxsize=20_000)
def _parts_in(effects: tuple[fx.Effect, ...]) -> tuple[EffectPart, ...]:
    return tuple(parts_in(effects))


def _unchained(parts: Iterable[EffectPart]) -> Iterator[EffectPart]:
    """An older text does not show whether what must be done in a phase starts a chain, so it may not."""
    for part in parts:
        effect = part.effect
        in_a_phase = effect.kind == "trigger" and all(isinstance(each, fx.Moment) for each in effect.triggers)
        if not part.activated:
            yield part
        elif in_a_phase and destroys(part) and not (effect.optional or part.waits):
            yield replace(part, activated=False, waits=effect.triggers)
        elif part.phase and part.on_itself and destroys(part):
            yield replace(part, activated=False)


def surest(parts: tuple[EffectPart, ...]) -> tuple[EffectPart, ...]:
    """The grammar keeps a clause that it read only in part twice: as unknown words, and as what it made of them."""
    partly = [each.option for each in parts if fx.UnknownCondition() in each.conditions and not each.is_unknown]
    return tuple(each for each in parts if not (each.is_unknown and each.option in partly))


def fixed_change(part: EffectPart) -> tuple[int | None, bool]:
    """By how much it changes a figure, if its text gives a number, and whether that can count several times."""
    boost = part.node
    if not isinstance(boost, fx.Boost) or boost.mode != "add":
        return None, False
    if isinstance(boost.amount, int):
        return boost.amount, bool(part.waits) or boost.times != 1
    scaled = isinstance(boost.amount, fx.Scaled) and abs(boost.amount.times) > 1
    return (boost.amount.times, True) if scaled and isinstance(boost.amount, fx.Scaled) else (None, False)


def destroys(part: EffectPart) -> bool:
    said = isinstance(part.node, fx.Destroy | fx.SelfDestruct) or part.bears_on("destruction")
    return said and not _destroys_instead(part)


def _destroys_instead(part: EffectPart) -> bool:
    spares = part.bears_on("battle") or part.bears_on("effect-destruction")
    unread = isinstance(part.node, fx.UnknownAbility) and spares and part.bears_on("destruction")
    return part.saves or unread or part.bears_on("substitution")


def _protects(part: EffectPart) -> bool:
    if isinstance(part.node, fx.Protect | fx.Save):
        return "battle" in part.node.threats
    return part.bears_on("battle") or part.bears_on("substitution")


def _withstands(part: EffectPart) -> bool:
    node = part.node
    always = isinstance(node, fx.Protect) and "effect" in node.threats and not (node.uses or part.is_conditional)
    return always and part.on_itself


def _changes(stat: Stat) -> Callable[[EffectPart], bool]:
    return lambda part: (isinstance(part.node, fx.Boost) and part.node.stat == stat) or part.bears_on("figures")


def _changes_battle_damage(part: EffectPart) -> bool:
    if isinstance(part.node, fx.Damage) or (part.bears_on("effect-damage") and not part.bears_on("battle-damage")):
        # If it hangs on how the battle turns out, it is dealt with the battle's own, and a replay shows it as that.
        steps = (each.step for each in fx.find(fx.Moment, part.effect.triggers))
        return part.is_conditional and "calculation" in steps
    return (isinstance(part.node, fx.DamageChange) and "battle" in part.node.threats) or part.bears_on("battle-damage")


def _removes(part: EffectPart) -> bool:
    moves = isinstance(part.node, fx.Move | fx.Redirect) and not isinstance(part.node, fx.Summon) and not part.is_cost
    return moves or part.bears_on("removal") or part.bears_on("destination")


def _banishes_instead(part: EffectPart) -> bool:
    return (isinstance(part.node, fx.Redirect) and part.node.to == "banished") or part.bears_on("destination")


def _rewrites(part: EffectPart) -> bool:
    return isinstance(part.node, fx.Rewrite) and any(fx.find(fx.Destroy, part.node))


# For each question: what a sentence must bear on to be read for it, and which of the parts then answer it.
_QUESTIONS: dict[Question, tuple[fx.Bearing, Callable[[EffectPart], bool]]] = {
    "destroys": ("destruction", destroys),
    "destroys-instead": ("substitution", _destroys_instead),
    "protects": ("battle", _protects),
    "withstands": ("battle", _withstands),
    "pierces": ("battle-damage", lambda part: isinstance(part.node, fx.Pierce)),
    "atk": ("figures", _changes("atk")),
    "def": ("figures", _changes("def")),
    "battle-damage": ("battle-damage", _changes_battle_damage),
    "battle-figures": ("calculation", lambda part: part.bears_on("calculation")),
    "removes": ("removal", _removes),
    "banishes-instead": ("destination", _banishes_instead),
    "limits": ("permission", lambda part: isinstance(part.node, fx.OnlyOne) or part.is_unknown),
    "copies": ("copying", lambda part: part.bears_on("copying")),
    "rewrites": ("copying", _rewrites),
    "renames": ("traits", lambda part: isinstance(part.node, fx.KnownAs)),
}
