"""What kind a sentence is if it has no colon or semicolon. It is continuous, unless its text is an older one."""

from typing import Literal

from ledger.cardtext.grammar import Words
from ledger.cardtext.ygo_en import continuous
from ledger.cardtext.ygo_en.bearings import bearings
from ledger.cardtext.ygo_en.clauses import Clause, Said
from ledger.cardtext.ygo_en.english import ENGLISH
from ledger.cardtext.ygo_en.frame import Frame
from ledger.cardtext.ygo_en.heads import Head, head_and_body, read_head
from ledger.events import effects as fx

# What is "set-off" does something when an event or a moment comes, but shows no sign of starting a chain.
Kind = Literal["continuous", "procedure", "activated", "set-off"]


def kind_of(words: Words, clause: Clause | None, frame: Frame, *, opens_the_card: bool) -> Kind:
    """`clause` is how it reads as a continuous effect."""
    said = tuple(filter(continuous.matters, clause.said if clause else ()))
    offered = ENGLISH.has("offered", words)
    if said and not continuous.is_open(said):
        return "continuous"
    if not said and words[0] != "when" and _is_a_procedure(words):
        return "procedure"
    harmless = clause and not said and not fx.has_unknown(clause.said)
    if harmless or ENGLISH.has("never-activated", words) or (ENGLISH.has("seldom-activated", words) and not offered):
        return "continuous"
    if _is_used_at_will(words, frame) if offered else _is_an_older_trigger(words, frame):
        return "activated"
    if ENGLISH.opening("older-opening", words):
        return "activated"
    if opens_the_card and not frame.is_monster and _is_a_plain_step(words):
        return "activated"
    if _is_set_off(words, said) or (offered and not said and words[0] in ("if", "when", "once")):
        return "set-off"
    upsets_the_board = not said and not fx.UPHEAVALS.isdisjoint(bearings(words))
    return "activated" if opens_the_card and not frame.is_monster and upsets_the_board else "continuous"


def _is_a_procedure(words: Words) -> bool:
    revives = any(end == len(words) for _, _, end in ENGLISH.search("revival", words))
    return bool(ENGLISH.opening("procedure", words)) and not revives


def _is_used_at_will(words: Words, frame: Frame) -> bool:
    lists = ENGLISH.has("picking-bullets", words) and ENGLISH.has("listed", words)
    return not frame.is_modern or lists or ENGLISH.has("price-offered", words)


def _is_an_older_trigger(words: Words, frame: Frame) -> bool:
    """Many older cards that destroy "when" something happens do so without a chain link."""
    return words[0] == "when" and not frame.is_modern and "destruction" not in bearings(words)


def _is_a_plain_step(words: Words) -> bool:
    """ "Gain 3000 LP" is done once, even by a card that stays on the field."""
    found = ENGLISH.readings("steps", words, wildcards=False)
    return bool(found) and not any(fx.find(fx.Grant | fx.If, found))


def _is_set_off(words: Words, said: Said) -> bool:
    head = head_and_body(words)[0]
    triggers = read_head(head).triggers if head else ()
    if head and not said and ENGLISH.readings("battle", head[1:], wildcards=False) and ENGLISH.has("until", words):
        return True
    late = any(step in ("after-calculation", "end") for step, _, _ in ENGLISH.search("battle-step", words))
    if said and not late:
        return any(isinstance(each, fx.Moved | fx.Moment) and not getattr(each, "step", None) for each in triggers)
    if triggers and not any(isinstance(each, fx.UnknownTrigger | fx.AttackMade) for each in triggers):
        return True
    return late or "destruction" in bearings(words) or bool(not triggers and ENGLISH.has("another-phase", words))


def unstated_trigger(words: Words, head: Head) -> fx.Trigger:
    """What sets off a sentence whose head names no event."""
    if any(fx.find(fx.Status, head)) and ENGLISH.has("for-a-time", words):
        return fx.AttackMade()
    if ENGLISH.opening("answers-an-effect", words) and "also" not in words:
        return fx.UnknownTrigger(after=("effect",))
    return fx.UnknownTrigger(after=("phase",) if ENGLISH.has("another-phase", words) else ())
