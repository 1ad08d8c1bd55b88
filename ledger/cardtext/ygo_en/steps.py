"""Cuts what an effect does into clauses, and reads each by itself, so that one unknown clause spoils no other."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ledger.cardtext.grammar import Words
from ledger.cardtext.ygo_en.bearings import step_bearings
from ledger.cardtext.ygo_en.english import ENGLISH, phrases, reads, rule, scan
from ledger.cardtext.ygo_en.joints import Joined, clauses_of, followed_by
from ledger.cardtext.ygo_en.moves import one_of
from ledger.cardtext.ygo_en.pronouns import IT, SOME, with_subject
from ledger.cardtext.ygo_en.timing import WHILE_IT_STAYS, Timing, is_past, timed
from ledger.cardtext.ygo_en.words import GERUNDS, QUOTE, spelt, words_of
from ledger.events.effects import (
    ENEMY,
    UNKNOWNS,
    UPHEAVALS,
    AnyStep,
    Bullets,
    Choose,
    Condition,
    Grant,
    Holder,
    If,
    In,
    Later,
    May,
    Moved,
    Rewrite,
    Sequence,
    Side,
    Unknown,
    UnknownAbility,
    UnknownCondition,
    both,
    in_turn,
    parts_of,
    swapped,
)

# A clause that starts with one of these is about the subject of the one before.
_PREDICATES = ("is", "cannot", "have")
# A choice of "3 or 6" cards is never one of 4.
rule("two-numbers", "<number> or <number>", lambda few, many: (few, many) if many > few + 1 else None)
rule("awaited", "<events> [<time>]", lambda events, time: (events, time))
phrases("that-battle", "destroyed by (that|this) battle")
phrases("offer", "you (can|may) [also]", "its owner can")
phrases("allowance", "you can (only|activate [1] <cards>|conduct|attack|use|normal summon ... in addition)")
phrases("at-once", "immediately after (this effect|this card|it) resolve [,]")
phrases("future-draws", "(card|monster) (it|your opponent) draw", "card drawn")
_DRAWN = Moved(both(ENEMY, In("deck")), how=("draw",))
phrases("not-a-step", "cannot", "would", "not", "that", "can", "be", "to", "if", "when")


def read_steps(words: Words, before: AnyStep | None = None) -> AnyStep | None:
    """`before` is what the effect's earlier sentences do."""
    joint, start = ENGLISH.opening("opening", words) or ("also", 0)
    if not (closing := [each for each in ENGLISH.search("closing-span", words) if each[2] == len(words)]):
        return _joined(before, clauses_of(joint, words[start:]))
    # After a comma, a time is that of the whole sentence.
    lasts, end, _ = closing[0]
    step = _joined(None, clauses_of("also", words[start:end]))
    return followed_by(before, joint, timed(step, lasts)) if step else before


def _joined(step: AnyStep | None, clauses: list[Joined]) -> AnyStep | None:
    while clauses:
        joint, words = clauses.pop(0)
        if joint == "instead":
            words = tuple(word for word in words if word != "instead")
        if awaited := _awaited(words) or (words[:3] == ("if", "either", "player") and _surest(words, False)):
            step = followed_by(step, joint, awaited)
            continue
        condition, timing, words = _opening(words)
        governed: list[Joined] = []
        while (condition or timing) and clauses:
            in_a_span = isinstance(timing, str) and (not governed or _only_gives(governed[-1][1]))
            if not _is_governed(*clauses[0], in_a_span=in_a_span):
                break
            governed.append(clauses.pop(0))
        new = _joined(_read_clause(words), governed)
        assert new is not None
        new = timed(new, timing) if timing else new
        step = followed_by(step, joint, If(condition, new) if condition else new)
    return step


def _is_governed(joint: str, words: Words, *, in_a_span: bool) -> bool:
    """Whether the condition or time at the head of an earlier clause is for this one too."""
    if _opening(words)[:2] != (None, None):
        return False
    if joint == "also" or words[0] in _PREDICATES:
        return True
    # "Until the end of this turn, it gains 400 ATK, but its effects are negated."
    return in_a_span and joint == "if-done" and _only_gives(words)


def _only_gives(words: Words) -> bool:
    return all(isinstance(each, Grant) for each in in_turn(_read_clause(words)))


def _awaited(words: Words) -> AnyStep | None:
    """ "If it leaves the field this turn, ..." waits for that. So does "each time", which a bullet leaves untimed."""
    for cut in [at for at, word in enumerate(words[:-1]) if word == ","][:3] if words[0] in ("if", "each") else ():
        this_turn = words[cut - 2 : cut] == ("this", "turn")
        found = ENGLISH.readings("awaited", words[: cut - 2 * this_turn], wildcards=False)
        to_come = words[0] == "each" or (this_turn and _is_to_come(words[:cut]))
        if found and to_come and (step := read_steps(words[cut + 1 :])):
            events, time = found[0]
            later = tuple(Later(each, If(time, step) if time else step, "turn") for each in events)
            return Sequence(later) if len(later) > 1 else later[0]
    return None


def _is_to_come(words: Words) -> bool:
    """It is in the present tense. An attack is left out, as what is said of one is a lasting ability."""
    if {"was", "have", "attack"} & set(words):
        return False
    return "is" in words or not any(word.endswith("ed") or word == "sent" for word in words)


def _opening(words: Words) -> tuple[Condition | None, Timing | None, Words]:
    """The condition and the time that a clause begins with, and the rest of it."""
    condition = timing = None
    commas = [at for at, word in enumerate(words[:-1]) if word == ","][:4]
    destroys = commas and words[commas[0] + 1] == "destroy"
    if destroys and (leaving := ENGLISH.readings("leaving", words[: commas[0]], wildcards=False)):
        return None, leaving[0], words[commas[0] + 1 :]
    if words[0] in ("if", "unless") and commas and "would" not in words[: commas[0]]:
        read = ((at, ENGLISH.readings("when", words[:at], wildcards=False)) for at in reversed(commas))
        cut, found = next((each for each in read if each[1]), (commas[0], None))
        # "If it attacks this turn" is about the battles to come.
        battle = (
            words[1 : cut - 2] if words[cut - 2 : cut] == ("this", "turn") and "attack" in words[:cut] else words[1:cut]
        )
        if not (found and ENGLISH.readings("battle", battle, wildcards=False)):
            # In "if you control it during the End Phase", that is also when the step is done.
            moments = () if found else ENGLISH.search("moment", words[:cut])
            timing = next((each for each, _, end in moments if end == cut and not each.step), None)
            condition, words = found[0].condition if found else UnknownCondition(spelt(words[:cut])), words[cut + 1 :]
    if (found_timing := ENGLISH.opening("timing", words)) and words[found_timing[1] :]:
        timing, words = found_timing[0], words[found_timing[1] :]
    if (at_once := ENGLISH.opening("at-once", words)) and words[at_once[1] :]:
        words = words[at_once[1] :]
    return condition, timing, words


def _read_clause(words: Words) -> AnyStep:
    """A time can stand anywhere in a clause, so the clause is read without it, and then given it."""
    words = ("it", *words) if words[0] in _PREDICATES else words
    if words[-4:] == ("immediately", "after", "it", "resolve") and words[:-4]:
        words = words[:-4]
    if (offered := ENGLISH.opening("offer", words)) and words[offered[1] :] and not ENGLISH.opening("allowance", words):
        offer = _read_clause(words[offered[1] :])
        return May(swapped(offer, ENEMY, Side(Holder(IT, owner=True))) if words[0] == "its" else offer)
    if (numbers := ENGLISH.opening("two-numbers", words[1:])) and ENGLISH.readings("moving", words[:1]):
        return one_of(*(_read_clause((words[0], str(count), *words[1 + numbers[1] :])) for count in numbers[0]))
    found = [
        (timing, start, end)
        for timing, start, end in ENGLISH.search("timing", words)
        if not is_past(words, start) and words[end : end + 1] not in (("of",), ("phase",))
    ]
    attempts = [(timing, words[:start] + words[end:]) for timing, start, end in found[:4]]
    attempts += [("battle", words)] if not found and ENGLISH.has("that-battle", words) else []
    for wildcards in (False, True):
        for timing, rest in attempts:
            if (step := _surest(rest, wildcards)) and (given := timed(step, timing)) != step:
                return given
            if step and (timing in ("stay", WHILE_IT_STAYS) or isinstance(step, Bullets)):
                return step
        if step := _surest(words, wildcards):
            return step
    timing, rest = min(attempts, key=lambda each: len(each[1]), default=(None, ()))
    return timed(_in_part(rest), timing) if timing and rest else _in_part(words)


def _quotation(words: Words, at: int) -> Iterator[tuple[Words, int]]:
    """The rest of the clause, if it is in quotation marks. The names in it have turned those inside out."""
    if words[at].startswith(QUOTE) and words[-1].startswith(QUOTE):
        text = spelt(words[at:]).replace(QUOTE * 2, QUOTE).strip(QUOTE)
        if quoted := words_of(re.sub(r'" ([^"]*) "', r'"\1"', text)):
            yield quoted, len(words)


scan("quotation", _quotation)


@reads("step", "(the|that) [activated] effect become <quotation>")
def _rewrite(words: Words) -> AnyStep | None:
    step = None if "become" in words else read_steps(words)
    return step and Rewrite(step)


def _surest(words: Words, wildcards: bool) -> AnyStep | None:
    found = ENGLISH.readings("steps", words, wildcards=wildcards)
    found = found or ENGLISH.readings("clauses-given", words, wildcards=wildcards)
    found = found or ([] if wildcards else _given_to_a_choice(words))
    return min(found, key=lambda step: sum(isinstance(part, UNKNOWNS) for part in parts_of(step)), default=None)


def _given_to_a_choice(words: Words) -> list[AnyStep]:
    """ "Halve the ATK of 1 monster" is "choose 1 monster, and halve the ATK of it"."""
    for choice, start, end in ENGLISH.search("one-choice", words):
        rest = (*words[:start], "it", *words[end:])
        found = ENGLISH.readings("steps", rest, wildcards=False) if words[start].isdigit() else ()
        if given := [step for step in found if all(_is_given_to_it(each) for each in in_turn(step))]:
            return [Sequence((Choose(choice), given[0]), "if-done")]
    return []


def _is_given_to_it(step: AnyStep) -> bool:
    return isinstance(step, Grant) and IT in parts_of(getattr(step.ability, "cards", None))


def _in_part(words: Words) -> AnyStep:
    """The longest steps in a clause that is not understood as a whole. The other words may change what they mean."""
    plain = tuple(GERUNDS.get(word, word) if before == "by" else word for before, word in pairwise(("", *words)))
    bears = step_bearings(plain)
    found = [
        (range(start, end), step)
        for step, start, end in ENGLISH.search("step", plain, wildcards=True)
        if not (start and ENGLISH.readings("not-a-step", words[start - 1 : start]))
    ]
    unknown: AnyStep = Unknown(bears or ("anything",), words=spelt(words))
    if bears and UPHEAVALS.isdisjoint(bears) and words[0] not in ("draw", "add", "reveal", "skip", "look"):
        unknown = Grant(UnknownAbility(bears, words=spelt(words)), "stay")
    if "destruction" in bears and ENGLISH.has("future-draws", words):
        # The steps in it would be taken for what is done now.
        return Sequence((unknown, Later(_DRAWN, unknown, "stay")))
    kept: list[tuple[range, AnyStep]] = []
    for span, step in sorted(found, key=lambda each: -len(each[0])):
        if all(set(span).isdisjoint(other) for other, _ in kept):
            kept.append((span, step))
    # Once the unread words have spoken of a card, "it" may be that one.
    nouns = (at for at, word in enumerate(words) if word in ("monster", "card"))
    lost = next((at for at in nouns if not any(at in span for span, _ in kept)), len(words))
    steps = (
        If(UnknownCondition(), with_subject(step, SOME) if span.start > lost else step)
        for span, step in sorted(kept, key=lambda each: each[0].start)
    )
    return Sequence((unknown, *steps)) if kept else unknown
