"""Reads a sentence that applies without being activated."""

from msgspec.structs import replace

from ledger.cardtext.grammar import Words
from ledger.cardtext.ygo_en.bearings import bearings, occasions
from ledger.cardtext.ygo_en.clauses import Clause, Said, under
from ledger.cardtext.ygo_en.english import ENGLISH
from ledger.cardtext.ygo_en.pronouns import OTHER, RIVAL, SOME, flattened, meaning_it, without
from ledger.cardtext.ygo_en.words import spelt
from ledger.events import effects as fx
from ledger.events.effects import THIS, AnyAbility, Selector, UnknownAbility, changed, find, terms

AS_A_MONSTER = fx.Exists(fx.both(THIS, fx.MONSTER))
# On a monster's text, these have "this card" as their unwritten subject.
_SUBJECTS_LEFT_OUT = {"gain": (), "lose": (), "cannot": (), "can": (), "must": (), "unaffected": ("is",)}


def understand(words: Words, it: Selector | None) -> Clause | None:
    """The surest reading of a sentence. `it` is the subject of the sentence before."""
    if words[0] in _SUBJECTS_LEFT_OUT:
        words = ("this", "card", *_SUBJECTS_LEFT_OUT[words[0]], *words)
    found = [meaning_it(meaning_it(each, it), None) for each in ENGLISH.readings("sentence", words)]
    found = [replace(each, said=tuple(map(_standing, each.said))) for each in found]
    return min(found, key=lambda each: is_open(each.said), default=None)


def is_open(said: Said) -> bool:
    return any(fx.has_unknown(each) for each in said if matters(each))


def matters(ability: AnyAbility) -> bool:
    """Whether it could change a destruction or a life total."""
    if isinstance(ability, UnknownAbility):
        return bool(set(ability.bears_on) - {"permission", "activation", "summoning", "attacking"})
    if isinstance(ability, fx.Forbid):
        return ability.what in ("banish", "tribute")
    return not isinstance(ability, fx.PlayableFromHand)


def _standing(ability: AnyAbility) -> AnyAbility:
    ability = changed(ability, _against_its_foe)
    if isinstance(ability, fx.Boost) and ability.mode == "becomes":
        # A monster's word on its own figure is the base that others add to. Otherwise, it matters what came first.
        own = THIS in terms(ability.cards)
        ability = replace(ability, mode="original", cards=ability.cards if own else fx.both(ability.cards, SOME))
    feeds = isinstance(ability, fx.Boost) and ability.stat in ("atk", "def")
    return changed(ability, _without_current_figures if feeds else _without_extremes)


def _against_its_foe(part: object) -> object:
    if isinstance(part, fx.Measure) and RIVAL in find(type(RIVAL), part):
        foe = fx.Related("battling", fx.Subject())
        return fx.both(fx.Related("battling", fx.ANY), changed(part, lambda each: foe if each == RIVAL else each))
    return flattened(part)


def _without_extremes(part: object) -> object:
    """Only a step can pick the strongest card."""
    return fx.both(part.among, SOME) if isinstance(part, fx.Extreme) else flattened(part)


def _without_current_figures(part: object) -> object:
    """A change to ATK or DEF that depends on those same figures needs an order of application, which is not known."""
    if isinstance(part, fx.Measure | fx.Total) and part.gauge in ("atk", "def") and not part.original:
        if isinstance(part, fx.Measure):
            return fx.UnknownCards("by its present figure")
        if not any(each.relation in ("equipped-to", "material-of") for each in find(fx.Related, part)):
            return fx.UnknownAmount("a present figure")
    return _without_extremes(part)


def not_understood(words: Words) -> Said:
    """The reach of a sentence that the grammar has no reading for."""
    unknown = UnknownAbility(bearings(words), words=spelt(words))
    if "would" in words and ENGLISH.has("offered", words):
        return (replace(unknown, bears_on=("substitution",)),)
    if not unknown.bears_on:
        bears = ("activation",) if ENGLISH.has("unusable", words) else _of_its_steps(words)
        return (replace(unknown, bears_on=bears),) if bears else ()
    opening = words[: words.index(",")] if "," in words else ()
    own = unknown.bears_on == ("destination",) and ENGLISH.opening("its-own-move", opening)
    unknown = replace(unknown, cards=THIS if own else None, condition=_needed(words, opening))
    if ENGLISH.opening("waits", opening):
        # What an event sets off is not bound to the moments at which damage is looked at.
        unknown = (
            unknown if "figures" in unknown.bears_on else replace(unknown, bears_on=(*unknown.bears_on, "anything"))
        )
        return tuple(replace(unknown, after=occasion) for occasion in occasions(opening)) or (unknown,)
    answers = ENGLISH.opening("answers-an-effect", words) and "also" not in words
    unknown = replace(unknown, after="effect") if answers else unknown
    if "would" in words or "destruction" not in unknown.bears_on or not _destroys_only_itself(words):
        return (unknown,)
    rest = replace(unknown, bears_on=tuple(each for each in unknown.bears_on if each != "destruction"))
    return (replace(unknown, bears_on=("destruction",), cards=THIS), *[rest] * bool(rest.bears_on))


def _of_its_steps(words: Words) -> tuple[fx.Bearing, ...]:
    """A sentence in which something is drawn, moved or Summoned is no mere remark."""
    found = ENGLISH.search("step", words)
    steps = [step for step, start, _ in found if not start or words[start - 1] in (",", "and", "immediately")]
    return fx.distinct(
        bears for each in fx.find(fx.Move | fx.Draw | fx.MakeToken, steps) for bears in fx.bearings_of(each)
    )


def _destroys_only_itself(words: Words) -> bool:
    own = [end for _, _, end in ENGLISH.search("destroys-itself", words)]
    return own == [len(words)] and sum(word.startswith("destroy") for word in words) == 1


def _needed(words: Words, opening: Words) -> fx.Condition | None:
    """Something that must be so for the sentence to do anything."""
    if ENGLISH.opening("while-equipped", words):
        return fx.Exists(fx.both(THIS, fx.OfKind("equip")))
    if ENGLISH.has("needs-a-counter", words) and not ENGLISH.has("widened", words):
        return fx.Exists(fx.Measure("counters", 1))
    known = [each.condition for each in ENGLISH.readings("when", opening)]
    return fx.every(meaning_it(min(known, key=fx.has_unknown), None)) if known else None


def of_a_procedure(words: Words) -> Said:
    """How a card is Summoned is not audited. But what it gets for that can matter."""
    after = words[words.index("but") + 1 :] if "but" in words else ()
    if after and (found := understand(after, THIS)) and all(isinstance(each, fx.Boost) for each in found.said):
        way = fx.Status("untributed" if "without" in words else "own-way")
        return under(found.said, fx.Exists(fx.both(THIS, way)))
    rest = next((words[at:] for at, word in enumerate(words) if word in ("but", "also", "and")), ())
    bears = tuple(each for each in bearings(words) if each in bearings(rest) or each in ("figures", "immunity"))
    own = bears == ("figures",) and not off_the_field(words)
    return (UnknownAbility(bears, THIS if own else None, words=spelt(rest or words)),) if bears else ()


def summon_of(words: Words) -> fx.Summon | None:
    """A procedure's Summon is kept only if it puts the card on the other side of the field."""
    crosses = any(ENGLISH.search("to-the-other-side", words))
    return fx.Summon(THIS, side="opponent", way="special") if crosses else None


def of_past_turns(words: Words) -> Said:
    """A figure that changes in each Standby Phase depends on how many there have been, which no log tells."""
    builds_up = "each" in words and "figures" in bearings(words)
    cards = fx.EQUIPPED if "equipped" in words else None
    return (UnknownAbility(("figures",), cards, words="what it did in earlier turns"),) if builds_up else ()


def off_the_field(words: Words) -> tuple[str, ...]:
    """The places from which it applies, if those are not just the field."""
    if ENGLISH.has("as-a-material", words):
        return ("material",)
    if ENGLISH.has("was-a-material", words):
        return ("graveyard", "banished", "material")
    if ENGLISH.has("in-a-pile", words) and not ENGLISH.has("counted", words):
        return ("field", "graveyard", "hand")
    return ()


def as_a_monster(ability: AnyAbility) -> AnyAbility:
    """A monster's text applies while it is a monster, unless it says otherwise."""
    says_where = fx.EQUIPPED in find(fx.Related, ability) or any(
        THIS in each.parts and any(isinstance(part, fx.In) or part == fx.OfKind("equip") for part in each.parts)
        for each in find(fx.AllOf, ability)
    )
    if says_where or isinstance(ability, fx.KnownAs | UnknownAbility):
        return ability
    return replace(ability, condition=fx.every(ability.condition, AS_A_MONSTER))


def as_its_product_s(text: str, said: Said) -> fx.Lends:
    """What a material says of the monster that it was used for, that monster has as its own."""
    cards = getattr(said[0], "cards", None) or SOME
    not_its_owner_s = fx.Not(fx.Side(fx.Holder(THIS, owner=True)))
    own = fx.swapped(fx.swapped(said, cards, THIS), fx.ENEMY, not_its_owner_s)
    return fx.Lends(cards, (fx.Effect(kind="continuous", text=text, abilities=own),))


def summoning_ban(words: Words) -> AnyAbility | None:
    """What a monster says of how it cannot be Special Summoned."""
    if only := ENGLISH.readings("no-other-way", words):
        return fx.Forbid(only[0], "special-summon", by=fx.Not(THIS))
    if ENGLISH.has("unsummonable", words):
        return UnknownAbility(("summoning",), THIS, condition=fx.Exists(fx.both(THIS, fx.Not(fx.ON_FIELD))))
    return None


def other_than_the_equipped(part: object) -> object:
    """What an Equip Spell means by "other monsters"."""
    if type(part) is fx.AllOf and OTHER in part.parts and fx.MONSTER in part.parts:
        return fx.both(without(part, OTHER), fx.Not(fx.EQUIPPED))
    return part
