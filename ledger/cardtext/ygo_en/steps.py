"""Cuts what an effect does into clauses, and reads each by itself, so that one unknown clause spoils no other."""

import re
from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from ledger.cardtext.grammar import Words
from ledger.cardtext.ygo_en.bearings import step_bearings
from ledger.cardtext.ygo_en.english import ENGLISH, phrases, reads, rule, scan, table
from ledger.cardtext.ygo_en.pronouns import IT, SOME, THEM, with_subject
from ledger.cardtext.ygo_en.words import GERUNDS, QUOTE, spelt, words_of
from ledger.events.effects import (
    ENEMY,
    ON_FIELD,
    UNKNOWNS,
    UPHEAVALS,
    AnyStep,
    Bullets,
    Choice,
    Condition,
    Destroy,
    Duration,
    Effect,
    Grant,
    If,
    In,
    Joint,
    Later,
    May,
    Moment,
    Move,
    Moved,
    Rewrite,
    Sequence,
    Target,
    Unknown,
    UnknownAbility,
    UnknownCondition,
    both,
    changed,
    either,
    joined,
    parts_of,
    swapped,
)

# A clause, and how it follows the one before. "otherwise" is for when that one's condition fails.
Clause = tuple[Joint | str, Words]

table("conjunction", {", then [,]": "then", "[,] and if (you|it) do [that|so|this|either] ,": "if-done"})
table("conjunction", {", also [,]": "also", ", also , after that ,": "after", ", but [,]": "if-done"})
table("conjunction", {", otherwise [,]": "otherwise", ", or if not ,": "otherwise"})
table("conjunction", {", or [,] <before-if>": "instead", ", or , if you do not have any in your hand ,": "or-else"})
table("conjunction", {"[,] and <before-a-span>": "if-done"})
scan(
    "before-a-span", lambda words, at: [(True, at)] if words[at : at + 2] in (("until", "the"), ("for", "the")) else []
)
scan("before-if", lambda words, at: [(True, at)] if words[at] == "if" else [])
table("conjunction", {"[,] and if (it is|you (banish|destroy|send) any) ,": "if-done"})
table("opening", {"if (you|it) (cannot|do not) ,": "or-else", "after choosing a card , then": "then"})
table("conjunction", {", and <what-you-did>": "also"})
scan("what-you-did", lambda words, at: [(True, at)] if _asks_what_was_done(words[at : at + 3]) else [])
table("opening", {"then [,]": "then", "if you do [that|this] ,": "if-done", "(also|and|however) [,]": "also"})
table("opening", {"after that ,": "after", "otherwise ,": "otherwise", "also , after that ,": "after"})

phrases("afterwards", "after (this (card|effect) resolve|this card 's activation|activation)")
table(
    "span",
    {
        "([during] this turn|for the rest of (this|the) turn)": "turn",
        "until the end (of (this|the) turn|phase [of this turn])": "turn",
        "until the (end|end phase) of the next turn": "next-turn",
        "until the (end|end phase) of your next turn": "your-next-turn",
        "until the (end|end phase) of (your|the) opponent 's [next] turn": "opponents-next-turn",
        "until the end of (the|that|this) (damage step|battle)": "battle",
        "(during|for) (that|this|the) (damage calculation|damage step|battle) only": "battle",
        "during (damage calculation only|(this|that) damage calculation)": "battle",
        "for the rest of this duel": "stay",
        "until your next (draw phase|turn)": "opponents-next-turn",
        "[during] the turn you activate this (card|effect)": "turn",
        "while this card is [face-up] (on the field|in the monster zone)": "source",
        "while it is [face-up] (on the field|in the monster zone)": "stay",
    },
)
rule("timing", "[,] <span> [<afterwards>] [,]", lambda lasts, _: lasts)
rule("timing", "{ <span> }")
rule("closing-span", ", <span> [<remark>]", lambda lasts, _: lasts)
# A clause that starts with one of these is about the subject of the one before.
_PREDICATES = ("is", "cannot", "have")
rule("timing", "[,] <moment> [,]", lambda moment: None if moment.step == "calculation" else moment)
rule("leaving", "(if|when) <cards> leave the field", lambda cards: Moved(both(cards, ON_FIELD), to=("away",)))
rule("step", "<move> <leaving>", lambda move, left: Later(left, move) if isinstance(move, Destroy) else None)
phrases("that-battle", "destroyed by (that|this) battle")
phrases("offer", "you (can|may) [also]", "its owner can")
phrases("allowance", "you can (only|activate <cards>|conduct|attack|use|normal summon ... in addition)")
phrases("at-once", "immediately after this (effect|card) resolve [,]")
phrases("future-draws", "(card|monster) (it|your opponent) draw", "card drawn")
_DRAWN = Moved(both(ENEMY, In("deck")), how=("draw",))
phrases("not-a-step", "cannot", "would", "not", "that", "can", "be", "to", "if", "when")


def read_steps(words: Words, before: AnyStep | None = None) -> AnyStep | None:
    """`before` is what the effect's earlier sentences do."""
    joint, start = ENGLISH.opening("opening", words) or ("also", 0)
    if not (closing := [each for each in ENGLISH.search("closing-span", words) if each[2] == len(words)]):
        return _joined(before, list(_clauses(joint, words[start:])))
    # After a comma, a time is that of the whole sentence.
    lasts, end, _ = closing[0]
    step = _joined(None, list(_clauses("also", words[start:end])))
    return _added(before, joint, _timed(step, lasts)) if step else before


def _asks_what_was_done(words: Words) -> bool:
    return words[:2] == ("if", "you") and words[-1].endswith("ed")


def _clauses(joint: str, words: Words) -> Iterator[Clause]:
    began = 0
    for following, start, end in ENGLISH.search("conjunction", words):
        if start > began and words[:start].count("{") == words[:start].count("}"):
            yield joint, words[began:start]
            joint, began = following, end
    if words[began:]:
        yield joint, words[began:]


def _joined(step: AnyStep | None, clauses: list[Clause]) -> AnyStep | None:
    while clauses:
        joint, words = clauses.pop(0)
        if joint == "instead":
            words = tuple(word for word in words if word != "instead")
        if awaited := _awaited(words):
            step = _added(step, joint, awaited)
            continue
        condition, timing, words = _opening(words)
        # What stands at the head of a clause also governs those that "also" adds to it.
        governed: list[Clause] = []
        while (
            (condition or timing)
            and clauses
            and (clauses[0][0] == "also" or clauses[0][1][0] in _PREDICATES)
            and _opening(clauses[0][1])[:2] == (None, None)
        ):
            governed.append(clauses.pop(0))
        new = _joined(_read_clause(words), governed)
        assert new is not None
        new = _timed(new, timing) if timing else new
        step = _added(step, joint, If(condition, new) if condition else new)
    return step


def _awaited(words: Words) -> AnyStep | None:
    """ "If it leaves the field this turn, ..." waits for that. So does "each time", which a bullet leaves untimed."""
    for cut in [at for at, word in enumerate(words[:-1]) if word == ","][:3] if words[0] in ("if", "each") else ():
        timed = words[cut - 2 : cut] == ("this", "turn")
        events = ENGLISH.readings("events", words[: cut - 2 * timed], wildcards=False)
        to_come = words[0] == "each" or (
            timed and not {"was", "have", "attack"} & set(words[:cut]) and _is_present(words[:cut])
        )
        if events and to_come and (step := read_steps(words[cut + 1 :])):
            later = tuple(Later(each, step, "turn") for each in events[0])
            return Sequence(later) if len(later) > 1 else later[0]
    return None


def _is_present(words: Words) -> bool:
    return "is" in words or not any(word.endswith("ed") or word == "sent" for word in words)


def _added(before: AnyStep | None, joint: str, step: AnyStep) -> AnyStep:
    last = before.steps[-1] if isinstance(before, Sequence) else before
    merged: AnyStep | None = None
    if joint == "otherwise":
        merged = replace(last, otherwise=step) if isinstance(last, If) else None
        joint = "or-else"
    elif joint == "instead":
        merged = _instead(last, step) if last else None
        joint = "also"
    elif (
        joint == "if-done"
        and isinstance(last, Destroy)
        and step in [Move(each, "banished", "banish") for each in (IT, THEM)]
    ):
        # It never reaches the Graveyard.
        merged = replace(last, to="banished")
    if merged:
        return replace(before, steps=(*before.steps[:-1], merged)) if isinstance(before, Sequence) else merged
    return joined(before, joint, step)  # type: ignore[arg-type]


def _instead(usual: AnyStep, other: AnyStep) -> AnyStep:
    """ "Do this, or if that is so, you can do this other thing instead." """
    cards = getattr(usual, "cards", None)
    other = swapped(other, IT, cards) if isinstance(cards, Choice) else other
    if not isinstance(other, If):
        return Sequence((usual, other))
    if not isinstance(other.step, May):
        return If(other.condition, other.step, usual)
    offer = other.step.step
    if (
        isinstance(usual, Target)
        and isinstance(offer, Target)
        and isinstance(cards, Choice)
        and isinstance(offer.cards, Choice)
    ):
        return Target(replace(cards, among=either(cards.among, offer.cards.among), most=offer.cards.most))
    if isinstance(usual, Bullets) and isinstance(offer, Bullets):
        return replace(usual, most=offer.most)
    return Bullets((Effect(kind="card", body=usual), Effect(kind="card", condition=other.condition, body=offer)))


def _opening(words: Words) -> tuple[Condition | None, Duration | Moment | Moved | None, Words]:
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
        return May(_read_clause(words[offered[1] :]))
    found = [
        (timing, start, end)
        for timing, start, end in ENGLISH.search("timing", words)
        if not _is_past(words, start) and words[end : end + 1] not in (("of",), ("phase",))
    ]
    attempts = [(timing, words[:start] + words[end:]) for timing, start, end in found[:4]]
    attempts += [("battle", words)] if not found and ENGLISH.has("that-battle", words) else []
    for wildcards in (False, True):
        for timing, rest in attempts:
            if (step := _surest(rest, wildcards)) and (timed := _timed(step, timing)) != step:
                return timed
            if step and (timing == "stay" or isinstance(step, Bullets)):
                return step
        if step := _surest(words, wildcards):
            return step
    timing, rest = min(attempts, key=lambda each: len(each[1]), default=(None, ()))
    return _timed(_in_part(rest), timing) if timing and rest else _in_part(words)


def _is_past(words: Words, at: int) -> bool:
    """In "each monster destroyed this turn", the time belongs to the monster."""
    participle = at > 1 and (
        words[at - 1].endswith("ed") or words[at - 1] in ("sent", "set") or "sent" in words[at - 4 : at]
    )
    return participle and words[at : at + 2] == ("this", "turn") and not {"be", "is"} & set(words[at - 2 : at - 1])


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
    found = ENGLISH.readings("steps", words, wildcards=wildcards) or ENGLISH.readings(
        "clauses-given", words, wildcards=wildcards
    )
    return min(found, key=lambda step: sum(isinstance(part, UNKNOWNS) for part in parts_of(step)), default=None)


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


def _timed(step: AnyStep, timing: Duration | Moment | Moved) -> AnyStep:
    if isinstance(timing, Moment | Moved):
        return Later(timing, step)
    ends = Moment("end", later_turn=timing != "turn")
    # A time that closes a sentence is that of a banishment only if that is its last step.
    last = [step, *(each for each in parts_of(step) if isinstance(each, Move | Grant))][-1]

    def for_a_time(part: object) -> object:
        if isinstance(part, Grant) and part.lasts == "stay":
            return replace(part, lasts=timing)
        if part == last and isinstance(part, Move) and part.how == "banish" and timing not in ("stay", "source"):
            back = Later(ends, Move(IT, None, "return"))
            return Sequence((replace(part, how="banish-briefly"), back), "if-done")
        if isinstance(part, Move) and part.how == "control" and timing != "stay":
            back = Later(ends, Move(IT, None, "control", side="you" if part.side == "opponent" else "opponent"))
            return Sequence((part, back), "if-done")
        return part

    return changed(step, for_a_time)
