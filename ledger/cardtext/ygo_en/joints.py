"""Where one clause of an effect ends, and how the next follows it: "then", "and if you do", "otherwise"."""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger.cardtext.grammar import Words
from ledger.cardtext.ygo_en.english import ENGLISH, phrases, scan, table
from ledger.cardtext.ygo_en.pronouns import IT, THEM
from ledger.cardtext.ygo_en.words import SAME_PLAYER
from ledger.events.effects import (
    AnyStep,
    Bullets,
    Choice,
    Destroy,
    Effect,
    If,
    Joint,
    May,
    Move,
    Sequence,
    Summon,
    Target,
    changed,
    either,
    joined,
    swapped,
)

# A clause, and how it follows the one before. "otherwise" is for when that one's condition fails.
Joined = tuple[Joint | str, Words]

_BANISH_IT = [Move(each, "banished", "banish") for each in (IT, THEM)]

table("conjunction", {", then [,]": "then", "[,] and if (you|it) do [that|so|this|either] ,": "if-done"})
table("conjunction", {", also [,]": "also", ", also , after that ,": "after", ", but [,] <before-a-clause>": "if-done"})
table("conjunction", {", otherwise [,]": "otherwise"})
table("conjunction", {", or [,] <before-if>": "instead", ", or , if you do not have any in your hand ,": "or-else"})
table("conjunction", {"[,] and <before-a-span>": "if-done"})
scan(
    "before-a-span", lambda words, at: [(True, at)] if words[at : at + 2] in (("until", "the"), ("for", "the")) else []
)
# In "with the same Type, but a higher Level", it joins no clauses.
scan("before-a-clause", lambda words, at: [] if words[at] in ("a", "with", "different") else [(True, at)])
scan("before-if", lambda words, at: [(True, at)] if words[at] == "if" else [])
table("conjunction", {"[,] and if (it is|you (banish|destroy|send) any) ,": "if-done"})
table("opening", {"if (you|it) (cannot|do not) ,": "or-else", "after choosing a card , then": "then"})
table("conjunction", {", and <what-you-did>": "also"})
scan("what-you-did", lambda words, at: [(True, at)] if _asks_what_was_done(words[at : at + 3]) else [])
table("opening", {"then [,]": "then", "if you do [that|this] ,": "if-done", "(also|and|however) [,]": "also"})
table("opening", {"after that ,": "after", "otherwise ,": "otherwise", "also , after that ,": "after"})


phrases("player-named", "(each|both) player", "your opponent")


def _asks_what_was_done(words: Words) -> bool:
    return words[:2] == ("if", "you") and words[-1].endswith("ed")


def clauses_of(joint: str, words: Words) -> list[Joined]:
    """In "each player discards 1 card, then draws 1", the second clause is given the subject of the first."""
    clauses: list[Joined] = []
    subject: Words = ()
    for following, clause in _cut(joint, words):
        if subject and clause[: len(SAME_PLAYER)] == SAME_PLAYER:
            clauses.append((following, (*subject, *clause[len(SAME_PLAYER) :])))
        else:
            clauses.append((following, clause))
            subject = clause[:2] if ENGLISH.readings("player-named", clause[:2]) else ()
    return clauses


def _cut(joint: str, words: Words) -> Iterator[Joined]:
    began = 0
    for following, start, end in ENGLISH.search("conjunction", words):
        if start > began and words[:start].count("{") == words[:start].count("}"):
            yield joint, words[began:start]
            joint, began = following, end
    if words[began:]:
        yield joint, words[began:]


def followed_by(before: AnyStep | None, joint: str, step: AnyStep) -> AnyStep:
    last = before.steps[-1] if isinstance(before, Sequence) else before
    merged: AnyStep | None = None
    if joint == "otherwise":
        if whole := _with_otherwise(before, step):
            return whole
        joint = "or-else"
    elif joint == "instead":
        merged = _instead(last, step) if last else None
        joint = "also"
    elif joint == "if-done" and isinstance(last, Destroy) and step in _BANISH_IT:
        # It never reaches the Graveyard.
        merged = replace(last, to="banished")
    elif isinstance(last, Summon) and last.way == "ritual" and not last.materials and _is_a_tribute(step):
        # A Ritual Spell names its Tributes in a sentence of their own.
        merged = replace(last, materials=step)
    if merged:
        return replace(before, steps=(*before.steps[:-1], merged)) if isinstance(before, Sequence) else merged
    return joined(before, joint, step)  # type: ignore[arg-type]


def _is_a_tribute(step: AnyStep) -> bool:
    return isinstance(step, Move) and step.how == "tribute"


def _with_otherwise(before: AnyStep | None, other: AnyStep) -> AnyStep | None:
    """It belongs to the latest "if", which takes in the steps that depend on its own."""
    if isinstance(before, If):
        return replace(before, otherwise=other)
    if not isinstance(before, Sequence) or len(before.steps) < 2:
        return None
    *earlier, last = before.steps
    if found := _with_otherwise(last, other):
        return replace(before, steps=(*earlier, found))
    rest = earlier[0] if len(earlier) == 1 else replace(before, steps=tuple(earlier))
    found = _with_otherwise(rest, other) if before.joint in ("then", "if-done") else None

    def longer(part: object) -> object:
        if isinstance(part, If) and part.otherwise == other:
            return replace(part, step=joined(part.step, before.joint, last))
        return part

    return found and changed(found, longer)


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
