"""How long what a step gives lasts, or for when the step is left: "until the end of this turn"."""

from typing import TypeVar

from msgspec.structs import replace

from ledger.cardtext.grammar import Words
from ledger.cardtext.ygo_en.english import phrases, rule, table
from ledger.cardtext.ygo_en.pronouns import IT
from ledger.events.effects import (
    FACE_UP,
    ON_FIELD,
    AnyStep,
    Destroy,
    Duration,
    Exists,
    Forbid,
    Grant,
    Later,
    Moment,
    Move,
    Moved,
    Sequence,
    both,
    changed,
    every,
    is_particular,
    parts_of,
)

T = TypeVar("T")
Timing = Duration | Moment | Moved | Exists
WHILE_IT_STAYS = Exists(both(IT, ON_FIELD, FACE_UP))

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
    },
)
rule("timing", "[,] <span> [<afterwards>] [,]", lambda lasts, _: lasts)
rule("timing", "{ <span> }")
table("timing", {"[,] while it is [face-up] (on the field|in the monster zone) [,]": WHILE_IT_STAYS})
rule("closing-span", ", <span> [<remark>]", lambda lasts, _: lasts)


rule("timing", "[,] <moment> [,]", lambda moment: None if moment.step == "calculation" else moment)
rule("leaving", "(if|when) <cards> leave the field", lambda cards: Moved(both(cards, ON_FIELD), to=("away",)))
rule("step", "<move> <leaving>", lambda move, left: Later(left, move) if isinstance(move, Destroy) else None)


def is_past(words: Words, at: int) -> bool:
    """In "each monster destroyed this turn", the time belongs to the monster."""
    participle = at > 1 and (
        words[at - 1].endswith("ed") or words[at - 1] in ("sent", "set") or "sent" in words[at - 4 : at]
    )
    return participle and words[at : at + 2] == ("this", "turn") and not {"be", "is"} & set(words[at - 2 : at - 1])


def lasting(value: T, lasts: Duration) -> T:
    """What it gives for no stated time lasts this long."""

    def limited(part: object) -> object:
        return replace(part, lasts=lasts) if isinstance(part, Grant) and part.lasts == "stay" else part

    return changed(value, limited)


def _while_it_stays(part: object) -> object:
    """What a card is given ends when it leaves in any case. A ban on a player has to be told so."""
    if isinstance(part, Forbid) and not is_particular(part.cards):
        return replace(part, condition=every(part.condition, WHILE_IT_STAYS))
    return part


def timed(step: AnyStep, timing: Timing) -> AnyStep:
    if isinstance(timing, Exists):
        return changed(step, _while_it_stays)
    if isinstance(timing, Moment | Moved):
        return Later(timing, step)
    ends = Moment("end", later_turn=timing != "turn")
    # A time that closes a sentence is that of a banishment only if that is its last step.
    last = [step, *(each for each in parts_of(step) if isinstance(each, Move | Grant))][-1]

    def undone_later(part: object) -> object:
        if part == last and isinstance(part, Move) and part.how == "banish" and timing not in ("stay", "source"):
            back = Later(ends, Move(IT, None, "return"))
            return Sequence((replace(part, how="banish-briefly"), back), "if-done")
        if isinstance(part, Move) and part.how == "control" and timing != "stay":
            back = Later(ends, Move(IT, None, "control", side="you" if part.side == "opponent" else "opponent"))
            return Sequence((part, back), "if-done")
        return part

    return changed(lasting(step, timing), undone_later)
