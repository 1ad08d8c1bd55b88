"""The steps that move cards: "Special Summon 1 Dragon monster from your GY in Defense Position"."""

from typing import Any, TypeVar

from msgspec.structs import replace

from ledger.cardtext.ygo_en.cards import HAND
from ledger.cardtext.ygo_en.choices import Addition, Quantity, added
from ledger.cardtext.ygo_en.english import phrases, reads, rule, table
from ledger.cardtext.ygo_en.figures import Change
from ledger.cardtext.ygo_en.pronouns import IT, Pronoun
from ledger.events.effects import (
    ANY,
    ENEMY,
    EQUIPPED,
    MONSTER,
    ON_FIELD,
    OWN,
    THIS,
    Amount,
    AnyAbility,
    AnyOf,
    AnyStep,
    Boost,
    Bullets,
    Choice,
    Count,
    CountsAs,
    Destroy,
    Effect,
    Equip,
    Gap,
    Grant,
    In,
    InPosition,
    Lends,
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
    Total,
    UnknownAmount,
    both,
    find,
    is_particular,
    places_of,
    terms,
)
from ledger.events.words import MATERIAL, Way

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
table("manner", {"[{] face-down [}]": {"position": "set"}, "{ or them }": {}, "face-up": {"position": "face-up"}})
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
rule("manner", "<remark>", lambda _: {})
_CAN_GO = {
    "send": ("graveyard",),
    "discard": ("graveyard",),
    "material": (MATERIAL,),
    "return": ("hand", "deck", "extra", "graveyard", None),
}


rule("next-manner", "[,] <manner>")
rule("opening-verb", "<moving> <manner>*", lambda verb, manners: (verb, manners))


@reads("move", "<opening-verb> [,] <object> <next-manner>*")
def move_of(opening: Opening, cards: Selector, manners: tuple[Manner, ...]) -> Move | Destroy | None:
    return _move(opening[0], cards, opening[1] + manners)


@reads("steps", "<move> as a tuner")
def _as_a_tuner(summon: Move | Destroy) -> AnyStep:
    return Sequence((summon, Grant(CountsAs(IT, "tuner"), "stay")), "if-done")


@reads("step", "<opening-verb> [,] or <opening-verb> [,] <object> <next-manner>*")
def _one_move_or_another(first: Opening, second: Opening, cards: Selector, more: tuple[Manner, ...]) -> AnyStep | None:
    moves = [move for opening in (first, second) if (move := move_of(opening, cards, more))]
    return one_of(*moves) if len(moves) == 2 else None


@reads("steps", "[<late-detail> ,] [either] <move> [,] or <move> [, <late-detail>]")
def _either_move(before: Addition | None, first: Move, second: Move, after: Addition | None) -> AnyStep | None:
    """A place at either end is that of both."""
    kinds = [added(each.cards, *filter(None, (before, after))) for each in (first, second)]
    moves = [replace(each, cards=whose(cards)) for each, cards in zip((first, second), kinds, strict=True) if cards]
    return one_of(*moves) if len(moves) == 2 else None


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
    to = fields.get("to", verb.to)
    if to != verb.to and (verb.to != _NOWHERE or to not in _CAN_GO.get(verb.how, (to,))):
        return None
    if (fields.get("to") == MATERIAL) != (verb.how == "material"):
        return None
    move = replace(verb, cards=whose(narrower, verb.how), **fields)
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


# Materials
phrases("as-material", "as [the] [<way>] material")
rule("material-detail", "<late-detail>")
rule("material-detail", "<as-material>", lambda _: {})
table("material-detail", {"(mentioned|listed) on (it|that fusion monster card)": {}})
rule("materials", "[only] <cards>")
rule("materials", "<one-choice>", lambda choice: choice.among)
rule("materials", "[the|its] [<way>] material [<places>]", lambda _, place: both(MONSTER, place))
table("given-up", {"[by] using": Move(ANY, "graveyard", "material"), "by banishing": Move(ANY, "banished", "banish")})
table(
    "given-up",
    {"by (shuffling|placing)": Move(ANY, "deck", "return"), "by tributing": Move(ANY, "graveyard", "tribute")},
)
table("material-detail", {"(into|on the bottom of) the deck [in any order]": {}})
rule("next-material-detail", "[,] <material-detail>")


@reads("step", "<move> [,] <given-up> <materials> <next-material-detail>*")
def _with_materials(summon: Move, how: Move, cards: Selector, more: tuple[Addition, ...]) -> AnyStep | None:
    alone = cards == THIS or THIS in terms(cards)
    # "Using this card you control" takes other monsters too.
    wanted = Choice("", both(MONSTER, OWN, ON_FIELD), 1, None, including=THIS) if alone else Choice("", cards, 1, None)
    picked = added(cards if is_particular(cards) and not alone else wanted, *filter(None, more))
    if not isinstance(summon, Summon) or picked is None:
        return None
    if isinstance(summon.cards, Choice) and not places_of(summon.cards) and summon.way != "ritual":
        summon = replace(summon, cards=replace(summon.cards, among=both(summon.cards.among, OWN, In("extra"))))
    return replace(summon, materials=replace(how, cards=whose(picked)))


@reads("step", "<way> summon using <materials> [,] <material-detail>*")
def _summon_using(way: Way, cards: Selector, more: tuple[Addition, ...]) -> AnyStep | None:
    summon = Summon(Choice("", both(Tagged(way), MONSTER, OWN, In("extra"))), way=way, side="you")
    materials = Move(ANY, "graveyard", "material")
    return _with_materials(summon, materials, cards, more) if way in ("synchro", "link", "xyz") else None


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


@reads("token-figures", "{ this token 's atk / def become the combined original atk / def of <cards> }")
def _figures_of(cards: Selector) -> Manner:
    return {"atk": Total("atk", cards, True), "defense": Total("def", cards, True)}


@reads("step", "special summon <quantity> <name> <manner>* <stats-given> <next-manner>* [<token-figures>]")
def _token(
    count: Quantity,
    name: str,
    before: tuple[Manner, ...],
    stats: Stats,
    after: tuple[Manner, ...],
    given: Manner | None,
) -> AnyStep | None:
    stats = replace(stats, **given or {})
    fields = {key: value for manner in (*before, *after) for key, value in manner.items()}
    number = count[0] if count[0] == count[1] else UnknownAmount("as many as its player likes")
    return (
        MakeToken(name.removesuffix("(s)").removesuffix("s"), stats, number, **fields)
        if set(fields) <= {"position", "side"}
        else None
    )


# Equipping
phrases("as-equip", "as a equip (spell|card) [card]", "{ max 1 }")


@reads("step", "equip <object> <late-detail>* to <one-object> [<exception>] [<as-equip>]")
def _equip(
    cards: Selector, more: tuple[Addition, ...], monster: Selector, but: Selector | None, _: bool | None
) -> AnyStep | None:
    equips = added(cards, *more, *([{"among": but}] if but else []))
    return Equip(whose(equips), monster, by_its_effect=True) if equips else None


@reads(
    "step", "equip <object> <late-detail>* to <one-object> <as-equip> that give (it|that card|that monster) <change>"
)
def _equip_that_gives(
    cards: Selector, more: tuple[Addition, ...], monster: Selector, _: bool, change: Change
) -> AnyStep | None:
    return _equip_with(cards, more, monster, *(Boost(EQUIPPED, stat, change[1]) for stat in change[0]))


@reads("step", "equip <object> <late-detail>* to <one-object> <as-equip> with <listed>")
def _equip_with_bullets(cards: Selector, more: tuple[Addition, ...], monster: Selector, *_: bool) -> AnyStep | None:
    return _equip_with(cards, more, monster)


def _equip_with(cards: Selector, more: tuple[Addition, ...], monster: Selector, *said: AnyAbility) -> AnyStep | None:
    """The Equip Card has these abilities. With none, the reader gives it the bullets that follow."""
    equip, effects = (
        _equip(cards, more, monster, None, None),
        (Effect(kind="continuous", abilities=said),) if said else (),
    )
    return equip and Sequence((equip, Grant(Lends(IT, effects), "stay")), "if-done")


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
        own = (each for each in terms(cards) if each not in (OWN, ENEMY))
        return cards if is_particular(cards) else both(*own, Side(player))

    cards = move.cards
    cards = replace(cards, among=theirs(cards.among), player=player) if isinstance(cards, Choice) else theirs(cards)
    return replace(move, cards=cards, actor=player)


@reads("step", "[make] <other-player> <move> so it control the same number of card as you do")
def _down_to_as_many(player: Player, move: Move, *_: bool) -> AnyStep | None:
    more = Gap(Count(both(OWN, ON_FIELD)), Count(both(ENEMY, ON_FIELD)))
    cards = added(move.cards, {"least": more, "most": more})
    return _has_to(player, replace(move, cards=cards)) if cards else None


@reads("steps", "<other-player> can <move> [,] or <steps>")
def _or_else(player: Player, move: Move, otherwise: AnyStep) -> AnyStep:
    return Sequence((May(_has_to(player, move), player), otherwise), "or-else")


@reads(
    "step",
    "<other-player> [randomly] (choose|pick) 1 for you to add to your hand",
    "<other-player> randomly add 1 of them to your hand",
)
def _their_pick(player: Player) -> AnyStep:
    return Move(Choice("", IT, player=player), "hand")


rule("step", "<other-player> can <move>", lambda player, move: May(_has_to(player, move), player))
rule(
    "step", "(each|both) player [must] <move>", lambda move: Sequence((_has_to("you", move), _has_to("opponent", move)))
)
