"""Brings the board to rest between effects."""

from functools import partial

from msgspec.structs import replace

from ledger.errors import Mistake
from ledger.events import effects as fx
from ledger.events import statements as st
from projections.referee.resolution import Resolution
from projections.referee.scribe import MOST_PASSES, Scribe
from projections.rules.outlook import Outlook


def settle(scribe: Scribe) -> None:
    """Applies the rules, and each effect that has been set off and needs no activation, until none is left."""
    scribe.settle()
    watches = scribe.judge.watches
    for _ in range(MOST_PASSES):
        if not watches.due:
            return
        watch = watches.due[0]
        card = scribe.board.cards[watch.card]
        player = card.controller if watch.player is None else watch.player
        outlook = Outlook(scribe.board, card, player, dict(watch.names), {fx.THAT: watch.amount}, len(scribe.entries))
        body = fx.changed(watch.effect.body, partial(_still_there, scribe, watch.granted))
        if body and (watch.effect.optional or not (watch.sure and watch.held and watch.in_time)):
            body = fx.If(fx.UnknownCondition(), body)
        use = st.Use(card.id, player=player, lingering=True, printed="effect", line=scribe.line or 0)
        Resolution(scribe, use, replace(watch.effect, body=body), outlook).resolve()
        scribe.settle()
    raise Mistake("effects on the board set each other off without end", "Name the cause with a 'loop CARD' line")


def _still_there(scribe: Scribe, since: int, part: object) -> object:
    """A delayed step loses the cards that have moved since it was set up."""
    if isinstance(part, fx.Ids) and since:
        return fx.Ids(tuple(card for card in part.cards if scribe.board.cards[card].entered < since))
    return part
