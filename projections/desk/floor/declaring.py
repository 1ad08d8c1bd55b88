"""A card that the judge put on the board, as the facts that a log would state."""

from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from ledger import events as ev
from ledger import limits
from ledger.cards.catalogue import NoSuchCard
from ledger.cards.in_play import usual_summon
from ledger.errors import Refused
from ledger.events import effects as fx
from ledger.events.actions import A_MONSTER_ZONE, A_PENDULUM_ZONE, A_SPELL_ZONE, Fact
from ledger.events.words import FIELD, MATERIAL, MONSTER_ZONES, PLAYER_SQUARES, SQUARES, Kind, Stat, usual_position
from ledger.messages import Needs
from ledger.readers.notation.has import FIRST_OF_ITS_KIND
from ledger.readers.notation.known_card import KnownCard, answered
from ledger.readers.notation.typed import Printed, Typed
from ledger.readers.notation.vocabulary import VOCABULARIES
from projections.desk.acts import typed
from projections.desk.floor.library import GameLibrary
from projections.desk.floor.situation import Means, Put
from projections.desk.floor.steps import chosen, filled
from projections.rules.game import CardGame

MONSTERS = ("monster", "pendulum", "token")
PENDULUM_ZONE = "pendulum"
A_MATERIAL = "A material"


def known_card(put: Put, game: CardGame, library: GameLibrary, at_hand: Collection[ev.Printing]) -> KnownCard:
    name = " ".join(typed(put.name, "the card's name").split())
    text, kinds = (
        "\n".join(typed(put.text, "the card's text", required=False).splitlines()),
        VOCABULARIES[game.id].kinds,
    )
    kind = chosen(kinds, put.kind or next(iter(kinds)), "a kind of card") if put.kind or put.unlisted else None
    tags = tuple(filter(None, map(str.strip, put.tags)))
    own = Printed("", kind, None, put.power, put.atk, put.defense, put.level, put.cost, tags)
    try:
        card = KnownCard(ev.Printing(name, game.id), (), ()) if put.unlisted else library.card(name, at_hand)
        if own == Printed() and not text:
            return card
        is_a_scale = put.place == PENDULUM_ZONE and (kind or card.printing.kind) == "pendulum"
        return card.settled(Typed(own, pendulum_text=text) if is_a_scale else Typed(own, text=text))
    except NoSuchCard as error:
        raise Refused(error.cause, Needs("name")) from None


def with_figures(card: KnownCard, given: Collection[Stat]) -> KnownCard:
    """Once the judge has given the figure for a "?", its text no longer needs to tell it."""
    printed = {"atk": card.printing.atk, "def": card.printing.defense}
    is_told = any(printed.get(stat, 0) is None for stat in given)
    return replace(card, printed=tuple(answered(each, {"figures"}) for each in card.printed)) if is_told else card


def as_meant(effects: tuple[fx.Effect, ...], meanings: Sequence[Means], game: CardGame) -> tuple[fx.Effect, ...]:
    """The judge's abilities become the sentence's own, so that a verdict quotes it."""
    found = list(effects)
    for means in meanings:
        steps = [filled(game, step) for step in means.does]
        abilities = tuple(step.ability for step in steps if isinstance(step, fx.Grant))
        if means.nth >= len(found) or len(abilities) < len(steps):
            raise Refused("that is nothing which this card could apply by itself")
        settled = answered(found[means.nth])
        found[means.nth] = replace(settled, abilities=settled.abilities + abilities)
    if len(fx.abilities_of(found)) > limits.ABILITIES_ON_A_CARD:
        raise Refused(f"a card can have at most {limits.ABILITIES_ON_A_CARD} abilities")
    return tuple(found)


def declared(put: Put, card: KnownCard, game: CardGame) -> Iterator[Fact]:
    printing, vocabulary = card.printing, VOCABULARIES[game.id]
    kind = printing.kind or next(iter(vocabulary.kinds.values()))
    zone = _zone(put, kind, game)
    like = FIRST_OF_ITS_KIND.get(zone, zone)
    if put.position:
        chosen(vocabulary.positions, "face-down" if put.position == "set" else put.position, "a position")
    if like in MONSTER_ZONES and printing.link and put.position in ("defense", "set"):
        raise Refused(f"{printing.name} is a Link Monster, and is always in Attack Position", Needs("position"))
    if put.damage and zone not in SQUARES:
        raise Refused("only a card on a square has damage", Needs("damage"))
    # A "?" is 0 until the judge, or its text, says more.
    unknown = 0 if printing.tribes and game.has_chains else None
    is_sure = usual_summon(printing, card.tags) == "special"
    yield ev.CardDeclared(
        put.card,
        put.owner,
        zone,
        kind,
        printing.name,
        printing.code,
        position=usual_position(like, put.position),
        side=put.controller if like in FIELD and put.controller != put.owner else None,
        host=put.under or None,
        power=printing.power,
        atk=unknown if printing.atk is None else printing.atk,
        defense=unknown if printing.defense is None and printing.link is None else printing.defense,
        damage=put.damage,
        tags=card.tags,
        effects=card.effects,
        level=printing.level or printing.rank or printing.link,
        summoned=(put.summoned or ("special" if is_sure else None)) if like in MONSTER_ZONES else None,
        cost=printing.cost,
        holds=put.holds,
    )
    if not put.unlisted or put.text.strip():
        yield ev.CardDescribed(replace(printing, names=()))
    if put.on:
        yield ev.Equipped(put.card, put.on)
    if put.counters and like in FIELD:
        yield ev.CountersChanged(put.card, put.counters)
    if put.negated and like in FIELD:
        yield ev.EffectsNegated(put.card)
    for nth in range(put.materials or 0) if like in MONSTER_ZONES else ():
        yield ev.CardDeclared(f"{put.card}-{nth + 1}", put.owner, MATERIAL, "monster", A_MATERIAL, host=put.card)


def _zone(put: Put, kind: Kind, game: CardGame) -> str:
    if (put.on or put.under) and game.shared_field:
        raise Refused(f"in {game.title}, no card is put on or under another")
    if put.card in (put.on, put.under) or (put.on and put.under):
        raise Refused("choose one other card for it to be on or under")
    if put.on or put.under:
        return A_SPELL_ZONE if put.on else MATERIAL
    if put.place == PENDULUM_ZONE:
        if kind != "pendulum":
            raise Refused("only a Pendulum Monster can be in the Pendulum Zone", Needs("place"))
        return A_PENDULUM_ZONE
    if put.place:
        return chosen(VOCABULARIES[game.id].places, put.place, "a place")
    if kind == "player":
        return PLAYER_SQUARES[put.owner]
    if game.shared_field:
        raise Refused("choose its square, or another place", Needs("place"))
    return A_MONSTER_ZONE if kind in MONSTERS else "field" if kind == "field" else A_SPELL_ZONE
