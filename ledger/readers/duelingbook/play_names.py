"""The site's other names for a play. Older replays also say in a play's name where its card came from."""

import re
from functools import lru_cache

_ORIGIN = re.compile(r" from (?:opponent's )?(?:deck|field|hand|grave|Extra|banished)(?=(?: FD)?$)")
_SAME_AS = {
    "Activate Spell": "Activate ST",
    "Banish top card of deck": "Banish",
    "Banish top card of deck FD": "Banish FD",
    "Banish Xyz Material": "Banish",
    "Cynet Storm": "Banish",
    "Flip monster": "Flip",
    "Reveal card": "Reveal",
    "Set Field Spell from deck to opponent's field": "Set Field Spell 2",
    "Set monster to ST": "Set ST",
    "Show Extra Deck": "Show ED",
    "Siding with cards": "Siding",
    "Stay revealed": "Reveal",
    "Summon token": "Summon Token",
    "To Extra": "To ED",
    "To Extra FU": "To ED FU",
    "To grave": "To GY",
    "To Grave": "To GY",
    "Turn top card face-up": "Reveal",
    "Turn top card of deck face-up": "Reveal",
    "View Extra Deck": "View ED",
    "View Graveyard": "View GY",
    "View Opponent's Banished": "View Banished 2",
    "View Opponent's Graveyard": "View GY 2",
    "View Opponent's Public Extra Deck": "View ED 2",
}


@lru_cache(maxsize=256)
def usual_name(play: str) -> str:
    name = _ORIGIN.sub("", play)
    return _SAME_AS.get(name, name)
