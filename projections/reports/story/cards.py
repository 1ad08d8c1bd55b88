"""Sentences for what happens to a card. The board is as it was just after the event."""

from ledger import events as ev
from ledger.events.words import ATTRIBUTES, FIELD, GONE, MATERIAL, NO_ZONE
from projections.model import wording
from projections.reports.story.narrator import Narrator, Sentences

POSITIONS = {
    "reboot": "Reboot",
    "sleep": "Sleep",
    "attack": "Attack Position",
    "defense": "Defense Position",
    "set": "face-down",
    "set-attack": "face-down Attack Position",
    "face-up": "face-up",
}
_USUAL = ("reboot", "face-up")
_DONE = {
    "destroy": "is destroyed, and goes",
    "summon": "is Summoned",
    "set": "is Set",
    "activate": "is played",
    "send": "is sent",
    "tribute": "is Tributed, and goes",
    "discard": "is discarded, and goes",
    "banish-briefly": "goes for a while",
    "return": "returns",
    "material": "is used as material, and goes",
    "detach": "is detached, and goes",
    "cost": "is given as a cost, and goes",
    "spent": "is spent, and goes",
    "rule": "goes by rule",
}
_ABILITIES = {
    "protect": "protection",
    "redirect": "a change of destination",
    "save": "a substitution",
    "damage-bonus": "a damage bonus",
    "damage-change": "a change to damage",
    "pierce": "piercing",
    "unaffected": "immunity",
    "negates": "a negation",
    "forbid": "a prohibition",
    "boost": "a change of figures",
    "counts-as": "a change of Type or the like",
    "lends": "an effect",
    "toll": "a price for activations",
}
_LASTS = {
    "battle": " this battle",
    "turn": " this turn",
    "next-turn": " until the end of the next turn",
    "turn-after-next": " until the end of the turn after next",
    "source": " while that card is face-up",
}


def _declared(tell: Narrator, event: ev.CardDeclared) -> str:
    tell.minor = event.zone in ("deck", "extra", "dynamis", GONE)
    figures = ""
    if not tell.hides(event.card):
        printed = ((event.power, "Power"), (event.atk, "ATK"), (event.defense, "DEF"), (event.damage or None, "damage"))
        figures = ", ".join(f"{figure} {stat}" for figure, stat in printed if figure is not None)
    where = "ready" if event.zone == GONE else f"in {wording.place(event.zone)}"
    position = f", {POSITIONS[event.position]}" if event.position in ("set", "defense", "sleep") else ""
    return f"{tell.player(event.owner)} has {tell.card(event.card)}{f' ({figures})' * bool(figures)} {where}{position}"


def _moved(tell: Narrator, event: ev.CardMoved) -> str:
    card = tell.board.cards[event.card]
    name, origin, to = tell.card(event.card), card.came_from or GONE, wording.place(event.to)
    player = tell.player(card.controller)
    if event.how == "draw":
        return f"{player} draws {name}"
    if event.how == "shuffle":
        # With the places, an opponent could follow each Set card through the shuffle.
        return tell.withheld() if tell.hides(card.id) else tell.aside(f"{player} shuffles {name} into {to}")
    if event.how == "control":
        return f"{player} takes control of {name}, in {to}"
    place = f"under {tell.card(card.came_from_under)}" if card.came_from_under else wording.place(origin)
    source = "" if origin == GONE else f" from {place}"
    if event.to == GONE:
        left = "is destroyed in" if event.how == "destroy" else "leaves"
        return f"{name} {left} {wording.place(origin)}, and is gone"
    if event.to == NO_ZONE:
        return f"{name} is negated, and is in no zone"
    if event.to == MATERIAL and event.host:
        return f"{name} goes{source} under {tell.card(event.host)} as material"
    position = f", {POSITIONS[event.position]}" if event.position and event.position not in _USUAL else ""
    instead = f" instead of {wording.place(event.bound_for)}" if event.bound_for else ""
    side = f" on {player}'s side" if event.to in FIELD and card.controller != card.printed.owner else ""
    plain = "moves" if event.to in FIELD or tell.source.moved_by_hand else "goes"
    verb = tell.game.verbs.get(event.how) or _DONE.get(event.how, plain)
    if event.way and verb == _DONE["summon"] and not tell.hides(card.id):
        verb = f"is {event.way.title()} Summoned"
    whose = f"{player}'s hidden card" if tell.hides(event.card) else name
    return f"{whose} {verb}{source} to {to}{side}{instead}{position * (event.how != 'set')}"


def _position(tell: Narrator, event: ev.PositionChanged) -> str:
    to = POSITIONS[event.position]
    return f"{tell.card(event.card)} is turned {to if to.startswith('face') else f'to {to}'}"


def _damaged(tell: Narrator, event: ev.Damaged) -> str:
    card = tell.board.cards[event.card]
    tell.amount = event.amount
    changed = f" (dealt as {event.dealt})" if event.dealt != event.amount else ""
    # A correction gives back the damage that a card was declared with, which has no source but the card.
    is_given_back = event.source == event.card and not tell.board.effect
    source = "" if is_given_back else f" from {tell.card(event.source, shown=True)}"
    took = f"{tell.card(event.card)} takes {event.amount} damage{changed}{source}"
    return took if tell.hides(event.card) else f"{took}: {card.damage} against {card.figure('power')} Power"


def _modifier_started(tell: Narrator, event: ev.ModifierStarted) -> str:
    if tell.hides(event.card):
        return tell.withheld()
    name, stat = tell.card(event.card), wording.STATS[event.stat]
    tell.amount = event.amount
    source = ""
    if event.source:
        source = (
            " from its own ability" if event.source == event.card else f" from {tell.card(event.source, shown=True)}"
        )
    lasts = _LASTS.get(event.lasts, "")
    if event.mode == "add":
        return f"{name} gets {event.amount:+} {stat}{source}{lasts}, and has {event.result}"
    original = "original " * (event.mode == "original")
    return f"The {original}{stat} of {name} becomes {event.amount}{source}{lasts}"


def _modifier_ended(tell: Narrator, event: ev.ModifierEnded) -> str:
    name, stat = tell.card(event.card), wording.STATS[event.stat]
    if event.result is None or tell.hides(event.card):
        return tell.aside(f"A change to the {stat} of {name} ends")
    return f"A change to the {stat} of {name} ends: it has {event.result}"


def _granted(tell: Narrator, event: ev.AbilityGranted) -> str:
    kind = str(event.ability.__struct_config__.tag)
    source = tell.card(event.source, shown=True)
    if kind == "unknown-ability":
        return f"{source} does something that the record does not show"
    if kind == "awaits":
        return f"{source} leaves a part of its effect for later"
    to = f" to {wording.listing(map(tell.card, event.cards))}" if event.cards else ""
    lasts = " for" * (event.lasts in ("turn", "battle")) + _LASTS.get(event.lasts, "")
    return f"{source} gives {_ABILITIES.get(kind, 'an ability')}{to}{lasts}"


def _negated(tell: Narrator, event: ev.EffectsNegated) -> str:
    text = f"The effects of {tell.card(event.card)} are negated"
    by = f" by {tell.card(event.source, shown=True)}" if event.source else ""
    return text + by + _LASTS.get(event.lasts, "") + ", even in the Graveyard" * event.into_graveyard


def _printed(tag: str) -> str:
    return tag.upper() if tag in ATTRIBUTES else tag.title() if tag.islower() else tag


def _altered(tell: Narrator, event: ev.CardAltered) -> str:
    if tell.hides(event.card):
        return tell.withheld()
    now = [f"counts as {wording.listing(map(_printed, event.tags))}"] if event.tags else []
    now += [f'is called "{event.name}"'] if event.name else []
    now += [f"is Level or Rank {event.level}"] if event.level else []
    now += [f'has the effect "{each.text}"' for each in event.effects]
    return f"{tell.card(event.card)} {f'now {wording.listing(now)}' if now else 'is as it is printed again'}"


def _reread(tell: Narrator, event: ev.CardReread) -> str:
    if tell.hides(event.card):
        return tell.withheld()
    return f"The text of {tell.card(event.card)} is read again, since an earlier release declared it"


def _tags(tell: Narrator, event: ev.TagsChanged) -> str:
    if tell.hides(event.card):
        return tell.withheld()
    return f"{tell.card(event.card)} now counts as {wording.listing(event.tags) or 'nothing in particular'}"


def _answered(tell: Narrator, event: ev.Answered) -> str:
    name = tell.card(event.card)
    if event.yes is None:
        return f"The answers on the text of {name} run out with the turn"
    return f"The log says that what the text of {name} asks is {'so' if event.yes else 'not so'}"


def _counters(tell: Narrator, event: ev.CountersChanged) -> str:
    tell.amount = event.total
    return f"{tell.card(event.card)} has {wording.count(event.total, 'counter')}"


def _revealed(tell: Narrator, event: ev.Revealed) -> str:
    to = "" if event.player is None else f" to {tell.player(event.player)}"
    if any(map(tell.hides, event.cards)):
        return f"{wording.count(len(event.cards), 'card is', 'cards are')} shown{to}"
    return f"Shown{to}: {wording.listing(map(tell.card, event.cards)) or 'nothing'}"


SENTENCES: Sentences = {
    ev.CardDeclared: _declared,
    ev.CardMoved: _moved,
    ev.PositionChanged: _position,
    ev.Equipped: lambda tell, e: f"{tell.card(e.card)} is equipped to {tell.card(e.monster)}",
    ev.Damaged: _damaged,
    ev.DamageCleared: lambda tell, e: f"The damage on {tell.card(e.card)} clears",
    ev.ModifierStarted: _modifier_started,
    ev.ModifierEnded: _modifier_ended,
    ev.AbilityGranted: _granted,
    ev.EffectsNegated: _negated,
    ev.NegationEnded: lambda tell, e: f"A negation of the effects of {tell.card(e.card)} ends",
    ev.TagsChanged: _tags,
    ev.CardAltered: _altered,
    ev.CardReread: _reread,
    ev.Answered: _answered,
    ev.PilesListed: lambda tell, _: tell.aside("A floor call lists only some of the cards in the hands and piles"),
    ev.CountersChanged: _counters,
    ev.Revealed: _revealed,
    ev.Shuffled: lambda tell, e: tell.aside(f"{tell.player(e.player)} shuffles {wording.place(e.zone)}"),
}
