"""One thing that a sentence says its card can do."""

from typing import Literal

from msgspec import Struct

from ledger.cards.signs.reach import Reach

Does = Literal[
    "destroys",
    "destroys-instead",  # in place of another card
    "protects",  # from battle, or pays a price for that
    "protects-from-effects",
    "pierces",
    "atk",
    "def",
    "battle-damage",  # changes, prevents or redirects it
    "battle-figures",  # a battle uses other figures than the usual ones
    "removes",  # banishes, sends or returns a monster that battles
    "banishes-instead",  # of letting a card go to the Graveyard
    "limits",  # what a player may control
    "copies",  # takes on another card's effects
    "rewrites",  # turns another card's effect into one that destroys
]
When = Literal[
    "end-phase",
    "standby-phase",
    "battle-phase",
    "battle",
    "chosen-leaves",
    "chosen-destroyed",
    "it-leaves",
    "drawn",
    "negating",
    "summoned",
    "targeted",
]


class Condition(Struct, frozen=True):
    """There are from `least` to `most` such cards."""

    cards: Reach
    least: int = 1
    most: int | None = None
    # It counts the cards of that kind and side that do not have the name or trait.
    unlike: bool = False


class Sign(Struct, frozen=True):
    does: Does
    sentence: str
    reach: Reach = Reach()
    # It is part of an effect that starts a chain link, as far as its punctuation shows.
    activated: bool = False
    # What it waits for. A destruction without this happens as its effect resolves, or whenever its condition holds.
    when: When | None = None
    # It has an "if" or a "while". Any one of `conditions` meets that, and there are none if it was not understood.
    conditional: bool = False
    conditions: tuple[Condition, ...] = ()
    # A change of ATK or DEF: signed, or None if the text gives no number. With `each`, any multiple of it.
    amount: int | None = None
    each: bool = False
    # On a Pendulum Monster, whether it belongs to the Pendulum Effect.
    pendulum: bool | None = None
