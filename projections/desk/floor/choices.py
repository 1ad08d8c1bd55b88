"""The common abilities, steps, moves and triggers, in plain words. A game offers those that its vocabulary has."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Generic, TypeVar

from msgspec import Struct

from ledger.errors import Refused
from ledger.events import AwaitedEvent
from ledger.events import abilities as ab
from ledger.events import statements as st
from ledger.events.abilities import Who
from ledger.events.words import How, Stat, Threat
from ledger.messages import Needs
from ledger.names import fold
from ledger.readers.notation.vocabulary import VOCABULARIES
from projections.desk.floor.situation import Means
from projections.model import wording
from projections.rules.game import CardGame
from projections.rules.games import rule_set

T = TypeVar("T")
Steps = st.Step | tuple[st.Step, ...]
SELF = Who(words=("self",))
_BOTH: tuple[Threat, ...] = ("battle", "effect")


class Given(Struct, frozen=True):
    """What a choice is made of: the card that acts, its player, the cards that it acts on, and any amount."""

    card: str
    player: int = 0
    who: Who = SELF
    amount: int = 0
    tags: tuple[str, ...] = ()
    square: str = ""

    @property
    def first(self) -> str:
        return self.who.cards[0] if self.who.cards else self.card

    @property
    def others(self) -> Who:
        return Who(words=("other", "own", *self.tags))


class Choice(Struct, Generic[T], frozen=True):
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

    def _whom(self) -> dict[str, tuple[str, tuple[str, ...]]]:
        fighters = ("monster",) * (not self.game.shared_field)
        noun = "cards" if self.game.shared_field else "monsters"
        return {
            "self": ("This card", ("self",)),
            **({"equipped": ("The monster that it is equipped to", ("equipped",))} if self.has_equips else {}),
            "own": (f"Its player's {noun}", ("own", *fighters)),
            "others": (f"Its player's other {noun}", ("other", "own", *fighters)),
            "enemy": (f"The opponent's {noun}", ("enemy", *fighters)),
            "all": (f"All {noun}", ("all", *fighters)),
        }

    def _abilities(self) -> dict[str, Choice[ab.AnyAbility | None]]:
        stat, pile = self.stats[0], self.game.banished_pile
        found: dict[str, Choice[ab.AnyAbility | None]] = {
            "nothing": Choice("Changes nothing here", lambda _: None, on_cards=False),
            "safe-from-battle": Choice("Cannot be destroyed by battle", lambda g: ab.Protect(g.who, ("battle",))),
            "safe-from-effects": Choice("Cannot be destroyed by effects", lambda g: ab.Protect(g.who, ("effect",))),
            "safe": Choice("Cannot be destroyed by battle or effects", lambda g: ab.Protect(g.who, _BOTH)),
            "unaffected": Choice(
                "Is unaffected by the opponent's effects", lambda g: ab.Unaffected(g.who, Who(words=("enemy",)))
            ),
            **{key: each for stat in self.stats for key, each in _boosts(stat).items()},
            "gains-for-each": Choice(
                f"Gains {{}} {wording.STATS[stat]} for each other card of its player",
                lambda g: ab.Boost(SELF, stat, g.amount, per=g.others),
                on_cards=False,
            ),
            "banished": Choice(
                f"Is {self._banished} when destroyed", lambda g: ab.Redirect(g.who, pile, when="destroyed")
            ),
            "substitute": Choice(
                "May have another card of its player destroyed instead",
                lambda g: ab.Save(g.who, _BOTH, "destroy", g.others, optional=True),
            ),
        }
        if self.vocabulary.card_damage:
            found["no-damage"] = Choice("Takes no damage", lambda g: ab.DamageShield(g.who, _BOTH))
            found["no-effect-damage"] = Choice("Takes no effect damage", lambda g: ab.DamageShield(g.who, ("effect",)))
            found["more-damage"] = Choice("Deals {} more damage", lambda g: ab.DamageBonus(g.who, g.amount))
        if "piercing" in self.vocabulary.abilities:
            found["piercing"] = Choice("Deals piercing damage", lambda g: ab.Pierce(g.who))
            found["no-battle-damage"] = Choice(
                "Its player takes no damage from its battles",
                lambda g: ab.DamageShield(None, ("battle",), involving=g.who),
            )
        if "negate" in self.vocabulary.abilities:
            found["negated"] = Choice("Has its effects negated", lambda g: ab.Negates(g.who))
        return found

    def _deeds(self) -> dict[str, Choice[Steps]]:
        game = self.game
        found: dict[str, Choice[Steps]] = {"destroy": Choice("Destroys", lambda g: st.Destroy(g.who))}
        if self.vocabulary.card_damage:
            found["damage"] = Choice("Deals {} damage to", lambda g: st.Damage(g.who, amount=g.amount))
        found |= {key: each for stat in self.stats for key, each in _changes(stat).items()}
        banish: How = "banish" if "banish" in self.vocabulary.steps else "move"
        found |= {
            "send": Choice(f"Sends to {self._spent}", lambda g: st.Move(g.who, game.discard_pile, "send")),
            "banish": Choice(
                "Banishes" if banish == "banish" else "Removes from the game",
                lambda g: st.Move(g.who, game.banished_pile, banish),
            ),
            "hand": Choice("Returns to the hand", lambda g: st.Move(g.who, "hand")),
            "protect": Choice("Protects from destruction this turn", lambda g: st.Grant(ab.Protect(g.who, _BOTH))),
            "protect-from-battle": Choice(
                "Protects from destruction by battle this turn", lambda g: st.Grant(ab.Protect(g.who, ("battle",)))
            ),
        }
        if self.has_chains:
            found |= {
                "negate-activation": Choice("Negates the activation of", lambda g: st.Negate(g.first, "activation")),
                "negate-activation-and-destroy": Choice(
                    "Negates the activation of, and destroys,",
                    lambda g: (st.Negate(g.first, "activation"), st.Destroy(g.who)),
                ),
                "negate-summon-and-destroy": Choice(
                    "Negates the Summon of, and destroys,", lambda g: (st.Negate(g.first, "summon"), st.Destroy(g.who))
                ),
                "negate-summon": Choice("Negates the Summon of", lambda g: st.Negate(g.first, "summon")),
                "negate-effects": Choice("Negates the effects of", lambda g: st.Negate("", "effects", g.who, "turn")),
                "defense": Choice("Changes to Defense Position", lambda g: st.ChangePosition(g.who, "defense")),
                "face-down": Choice("Turns face-down", lambda g: st.ChangePosition(g.who, "set")),
                "negate-attack": Choice("Negates the attack", lambda _: st.Negate("", "attack"), on_cards=False),
                "tribute-itself": Choice(
                    "Tributes itself as a cost",
                    lambda _: st.Move(SELF, game.discard_pile, "tribute", order="cost"),
                    on_cards=False,
                ),
            }
        return found | {
            "burn": Choice(
                "Deals {} damage to the opponent", lambda g: st.Damage(None, 1 - g.player, g.amount), on_cards=False
            ),
            "nothing": Choice("Does nothing that matters here", lambda _: (), on_cards=False),
        }

    def _moves(self) -> dict[str, Choice[st.Step]]:
        game, steps = self.game, self.vocabulary.steps
        found: dict[str, Choice[st.Step]] = {}
        if "play" in steps:
            found["play"] = Choice("is played", lambda g: st.Move(g.who, g.square, "summon"))
            found["move"] = Choice("moves", lambda g: st.Move(g.who, g.square))
            found["void"] = Choice("is hit by Void Bringer", lambda g: st.Move(g.who, game.discard_pile, "void"))
        if "summon" in steps:
            found["summon"] = Choice("is Summoned", lambda g: st.Move(g.who, None, "summon"))
            found["flip"] = Choice("is turned face-up", lambda g: st.ChangePosition(g.who, None))
            found["attack"] = Choice("changes to Attack Position", lambda g: st.ChangePosition(g.who, "attack"))
            found["defense"] = Choice("changes to Defense Position", lambda g: st.ChangePosition(g.who, "defense"))
            found["tribute"] = Choice("is Tributed", lambda g: st.Move(g.who, game.discard_pile, "tribute"))
            found["banish"] = Choice("is banished", lambda g: st.Move(g.who, game.banished_pile, "banish"))
        return found | {
            "send": Choice(f"is sent to {self._spent}", lambda g: st.Move(g.who, game.discard_pile, "send")),
            "discard": Choice("is discarded", lambda g: st.Move(g.who, game.discard_pile, "discard")),
            "hand": Choice("returns to the hand", lambda g: st.Move(g.who, "hand")),
        }

    def _triggers(self) -> dict[str, Choice[AwaitedEvent | None]]:
        pile = self.game.discard_pile
        found: dict[str, Choice[AwaitedEvent | None]] = {
            "destroyed": Choice("It is destroyed", lambda g: AwaitedEvent(g.card)),
            "battle": Choice("It is destroyed by battle", lambda g: AwaitedEvent(g.card, by=("battle",))),
            "effect": Choice("It is destroyed by an effect", lambda g: AwaitedEvent(g.card, by=("effect",))),
            "destroys": Choice(
                "It destroys a card by battle",
                lambda g: AwaitedEvent(g.card, by=("battle",), sources=(g.card,), what="destroys"),
            ),
            "sent": Choice(
                f"It is sent to {self._spent}", lambda g: AwaitedEvent(g.card, False, to=pile, what="moved")
            ),
            "left": Choice("It leaves the field", lambda g: AwaitedEvent(g.card, False, what="left")),
        }
        if self.has_chains:
            found["battle-and-sent"] = Choice(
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

    def ability(self, means: Means) -> ab.AnyAbility | None:
        tags = (ab.TAG + fold(means.tag),) if means.tag.strip() else ()
        words = chosen(self.whom, means.whom, "whom it applies to")[1]
        who = Who(words=words if means.whom == "self" else (*words, *tags))
        choice = chosen(self.abilities, means.ability, "what it does")
        if choice.has_amount and not means.amount:
            raise Refused("say by how much", Needs("amount"))
        return choice.make(Given(means.card, who=who, amount=means.amount, tags=tags))


@cache
def choices_under(rules: str) -> Choices:
    return Choices(rule_set(rules).game)


def _boosts(stat: Stat) -> dict[str, Choice[ab.AnyAbility | None]]:
    return {
        f"gains-{stat}": Choice(f"Gains {{}} {wording.STATS[stat]}", lambda g: ab.Boost(g.who, stat, g.amount)),
        f"loses-{stat}": Choice(f"Loses {{}} {wording.STATS[stat]}", lambda g: ab.Boost(g.who, stat, -g.amount)),
    }


def _changes(stat: Stat) -> dict[str, Choice[Steps]]:
    name = wording.STATS[stat]
    return {
        f"raise-{stat}": Choice(f"Gives +{{}} {name} this turn to", lambda g: st.Modify(g.who, stat, g.amount)),
        f"lower-{stat}": Choice(f"Gives −{{}} {name} this turn to", lambda g: st.Modify(g.who, stat, -g.amount)),
    }


def chosen(among: Mapping[str, T], key: str, what: str) -> T:
    if key not in among:
        raise Refused(f"choose {what}" + f". '{key}' is none of {', '.join(among)}" * bool(key))
    return among[key]
