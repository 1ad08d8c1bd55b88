"""Sentences that do nothing themselves, but say how often, when or in what way the effects around them are used."""

from msgspec.structs import replace

from ledger.cardtext.grammar import Words
from ledger.cardtext.ygo_en.english import ENGLISH
from ledger.cardtext.ygo_en.heads import Head
from ledger.cardtext.ygo_en.pending import Pending
from ledger.cardtext.ygo_en.words import spelt
from ledger.events import effects as fx
from ledger.events.effects import every


def apply_limit(which: str, limit: fx.Limit, effects: list[Pending]) -> None:
    """`which` is as the grammar's rule "limited" gives it."""
    meant = {"last": effects[-1:], "card": [each for each in effects if each.role == "card"]}
    for each in meant.get(which, effects):
        each.draft.head += Head(limits=(limit,))


def apply_timing(words: Words, effect: Pending) -> None:
    """ "This effect can only be activated if ...", or "... can be activated during either player's turn"."""
    if found := ENGLISH.readings("quick-if", words):
        effect.quick_if = every(found[0])
        effect.draft.head += Head(quick=True)
    elif (opening := ENGLISH.opening("only-usable", words)) and (rest := words[opening[1] :]):
        known = [each.condition for each in ENGLISH.readings("when", rest)]
        effect.draft.head += Head(condition=min(known, key=fx.has_unknown, default=fx.UnknownCondition(spelt(rest))))


def apply_way(words: Words, effect: Pending) -> None:
    """ "(This is treated as a Fusion Summon.)" """
    summons = list(fx.find(fx.Summon, effect.draft.body))
    for way in ENGLISH.readings("counted-as", words)[:1] if len(summons) == 1 else ():
        effect.draft.body = fx.swapped(effect.draft.body, summons[0], replace(summons[0], way=way))
