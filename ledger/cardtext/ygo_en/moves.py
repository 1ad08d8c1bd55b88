"""The steps that move cards: "Special Summon 1 Dragon monster from your GY in Defense Position"."""

from typing import Any, TypeVar

from msgspec.structs import replace

from ledger.cardtext.ygo_en.choices import Addition, Quantity, added
from ledger.cardtext.ygo_en.english import phrases, reads, rule, table
from ledger.cardtext.ygo_en.pronouns import Pronoun
from ledger.cardtext.ygo_en.zones import HAND
from ledger.events.effects import (
    ANY,
    MONSTER,
    ON_FIELD,
    OWN,
    THIS,
    Amount,
    AnyOf,
    AnyStep,
    Bullets,
    Choice,
    Count,
    Destroy,
    Effect,
    Gap,
    In,
    InPosition,
    Move,
    Related,
    Selector,
    Side,
    Summon,
    both,
    find,
    is_particular,
    places_of,
    terms,
)
from ledger.events.words import MATERIAL

M = TypeVar("M", bound=Move | Destroy)
# Some fields of the step. Under "cards" is an addition to its choice.
Manner = dict[str, Any]
# A verb, with the words that stand between it and its cards.
Opening = tuple[Move | Destroy, tuple[Manner, ...]]

# A move with nowhere to go needs a later word to say where.
_NOWHERE = "nowhere"
table(
    "moving",
    {
        "destroy": Destroy(ANY),
        "(banish|remove)": Move(ANY, "banished", "banish"),
        "(tribute|offer)": Move(ANY, "graveyard", "tribute"),
        "discard": Move(ANY, "graveyard", "discard"),
        "send": Move(ANY, _NOWHERE, "send"),
        "(return|shuffle)": Move(ANY, _NOWHERE, "return"),
        "(add|place|put|move)": Move(ANY, _NOWHERE),
        "attach": Move(ANY, _NOWHERE, "material"),
        "set": Move(ANY, None, "set", "set", "you"),
        "take control of": Move(ANY, None, "control", side="you"),
        "give control of": Move(ANY, None, "control", side="opponent"),
        "switch control of": Move(ANY, None, "control"),
    },
)
rule("moving", "<way> summon", lambda way: Summon(ANY, way=way, side="you"))

table("manner", {"to (the|your|their|its owner 's) gy": {"to": "graveyard"}, "(from play|as a tribute)": {}})
table("manner", {"to (the|your|their|(its|their) owner 's|your opponent 's) hand": {"to": "hand"}})
table("manner", {"(to|into) (the|your|their|(its|their) owner 's) [main] deck [(or|/) extra deck]": {"to": "deck"}})
table("manner", {"(on|to) [the] (top|bottom|top or bottom) of (the|your|their|its owner 's) deck": {"to": "deck"}})
table("manner", {"(to|into) (the|your) extra deck [face-up]": {"to": "extra"}, "in any order": {}})
table("manner", {"[directly] to your (field|spell & trap zone)": {"side": "you"}, "directly": {}})
table(
    "manner",
    {
        "to (your opponent 's|the opponent 's|their) field": {"side": "opponent"},
        "to your opponent": {"side": "opponent"},
    },
)
table(
    "manner", {"to (your|a|the) (zone|main monster zone|extra monster zone) [<particular> point to]": {"side": "you"}}
)
table("manner", {"to (its|their) owner 's field": {"side": None}, "to the hand (or|/) extra deck": {"to": "hand"}})
table("manner", {"face-up , or in face-down defense position": {}})
table(
    "manner",
    {
        "back": {},
        "in (face-up attack position|attack position) or [face-down] defense position": {},
        "as [a] spell": {},
        "{ if face-down , reveal it }": {},
    },
)
table("manner", {"[{] face-down [}]": {"position": "set"}, "face-up": {"position": "face-up"}})
table("manner", {"[,] ignoring (its|their|the) summoning conditions": {"regardless": True}})
phrases("as-continuous", "as [a] [face-up] continuous (spell|trap) [card]")
table("manner", {"in (your|the) spell & trap zone [<as-continuous>]": {"to": "spell-zone", "side": "you"}})
table("manner", {"in (its|their) owner 's spell & trap zone [<as-continuous>]": {"to": "spell-zone", "side": None}})
table("manner", {"in (your|the) field zone": {"to": "field"}, "in (your|the) pendulum zone": {"to": "pendulum-zone"}})
table("manner", {"on (your|the) field": {"to": None, "how": "move"}})
table("posture", {"[face-up] attack position": "attack", "[face-up] defense position": "defense"})
table("posture", {"face-down defense position": "set"})
rule("manner", "in <posture>", lambda position: {"position": position})
rule("manner", "to <one-object> [as [a] [face-up] material]", lambda host: {"to": MATERIAL, "host": host})
rule("manner", "<late-detail>", lambda addition: {"cards": addition})
rule("manner", "<exception>", lambda but: {"cards": {"among": but}})
table("manner", {"to the field [in the same battle position ...]": {"to": None}})
rule("manner", "as a <card-monster>", lambda stats: {"stats": stats})
rule("manner", "<counted-as>", lambda way: {"way": way})
rule("manner", "<remark>", lambda _: {})
_CAN_GO = {
    "send": ("graveyard",),
    "discard": ("graveyard",),
    "material": (MATERIAL,),
    "return": ("hand", "deck", "extra", "graveyard", None),
}


rule("next-manner", "[,] <manner>")
rule("opening-verb", "<moving> <next-manner>*", lambda verb, manners: (verb, manners))


@reads("move", "<opening-verb> [,] <object> <next-manner>*")
def move_of(opening: Opening, cards: Selector, manners: tuple[Manner, ...]) -> Move | Destroy | None:
    return _move(opening[0], cards, opening[1] + manners)


@reads("step", "<opening-verb> [,] or <opening-verb> [,] <object> <next-manner>*")
def _one_move_or_another(first: Opening, second: Opening, cards: Selector, more: tuple[Manner, ...]) -> AnyStep | None:
    moves = [move for opening in (first, second) if (move := move_of(opening, cards, more))]
    return one_of(*moves) if len(moves) == 2 else None


@reads("steps", "[<late-detail> ,] [either] <move> [,] or <move> [, <late-detail>]")
def _either_move(before: Addition | None, first: Move, second: Move, after: Addition | None) -> AnyStep | None:
    """A place at either end is that of both."""
    kinds = [added(each.cards, *filter(None, (before, after))) for each in (first, second)]
    moves = [replace(each, cards=whose(cards)) for each, cards in zip((first, second), kinds, strict=True) if cards]
    from_nowhere = any(
        isinstance(each, Summon) and isinstance(each.cards, Choice) and not places_of(each.cards) for each in moves
    )
    return one_of(*moves) if len(moves) == 2 and not from_nowhere else None


def one_of(*steps: AnyStep) -> Bullets:
    return Bullets(tuple(Effect(kind="card", body=step) for step in steps))


def _move(verb: M, cards: Selector, manners: tuple[Manner, ...]) -> M | None:
    fields = {name: value for manner in manners for name, value in manner.items() if name != "cards"}
    if isinstance(verb, Summon) and any(map(_is_in_a_position, (cards, *find(Choice, cards)))):
        # That is the position that it is Summoned in.
        return None
    narrower = added(cards, *(manner["cards"] for manner in manners if "cards" in manner))
    if narrower is None or not set(fields) <= set(verb.__struct_fields__):
        return None
    if isinstance(verb, Destroy):
        return None if fields else replace(verb, cards=whose(narrower), from_deck=In("deck") in find(In, narrower))
    if verb.how == "set" and fields.get("to") == "spell-zone":
        verb = replace(verb, to="spell-zone")
    how, to = verb.how, fields.get("to", verb.to)
    if to != verb.to and (verb.to != _NOWHERE or to not in _CAN_GO.get(verb.how, (to,))):
        return None
    if (fields.get("to") == MATERIAL) != (verb.how == "material"):
        return None
    if isinstance(verb, Summon) and verb.way in ("synchro", "xyz", "link") and isinstance(narrower, Choice):
        # Unless it goes on to say otherwise, that is from the Extra Deck, with the monsters that its player controls.
        narrower = narrower if places_of(narrower) else replace(narrower, among=both(narrower.among, In("extra")))
        fields["materials"] = Move(Choice("", both(MONSTER, OWN, ON_FIELD), 1, None), "graveyard", "material")
    move = replace(verb, cards=whose(narrower, how), **fields)
    return None if move.to == _NOWHERE else move


def _is_in_a_position(cards: Selector) -> bool:
    parts = terms(cards.among if isinstance(cards, Choice) else cards)
    return InPosition("attack") in parts or InPosition("defense") in parts


def whose(cards: Selector, how: str = "") -> Selector:
    """What a player picks from "the Deck" or "the hand", Tributes or discards, is their own unless it says not."""
    if isinstance(cards, AnyOf):
        return AnyOf(tuple(whose(part, how) for part in cards.parts))
    among = cards.among if isinstance(cards, Choice) else cards
    places = {each.place for each in find(In, among)}
    if how == "discard" and not places and not any(find(Pronoun, among)):
        among = both(among, HAND)
    is_private = how in ("tribute", "discard") or bool(places & {"hand", "deck", "extra"})
    if isinstance(cards, Choice) and is_private and not (any(find(Side, among)) or is_particular(among)):
        among = both(among, OWN)
    return replace(cards, among=among) if isinstance(cards, Choice) else among


rule("step", "<move>")
rule(
    "step",
    "<object> (is|will be) [also|immediately] destroyed",
    lambda cards: Destroy(cards) if _is_settled(cards) else None,
)


def _is_settled(cards: Selector) -> bool:
    """Nobody chooses which cards "are destroyed"."""
    return not any(find(Choice, cards))


@reads("step", "detach <quantity> [of (its|this card 's)] material [from <one-object>]")
def _detach(quantity: Quantity, host: Selector | None) -> AnyStep:
    host = host.among if isinstance(host, Choice) else host
    return Move(Choice("", Related("material-of", host or THIS), *quantity), "graveyard", "detach")


rule(
    "step",
    "detach all [of its] material [from <particular>]",
    lambda host: Move(Related("material-of", host or THIS), "graveyard", "detach"),
)
rule("step", "detach material from <particular> equal to <amount>", lambda host, count: _detach((count, count), host))


@reads("steps", "you must randomly shuffle card from your hand into the deck so the number in your hand equal <amount>")
def _down_to(kept: Amount) -> AnyStep:
    extra = Gap(Count(both(OWN, HAND)), kept)
    return Move(Choice("", both(OWN, HAND), extra, extra, how="random"), "deck", "return")
