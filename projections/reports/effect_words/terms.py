"""The players' names for places, figures and moments."""

from collections.abc import Iterable

from ledger.events import effects as fx
from ledger.events.words import ATTRIBUTES

BEARINGS: dict[fx.Bearing, str] = {
    "figures": "ATK or DEF",
    "traits": "a card's name, Type or Attribute",
    "levels": "a monster's Level",
    "negation": "whose effects are negated",
    "immunity": "which effects reach a card",
    "substitution": "a substitution that a player chooses",
    "counters": "counters",
    "hands": "what is in a hand",
    "piles": "what is in a Graveyard or another pile",
    "calculation": "which figures a battle uses",
    "battle": "who is destroyed by battle",
    "effect-destruction": "what an effect destroys",
    "destination": "where a card goes",
    "battle-damage": "battle damage",
    "effect-damage": "effect damage",
    "arrival": "which cards are on the field",
    "activation": "what may be activated or targeted",
    "summoning": "what may be Summoned",
    "attacking": "what may attack",
    "permission": "what a player may do",
}
_PLACES = {"hand": "hand", "field": "field", "extra": "Extra Deck", "banished": "banishment"}
_PLACES |= {"spell-zone": "Spell & Trap Zone", "material": "materials", "normal-square": "normal square"}
_GAUGES: dict[str | None, str] = {None: "ATK or Power"}
_GAUGES |= {"atk": "ATK", "def": "DEF", "link": "Link Rating", "level-or-rank": "Level or Rank"}
_GAUGES |= {"scale": "Pendulum Scale", "cost": "cost", "damage": "damage"}
_GAUGES |= {"materials": "materials", "counters": "counters"}
POSITIONS = {"attack": "Attack Position", "defense": "Defense Position", "set": "face-down"}
POSITIONS |= {"set-attack": "face-down Attack Position", "face-up": "face-up", "reboot": "Reboot", "sleep": "Sleep"}
TRAITS = {"name": "name", "type": "Type", "attribute": "Attribute", "kind": "card type", "level": "Level"}
TRAITS |= {"method": "monster card type", "tribe": "tribe"}
TIMINGS = {
    "declaration": "when an attack is declared",
    "start": "at the start of the Damage Step",
    "before-calculation": "before damage calculation",
    "calculation": "during damage calculation",
    "after-calculation": "after damage calculation",
    "end": "at the end of the Damage Step",
}


def titled(key: str) -> str:
    return key.replace("-", " ").title()


def place(key: str) -> str:
    return _PLACES.get(key) or (key if key[-1:].isdigit() else titled(key))


def gauge(key: fx.Gauge | None, *, original: bool = False, kind: str = "") -> str:
    return spaced("original" * original, counter_kind(kind), _GAUGES.get(key) or titled(key or ""))


def counter_kind(kind: str) -> str:
    return kind.lower().removesuffix("counter").strip(" -").title()


def tag(word: str) -> str:
    return word.upper() if word.lower() in ATTRIBUTES else word.title()


def summoned(ways: Iterable[str]) -> str:
    said = [titled(way) for way in ways]
    return "played" if said == ["Played"] else spaced(listed(said, "or"), "Summoned")


def listed(words: Iterable[str], joint: str = "and") -> str:
    *others, last = dict.fromkeys(words) or ("",)
    return f"{', '.join(others)} {joint} {last}" if others else last


def spaced(*words: object) -> str:
    """Without those that are empty or None."""
    return " ".join(str(each) for each in words if each).replace(" ,", ",")


def times(count: str | int) -> str:
    return {"1": "once", "2": "twice"}.get(str(count), f"{count} times")
