"""Words for particular cards: "this card", "that target", "the destroyed monster"."""

from ledger.cardtext.ygo_en.english import phrases, reads, rule, table
from ledger.cardtext.ygo_en.pronouns import BOTH, IT, REST, THEM, Pronoun
from ledger.cardtext.ygo_en.qualities import ATTACKED, ATTACKING, BATTLING
from ledger.events.effects import (
    CAUSE,
    ENEMY,
    EQUIPPED,
    FACE_UP,
    FOE,
    MONSTER,
    ON_FIELD,
    OWN,
    THAT,
    THIS,
    In,
    Measure,
    Ref,
    Related,
    Selector,
    UnknownCards,
    both,
    either,
    find,
    terms,
)

rule("particular", "this <quality>* (card|monster) <detail>*", lambda before, after: both(THIS, *before, *after))
table("particular", {"that equipped monster": either(EQUIPPED, Related("equipped-to", THIS))})
rule("particular", "[the] equipped monster <detail>*", lambda details: both(EQUIPPED, *details))
table("particular", {"this one": THIS, "this equipped card": both(THIS, In("spell-zone"))})
table("particular", {"it": IT, "them": THEM, "(that|the) target": Pronoun("target"), "itself": IT})
table("particular", {"the monster (that it battle|it is battling|battling this card)": FOE})
table("particular", {"(the|that) [opponent 's] attacking monster": ATTACKING, "(the|that) attack target": ATTACKED})
table(
    "particular",
    {"the monster that declared (that|the) attack": ATTACKING, "the monster that activated that effect": Ref(THAT)},
)
table("particular", {"the attacked monster": ATTACKED, "your battling monster": both(OWN, BATTLING)})
table(
    "particular",
    {"(the|your) opponent 's (battling monster|monster (it|this card) is battling)": both(ENEMY, BATTLING)},
)
# How a text points back at the cards of an earlier step.
table(
    "done",
    {
        **{
            "targeted": "target",
            "negated": "that",
            "selected": "that",
            "chosen": "that",
            "destroyed": "destroy",
            "banished": "banish",
        },
        **{
            "drew": "draw",
            "drawn": "draw",
            "placed": "move",
            "removed": "banish",
            "sent": "send",
            "tributed": "tribute",
            "discarded": "discard",
            "[<way>] summoned": "summon",
        },
        **{"revealed": "reveal", "excavated": "reveal", "added": "add", "returned": "return", "detached": "detach"},
        **{"shuffled": "return", "changed face-up": "turn", "set": "set"},
    },
)


@reads("particular", "that [<possessor>] <described>")
def _that(side: Selector | None, cards: Selector) -> Selector | None:
    """Its other words only tell which card is meant, but it must still be face-up, or on the field, if they say so."""
    asked = [each for each in terms(cards) if each in (FACE_UP, ON_FIELD) or isinstance(each, Measure)]
    # The figures of a face-down monster cannot be asked.
    asked += [FACE_UP] * any(isinstance(each, Measure) for each in asked)
    return None if any(find(UnknownCards, cards)) else both(Pronoun("that", both(side, cards)), *asked)


rule("particular", "(the|that) <done> <quality>* <noun>", lambda done, before, noun: Pronoun(done, both(*before, noun)))
rule("particular", "(the|that) <done> <noun> in the gy", lambda done, noun: Pronoun(done, noun))
rule("particular", "(the|that) <noun> <done> [to the gy]", lambda noun, done: Pronoun(done, noun))
table(
    "particular",
    {"the (other [card]|rest)": REST, "the first target": Pronoun("first"), "the second target": Pronoun("second")},
)
table("particular", {"all <number> [target]": BOTH, "the monster this card attacked": FOE})


@reads("particular", "[the] <quality>* <noun> [that was|you] <done> [and sent] <by-this-effect>")
def _by_this_effect(before: tuple[Selector, ...], noun: Selector, done: str, _: bool) -> Selector:
    return both(Pronoun(done, noun), *before)


phrases("by-this-effect", "[to the gy] ((by|with|for|to activate) this (effect|card ['s effect])|[in] this way)")
table("particular", {"the opponent 's monster": Pronoun("that", both(ENEMY, MONSTER))})

table(
    "particular",
    {"the (monster|card) that destroyed (it|this card)": Ref(CAUSE), "the monster this card is equipped to": EQUIPPED},
)
rule("particular", "the <described>", lambda cards: cards if Related("equipped-to", THIS) in terms(cards) else None)
