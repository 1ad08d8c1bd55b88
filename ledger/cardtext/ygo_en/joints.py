"""Where one clause of an effect ends, and how the next follows it: "then", "and if you do", "otherwise"."""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger.cardtext.grammar import Words
from ledger.cardtext.ygo_en.english import ENGLISH, scan, table
from ledger.cardtext.ygo_en.pronouns import IT, THEM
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
    Target,
    either,
    joined,
    swapped,
)

# A clause, and how it follows the one before. "otherwise" is for when that one's condition fails.
Joined = tuple[Joint | str, Words]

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


def _asks_what_was_done(words: Words) -> bool:
    return words[:2] == ("if", "you") and words[-1].endswith("ed")


def clauses_of(joint: str, words: Words) -> Iterator[Joined]:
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
