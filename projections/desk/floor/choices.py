"""The common abilities, steps, moves and triggers, in plain words. A game offers those that its vocabulary has."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Generic, TypeVar

from msgspec import Struct

from ledger.errors import Refused
from ledger.events import AwaitedEvent
from ledger.events import effects as fx
from ledger.events.words import How, Stat, Threat
from ledger.messages import Needs
from ledger.names import fold
from ledger.readers.notation.vocabulary import VOCABULARIES
from projections.desk.floor.situation import Means
from projections.model import wording
from projections.rules.game import CardGame
from projections.rules.games import rule_set

T = TypeVar("T")
Steps = fx.AnyStep | tuple[fx.AnyStep, ...]
COST_OF_ITSELF = fx.Move(fx.THIS, "graveyard", "tribute")
_BOTH: tuple[Threat, ...] = ("battle", "effect")


class Given(Struct, frozen=True):
    """What a choice is made of: the card that acts, the cards that it acts on, and any amount."""

    card: str
    cards: fx.Selector = fx.THIS
    amount: int = 0
    tag: fx.Selector | None = None
    square: str = ""

    @property
    def first(self) -> fx.Selector:
        return fx.Ids(fx.ids_in(self.cards)[:1] or (self.card,))

    @property
    def others(self) -> fx.Selector:
        return fx.both(fx.Not(fx.THIS), fx.OWN, self.tag)


class Option(Struct, Generic[T], frozen=True):
    # "{}" stands for an amount.
    words: str
    make: Callable[[Given], T]
    # Whether it needs cards to act on.
    on_cards: bool = True

    @property
    def has_amount(self) -> bool:
        return "{}" in self.words

    def told(self, amount: int | str = "…") -> str:
        return self.words.format(amount)


class Choices:
    def __init__(self, game: CardGame) -> None:
        self.game, self.vocabulary = game, VOCABULARIES[game.id]
        self.stats: list[Stat] = list(dict.fromkeys(self.vocabulary.stats.values()))
        self.has_chains = "chain" in self.vocabulary.steps
        self.has_equips = "equip" in self.vocabulary.steps
        self.fighter = next(iter(self.vocabulary.kinds.values()))
        self._spent, self._banished = wording.place(game.discard_pile), wording.sent(game.banished_pile)
        self.whom = self._whom()
        self.abilities, self.deeds = self._abilities(), self._deeds()
        self.moves, self.triggers = self._moves(), self._triggers()

    def _whom(self) -> dict[str, tuple[str, fx.Selector]]:
        fighters, noun = (fx.ANY, "cards") if self.game.shared_field else (fx.MONSTER, "monsters")
        return {
            "self": ("This card", fx.THIS),
            **({"equipped": ("The monster that it is equipped to", fx.EQUIPPED)} if self.has_equips else {}),
            "own": (f"Its player's {noun}", fx.both(fx.OWN, fighters)),
            "others": (f"Its player's other {noun}", fx.both(fx.Not(fx.THIS), fx.OWN, fighters)),
            "enemy": (f"The opponent's {noun}", fx.both(fx.ENEMY, fighters)),
            "all": (f"All {noun}", fighters),
        }

    def _abilities(self) -> dict[str, Option[fx.AnyAbility | None]]:
        stat, pile = self.stats[0], self.game.banished_pile
        found: dict[str, Option[fx.AnyAbility | None]] = {
            "nothing": Option("Changes nothing here", lambda _: None, on_cards=False),
            "safe-from-battle": Option("Cannot be destroyed by battle", lambda g: fx.Protect(g.cards, ("battle",))),
            "safe-from-effects": Option("Cannot be destroyed by effects", lambda g: fx.Protect(g.cards, ("effect",))),
            "safe": Option("Cannot be destroyed by battle or effects", lambda g: fx.Protect(g.cards, _BOTH)),
            "unaffected": Option("Is unaffected by the opponent's effects", lambda g: fx.Unaffected(g.cards, fx.ENEMY)),
            **{key: each for stat in self.stats for key, each in _boosts(stat).items()},
            "gains-for-each": Option(
                f"Gains {{}} {wording.STATS[stat]} for each other card of its player",
                lambda g: fx.Boost(fx.THIS, stat, g.amount, times=fx.Count(g.others)),
                on_cards=False,
            ),
            "banished": Option(
                f"Is {self._banished} when destroyed", lambda g: fx.Redirect(g.cards, pile, when="destroyed")
            ),
            "substitute": Option(
                "May have another card of its player destroyed instead",
                lambda g: fx.Save(g.cards, _BOTH, "destroy", g.others, optional=True),
            ),
        }
        if self.vocabulary.card_damage:
            found["no-damage"] = Option("Takes no damage", lambda g: fx.DamageChange(g.cards, _BOTH))
            found["no-effect-damage"] = Option(
                "Takes no effect damage", lambda g: fx.DamageChange(g.cards, ("effect",))
            )
            found["more-damage"] = Option("Deals {} more damage", lambda g: fx.DamageBonus(g.cards, g.amount))
        if "piercing" in self.vocabulary.abilities:
            found["piercing"] = Option("Deals piercing damage", lambda g: fx.Pierce(g.cards))
            found["no-battle-damage"] = Option(
                "Its player takes no damage from its battles",
                lambda g: fx.DamageChange(None, ("battle",), involving=g.cards),
            )
        if "negate" in self.vocabulary.abilities:
            found["negated"] = Option("Has its effects negated", lambda g: fx.Negates(g.cards))
        return found

    def _deeds(self) -> dict[str, Option[Steps]]:
        game = self.game
        found: dict[str, Option[Steps]] = {"destroy": Option("Destroys", lambda g: fx.Destroy(g.cards))}
        if self.vocabulary.card_damage:
            found["damage"] = Option("Deals {} damage to", lambda g: fx.Damage(g.cards, amount=g.amount))
        found |= {key: each for stat in self.stats for key, each in _changes(stat).items()}
        banish: How = "banish" if "banish" in self.vocabulary.steps else "move"
        found |= {
            "send": Option(f"Sends to {self._spent}", lambda g: fx.Move(g.cards, game.discard_pile, "send")),
            "banish": Option(
                "Banishes" if banish == "banish" else "Removes from the game",
                lambda g: fx.Move(g.cards, game.banished_pile, banish),
            ),
            "hand": Option("Returns to the hand", lambda g: fx.Move(g.cards, "hand")),
            "protect": Option("Protects from destruction this turn", lambda g: fx.Grant(fx.Protect(g.cards, _BOTH))),
            "protect-from-battle": Option(
                "Protects from destruction by battle this turn", lambda g: fx.Grant(fx.Protect(g.cards, ("battle",)))
            ),
        }
        if self.has_chains:
            found |= {
                "negate-activation": Option("Negates the activation of", lambda g: fx.Negate(g.first, "activation")),
                "negate-activation-and-destroy": Option(
                    "Negates the activation of, and destroys,",
                    lambda g: (fx.Negate(g.first, "activation"), fx.Destroy(g.cards)),
                ),
                "negate-summon-and-destroy": Option(
                    "Negates the Summon of, and destroys,",
                    lambda g: (fx.Negate(g.first, "summon"), fx.Destroy(g.cards)),
                ),
                "negate-summon": Option("Negates the Summon of", lambda g: fx.Negate(g.first, "summon")),
                "negate-effects": Option("Negates the effects of", lambda g: fx.Grant(fx.Negates(g.cards))),
                "defense": Option("Changes to Defense Position", lambda g: fx.ChangePosition(g.cards, "defense")),
                "face-down": Option("Turns face-down", lambda g: fx.ChangePosition(g.cards, "set")),
                "negate-attack": Option(
                    "Negates the attack", lambda _: fx.Negate(fx.Status("attacking"), "attack"), on_cards=False
                ),
                "tribute-itself": Option(
                    "Tributes itself as a cost",
                    lambda _: COST_OF_ITSELF,
                    on_cards=False,
                ),
            }
        return found | {
            "burn": Option(
                "Deals {} damage to the opponent", lambda g: fx.Damage(None, "opponent", g.amount), on_cards=False
            ),
            "nothing": Option("Does nothing that matters here", lambda _: (), on_cards=False),
        }

    def _moves(self) -> dict[str, Option[fx.AnyStep]]:
        game, steps = self.game, self.vocabulary.steps
        found: dict[str, Option[fx.AnyStep]] = {}
        if "play" in steps:
            found["play"] = Option("is played", lambda g: fx.Summon(g.cards, g.square))
            found["move"] = Option("moves", lambda g: fx.Move(g.cards, g.square))
            found["void"] = Option("is hit by Void Bringer", lambda g: fx.Move(g.cards, game.discard_pile, "void"))
        if "summon" in steps:
            found["summon"] = Option("is Summoned", lambda g: fx.Summon(g.cards))
            found["flip"] = Option("is turned face-up", lambda g: fx.ChangePosition(g.cards, None))
            found["attack"] = Option("changes to Attack Position", lambda g: fx.ChangePosition(g.cards, "attack"))
            found["defense"] = Option("changes to Defense Position", lambda g: fx.ChangePosition(g.cards, "defense"))
            found["tribute"] = Option("is Tributed", lambda g: fx.Move(g.cards, game.discard_pile, "tribute"))
            found["banish"] = Option("is banished", lambda g: fx.Move(g.cards, game.banished_pile, "banish"))
        return found | {
            "send": Option(f"is sent to {self._spent}", lambda g: fx.Move(g.cards, game.discard_pile, "send")),
            "discard": Option("is discarded", lambda g: fx.Move(g.cards, game.discard_pile, "discard")),
            "hand": Option("returns to the hand", lambda g: fx.Move(g.cards, "hand")),
        }

    def _triggers(self) -> dict[str, Option[AwaitedEvent | None]]:
        pile = self.game.discard_pile
        found: dict[str, Option[AwaitedEvent | None]] = {
            "destroyed": Option("It is destroyed", lambda g: AwaitedEvent(g.card)),
            "battle": Option("It is destroyed by battle", lambda g: AwaitedEvent(g.card, by=("battle",))),
            "effect": Option("It is destroyed by an effect", lambda g: AwaitedEvent(g.card, by=("effect",))),
            "destroys": Option(
                "It destroys a card by battle",
                lambda g: AwaitedEvent(g.card, by=("battle",), sources=(g.card,), what="destroys"),
            ),
            "sent": Option(
                f"It is sent to {self._spent}", lambda g: AwaitedEvent(g.card, False, to=pile, what="moved")
            ),
            "left": Option("It leaves the field", lambda g: AwaitedEvent(g.card, False, what="left")),
        }
        if self.has_chains:
            found["battle-and-sent"] = Option(
                f"It is destroyed by battle and sent to {self._spent}",
                lambda g: AwaitedEvent(g.card, by=("battle",), to=pile),
            )
        return found

    def in_words(self) -> dict[str, dict[str, str]]:
        """By the field of a situation that takes them."""
        return {
            "ability": {key: each.told() for key, each in self.abilities.items()},
            "whom": {key: words for key, (words, _) in self.whom.items()},
            "what": {key: each.told() for key, each in self.deeds.items()},
            "how": {key: each.told() for key, each in self.moves.items()},
            "trigger": {key: each.told() for key, each in self.triggers.items()},
        }

    def ability(self, means: Means) -> fx.AnyAbility | None:
        tag = fx.Tagged(fold(means.tag)) if means.tag.strip() else None
        cards = chosen(self.whom, means.whom, "whom it applies to")[1]
        choice = chosen(self.abilities, means.ability, "what it does")
        if choice.has_amount and not means.amount:
            raise Refused("say by how much", Needs("amount"))
        return choice.make(Given(means.card, cards if cards == fx.THIS else fx.both(cards, tag), means.amount, tag))


@cache
def choices_under(rules: str) -> Choices:
    return Choices(rule_set(rules).game)


def _boosts(stat: Stat) -> dict[str, Option[fx.AnyAbility | None]]:
    return {
        f"gains-{stat}": Option(f"Gains {{}} {wording.STATS[stat]}", lambda g: fx.Boost(g.cards, stat, g.amount)),
        f"loses-{stat}": Option(f"Loses {{}} {wording.STATS[stat]}", lambda g: fx.Boost(g.cards, stat, -g.amount)),
    }


def _changes(stat: Stat) -> dict[str, Option[Steps]]:
    name = wording.STATS[stat]
    return {
        f"raise-{stat}": Option(
            f"Gives +{{}} {name} this turn to", lambda g: fx.Grant(fx.Boost(g.cards, stat, g.amount))
        ),
        f"lower-{stat}": Option(
            f"Gives −{{}} {name} this turn to", lambda g: fx.Grant(fx.Boost(g.cards, stat, -g.amount))
        ),
    }


def chosen(among: Mapping[str, T], key: str, what: str) -> T:
    if key not in among:
        raise Refused(f"choose {what}" + f". '{key}' is none of {', '.join(among)}" * bool(key))
    return among[key]
