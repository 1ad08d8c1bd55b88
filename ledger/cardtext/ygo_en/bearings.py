"""What words could bear on, told without understanding them. It errs towards too much.

The grammar's wildcards are here too. Each stops at a word that does something, so none can hide an ability.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise, takewhile

from ledger.cardtext.grammar import Words
from ledger.cardtext.ygo_en.english import scan
from ledger.cardtext.ygo_en.words import QUOTE, spelt
from ledger.events.effects import Bearing, Occasion

_CHANGES = (
    r"gain|lose|increased?|decreased?|reduced?|become|(?<!equal to )doubled?|halved?|switch(?:ed)?|apply|changed?|give"
)
_DAMAGE = r"(?<!battle )(?<!effect )damage(?! step| calculation)"
_LIFE = r"(?:gain|lose|increase|decrease|halve) (?:\S+ ){0,3}lp"
_SPARED = r"(?:be|not|never) (?:\w+ (?:by )?, or |\w+ or )?destroyed|(?:cannot|not|would|target or) destroy"
# Any one group of a bearing is enough, if each of the group's patterns is found.
_SIGNS: dict[Bearing, list[tuple[str, ...]]] = {
    "figures": [
        ("atk|def", _CHANGES),
        ("(?:atk|def) of this card equal",),
        (r"(?:atk|def) (?:of (?:\S+ ){1,9}?)?is(?! \d+ or| higher| lower| less| greater| different)",),
    ],
    "calculation": [
        ("damage calculation", "without|not|use|using|instead"),
        (r"(?:apply|applies|use|using) (?:\S+ ){0,8}(?:atk|def) (?:\S+ ){0,8}(?:damage calculation|battle)",),
        ("treated as (?:being )?destroyed by battle",),
    ],
    "traits": [
        ("(?<!can be )treated as(?! \\d)|is also",),
        ("become|changed? to", "name|type|attribute|tuner"),
        (r"become (?!\d|the|equal|double|half|its|halved|that)\S+",),
    ],
    "levels": [
        ("level|rank", "increased?|decreased?|reduced?|become|treated"),
        (r"(?:gain|lose|by) \d+ (?:level|rank)",),
    ],
    "counters": [(r"(?:place|remove) (?:\S+ ){1,4}\S*counter",)],
    "negation": [("(?<!cannot be )(?<!activated effect )negated|negate|lose (?:its|their) effect",)],
    "immunity": [("unaffected|not affected",)],
    "battle": [(_SPARED, "battle"), (_SPARED + "(?! (?:, )?by| , or| or)",)],
    "effect-destruction": [(_SPARED + "(?! by (?:that )?battle)",), (_SPARED, "effect")],
    "destination": [
        ("instead", "banish|banished|place|placed|return|returned|shuffle|shuffled|add|attach|send|sent|set"),
        ("instead of sending",),
        ("banish|remove (?:\\S+ ){1,4}from play|is banished(?! or)|be banished|be sent|cannot send",),
        ("leave the field", "return|returned|shuffle|shuffled|place|placed|add|added"),
    ],
    "battle-damage": [(f"battle damage|piercing|{_DAMAGE}",), (_LIFE,)],
    "effect-damage": [(f"effect damage|{_DAMAGE}",), (f"{_LIFE}|lp (?:become|cost)|pay lp",)],
    "destruction": [
        ("(?<!cannot )(?<!target or )(?<!not )(?<!would )(?<!that )(?<!card )(?<!it )(?<!monster )destroy",),
        ("(?<!turn this card )is destroyed(?:$| (?:after|at the|if|before|during|instead))",),
        ("is (?:immediately|also) destroyed",),
    ],
    "removal": [("(?:^|, )(?:send|return|tribute|shuffle) (?:it|this card|this monster|that|all|the)",)],
    "copying": [
        ("gain (?:the|that|its|their) (?:\\S+ ){0,4}effect of|'s (?:original )?effect$", "gain"),
        ("effect become th(?:at|e)|replace this effect|same (?:original )?effect",),
        ("apply (?:that|its) (?:\\S+ ){0,4}effect",),
    ],
    "anything": [
        ("take control|the control of",),
        ("(?:change|changed) (?:\\S+ ){0,9}to (?:face-up |face-down )?(?:attack|defense) position",),
    ],
}
_NOT_FORBIDDEN = r"(?<!cannot )(?<!cannot special )(?<!cannot normal )(?<!be )(?<!would )"
# What a step does at once, besides all of the above.
_STEP_SIGNS: dict[Bearing, str] = {
    "destruction": f"{_NOT_FORBIDDEN}(?<!that )(?:destroy|destroying|(?:is|will be) destroyed(?! by))",
    "removal": f"{_NOT_FORBIDDEN}(?:send|return|tribute|shuffle|banish|discard|attach|detach)",
    "life": f"{_NOT_FORBIDDEN}(?:inflict(?! piercing| doubl)|pay|take (?!no )(?:\\S+ )?damage)|{_LIFE}|lp become",
    "counters": r"(?:place|remove) (?:\S+ ){1,4}\S*counter",
    "hands": "draw(?! phase)|add|reveal",
    "permission": "skip|cannot|can only|must|look at",
    "arrival": f"{_NOT_FORBIDDEN}(?:summon|set)",
    "anything": f"{_NOT_FORBIDDEN}(?:target|using|tributing|equip|place(?! (?:\\S+ ){{1,4}}\\S*counter)|"
    "control of|move|change|apply|end the|perform|flip)",
}
_STEP_OFFERED = (
    r"(?<!neither player )(?<!that )(?:can|must) (?:also |randomly )?"
    r"(?:send|discard|banish|return|shuffle|draw|add|select|offer|equip (?!to)\S+|be used to ritual"
    r"|tribute (?:this card|monster|\S+ monster from)|(?:special|fusion|ritual) summon \d)"
)
_RULE_SIGNS: dict[Bearing, str] = {
    "activation": r"(?<!turn you )(?<!turn that you )(?<!to )(?:activate|be activated)|target(?:ed)?(?! .*attack)",
    "summoning": r"(?:cannot|can|can only) (?:normal or )?special summon",
}
_OCCASIONS: dict[Occasion, str] = {
    "move": "destroy|destroyed|sent|leave|banished|tributed|discarded|detached|used|returned|added|shuffled|removed",
    "summon": "summon|summoned|flip|flipped",
    "battle": "attack(?! position)|attacked|battle(?! position)|battled|damage",
    "effect": "activate|activated|resolve|resolving|target|targeted|damage|lp",
}
# No wildcard goes past one of these.
_DEEDS = frozenset(
    "also gain lose cannot can must unaffected negate negated become instead inflict take destroy destroyed halved "  # noqa: SIM905
    "doubled increase decrease banish leave would treated piercing change changed replace : ;".split()
)
_AFTER_A_PHRASE = _DEEDS | {
    *(",", "is", "and", "{", "}", "as", "attached", "its", "this", "have", "attack", "battle", "to", "from")
}
_ANOTHER_WAY = ("by", "is", "if", "when", "sent", "banished", "tributed", "discarded")
_MODALS = frozenset(("can", "cannot", "must", "prevent"))
_OPENS_A_CONDITION = ("if", "while", "when", "during", "unless", "once", "each", "for", "at")


@cache
def _whole_words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w-])(?:{pattern})(?![\w-])")


def _has(pattern: str, text: str) -> bool:
    return _whole_words(pattern).search(text) is not None


def _plain(words: Words) -> str:
    """Without the names, whose words mean nothing here."""
    return " ".join(QUOTE if word.startswith(QUOTE) else word for word in words)


@lru_cache(maxsize=1024)
def bearings(words: Words) -> tuple[Bearing, ...]:
    text = _plain(words)
    return tuple(
        bearing for bearing, groups in _SIGNS.items() if any(all(_has(sign, text) for sign in each) for each in groups)
    )


def step_bearings(words: Words) -> tuple[Bearing, ...]:
    text = _plain(words)
    at_once = (bearing for bearing, sign in _STEP_SIGNS.items() if _has(sign, text))
    return tuple(dict.fromkeys((*at_once, *bearings(words))))


def of_a_rule(words: str) -> tuple[Bearing, ...]:
    """For words that only say what may be done."""
    if _has("(?:pay|lose) (?:\\S+ ){1,3}lp", words):
        return ("activation", "effect-damage", "attacking")
    return tuple(bearing for bearing, sign in _RULE_SIGNS.items() if _has(sign, words)) or ("permission",)


def occasions(words: Words) -> tuple[Occasion, ...]:
    """One of these must happen before a sentence that starts with these words applies. Empty if that cannot be told."""
    return tuple(occasion for occasion, signs in _OCCASIONS.items() if _has(signs, _plain(words)))


def _phrase(words: Words, at: int, *, commas: bool) -> Iterator[tuple[str, int]]:
    for end in range(at + 1, len(words) + 1):
        word, following = words[end - 1], words[end] if end < len(words) else ","
        if word in _DEEDS or (word == "," and not commas):
            return
        if word == "or" and (end == at + 1 or following in _ANOTHER_WAY):
            return
        if word == "damage" and following not in ("step", "calculation"):
            return
        if following in _AFTER_A_PHRASE and word != ",":
            yield spelt(words[at:end]), end


def _harmless(words: Words, at: int) -> Iterator[tuple[str, int]]:
    """A clause that bears on nothing. One that starts with a condition must take all that the condition governs."""
    ends = [end for end in range(at + 1, len(words)) if words[end] in (",", "and", "}")]
    for end in [len(words)] if words[at] in _OPENS_A_CONDITION else [*ends, len(words)]:
        if _does_something(words, at, end) or (words[end - 1] == "also" and words[at] not in _OPENS_A_CONDITION):
            return
        yield spelt(words[at:end]), end


def _does_something(words: Words, at: int, end: int) -> bool:
    """The "can" or "must" of a step may stand just before these words."""
    is_a_step = "would" not in words and _has(_STEP_OFFERED, _plain(words[max(at - 1, 0) : end]))
    return is_a_step or bool(bearings(words[at:end])) or ("and", "if") in pairwise(words[at:end])


def _rule_of_play(words: Words, at: int) -> Iterator[tuple[str, int]]:
    """A harmless clause with a verb of its own, which tells it from the loose end of some list."""
    opening = words[at:] if words[at] in _OPENS_A_CONDITION else takewhile(lambda w: w not in (",", "and"), words[at:])
    if not _MODALS.isdisjoint(opening):
        yield from _harmless(words, at)


scan("unclear", lambda words, at: _phrase(words, at, commas=False), wildcard=True)
scan("anything", lambda words, at: _phrase(words, at, commas=True), wildcard=True)
scan("harmless", _harmless, wildcard=True)
scan("rule-of-play", _rule_of_play, wildcard=True)
