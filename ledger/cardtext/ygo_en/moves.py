"""The steps that move cards: "Special Summon 1 Dragon monster from your GY in Defense Position"."""

from typing import Any, TypeVar

from msgspec.structs import replace

from ledger.cardtext.ygo_en.cards import ATTACHED, HAND
from ledger.cardtext.ygo_en.choices import Addition, Quantity, added
from ledger.cardtext.ygo_en.english import phrases, reads, rule, table
from ledger.cardtext.ygo_en.figures import Change
from ledger.cardtext.ygo_en.pronouns import Pronoun
from ledger.events.effects import (
    ANY,
    ENEMY,
    EQUIPPED,
    MONSTER,
    OWN,
    THIS,
    Amount,
    AnyOf,
    AnyStep,
    Boost,
    Choice,
    Destroy,
    Equip,
    Grant,
    In,
    MakeToken,
    May,
    Move,
    Player,
    Related,
    Selector,
    Sequence,
    Side,
    Stats,
    Summon,
    Tagged,
    UnknownAmount,
    both,
    find,
    is_particular,
    terms,
)
from ledger.events.words import MATERIAL, Way

M = TypeVar("M", bound=Move | Destroy)
# Some fields of the step. Under "cards" is an addition to its choice.
Manner = dict[str, Any]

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
table("manner", {"to (your opponent 's|their) field": {"side": "opponent"}, "to your opponent": {"side": "opponent"}})
table("manner", {"to your (zone|main monster zone) [this card point to]": {"side": "you"}})
table("manner", {"[{] face-down [}]": {"position": "set"}, "{ or it }": {}, "face-up": {"position": "face-up"}})
table("manner", {"[,] ignoring (its|their|the) summoning conditions": {}})
phrases("as-continuous", "as [a] [face-up] continuous (spell|trap) [card]")
table("manner", {"in (your|its owner 's|their owner 's|the) spell & trap zone [<as-continuous>]": {"to": "spell-zone"}})
table("manner", {"in (your|the) field zone": {"to": "field"}, "in (your|the) pendulum zone": {"to": "pendulum-zone"}})
table("manner", {"on (your|the) field": {"to": None, "how": "move"}})
table("posture", {"[face-up] attack position": "attack", "[face-up] defense position": "defense"})
table("posture", {"face-down defense position": "set"})
rule("manner", "in <posture>", lambda position: {"position": position})
rule("manner", "to <one-object> [as [a] material]", lambda host: {"to": MATERIAL, "host": host})
rule("manner", "<late-detail>", lambda addition: {"cards": addition})
rule("manner", "<exception>", lambda but: {"cards": {"among": but}})
rule("manner", "[,] (with|that have) <measure>", lambda measure: {"cards": {"among": measure}})
rule("manner", "that <mention>", lambda mention: {"cards": {"among": mention}})
rule("manner", "as a <card-monster>", lambda stats: {"stats": stats})
rule("manner", "<remark>", lambda _: {})
_CAN_GO = {
    "send": ("graveyard",),
    "discard": ("graveyard",),
    "material": (MATERIAL,),
    "return": ("hand", "deck", "extra", "graveyard"),
}


@reads("move", "<moving> <object> <manner>*")
def _move(verb: M, cards: Selector, manners: tuple[Manner, ...]) -> M | None:
    fields = {name: value for manner in manners for name, value in manner.items() if name != "cards"}
    narrower = added(cards, *(manner["cards"] for manner in manners if "cards" in manner))
    if narrower is None or not set(fields) <= set(verb.__struct_fields__):
        return None
    if isinstance(verb, Destroy):
        return None if fields else replace(verb, cards=whose(narrower), from_deck=In("deck") in find(In, narrower))
    to = fields.get("to", verb.to)
    if to != verb.to and (verb.to != _NOWHERE or to not in _CAN_GO.get(verb.how, (to,))):
        return None
    if (fields.get("to") == MATERIAL) != (verb.how == "material"):
        return None
    move = replace(verb, cards=whose(narrower, verb.how), **fields)
    return None if move.to == _NOWHERE else move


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


table("step", {"detach all [of its] material [from this card]": Move(ATTACHED, "graveyard", "detach")})


# Materials
phrases("as-material", "as [the] [<way>] material")
rule("material-detail", "<late-detail>")
rule("material-detail", "[,] including <cards> [,]", lambda _: {})
rule("material-detail", "<as-material>", lambda _: {})
table("material-detail", {"(mentioned|listed) on (it|that fusion monster card)": {}})
rule("materials", "[only] <cards>")
table("materials", {"[the] [<way>] material": MONSTER})
table("given-up", {"using": Move(ANY, "graveyard", "material"), "by banishing": Move(ANY, "banished", "banish")})
table("given-up", {"by shuffling": Move(ANY, "deck", "return"), "by tributing": Move(ANY, "graveyard", "tribute")})
table("material-detail", {"into the deck": {}})


@reads("step", "<move> [,] <given-up> <materials> <material-detail>*")
def _with_materials(summon: Move, how: Move, cards: Selector, more: tuple[Addition, ...]) -> AnyStep | None:
    among = added(cards, *(each for each in more if each))
    if not isinstance(summon, Summon) or among is None:
        return None
    picked = among if is_particular(among) else Choice("", among, 1, None)
    return replace(summon, materials=replace(how, cards=whose(picked)))


@reads("step", "<way> summon using <materials> [,] <material-detail>*")
def _summon_using(way: Way, cards: Selector, more: tuple[Addition, ...]) -> AnyStep | None:
    summon = Summon(Choice("", both(Tagged(way), MONSTER, OWN, In("extra"))), way=way, side="you")
    materials = Move(ANY, "graveyard", "material")
    return _with_materials(summon, materials, cards, more) if way in ("synchro", "link") else None


# Tokens, and Traps that become monsters
rule("figure-given", "<number>")
table("figure-given", {"?": UnknownAmount("?")})
rule("next-tag", "<tag> /")


@reads("stats-given", "{ <next-tag>* [level <figure-given> /] atk <figure-given> / def <figure-given> }")
def _stats(tags: tuple[str, ...], level: Amount | None, atk: Amount, defense: Amount) -> Stats:
    return Stats(tags, level, atk, defense)


@reads("card-monster", "<tag> monster [card] <stats-given>")
def _card_monster(tag: str, stats: Stats) -> Stats:
    return replace(stats, tags=(tag, *stats.tags))


@reads("step", "special summon <quantity> <name> <manner>* <stats-given> <manner>*")
def _token(
    count: Quantity, name: str, before: tuple[Manner, ...], stats: Stats, after: tuple[Manner, ...]
) -> AnyStep | None:
    fields = {key: value for manner in (*before, *after) for key, value in manner.items()}
    number = count[0] if count[0] == count[1] else UnknownAmount("as many as its player likes")
    return MakeToken(name, stats, number, **fields) if set(fields) <= {"position", "side"} else None


# Equipping
phrases("as-equip", "as a equip (spell|card) [card]")


@reads("step", "equip <object> <late-detail>* to <one-object> [<exception>] [<as-equip>]")
def _equip(
    cards: Selector, more: tuple[Addition, ...], monster: Selector, but: Selector | None, _: bool | None
) -> AnyStep | None:
    equips = added(cards, *more, *([{"among": but}] if but else []))
    return Equip(whose(equips), monster, by_its_effect=True) if equips else None


@reads(
    "step", "equip <object> <late-detail>* to <one-object> <as-equip> that gives (it|that card|that monster) <change>"
)
def _equip_that_gives(
    cards: Selector, more: tuple[Addition, ...], monster: Selector, _: bool, change: Change
) -> AnyStep | None:
    if THIS not in terms(cards) or not (equip := _equip(cards, more, monster, None, None)):
        return None
    gains = (Grant(Boost(EQUIPPED, stat, change[1]), "source") for stat in change[0])
    return Sequence((equip, *gains), "if-done")


rule(
    "step",
    "equip <one-object> with <object> <late-detail>*",
    lambda monster, cards, more: _equip(cards, more, monster, None, None),
)

# What the effect has a player do
table("other-player", {"your opponent": "opponent", "it": "opponent"})


@reads("step", "[make] <other-player> [must] <move>")
def _has_to(player: Player, move: Move | Destroy) -> AnyStep:
    def theirs(cards: Selector) -> Selector:
        return both(*(Side(player) if each in (OWN, ENEMY) else each for each in terms(cards)))

    cards = move.cards
    cards = replace(cards, among=theirs(cards.among), player=player) if isinstance(cards, Choice) else cards
    return replace(move, cards=cards, actor=player)


rule("step", "<other-player> can <move>", lambda player, move: May(_has_to(player, move), player))
rule(
    "step", "(each|both) player [must] <move>", lambda move: Sequence((_has_to("you", move), _has_to("opponent", move)))
)
