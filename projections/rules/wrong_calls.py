"""Holds somebody's call against the verdict."""

from msgspec import Struct

from ledger.events import Call
from ledger.events.words import FIELD
from projections.model import wording
from projections.model.verdicts import Destruction
from projections.rules.game import CardGame
from projections.rules.open_points import TWO_DESTINATIONS


class Mismatch(Struct, frozen=True):
    kind: str
    rule: str
    # Completes "..., but".
    truth: str


class Leeway(Struct, frozen=True):
    """What a call may say beyond the verdict: the seats that a reading credits, and other places that count."""

    players: tuple[int, ...]
    places: tuple[str | None, ...]


def mismatch(call: Call, fate: Destruction | None, game: CardGame, leeway: Leeway | None = None) -> Mismatch | None:
    """None if the call is right, or is one reading of an open point. `fate` is None for a card not destroyed."""
    if fate is None:
        return Mismatch("wrong-ruling", game.cites.not_destroyed, "it was not destroyed") if call.destroyed else None
    was = f"it was {wording.plain_fate(fate)}"
    if not call.destroyed:
        return Mismatch("wrong-ruling", fate.rule, was)
    if not _cause_fits(call, fate):
        return Mismatch("wrong-ruling", _rule_against(call, fate, game), was)
    leeway = leeway or _widest_leeway(call, fate)
    credited = leeway.players if _credit_is_open(fate) and call.by != ("rule",) else (fate.player,)
    if call.by_opponent and 1 - fate.controller not in credited:
        return Mismatch("wrong-ruling", fate.rule, f"{was}, and not by the opponent")
    if call.on_field and fate.origin not in FIELD:
        return Mismatch("wrong-ruling", game.cites.off_the_field, f"it was destroyed in {wording.place(fate.origin)}")
    if call.to and call.to not in (fate.to, fate.or_to, *leeway.places):
        return Mismatch("wrong-destination", game.cites.destination, f"it {wording.went(fate.to)}")
    return None


def _widest_leeway(call: Call, fate: Destruction) -> Leeway:
    """For a caller that has no board: allows whatever the verdict alone cannot rule out."""
    point = fate.open_point
    if point and point.id == TWO_DESTINATIONS and not point.settled:
        return Leeway((), (call.to,))
    return Leeway((0, 1), ("charge",) if fate.to == "dynamis" and fate.origin in FIELD else ())


def _credit_is_open(fate: Destruction) -> bool:
    point = fate.open_point
    return point is not None and not point.settled and point.id != TWO_DESTINATIONS


def _cause_fits(call: Call, fate: Destruction) -> bool:
    if (point := fate.open_point) and _credit_is_open(fate):
        causes = {"rule", *(reading.id for reading in point.readings)}
        sources = {card.id for card in point.candidates}
    elif fate.by == "unknown" or fate.basis == "inferred":
        return True
    else:
        causes, sources = {fate.by}, {card.id for card in fate.sources}
    source_unknown = fate.basis == "recorded" and not sources and fate.by != "rule"
    return (not call.by or not causes.isdisjoint(call.by)) and (source_unknown or sources.issuperset(call.sources))


def _rule_against(call: Call, fate: Destruction, game: CardGame) -> str:
    for denial in fate.not_by:
        if denial.by in call.by and (not call.sources or denial.source is None or denial.source.id in call.sources):
            return denial.rule
    # The right cause, and the wrong card.
    return game.cites.credit.get(fate.rule, fate.rule) if fate.by in call.by else fate.rule
