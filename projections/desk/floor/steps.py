"""Steps of the effect model with blanks in them, which a judge fills in. Their words are the model's own."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import TypeVar

from msgspec.structs import replace

from ledger.errors import Refused
from ledger.events import AwaitedEvent
from ledger.events import effects as fx
from ledger.events.words import Position, Stat, Threat
from ledger.messages import Needs
from ledger.readers.notation.vocabulary import VOCABULARIES
from projections.desk.floor.situation import Step
from projections.rules.game import CardGame

T = TypeVar("T")
CARDS, AMOUNT = fx.Ref("cards"), fx.Outcome("amount")
PLAYER: fx.Player = "turn-player"
_LOSS, _BOTH = fx.Scaled(AMOUNT, -1), tuple[Threat, ...](("battle", "effect"))
_POSITIONS: dict[bool, tuple[Position, ...]] = {True: ("attack", "defense", "set"), False: ("sleep", "reboot")}

# What a trigger can be said to wait for, given its card and the game's discard pile.
AWAITED: dict[str, Callable[[str, str], AwaitedEvent]] = {
    "destroyed": lambda card, _: AwaitedEvent(card),
    "battle": lambda card, _: AwaitedEvent(card, by=("battle",)),
    "effect": lambda card, _: AwaitedEvent(card, by=("effect",)),
    "battle-and-sent": lambda card, pile: AwaitedEvent(card, by=("battle",), to=pile),
    "destroys": lambda card, _: AwaitedEvent(card, by=("battle",), sources=(card,), what="destroys"),
    "sent": lambda card, pile: AwaitedEvent(card, False, to=pile, what="moved"),
    "left": lambda card, _: AwaitedEvent(card, False, what="left"),
}


@cache
def blanks(game: CardGame) -> dict[str, fx.AnyStep]:
    stats = dict.fromkeys(VOCABULARIES[game.id].stats.values())
    steps: dict[str, fx.AnyStep] = {
        "destroy": fx.Destroy(CARDS),
        "send": fx.Move(CARDS, game.discard_pile, "send"),
        "banish": fx.Move(CARDS, game.banished_pile, "banish" if game.has_chains else "move"),
        "hand": fx.Move(CARDS, "hand"),
        "deck": fx.Move(CARDS, "deck"),
        "discard": fx.Move(CARDS, game.discard_pile, "discard"),
        **(_YGO_STEPS if game.has_chains else _ZX_STEPS),
        **{f"to-{each}": fx.ChangePosition(CARDS, each) for each in _POSITIONS[game.has_chains]},
        "hurt": fx.Damage(None, PLAYER, AMOUNT),
        "gain": fx.ChangeLife(PLAYER, AMOUNT, "gain"),
    }
    abilities: dict[str, fx.AnyAbility] = {
        **{key: boost for stat in stats for key, boost in _boosts(stat).items()},
        "protect-battle": fx.Protect(CARDS, ("battle",)),
        "protect-effect": fx.Protect(CARDS, ("effect",)),
        "protect": fx.Protect(CARDS, _BOTH),
        "unaffected": fx.Unaffected(CARDS, fx.ENEMY),
        "redirect": fx.Redirect(CARDS, game.banished_pile, when="destroyed"),
        **(_YGO_ABILITIES if game.has_chains else _ZX_ABILITIES),
    }
    return steps | {key: fx.Grant(ability) for key, ability in abilities.items()}


_YGO_STEPS: dict[str, fx.AnyStep] = {
    "tribute": fx.Move(CARDS, "graveyard", "tribute"),
    "summon": fx.Summon(CARDS, side=PLAYER, way="special"),
    "control": fx.Move(CARDS, None, "control", side=PLAYER),
    "target": fx.Target(CARDS),
    "negate-activation": fx.Negate(CARDS, "activation"),
    "negate-link": fx.Negate(CARDS, "link"),
    "negate-summon": fx.Negate(CARDS, "summon"),
    "negate-attack": fx.Negate(CARDS, "attack"),
    "pay": fx.ChangeLife(PLAYER, AMOUNT, "cost"),
}
_ZX_STEPS: dict[str, fx.AnyStep] = {
    "damage": fx.Damage(CARDS, amount=AMOUNT),
    "charge": fx.Move(CARDS, "charge"),
    "resource": fx.Move(CARDS, "resource"),
    "summon": fx.Summon(CARDS, way="special"),
}
_YGO_ABILITIES: dict[str, fx.AnyAbility] = {
    "negate-effects": fx.Negates(CARDS),
    "pierce": fx.Pierce(CARDS),
    "no-battle-damage": fx.DamageChange(None, ("battle",), "both", involving=CARDS),
    "double-damage": fx.DamageChange(None, ("battle",), "both", times=2, involving=CARDS),
    "halve-damage": fx.DamageChange(None, ("battle",), "both", change="halve", involving=CARDS),
}
_ZX_ABILITIES: dict[str, fx.AnyAbility] = {
    "no-damage": fx.DamageChange(CARDS, _BOTH),
    "no-battle-damage": fx.DamageChange(CARDS, ("battle",)),
    "no-effect-damage": fx.DamageChange(CARDS, ("effect",)),
    "redirect-resource": fx.Redirect(CARDS, "resource", when="destroyed"),
    "redirect-trash": fx.Redirect(CARDS, "trash", when="destroyed"),
}


def _boosts(stat: Stat) -> dict[str, fx.Boost]:
    return {
        f"raise-{stat}": fx.Boost(CARDS, stat, AMOUNT),
        f"lower-{stat}": fx.Boost(CARDS, stat, _LOSS),
        f"set-{stat}": fx.Boost(CARDS, stat, AMOUNT, "becomes"),
    }


def takes(blank: fx.AnyStep) -> tuple[bool, bool, bool]:
    """Whether it needs cards, a player and an amount."""
    parts = list(fx.parts_of(blank))
    return CARDS in parts, any(getattr(blank, name, None) == PLAYER for name in ("player", "side")), AMOUNT in parts


def filled(game: CardGame, step: Step, line: int = 0) -> fx.AnyStep:
    blank = chosen(blanks(game), step.verb, "what it did")
    needs_cards, needs_a_player, _ = takes(blank)
    if needs_cards and not step.cards:
        raise Refused("tick the cards that it acts on", Needs("cards"))
    if needs_a_player:
        if isinstance(blank, fx.Move) and step.player == "both":
            raise Refused("choose one player", Needs("player"))
        blank = replace(blank, **{"side" if isinstance(blank, fx.Move) else "player": step.player})
    values = {_LOSS: -step.amount, AMOUNT: step.amount, CARDS: fx.Ids(fx.distinct(step.cards))}
    for old, new in values.items():
        blank = fx.swapped(blank, old, new)
    return replace(blank, line=line)


def chosen(among: Mapping[str, T], key: str, what: str) -> T:
    if key not in among:
        raise Refused(f"choose {what}" + f". '{key}' is none of {', '.join(among)}" * bool(key))
    return among[key]


def leading(body: fx.AnyStep | None, count: int) -> fx.AnyStep | None:
    """The first steps of a sequence, joined as they were."""
    if count <= 0 or not isinstance(body, fx.Sequence):
        return body if count > 0 else None
    kept: list[fx.AnyStep] = []
    for step in body.steps:
        kept += filter(None, [leading(step, count)])
        count -= len(list(fx.in_turn(step)))
    return replace(body, steps=tuple(kept))


def completed(effect: fx.Effect, keeps: int, steps: list[fx.AnyStep]) -> fx.Effect:
    """With the judge's steps in place of all but its first ones, and of any cost that was not understood."""
    body = leading(effect.body, keeps)
    for step in steps:
        body = fx.joined(body, "also", step)
    return replace(effect, costs=tuple(each for each in effect.costs if not fx.has_unknown(each)), body=body)
