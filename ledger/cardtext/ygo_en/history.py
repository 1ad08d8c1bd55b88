"""What must have happened earlier: "if a monster was destroyed this turn"."""

from typing import Literal

from msgspec.structs import replace

from ledger.cardtext.ygo_en.conditions import When, all_of
from ledger.cardtext.ygo_en.english import rule
from ledger.cardtext.ygo_en.triggers import TO_GY, Triggers, involving, of_cards
from ledger.cardtext.ygo_en.zones import GRAVEYARD
from ledger.events.effects import (
    THIS,
    Activation,
    AttackMade,
    Earlier,
    Exists,
    Selector,
    Some,
    Summoned,
    Trigger,
    both,
)


def earlier(triggers: Triggers, within: Literal["turn", "last-turn"] = "turn") -> Earlier | Some:
    """Any one of them has happened."""
    each = tuple(Earlier(trigger, within) for trigger in triggers)
    return Some(each) if len(each) > 1 else each[0]


def _so_often(times: int, trigger: Trigger) -> Earlier:
    return Earlier(trigger, times=times)


def _this_turn(events: Triggers, but: Selector | None) -> Earlier | Some:
    return earlier(tuple(replace(e, cards=both(e.cards, but)) if isinstance(e, Activation) else e for e in events))


rule(
    "fact",
    "<event> [during [your main phase]] this turn [<exception>]",
    _this_turn,
)
rule("when", "during the turn <event>", lambda events: When(earlier(events)))
rule("fact", "<cards> (battled|attacked) this turn", lambda cards: earlier(involving(cards)))
rule("fact", "<number> or more attack have been declared this turn", lambda times: _so_often(times, AttackMade()))
rule(
    "fact",
    "<who> [have] <ways> summoned <number> or more <described> this turn",
    lambda who, ways, n, cards: _so_often(n, Summoned(cards, ways, who)),
)
rule(
    "fact",
    "this card is in (the|your) gy because it was <why-there> this turn [<as-it-was>]",
    lambda moves, was: all_of(Exists(both(THIS, GRAVEYARD)), earlier(of_cards(moves, THIS, was))),
)
rule("why-there", "[<caused> and] sent there [from <zone>]", lambda moves, zone: of_cards(moves or (TO_GY,), zone))
