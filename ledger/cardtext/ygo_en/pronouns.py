"""Words that stand for cards which the text has already spoken of. None of them leaves the reader."""

from typing import TypeVar

from ledger.events.effects import (
    ENEMY,
    EQUIPPED,
    THIS,
    AllOf,
    AnyOf,
    Not,
    Ref,
    Related,
    Selector,
    Status,
    UnknownCards,
    both,
    changed,
    either,
    find,
    terms,
)

T = TypeVar("T")


class Pronoun(Ref, frozen=True):
    """Its name is "it", "that", "target", or what was done to the card, as in "the destroyed monster"."""

    # The words after "that", which tell which card is meant.
    described: Selector = AllOf()


IT, SOME = Pronoun("it"), UnknownCards()
# What "a monster with higher ATK" is compared to: the one that it battles, or else the card just spoken of.
RIVAL = Pronoun("rival")
# What "a monster with the same Level" is compared to, if the text does not say.
SAME = Pronoun("same")
# The cards that were picked, less those that a step has since acted on; and what mentions a name that was just given.
# "Them" is never the card itself.
THEM, BOTH = Pronoun("it", Not(THIS)), Pronoun("both")
REST, MENTIONS_IT = Pronoun("rest"), UnknownCards("mention it")
HELD, OTHER = Related("held-by", THIS), Not(THIS)


def has_pronoun(value: object) -> bool:
    return any(find(Pronoun, value))


def is_one_card(cards: Selector) -> bool:
    return any(each in (THIS, EQUIPPED, HELD) for each in terms(cards))


def meaning_it(value: T, subject: Selector | None) -> T:
    """With `subject` for each pronoun that can mean it. With no subject, they could mean any card."""

    def resolve(part: object) -> object:
        if isinstance(part, Pronoun) and part != RIVAL:
            return _meant(part, subject) if subject else SOME
        return flattened(part)

    return changed(value, resolve) if has_pronoun(value) else value


def _meant(pronoun: Pronoun, subject: Selector) -> Selector:
    """A text never calls its own card "that monster", and an "opponent's monster" is not yours."""
    parts = terms(subject)
    if pronoun.name in ("it", "same") or HELD in parts:
        return subject
    if pronoun.name != "that":
        return pronoun
    if THIS not in parts and (ENEMY in parts or ENEMY not in terms(pronoun.described)):
        return subject
    return Related("battling", subject) if any(find(Status, subject)) else pronoun


def flattened(part: object) -> object:
    if type(part) is AllOf:
        return both(*part.parts)
    return either(*part.parts) if type(part) is AnyOf else part


def without(cards: Selector, *dropped: Selector) -> Selector:
    return both(*(each for each in terms(cards) if each not in dropped))


def with_subject(value: T, subject: Selector) -> T:
    """With `subject` for "it" alone, as that is how a predicate speaks of its own subject."""
    return changed(value, lambda part: subject if part in (IT, THEM, SAME) else flattened(part))
