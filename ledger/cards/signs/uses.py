"""What a player can be doing who activates a card: from where, and which cards that takes away.

A manual simulator shows that a card was activated, and not which of its effects was used.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ledger.cards.signs.deeds import effect_text, signs_of
from ledger.cards.signs.destruction import when_of
from ledger.cards.signs.reach import Reach, read_reach
from ledger.cards.signs.sentences import Sentence, meant
from ledger.events import Printing

# "away" is the Graveyard, and what takes its place.
Place = Literal["field", "hand", "away"]
# The card that set an effect off.
That = Literal["activated", "summoned", "attacking"]
ANY_NUMBER = 99


class Removal(Struct, frozen=True, eq=False):
    """One clause that takes cards from where they are."""

    how: Literal["destroy", "tribute", "send", "banish", "discard", "material"]
    reach: Reach
    most: int = 1
    that: That | None = None
    # "Destroy it, and if you do, banish it".
    banishes: bool = False
    in_end_phase: bool = False
    # After a negation it hangs on a further choice or condition, or on its player having such a card.
    hedged: bool = False
    needs: Reach | None = None

    @property
    def is_unclear(self) -> bool:
        """It is about some chosen card, and it was not understood which may be chosen."""
        return self.reach == Reach("chosen") and not self.in_end_phase


class Use(Struct, frozen=True, eq=False):
    sentence: str
    places: tuple[Place, ...]
    # It waits for its own card's Summon, or answers another activation.
    waits_for: Literal["summon", "activation"] | None = None
    # It waits for its own card to be destroyed, by one of these.
    destroyed_by: tuple[str, ...] = ()
    removals: tuple[Removal, ...] = ()
    targets: Reach | None = None
    # What it makes a player pay or take. None stands for an amount that the text does not give.
    life: tuple[int | None, ...] = ()
    pendulum: bool | None = None
    # It negates the activation that it answers, or the effects of the card that it targets.
    negates: bool = False


_THIS = r"this (?:[\w-]+ ){0,3}?(?:card|monster)"
_GONE = r"(?:destroyed|sent|Tributed|discarded|banished|detached|used as|used for)"
_LEFT = rf"(?i)\b(?:if|when) {_THIS}[^:;.]{{0,60}}? (?:(?:is|was) {_GONE}|leaves the field)"
_LIES = r"(?i)this card(?: is| that is)? (?:in|from) (?:your|the) ([^:;.]{2,30})|(GY), including this card"
_SPENDS_ITSELF = rf"(?i)\b(?:tribute|send|banish|discard)(?:ing)? {_THIS}"
_SUMMONED = rf"(?i)(?:if|when) {_THIS} is [\w ,]{{0,30}}Summoned(?![^:]*\bor (?:if|when|is)\b)"
_ANSWERS = r"(?i)\b(?:when|if) [^:;]*\bactivate[sd]\b"
_NEGATES = r"(?i)(?<!cannot )\bnegate (?!(?:the|that) (?:\w+ )?(?:attack|Summon))"
_STOPS_A_SUMMON = r"would (?:be )?(?:\w+ )?Summon"
_VERB = (
    r"(?i)\b(?:(?<!would )(?<!that )(?<!not )(destroy|tribut|send|banish|discard|remov)(?:e|ing)? (?:from play )?"
    r"|(?<=opponent )(destroy|tribut|send|banish|discard)e?s (?=\d|all))"
)
_HOW: dict[str, Literal["destroy", "tribute", "send", "banish", "discard"]] = {
    "destroy": "destroy",
    "tribut": "tribute",
    "send": "send",
    "banish": "banish",
    "remov": "banish",
    "discard": "discard",
}
_MATERIALS = r"(?<!cannot )\b(?:Fusion|Synchro|Link|Ritual) Summon (?:1|any|it|that|using)\b"
_AND = r",? and (?=this card|all |that |\d|cards )"
_PRONOUN = r"(?i)(?:it|them|that|those|the (?:attacking|Summoned))\b"
_LIFE = r"(?i)\b(?:pay|paying|take|takes|inflict|lose|loses) (?:(\d{1,5}) (?:LP|Life|damage|points)|half|damage\b|LP\b)"


@lru_cache(maxsize=20_000)
def uses_of(card: Printing) -> tuple[Use, ...]:
    found: list[Use] = []
    heading: Use | None = None
    for sentence in signs_of(effect_text(card) or "", card.name).sentences:
        use = _use(sentence)
        if not sentence.text.startswith("●"):
            heading = use
        elif heading and use.places == ("field",):
            use = replace(use, places=heading.places, waits_for=use.waits_for or heading.waits_for)
        if sentence.activated or use.removals:
            found.append(use)
    return tuple(found)


def _use(sentence: Sentence) -> Use:
    text, lower = sentence.text, sentence.text.lower()
    # Older texts have no colon after their condition.
    opening = text.partition(":" if ":" in text else ",")[0]
    each = "for each" in text or " x " in text
    answers = "activate" in lower and re.search(_ANSWERS, opening) and not re.search(_STOPS_A_SUMMON, opening)
    negates = "negate" in lower and re.search(_NEGATES, text) and (answers or sentence.target or "activat" in text)
    prices = re.findall(_LIFE, text) if any(verb in lower for verb in ("pay", "take", "inflict", "lose")) else ()
    return Use(
        sentence.printed,
        _places(text, opening) if "this " in lower else ("field",),
        waits_for="summon" if re.match(_SUMMONED, opening) else "activation" if answers else None,
        destroyed_by=_destroyed_by(opening) if "is destroyed" in lower else (),
        removals=tuple(_removals(sentence, opening)),
        targets=read_reach(" or ".join(_targets(sentence)), sentence.names) if sentence.target else None,
        life=tuple(int(paid) if paid and not each else None for paid in prices),
        pendulum=sentence.pendulum,
        negates=bool(negates),
    )


def _targets(sentence: Sentence) -> list[str]:
    return re.split(_AND, sentence.target.partition(", including")[0])


def _places(text: str, opening: str) -> tuple[Place, ...]:
    if re.search(_LEFT, opening):
        return ("away", "field") if re.search(r"Summoned,? or|\bor (?:if|when)\b", opening) else ("away",)
    lies = " ".join(word for found in re.findall(_LIES, text) for word in found).partition(" to ")[0]
    places: list[Place] = []
    if "hand" in lies or re.search(r"(?:discard|reveal) this card", text, re.I):
        places.append("hand")
    if "field" in lies or not (places or re.search("GY|Graveyard|Extra", lies)):
        places.append("field")
    # Players often pay with a card first, and declare it afterwards.
    if re.search("GY|Graveyard|Extra", lies) or re.search(_SPENDS_ITSELF, text):
        places.append("away")
    return tuple(places)


def _destroyed_by(opening: str) -> tuple[str, ...]:
    found = re.match(rf"\W*(?:if|when) {_THIS}[^:;.,]{{0,60}}? is destroyed(.*)", opening, re.I)
    # Something else can set it off too.
    if not found or re.search(r"\bor (?:if|when|is (?!destroyed)|banished|sent|Tribut|leaves)|Summoned,? or", opening):
        return ()
    if re.search(r"\bis\b", found[0].partition(" is destroyed")[0]):
        return ()
    return tuple(by for by in ("battle", "effect") if by in found[1]) or ("battle", "effect", "rule")


def _removals(sentence: Sentence, opening: str) -> Iterator[Removal]:
    text, lower = sentence.text, sentence.text.lower()
    destroyed = False
    # What stands before a colon is a condition, and takes nothing away.
    verbs = re.compile(_VERB).finditer(text, text.rfind(":") + 1) if any(verb in lower for verb in _HOW) else ()
    for verb in verbs:
        how, before = _HOW[(verb[1] or verb[2]).lower()], text[: verb.start()]
        after = re.split(r"[;.]|, (?:and if|then|also|but)\b| to (?:the|your) G", text[verb.end() :])[0]
        if (verb[0].lower().startswith("remov") and "from play" not in text) or (destroyed and _is_then(how, after)):
            continue
        destroyed |= how == "destroy"
        needs = re.search(r"then,? if you (have|control) an? ([^,]*), $", before)
        blank = Removal(
            how,
            Reach(),
            banishes=how == "banish" or bool(re.search(r"(?:banish|remove) (?:it|them)\b", text[verb.end() :])),
            in_end_phase=when_of(after if ":" in text or ";" in text else text) == "end-phase",
            hedged=not needs and bool(re.search(r"negate.*\b(?:then,? if|you can)\b", before, re.I)),
            needs=replace(read_reach(needs[2], sentence.names), side="own") if needs else None,
        )
        is_cost = ";" in text[verb.end() :].partition("●")[0]
        for phrase in re.split(_AND, after.removeprefix("both ") if " and " in after else after):
            for removal in _aimed(blank, phrase, before, opening, sentence):
                own = is_cost and not (removal.reach.side or removal.that)
                yield replace(removal, reach=replace(removal.reach, side="own")) if own else removal
    if " Summon " in text and re.search(_MATERIALS, text):
        anywhere = re.search("either|opponent", text.partition(":")[2] or text)
        materials = Reach(side=None if anywhere else "own", kinds=("monster",), places=("field", "hand"))
        yield Removal("material", materials, ANY_NUMBER)


def _is_then(how: str, after: str) -> bool:
    """It only says where the destroyed card goes."""
    return how in ("banish", "send") and bool(re.match(r"(?:it|them)\b", after))


def _aimed(blank: Removal, phrase: str, before: str, opening: str, sentence: Sentence) -> Iterator[Removal]:
    reach = meant(phrase, before, sentence)
    if reach.whom == "chosen" and sentence.target:
        for part in _targets(sentence):
            yield replace(blank, reach=read_reach(part, sentence.names, "chosen"), most=_most(part))
    elif reach.whom in ("itself", "foe") or (reach.whom == "chosen" and blank.in_end_phase):
        yield replace(blank, reach=reach)
    elif re.match(_PRONOUN, phrase) and (that := _that(opening, before + phrase)):
        kinds = read_reach(opening.partition(" that ")[0].partition(" while ")[0], sentence.names).kinds
        answered = Reach(kinds=() if re.search(r"\bcard,? or\b", opening) else kinds)
        yield replace(blank, reach=answered if that == "activated" else Reach(), that=that, most=_most(phrase))
        if that == "activated" and re.search(_STOPS_A_SUMMON, opening):
            yield replace(blank, that="summoned", most=ANY_NUMBER)
    elif re.match(_PRONOUN, phrase) and not reach.kinds:
        yield replace(blank, reach=Reach("chosen"))
    else:
        if blank.how in ("tribute", "discard") and not reach.side:
            reach = replace(reach, side=None if reach.every or "opponent" in before[-20:] else "own")
        if origin := re.search(r"\bfrom (?:your|the|their) .*", phrase):
            reach = replace(reach, places=reach.places or read_reach(origin[0], sentence.names).places)
        if blank.how == "discard":
            reach = replace(reach, places=("hand",))
        elif blank.how == "tribute":
            reach = replace(reach, kinds=reach.kinds or ("monster",))
        yield replace(blank, reach=reach, most=_most(phrase))


def _that(opening: str, clause: str) -> That | None:
    if re.search(r"\battack(?:s|ed|ing)?\b", opening + clause) and "activat" not in opening:
        return "attacking"
    if re.search(r"activat", opening) or re.search(r"negate (?!the Summon)", clause, re.I):
        return "activated"
    return "summoned" if "Summon" in opening + clause else None


def _most(phrase: str) -> int:
    if count := re.match(r"\s*(?:up to |the (?:top )?)?(\d)\b(?! or more|\+)", phrase):
        return int(count[1])
    return 1 if re.match(r"\s*(?:it|that|an?(?! equal| number)|one)\b", phrase, re.I) else ANY_NUMBER
