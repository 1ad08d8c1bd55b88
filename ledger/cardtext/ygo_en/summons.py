"""What a Summon takes and makes: its materials, tokens, and Traps that become monsters."""

from msgspec.structs import replace

from ledger.cardtext.ygo_en.choices import Addition, Quantity, added
from ledger.cardtext.ygo_en.english import phrases, reads, rule, table
from ledger.cardtext.ygo_en.moves import Manner, whose
from ledger.cardtext.ygo_en.pronouns import IT
from ledger.cardtext.ygo_en.zones import BANISHED, GRAVEYARD, HAND
from ledger.events.effects import (
    ANY,
    FACE_UP,
    MONSTER,
    ON_FIELD,
    OWN,
    THIS,
    Amount,
    AnyStep,
    Choice,
    CountsAs,
    Destroy,
    Grant,
    In,
    MakeToken,
    Move,
    Selector,
    Sequence,
    Stats,
    Summon,
    Tagged,
    Total,
    UnknownAmount,
    both,
    either,
    is_particular,
    places_of,
    terms,
)
from ledger.events.words import Way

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
table(
    "material-detail",
    {
        "from your monster on the field , gy , or face-up banished card": {
            "among": both(OWN, either(ON_FIELD, GRAVEYARD, both(BANISHED, FACE_UP)))
        }
    },
)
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


@reads("steps", "<move> as a tuner")
def _as_a_tuner(summon: Move | Destroy) -> AnyStep:
    return Sequence((summon, Grant(CountsAs(IT, "tuner"), "stay")), "if-done")


@reads("step", "this card (is|can be) used to ritual summon <cards> [from <zone>]")
def _ritual(cards: Selector, zone: Selector | None) -> AnyStep:
    return Summon(Choice("", both(cards, MONSTER, zone or both(OWN, HAND))), way="ritual", side="you")


@reads("step", "you must also tribute <described> from <zone> [,] whose total (level|atk) <adding-up>")
def _ritual_tributes(cards: Selector, zone: Selector, _: bool) -> AnyStep:
    """What the Levels come to is the players' to check."""
    return Move(Choice("", both(cards, zone, OWN), 1, None), "graveyard", "tribute")


phrases(
    "adding-up",
    "[exactly] equal [or exceed] (<number> [or more]|the (level|atk) of the ritual monster [you ritual summon])",
)
