"""The phases and battle steps that an effect waits for: "during your next End Phase"."""

from ledger.cardtext.ygo_en.english import phrases, rule, table
from ledger.events.effects import (
    Moment,
)

table("whose", {"[each of] your [own]": "you", "[each of] (your opponent 's|their)": "opponent"})
table("whose", {"(the|that|this|each|either player 's|each player 's|this turn 's|that turn 's)": "both"})
table("a-phase", {"draw phase": "draw", "standby phase": "standby", "end phase": "end"})
table("any-phase", {"main phase [1|2]": "main", "battle phase": "battle", "turn": "end"})
rule("any-phase", "<a-phase>")
table("edge", {"(start|beginning)": "start", "end": "end"})
phrases(
    "counted-from",
    "of (this|that) turn",
    "after ([this (card|effect) 's] activation|the attack)",
    "of the turn this card was activated",
)
table("nth", {"next": 1, "2nd": 2, "second": 2, "3rd": 3, "third": 3, "4th": 4, "5th": 5})
rule(
    "moment",
    "(during|in|at) <whose> [<nth>] <a-phase> [<counted-from>]",
    lambda whose, nth, phase, _: Moment(phase, whose=whose, nth=nth or 1),
)
rule(
    "moment",
    "during the <a-phase> of (the|<whose>) next turn",
    lambda phase, whose: Moment(phase, whose=whose or "both", later_turn=True),
)
rule(
    "moment",
    "at the <edge> of (this|<whose>) <any-phase> [of this turn]",
    lambda edge, whose, phase: Moment(phase, whose=whose or "both", edge=edge),
)
table(
    "battle-step", {"at the start of the damage step": "start", "at the end of (the|that|this|each) damage step": "end"}
)
table(
    "battle-step", {"before damage calculation": "before-calculation", "after damage calculation": "after-calculation"}
)
table("battle-step", {"during damage calculation": "calculation"})
rule("moment", "<battle-step>", lambda step: Moment("battle", step))
