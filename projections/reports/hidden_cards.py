"""What a viewer may see. All output names cards through a board, so this is the one gate."""

from msgspec.structs import replace

from ledger import events as ev
from projections.formats.registry import format_of
from projections.hearing.audit import Audit, audit, hear
from projections.hearing.judge_calls import without_reason
from projections.model.board import Board
from projections.model.card import HIDDEN, Card, CardRef
from projections.model.verdicts import Quote
from projections.reports.views import View


class ViewedBoard(Board):
    def __init__(self, view: View) -> None:
        self.view = view
        # Where ids follow the deck order, shown cards get new ones, in the order that they were shown.
        self.renames = False
        super().__init__()

    def blank(self) -> "ViewedBoard":
        return ViewedBoard(self.view)

    def _clear(self, life: tuple[int, int]) -> None:
        super()._clear(life)
        self.shown: dict[str, str] = {}
        # Cards that this event shows, although they lie hidden after it.
        self.glimpsed: tuple[str, ...] = ()

    def _count_name(self, card: Card) -> None:
        """Counts no name here. Only shown cards are namesakes, so an id after a name cannot betray a hidden copy."""

    def _change_in_view(self, event: ev.Event) -> None:
        self.glimpsed = ()
        if isinstance(event, ev.MatchOpened):
            self.renames = format_of(event).ids_betray_deck
        elif isinstance(event, ev.Activated | ev.EffectStarted):
            self.glimpsed = (event.card,)
        elif isinstance(event, ev.Revealed) and event.player in (None, self.view.seat):
            self.glimpsed = event.cards
        elif isinstance(event, ev.CardMoved | ev.PositionChanged) and self.sees(self.cards[event.card]):
            self.glimpsed = (event.card,)
        Board.CHANGES[type(event)](self, event)
        touched = (event.card,) if isinstance(event, ev.CardMoved | ev.PositionChanged | ev.CardDeclared) else ()
        for card in (self.cards[each] for each in (*self.glimpsed, *touched)):
            if card.id not in self.shown and (card.id in self.glimpsed or self.sees(card)):
                self.shown[card.id] = f"p{len(self.shown) + 1}" if self.renames else card.id
                Board._count_name(self, card)

    CHANGES = dict.fromkeys(Board.CHANGES, _change_in_view)

    def sees(self, card: Card) -> bool:
        if card.zone in ("deck", "life") or (card.zone == "gone" and not card.arrived_by):
            return False
        return not card.is_hidden or card.controller == self.view.seat

    def ref(self, card: str, *, shown: bool = False) -> CardRef:
        if card in self.shown and (shown or card in self.glimpsed or self.sees(self.cards[card])):
            ref, printed, alias = super().ref(card), self.cards[card].printed, self.shown[card]
            return replace(ref, id=alias, name=ref.name if printed.name or printed.code else alias)
        return HIDDEN

    def known_as(self, shown_id: str) -> str:
        return next((card for card, alias in self.shown.items() if alias == shown_id), "")


def _without_citation(entry: ev.Entry) -> ev.Entry:
    """A citation can tell of another match, or name a hidden card. The story has what a view may know of it."""
    if type(event := entry.event) is ev.DisputeDecided and event.cites:
        return replace(entry, event=replace(event, cites=event.cites.withheld))
    return entry


def audit_for(match: ev.Match, view: View | None) -> Audit:
    """The same verdicts as the judge's, without the cards that this viewer has not seen, or why a judge was called."""
    if view is None:
        return audit(match)
    result = hear(
        replace(match, entries=[_without_citation(without_reason(each)) for each in match.entries]), ViewedBoard(view)
    )[0]
    result.file = ""
    # Whether any card has a tag depends on the hidden cards too.
    result.findings = [finding for finding in result.findings if finding.kind != "unknown-tag"]
    for finding in result.findings:
        if finding.card == HIDDEN:
            finding.message, finding.reasons = "This concerns a hidden card.", ()
    for fate in result.destructions:
        if fate.card == HIDDEN:
            fate.reasons = ()
    hidden = [Quote(HIDDEN, "The text of a hidden card.")] * any(each.card == HIDDEN for each in result.unread)
    result.unread = [each for each in result.unread if each.card != HIDDEN] + hidden
    return result
