"""A card that the judge put on the board, as the facts that a log would state."""

from collections.abc import Sequence

from msgspec.structs import replace

from ledger import events as ev
from ledger import limits
from ledger.cards.catalogue import NoSuchCard
from ledger.errors import Refused
from ledger.events.actions import A_MONSTER_ZONE, A_PENDULUM_ZONE, A_SPELL_ZONE, Fact
from ledger.events.effects import abilities_of
from ledger.events.words import FIELD, MATERIAL, MONSTER_ZONES, SQUARES, Kind, usual_position
from ledger.messages import Needs
from ledger.readers.notation.has import FIRST_OF_ITS_KIND
from ledger.readers.notation.known_card import KnownCard, answered
from ledger.readers.notation.typed import Printed, Typed
from projections.desk.acts import typed
from projections.desk.floor.choices import Choices, chosen
from projections.desk.floor.library import GameLibrary
from projections.desk.floor.situation import Means, Put

MONSTERS = ("monster", "pendulum", "token")
PENDULUM_ZONE = "pendulum"


def declared(put: Put, meanings: Sequence[Means], choices: Choices, library: GameLibrary) -> tuple[Fact, ...]:
    card = _known(put, choices, library)
    for means in meanings:
        card = _settled(card, means, choices)
    if len(abilities_of(card.effects)) > limits.ABILITIES_ON_A_CARD:
        raise Refused(f"a card can have at most {limits.ABILITIES_ON_A_CARD} abilities")
    printing = card.printing if put.cost is None else replace(card.printing, cost=put.cost)
    kinds = choices.vocabulary.kinds
    kind = (
        printing.kind
        if printing.kind and not put.kind
        else chosen(kinds, put.kind or choices.fighter, "a kind of card")
    )
    zone = _zone(put, kind, choices)
    like = FIRST_OF_ITS_KIND.get(zone, zone)
    if put.position:
        chosen(choices.vocabulary.positions, put.position, "a position")
    if like in MONSTER_ZONES and printing.link and put.position in ("defense", "set"):
        raise Refused(f"{printing.name} is a Link Monster, and is always in Attack Position", Needs("position"))
    if put.damage and zone not in SQUARES:
        raise Refused("only a card on a square has damage", Needs("damage"))
    given = {"power": put.power, "atk": put.atk, "def": put.defense}
    printed = {"power": printing.power, "atk": printing.atk, "def": printing.defense}
    figures = {stat: printed[stat] if given[stat] is None else given[stat] for stat in choices.stats}
    if printing.tribes and "atk" in figures:
        # The match keeps what was given for a "?", since a 0 can be the judge's word or the lack of it.
        printing = replace(
            printing,
            atk=put.atk if printing.atk is None else printing.atk,
            defense=put.defense if printing.defense is None else printing.defense,
        )
        # A "?" is 0 until the judge, or its text, says more.
        figures = {stat: n or (None if stat == "def" and printing.link else 0) for stat, n in figures.items()}
    fact = ev.CardDeclared(
        put.card,
        put.owner,
        zone,
        kind,
        printing.name,
        printing.code,
        position=usual_position(like, put.position),
        side=put.controller if like in FIELD and put.controller != put.owner else None,
        host=put.under or None,
        power=figures.get("power"),
        atk=figures.get("atk"),
        defense=figures.get("def"),
        damage=put.damage,
        tags=tuple(dict.fromkeys((*card.tags, *filter(None, map(str.strip, put.tags))))),
        effects=card.effects,
        level=printing.level or printing.rank or printing.link,
        cost=printing.cost,
    )
    described = () if put.unlisted and not put.text.strip() else (ev.CardDescribed(replace(printing, names=())),)
    return (fact, *described, *((ev.Equipped(put.card, put.on),) if put.on else ()))


def _known(put: Put, choices: Choices, library: GameLibrary) -> KnownCard:
    name = " ".join(typed(put.name, "the card's name").split())
    try:
        card = KnownCard(ev.Printing(name, choices.game.id), (), ()) if put.unlisted else library.card(name)
    except NoSuchCard as error:
        raise Refused(error.cause, Needs("name")) from None
    if not put.text.strip():
        return card
    text, own = "\n".join(typed(put.text, "the card's text").splitlines()), Printed()
    if put.unlisted:
        kind = chosen(choices.vocabulary.kinds, put.kind or choices.fighter, "a kind of card")
        tags = tuple(filter(None, map(str.strip, put.tags)))
        own = Printed(kind=kind, power=put.power, atk=put.atk, defense=put.defense, tags=tags)
    is_a_scale = put.place == PENDULUM_ZONE and (own.kind or card.printing.kind) == "pendulum"
    return card.settled(Typed(own, pendulum_text=text) if is_a_scale else Typed(own, text=text))


def _zone(put: Put, kind: Kind, choices: Choices) -> str:
    if (put.on or put.under) and not choices.has_equips:
        raise Refused(f"in {choices.game.title}, no card is put on or under another")
    if put.card in (put.on, put.under) or (put.on and put.under):
        raise Refused("choose one other card for it to be on or under")
    if put.on or put.under:
        return A_SPELL_ZONE if put.on else MATERIAL
    if put.place == PENDULUM_ZONE:
        if kind != "pendulum":
            raise Refused("only a Pendulum Monster can be in the Pendulum Zone", Needs("place"))
        return A_PENDULUM_ZONE
    if put.place:
        return chosen(choices.vocabulary.places, put.place, "a place")
    if choices.game.shared_field:
        raise Refused("choose its square, or another place", Needs("place"))
    return A_MONSTER_ZONE if kind in MONSTERS else "field" if kind == "field" else A_SPELL_ZONE


def _settled(card: KnownCard, means: Means, choices: Choices) -> KnownCard:
    ability = choices.ability(means)
    abilities = (ability,) if ability else ()
    if not means.sentence:
        return replace(card, typed=(*card.typed, *abilities))
    if not any(each.text == means.sentence for each in card.printed):
        raise Refused(f"{card.printing.name} has no such sentence")
    # The ability becomes the sentence's own, so that a verdict quotes it.
    effects = (
        replace(settled := answered(each), abilities=settled.abilities + abilities)
        if each.text == means.sentence
        else each
        for each in card.printed
    )
    return replace(card, printed=tuple(effects))
