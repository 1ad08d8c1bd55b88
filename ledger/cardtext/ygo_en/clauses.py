"""How the clauses of a continuous effect join, and which conditions govern which.

`predicate` is what is said of some cards, with "it" for them. `statement` is a whole clause.
"""

from msgspec import Struct
from msgspec.structs import replace

from ledger.cardtext.ygo_en.amounts import EACH
from ledger.cardtext.ygo_en.conditions import SOMETIMES, When
from ledger.cardtext.ygo_en.english import phrases, reads, rule, scan
from ledger.cardtext.ygo_en.pronouns import (
    IT,
    OTHER,
    Pronoun,
    has_pronoun,
    is_one_card,
    meaning_it,
    with_subject,
    without,
)
from ledger.cardtext.ygo_en.qualities import BATTLING
from ledger.events.effects import (
    AllOf,
    AnyAbility,
    Condition,
    Count,
    DamageChange,
    Exists,
    Named,
    Not,
    Outcome,
    Protect,
    Related,
    Save,
    Selector,
    UnknownAbility,
    both,
    changed,
    every,
    find,
    swapped,
    terms,
)

Said = tuple[AnyAbility, ...]
THAT_BATTLE = both(IT, BATTLING)


class Clause(Struct, frozen=True):
    said: Said = ()
    # What "it" means in the next clause.
    subject: Selector | None = None


def clause(*said: AnyAbility) -> Clause:
    """Its subject is that of the first thing said."""
    return Clause(said, next((getattr(each, "cards", None) for each in said), None))


@reads("statement", "<cards> <predicates>")
def about(subject: Selector, said: Said) -> Clause:
    excepted = find(Not, [each.against for each in said if isinstance(each, Protect)])
    if not is_one_card(subject) and any(find(Named, list(excepted))):
        # A card that is excepted by name is more likely one of the group than its attacker.
        said = under(said, SOMETIMES)
    return Clause(with_subject(said, subject), subject)


rule(
    "statement",
    "<cards> <predicates> [,] unless it is <standing>",
    lambda cards, said, how: about(both(cards, Not(how)), said),
)
rule("statement", "<cards> <predicates> <exception>", lambda subject, said, but: about(both(subject, but), said))


def under(said: Said, condition: Condition | None) -> Said:
    return tuple(replace(each, condition=every(condition, each.condition)) for each in said)


@reads("clauses", "<when> , [then] <clauses>", "<time-first> <clauses>")
def _after_a_condition(when: When, rest: Clause) -> Clause:
    if EACH in find(Outcome, rest) and (counted := next(find(Exists, when), None)):
        rest = swapped(rest, EACH, Count(counted.cards))
    return _before_a_condition(meaning_it(rest, when.subject) if when.subject else rest, when)


@reads("conditional", "<statement> [,] <when>")
def _before_a_condition(first: Clause, when: When) -> Clause:
    if first.subject and has_pronoun(when):
        # A condition is about the board. It cannot be about each of several cards.
        one = is_one_card(first.subject) or isinstance(first.subject, Pronoun)
        when = meaning_it(when, first.subject if one else None)
    return Clause(under(first.said, when.condition), first.subject)


@reads("clauses", "<how-often> per turn , <clauses>")
def _so_often_per_turn(uses: int, rest: Clause) -> Clause | None:
    once = [
        replace(each, uses=uses)
        for each in rest.said
        if isinstance(each, Save) or (isinstance(each, Protect) and (each.uses or is_one_card(each.cards)))
    ]
    return Clause(tuple(once), rest.subject) if len(once) == len(rest.said) else None


@reads("clauses", "<conditional> <joint> <clauses>")
def _joined(first: Clause, _: bool, rest: Clause) -> Clause:
    if rest.subject and OTHER in terms(rest.subject) and first.subject and not is_one_card(first.subject):
        # It may mean other than this card, or other than those.
        widened = changed(rest.said, lambda part: without(part, OTHER) if type(part) is AllOf else part)
        rest = Clause(under(widened, SOMETIMES))
    # "That battle" is the one that the first clause protects from.
    foe = next((each.against for each in first.said if isinstance(each, Protect) and "battle" in each.threats), None)
    said = (
        replace(each, involving=both(IT, foe and Related("battling", foe)))
        if isinstance(each, DamageChange) and each.involving == THAT_BATTLE
        else each
        for each in rest.said
    )
    rest = Clause(tuple(said), rest.subject)
    rest = meaning_it(rest, first.subject) if first.subject else rest
    return Clause((*first.said, *rest.said), first.subject or rest.subject)


rule("time-first", "<time>", When)
rule("conditional", "<statement>")
rule(
    "conditional",
    "<statement> [,] <when> [,] <when>",
    lambda a, b, c: _before_a_condition(_before_a_condition(a, b), c),
)
rule("clauses", "<conditional>")
phrases("joint", "[,] (also|and|but|and also) [,]")
rule("joint", ", <before-it>")
scan("before-it", lambda words, at: [(True, at)] if words[at] in ("it", "its") else [])
rule("predicates", "<predicate>")
rule("predicates", "<predicate> (<joint>|,) <predicates>", lambda first, _, rest: (*first, *rest))
rule("sentence", "<clauses>")
rule("sentence", "{ <clauses> }")
rule("sentence", "<clauses> <remark>", lambda clauses, _: clauses)


@reads("sentence", "<clauses> { <harmless> }")
def _with_an_aside(clauses: Clause, words: str) -> Clause:
    return Clause((*clauses.said, UnknownAbility((), words=words)), clauses.subject)


@reads("sentence", "{ (a|1) monster can only be equipped with 1 union monster at a time <clauses> }")
def _as_a_union(clauses: Clause) -> Clause:
    return Clause((*clauses.said, UnknownAbility(("permission",), words="1 union monster at a time")), clauses.subject)


# These only spell out what the rules say anyway.
phrases(
    "remark",
    "{ but (its|their) effect can still be activated }",
    "{ flip [monster 's] effect is not activated [at this time] }",
    "{ this is treated as a <way> summon }",
    "{ (min|minimum of) 1 }",
    "{ if any }",
    "{ even (if|after) ... }",
    "{ this is not optional }",
    "{ (this is a quick effect|after applying this effect|round down) }",
    "{ this card is (also still|not treated as) a trap [card] }",
)
