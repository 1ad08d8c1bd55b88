"""What an activated effect does: "Target 1 monster on the field; destroy it, then your opponent gains 1000 LP"."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ledger.cards.text import meaning as m
from ledger.cards.text.amounts import DESTROYED, Amount
from ledger.cards.text.clauses import Clause
from ledger.cards.text.grammar import reads, rule, scan, table
from ledger.cards.text.meaning import both, who
from ledger.cards.text.reach import bearings, says
from ledger.cards.text.words import Words
from ledger.events import statements as st
from ledger.events.abilities import Boost, Condition, DamageShield, Negates, Pierce, Protect, Unaffected, Who
from ledger.events.sentences import CHOSEN, Unread
from ledger.events.words import Lasts

Deeds = tuple[st.Step | Unread, ...]
YOU, OPPONENT = 0, 1
PICKED = who(CHOSEN)


class Action(Struct, frozen=True):
    deeds: Deeds
    targets: Who | None = None


rule("choice", "(<number>|up to <number>) <described>", lambda _, cards: cards)
rule("choices", "<choice>")
table("choices", {"(the|that) attacking monster": who("attacking")})
rule("choices", "<choice> [,] (and|or) <choice>", m.either)
table("choices", {"(<number>|up to) <anything>": m.ANY})

table("object", {"(it|both|both it|that target|that (monster|card)|the targeted (monster|card))": m.IT})
table("object", {"the attacking monster": who("attacking")})
rule("object", "that <described>", lambda cards: None if cards.zone or cards.bounds or m.is_unsure(cards) else m.IT)
rule("object", "that monster with <measure>", lambda measure: both(m.IT, who("face-up"), measure))
rule("object", "this card [from <zone>]", lambda _: m.SELF)
rule("object", "all <cards>")
rule("object", "as many <described> as possible <detail>*", lambda cards, details: both(cards, *details))
rule("object", "the [1] <described>", lambda cards: cards if cards.ranked_by else None)
rule("object", "<choice>", lambda cards: cards if cards.ranked_by else PICKED)

rule("deed", "destroy <object>", lambda cards: (st.Destroy(cards),))
rule("deed", "banish <object>", lambda cards: (st.Move(cards, "banished", "banish"),))
rule("deed", "send <object> to the gy", lambda cards: (st.Move(cards, "graveyard", "send"),))
rule("deed", "tribute <object>", lambda cards: (st.Move(cards, "graveyard", "tribute"),))
table("deed", {"discard this card [to the gy]": (st.Move(m.SELF, "graveyard", "discard"),)})
rule("deed", "return <object> to (the|its owner 's) hand", lambda cards: (st.Move(cards, "hand", "return"),))
rule("deed", "change <object> to <posture>", lambda cards, to: (st.ChangePosition(cards, to),))
table("posture", {"face-down defense position": "set", "face-up defense position": "defense"})
table("posture", {"face-up attack position": "attack"})
table("deed", {"negate (the|that) attack": (st.Negate("", "attack"),)})

table("negated", {"the activation [and [the] effect]": "activation", "the [normal|special] summon": "summon"})
# The referee tells the two apart, by whether the card is on the chain.
table("negated", {"(that|the) effect": "link", "the summon or activation": "summon"})


@reads("deeds", "negate <negated> [of <cards>] [[,] and [if you do ,] <deeds>]")
def _negate(what: Literal["activation", "summon", "link"], _: Who | None, rest: Deeds | None) -> Deeds | None:
    """The log names the card that is negated, after `on`."""
    if any(getattr(each, "who", None) == PICKED for each in rest or ()):
        return None
    return (st.Negate(CHOSEN, what, PICKED), *m.meaning_it(rest or (), PICKED))


table("seats", {"your opponent ['s lp]": (OPPONENT,), "(you|yourself)": (YOU,), "(both|each) player": (YOU, OPPONENT)})


def _damage(seats: tuple[int, ...], amount: Amount) -> Deeds | None:
    hits = tuple(st.Damage(None, seat, amount.each, times=amount.times) for seat in seats)
    return hits if amount.every == 1 else None


@reads("deed", "inflict <number> [point of] damage to <seats> [<for-each>]")
def _inflict(each: int, seats: tuple[int, ...], per: Amount | None) -> Deeds | None:
    return _damage(seats, replace(per or Amount(1), each=each))


rule("deed", "[<seats>] take <number> damage", lambda seats, each: _damage(seats or (YOU,), Amount(each)))
rule(
    "deed",
    "([<seats>] gain <number> lp|[<seats>] increase your lp by <number> [point])",
    lambda seats, life: tuple(st.ChangeLife(seat, life, "gain") for seat in seats or (YOU,)),
)
rule("deed", "pay <number> lp", lambda life: (st.ChangeLife(YOU, life, "cost"),))
table("deed", {"pay half [of] your lp": (st.ChangeLife(YOU, 0, "cost", half=True),)})

table(
    "duration",
    {"(this turn|for the rest of (this|the) turn|until the end (of (this|the) turn|phase [of this turn]))": "turn"},
)
table("duration", {"until the end of the next turn": "next-turn", "until the end of the damage step": "battle"})


@reads("deed", "<statement> [,] <duration>")
def _for_a_time(clause: Clause, lasts: Lasts = "stay") -> Deeds | None:
    """What a continuous effect can say, an activated one can give."""
    steps: list[st.Step] = []
    for each in clause.said:
        if isinstance(each, Boost) and each.mode == "add" and not (each.times or each.condition):
            steps.append(st.Modify(each.who, each.stat, each.amount, lasts=lasts))
        elif isinstance(each, Negates) and not (each.beaten_by or each.condition):
            steps.append(st.Negate("", "effects", each.who, lasts))
        elif isinstance(each, Protect | Unaffected | Pierce | DamageShield) and lasts != "stay":
            steps.append(st.Grant(each, lasts))
        else:
            return None
    return tuple(steps) or None


rule("deed", "<duration> , <statement>", lambda lasts, clause: _for_a_time(clause, lasts))
rule("deed", "<statement>", _for_a_time)
rule(
    "deed",
    "negate the effect of that face-up monster [your opponent control] [,] <duration>",
    lambda lasts: (st.Negate("", "effects", m.IT, lasts),),
)


def _off_the_board(words: Words, at: int) -> Iterator[tuple[Deeds, int]]:
    """Drawing, searching, looking and forbidding change nothing that an audit checks."""
    forbids = says("^(?:you|it|this card|your opponent) cannot", words[at : at + 3])
    if not forbids and not says("^(?:you can |you )?(?:draw|add|skip|look|reveal|discard|detach)", words[at : at + 3]):
        return
    for end in range(at + 1, len(words) + 1):
        if bearings(words[at:end]) or words[end - 1] in ("then", "also"):
            return
        if not forbids and says("summon|set|equip|place|field|control|target", words[at:end]):
            return
        if words[end - 1] == ";":
            return
        if end == len(words) or words[end] in (",", ";"):
            yield (), end


scan("off-the-board", _off_the_board)
rule("deed", "<off-the-board>")


def _if_done(first: Deeds, rest: Deeds) -> Deeds | None:
    """What follows "and if you do" or "then" needs what came before it to have worked."""
    last = first[-1] if first else None
    if isinstance(last, st.Destroy) and rest == (st.Move(m.IT, "banished", "banish"),):
        # It never reaches the Graveyard.
        return (*first[:-1], replace(last, to="banished"))
    if isinstance(last, st.Destroy | st.Move) and rest:
        done = Condition(DESTROYED if isinstance(last, st.Destroy) else Who(words=("affected",), zone="anywhere"))
        if len(first) == 1:
            return first + tuple(replace(each, condition=m.all_of(done, each.condition)) for each in rest)
    return None if last and any(not isinstance(each, Unread) for each in rest) else first + rest


@reads("deeds", "<deed> , then <deeds>")
def _then(first: Deeds, rest: Deeds) -> Deeds | None:
    if not rest or isinstance(rest[0], Unread):
        return _if_done(first, (Unread(("timing",), zones=("anywhere",)), *rest))
    return _if_done(first, (replace(rest[0], order="then"), *rest[1:]))


rule("deeds", "<deed>")
rule("deeds", "<deed> , and if you do , <deeds>", _if_done)
rule("deeds", "<deed> [,] (also|and) [,] <deeds>", lambda first, rest: first + rest)


def _as_cost(deeds: Deeds) -> Deeds | None:
    paid = [replace(each, order="cost") for each in deeds if isinstance(each, st.Move | st.ChangeLife)]
    # The cards after `on` are targets, and cannot be told from cards that are given up.
    return tuple(paid) if len(paid) == len(deeds) and all(getattr(e, "who", m.SELF) == m.SELF for e in paid) else None


rule("cost", "<deed>", _as_cost)
rule("cost", "<deed> (, then|and) <deed>", lambda first, second: _as_cost(first + second))
rule("activation", "<cost>", Action)
rule("activation", "[<cost> , then] target <choices>", lambda cost, targets: Action(cost or (), targets))


@reads("effect", "[you can] [<activation> ;] <deeds>")
def _effect(start: Action | None, deeds: Deeds) -> Action | None:
    if start and start.targets:
        picks_again = any(getattr(each, "who", None) == PICKED for each in deeds)
        return None if picks_again else Action(start.deeds + m.meaning_it(deeds, PICKED), start.targets)
    picks = 1 if deeds and isinstance(deeds[0], st.Negate) else sum(getattr(e, "who", None) == PICKED for e in deeds)
    if not picks and len(deeds) == 1 and isinstance(deeds[0], st.Destroy):
        # "That monster" is the one that set the effect off. The log names it after `on`.
        deeds = m.meaning_it(deeds, PICKED)
    return Action((start.deeds if start else ()) + deeds) if picks < 2 else None


@reads("effect", "[you can] select <choice> and <deeds>")
def _older_effect(targets: Who, deeds: Deeds) -> Action | None:
    return _effect(Action((), targets), deeds)
