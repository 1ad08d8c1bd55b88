"""The stock phrases that show what kind of sentence one is."""

from ledger.cardtext.ygo_en.conditions import ALWAYS
from ledger.cardtext.ygo_en.english import phrases, reads, rule, scan, table
from ledger.cardtext.ygo_en.pronouns import IT, is_one_card
from ledger.events.effects import THIS, Limit, both

# Which effects a limit is for, and the limit.
table(
    "limited",
    {
        "(this|the previous|the preceding|that) effect": "last",
        "each [of (this|the previous|the preceding)] effect": "each",
    },
)
table("limited", {"each of the following effect": "later", "(1|one) of the following effect": "one-later"})
table("limited", {"(1|one) of (this|the previous|the preceding) effect": "one", "(1|one) [<name>] effect": "one"})
phrases("once-only", ", and only once that turn")


@reads("limit", "you can only use <limited> [of <name>] [<how-often>] <per> [<once-only>]")
def _limit(which: str, _: str | None, times: int | None, per: str, __: bool | None) -> tuple[str, Limit]:
    return which, Limit(times or 1, per, by_name=True, shared=which.startswith("one"))  # type: ignore[arg-type]


rule(
    "limit",
    "you can use this effect of <name> <how-often> <per>",
    lambda _, times, per: ("last", Limit(times, per, True)),
)
rule("limit", "you can only activate 1 <name> <per>", lambda _, per: ("card", Limit(1, per, True, activations=True)))
rule(
    "limit",
    "this effect can [only] (be used|be activated|activate) [only] <how-often> <per>",
    lambda times, per: ("last", Limit(times, per)),
)
rule(
    "limit", "you can only (use|activate) this effect <how-often> <per>", lambda times, per: ("last", Limit(times, per))
)
rule("quick-if", "this is a quick effect <when>", lambda when: when.condition)
phrases("usable", "this effect can be (activated|used)", "you can (activate|use) this effect")
rule(
    "quick-if", "<usable> during either player 's turn [[,] <when>]", lambda _, when: when.condition if when else ALWAYS
)
rule("counted-as", "{ this [special summon] is treated as a <way> summon }")
phrases(
    "only-usable",
    "(this effect can only be (used|activated)|you can only (use|activate) this effect) <before-a-condition>",
)
scan("before-a-condition", lambda words, at: [(True, at)] if words[at] in ("if", "when", "while", "during") else [])

# Each of these is looked for at the start of a sentence.
phrases(
    "a-remark",
    "[{] you can only (use|activate|gain|apply|special summon)",
    "[{] this effect can",
    "the effect of <name> can only be",
    "flip effect is not activated",
)
phrases("a-remark", "you can (activate|use) this effect (of|during either)", "{ if a effect 's activation was negated")
phrases("a-remark", "{ this (is|<way> summon is|effect is) treated as")
# A Normal Monster's flavour text can end with such a note.
phrases("about-the-card", "{ this card")
# It holds wherever the card is, and cannot be negated.
phrases("identity", "{ this card ['s (name|original (level|rank))] is (always|not) treated as")
phrases("trap-monster", "{ this card is (not treated as|also still) a trap")
phrases("older-condition", "[you can only] activate [this card] [only]", "this card can only be activated")
phrases("played-by", "activate [this card] by")
phrases(
    "older-opening",
    "[once per turn ,] (pay|discard|tribute|offer|select|by|(banish|remove|send) ... to (destroy|target))",
)
phrases("stands-alone", "while", "if you do not (control|have)")
phrases("stands-alone", "if (your|a|this card|the equipped) ... (attack|attacked|battle)")
phrases("refers-back", "{", "it", "its", "their", "that", "then", "also", "otherwise", "and", "however", "the player")
phrases("refers-back", "if (it|that|you (do|cannot|call|activate|activated))", "this [synchro|fusion] material")
phrases("refers-back", "in response to this", "shuffle the rest")
rule("expiry", "(destroy this card|this card is destroyed) <moment>")
phrases("either-or", "you can either :")
phrases("second-summon", "you can normal summon it to have it become a effect monster")
phrases("to-the-other-side", "special (summon|summoned) ... to (your|the) opponent 's [side of the] field")
phrases("waits", "each time", "when", "after", "at the", "immediately")
phrases("answers-an-effect", "(negate|destroy this card) ... (that target|is targeted|activated|that activate)")
phrases("its-own-move", "if this [face-up] card (is (destroyed|sent)|would be|leave)", "... would send this card")
phrases("while-equipped", "[{] (a|1) monster can only be equipped", "while this card is equipped to")
# How the card is Summoned, or used as material.
phrases("procedure", "must", "cannot be (normal|special)", "this card (cannot|can only|must) [first] be <way> summoned")
phrases(
    "procedure", "... you can [also] <way> summon [(/|or) set] (this card|<name>)", "... to (normal|tribute) summon"
)
phrases(
    "procedure", "... (use|used|treat|treated) ... material", "{ transfer", "{ ... material attached ... also become"
)

# And these anywhere in it.
phrases("revival", "summon this card from (your|the) gy")
# It takes back the sentence before it, at some times.
phrases("exemption", "this effect (is not|is only|do not|only|can only be) (applied|apply|applies)")
phrases("offered", "(you|either player) (can|may)")
phrases("price-offered", "you can (tribute|discard|send|banish|return) ... (to|, then) (special summon|return|add)")
phrases("never-activated", "would", "instead", "damage step only", "when (equipped|resolving|battling)")
phrases("never-activated", "you can negate (a activated|that effect)")
phrases("destroys-itself", "destroy this card", "this card is [also] destroyed")
phrases("seldom-activated", "during [the] damage calculation", "inflict the difference", "resolve , (negate|it must)")
phrases("another-phase", "(standby|end|draw) phase", "at the end of (the|your|each|this) ... (battle phase|turn)")
phrases("for-a-time", "this turn", "until the", "you do this", "(destroyed|banished|sent) this way")
phrases("for-a-time", "to activate and [to] resolve")
phrases(
    "points-back",
    "the (selected|targeted|banished|chosen|excavated|revealed)",
    "by this effect",
    "this effect was activated",
)
phrases("points-back", "(this|that) token", "that <way> summoned")
phrases("about-what-stays", "equipped", "<counter>")
phrases("from-a-pile", "this card (is in|from) (your|the) gy")
phrases("needs-a-counter", "(with|remove) [a|<number>] <counter>")
phrases("widened", "unless", "without", "also")
phrases("as-a-material", "(have|with) this card as [a] material", "this card is (a material|attached)")
phrases("was-a-material", "(using|used|with) this card ... (as|for)", "summoned (using|with) this card")
phrases("in-a-pile", "this card is in (your|the) (gy|hand)", "this card is ... (in|or) (your|the) (gy|hand)")
phrases("counted", "for each", "number of", "control", "have", "name")
phrases("unusable", "cannot be (activated|used)")
phrases("unstoppable", "cannot be negated")
phrases("summon-unstoppable", "summon [of ...] cannot be")
phrases("from-the-hand", "you can activate this card (from your hand|the turn it was set)")
phrases(
    "unanswerable",
    "in response to (this card 's activation|the activation of this card)",
    "the turn you activate this card",
)
phrases("in-addition", "in addition to your normal summon", "shuffle the rest", "can be used as the entire tribute")
rule("no-other-way", "[this card] cannot be special summoned [from <zone>]", lambda zone: both(THIS, zone))
table(
    "no-other-way",
    {
        "must be special summoned { from your hand } by ...": THIS,
        "cannot be special summoned , except by its own effect": THIS,
    },
)
phrases("unsummonable", "cannot be special summoned from (the|your) gy")
phrases("until", "until the end of (this|the) turn")
phrases("bare-quick", "{ this is a quick effect }")
phrases("becomes-a-monster", "special summon this card [in ... position] as")
# The bullets that follow are effects that this card gives to another.
rule(
    "lending",
    "<cards> gain [the] (this|following) effect [:]",
    lambda cards: None if is_one_card(cards) or cards == IT else cards,
)
