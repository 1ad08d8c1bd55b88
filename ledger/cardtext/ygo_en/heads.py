"""What stands before an effect's colon: "Once per turn, when a monster is Summoned (Quick Effect)"."""

from functools import reduce
from itertools import pairwise
from typing import Literal

from msgspec import Struct
from msgspec.structs import astuple, replace

from ledger.cardtext.grammar import Words
from ledger.cardtext.ygo_en.bearings import occasions
from ledger.cardtext.ygo_en.conditions import ENEMY_TURN
from ledger.cardtext.ygo_en.english import ENGLISH, phrases, reads, rule, scan, table
from ledger.cardtext.ygo_en.history import earlier
from ledger.cardtext.ygo_en.pronouns import without
from ledger.cardtext.ygo_en.qualities import ATTACKED, ATTACKING, BATTLING
from ledger.cardtext.ygo_en.triggers import involving
from ledger.cardtext.ygo_en.words import spelt
from ledger.events.effects import (
    THIS,
    UNKNOWNS,
    Activation,
    AttackMade,
    Condition,
    Damaged,
    During,
    Earlier,
    Every,
    Exists,
    In,
    Limit,
    Moment,
    Moved,
    NotSo,
    Player,
    Related,
    Status,
    Summoned,
    Trigger,
    Turned,
    UnknownCondition,
    UnknownTrigger,
    both,
    changed,
    every,
    find,
    parts_of,
    terms,
)


class Head(Struct, frozen=True):
    triggers: tuple[Trigger, ...] = ()
    condition: Condition | None = None
    limits: tuple[Limit, ...] = ()
    quick: bool = False
    # It is what the card does as it is itself activated.
    on_activation: bool = False
    optional: bool = False
    # A monster uses it while it is treated as a Trap.
    as_a_trap: bool = False

    def __add__(self, other: "Head") -> "Head":
        condition, limits = every(self.condition, other.condition), self.limits + other.limits
        flags = (any(pair) for pair in zip(astuple(self)[3:], astuple(other)[3:], strict=True))
        return Head(self.triggers + other.triggers, condition, limits, *flags)


_ROLES = (BATTLING, ATTACKING, ATTACKED)
_IF_YOU_DO = Summoned(both(THIS, Status("own-way")))
_SENT_THIS_TURN = Earlier(Moved(THIS, to=("graveyard",)))
table("per", {"per turn": "turn", "per chain": "chain", "per battle [phase]": "battle", "per duel": "duel"})
table("per", {"while [this card is] face-up on the field": "stay"})
rule("head-part", "<how-often> <per>", lambda times, per: Head(limits=(Limit(times, per),)))
table(
    "head-part",
    {
        "once per opponent 's turn": Head(condition=ENEMY_TURN, limits=(Limit(),)),
        "once": Head(limits=(Limit(per="stay"),)),
        "you can": Head(optional=True),
        "(when|if) you activate this card": Head(on_activation=True),
        "if you do": Head((_IF_YOU_DO,)),
        "(when|if) this card is activated": Head(on_activation=True),
        "if this card is a continuous trap": Head(condition=Exists(both(THIS, In("spell-zone"))), as_a_trap=True),
        "flip": Head((Turned(THIS),)),
        "except [during] the end phase": Head(condition=NotSo(During("end"))),
        "except [during] the turn (this card|it) was sent (there|to the gy)": Head(condition=NotSo(_SENT_THIS_TURN)),
        "if this effect was activated this turn": Head(condition=Earlier(Activation(THIS, "effect", resolved=True))),
    },
)
# These can stand anywhere in a head, and are taken out before the rest is read.
table(
    "aside",
    {
        "{ (quick effect|in either player 's turn) }": Head(quick=True),
        "({ even during the damage step }|, even during the damage step)": Head(),
    },
)
table(
    "aside",
    {
        "({ except during the [draw phase or [the]] damage step }|, except during the damage step)": Head(
            condition=NotSo(During("damage-step"))
        )
    },
)
table("aside", {"({ and was not negated }|, except during the draw phase|at the same time)": Head()})
rule("head-part", "during either player 's <phase>", lambda phase: Head(condition=every(phase), quick=True))
rule(
    "head-part",
    "during the end phase of the turn <event>",
    lambda events: Head((Moment("end"),), earlier(events)),
)


@reads("head-part", "during <whose> (next standby phase|standby phase of <whose> next turn) after <event>")
def _next_standby_phase(whose: Player, whose_turn: Player | None, events: tuple[Trigger, ...]) -> Head:
    happened = earlier(events, "last-turn")
    return Head((Moment("standby", whose=whose_turn or whose),), happened)


rule("head-part", "<events>", Head)
rule("head-part", "<moment>", lambda moment: Head((moment,)))
# Words after "if" that are not understood may be an event as well as a state, so they are left to `_not_understood`.
rule(
    "head-part",
    "<when>",
    lambda when: None if _may_be_an_event(when.condition) else Head(condition=every(when.condition)),
)
rule("head-part", "and <facts>", lambda facts: Head(condition=every(facts)))
rule("head", "<head-part>")
rule("head", "<head-part> (,|:|<no-comma>) <head>", lambda first, _, rest: _followed(first, rest))
scan("no-comma", lambda words, at: [(True, at)] if words[at] in ("while", "during", "if", "when", "and", "{") else [])
phrases("new-part", ", (if|when|while|during|at|after|before|once|except)", "{ (quick|except)")
phrases("event-word", "if", "when", "time", "after")
phrases("time-word", "(standby|end|draw) phase", "(start|end) of", "damage calculation")


def _followed(first: Head, rest: Head) -> Head:
    """Two events that no "or" joins must both have happened, which the model cannot say."""
    in_a_row = all(any(not isinstance(each, Moment) for each in head.triggers) for head in (first, rest))
    return first + rest + Head(condition=UnknownCondition("one event after another") if in_a_row else None)


def _may_be_an_event(condition: Condition) -> bool:
    return isinstance(condition, UnknownCondition) and bool(condition.words)


def read_head(words: Words) -> Head:
    for aside, start, end in ENGLISH.search("aside", words):
        rest = words[:start] + words[end:]
        return Head.__add__(read_head(rest) if rest else Head(), aside)
    if found := ENGLISH.readings("head", words):
        return _at_a_moment(min(found, key=lambda head: _doubtfulness(head, past="was" in words)))
    cuts = [0, *(start + (words[start] == ",") for _, start, _ in ENGLISH.search("new-part", words)), len(words)]
    parts = [_trimmed(words[start:end]) for start, end in pairwise(cuts)]
    return _at_a_moment(reduce(Head.__add__, (_read_part(part) for part in parts if part), Head()))


def is_understood(words: Words) -> bool:
    return bool(ENGLISH.readings("head", words, wildcards=False))


def _trimmed(words: Words) -> Words:
    return words[:-1] if words[-1:] == (",",) else words


def _read_part(words: Words) -> Head:
    found: list[Head] = ENGLISH.readings("head", words)
    return min(found, key=_doubtfulness) if found else _not_understood(words)


def _not_understood(words: Words) -> Head:
    """It is no trigger if it names neither an event nor a moment."""
    if ENGLISH.has("time-word", words) and words[0] not in ("if", "when"):
        return Head((UnknownTrigger(spelt(words), ("battle",) if "damage" in words else ()),))
    if ENGLISH.has("event-word", words):
        return Head((UnknownTrigger(spelt(words), occasions(words)),))
    return Head(condition=UnknownCondition(spelt(words)))


def _doubtfulness(head: Head, *, past: bool = False) -> tuple[int, bool, bool]:
    """ "If it is Summoned" is an event, and "if it was Summoned" a fact."""
    return (
        sum(isinstance(part, UNKNOWNS) for part in parts_of(head)),
        bool(_events_at_a_moment(head)),
        bool(head.triggers or head.on_activation) == past,
    )


def _events_at_a_moment(head: Head) -> list[Trigger]:
    events: list[Trigger] = [each for each in head.triggers if not isinstance(each, Moment)]
    return events if len(events) < len(head.triggers) else []


def as_it_left(head: Head) -> Head:
    """What is asked of a card that waits for its own move is asked of it as it was before."""
    parts = head.condition.parts if isinstance(head.condition, Every) else (head.condition,)
    own = [each for each in parts if isinstance(each, Exists) and THIS in terms(each.cards) and not any(find(In, each))]
    moves = [each for each in head.triggers if isinstance(each, Moved) and THIS in terms(each.cards)]
    if not own or not moves or len(moves) < len(head.triggers):
        return head
    triggers = tuple(replace(move, cards=both(move.cards, *(each.cards for each in own))) for move in moves)
    return replace(head, triggers=triggers, condition=every(*(each for each in parts if each not in own)))


def _fought_earlier(part: object) -> object:
    """In "At the end of the Battle Phase, if this card battled", that battle is over."""
    if not isinstance(part, Exists) or not (roles := [each for each in terms(part.cards) if each in _ROLES]):
        return part
    foes = [each for each in terms(part.cards) if isinstance(each, Related) and each.relation == "battling"]
    attack, attacked = involving(without(part.cards, *roles, *foes), foes[0].to if foes else None)
    return earlier({ATTACKING: (attack,), ATTACKED: (attacked,)}.get(roles[0], (attack, attacked)))


def _at_a_moment(head: Head) -> Head:
    """In "During the End Phase, if this card was destroyed", it is the phase that sets the effect off."""
    if not (events := _events_at_a_moment(head)):
        after_battles = head.triggers and all(isinstance(each, Moment) and not each.step for each in head.triggers)
        return replace(head, condition=changed(head.condition, _fought_earlier)) if after_battles else head
    moments = tuple(each for each in head.triggers if each not in events)
    in_a_battle = all(getattr(each, "step", None) for each in moments)
    if in_a_battle and events == [_IF_YOU_DO]:
        # It speaks of the effect before, and not of how the card was Summoned.
        return replace(head, triggers=moments, condition=every(head.condition, UnknownCondition("if you do")))
    if in_a_battle and not any(find(AttackMade | Moved | Damaged, events)):
        # A Summon is no part of a battle, so each is an occasion of its own.
        return replace(head, condition=None if any(find(Status, head.condition)) else head.condition)
    if Moment("battle", "after-calculation") in moments and isinstance(lost := events[0], Moved):
        # The loser is still on the field then.
        loser = both(lost.cards, Status("doomed"), lost.source and Related("battling", lost.source))
        return replace(head, triggers=moments, condition=every(head.condition, Exists(loser)))
    vague = in_a_battle and len(events) > 1
    within: Literal["turn", "last-turn"] = (
        "last-turn" if any(each.later_turn for each in find(Moment, moments)) else "turn"
    )
    happened = UnknownCondition("one of several events has happened") if vague else earlier(tuple(events), within)
    return replace(head, triggers=moments, condition=every(head.condition, happened))


def head_and_body(words: Words) -> tuple[Words, Words]:
    """Today's texts put a colon after the condition. Older ones put a comma, which is not the only one."""
    if ":" in words[:-1]:
        cut = len(words) - 2 - words[-2::-1].index(":")
        return words[:cut], words[cut + 1 :]
    if not (ENGLISH.opening("opens-a-head", words) or (words[0] == "while" and ENGLISH.has("each-time", words))):
        last = words.index("when") if "when" in words and words[0] == "destroy" else len(words)
        return words[last:], words[:last]
    commas = [at for at, word in enumerate(words) if word == ","][:6]
    optional = (at for at in commas if words[at + 1 : at + 3] == ("you", "can"))
    sure = (at for at in reversed(commas) if is_understood(words[:at]))
    cut = next(optional, None) or next(sure, None) or next(iter(commas), 0)
    return words[:cut], words[cut + bool(cut) :]


phrases("opens-a-head", "when", "if", "during", "once", "at", "after", "before", "each time")
phrases("each-time", "each time")
