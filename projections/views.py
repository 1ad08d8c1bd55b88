"""What the public, or one player, may see. All output names cards through a board, so this is the one gate."""

from msgspec import Struct
from msgspec.structs import replace

from ledger import events as ev
from ledger.errors import NotFound
from projections.board import Board
from projections.card import HIDDEN, Card, CardRef
from projections.filing import filed
from projections.hearing import Audit, hear


class View(Struct, frozen=True):
    """The public's view, or with `seat` that player's. Where a view is None, it is the judge's."""

    seat: int | None = None

    def __str__(self) -> str:
        return "public view" if self.seat is None else f"view of seat {self.seat}"


def seat_of(match: ev.Match, player: str | int) -> int:
    """A player by seat, by name, or by the beginning of one name only."""
    if isinstance(player, int):
        if player in (0, 1):
            return player
        raise NotFound(f"there is no seat {player}. The seats are 0 and 1")
    known = [*enumerate(match.opened.players), *enumerate(filed(match.entries).players or ())]
    said = player.strip().casefold()
    exact = {seat for seat, name in known if name.casefold() == said}
    if not exact and said.removeprefix("seat").strip() in ("0", "1"):
        return int(said[-1])
    seats = exact or {seat for seat, name in known if name.casefold().startswith(said)}
    if len(seats) == 1 and said:
        return seats.pop()
    first, second = known[-2][1] or "the first", known[-1][1] or "the second"
    raise NotFound(f"'{player}' is not one player of {match.id}. Give 0 for {first}, or 1 for {second}")


def view_of(match: ev.Match, viewer: str | int | None) -> View | None:
    """`viewer` is "public", a player's name or seat, or "judge" or None for everything."""
    if viewer is None or str(viewer).casefold() == "judge":
        return None
    return View() if str(viewer).casefold() == "public" else View(seat_of(match, viewer))


class ViewedBoard(Board):
    def __init__(self, view: View) -> None:
        self.view = view
        # A replay's ids follow its deck order, so shown cards get new ones, in the order that they were shown.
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
        """Only shown cards are namesakes: an id after a name must not betray a second copy."""

    def apply(self, number: int, event: ev.Event) -> None:
        self.glimpsed = ()
        if isinstance(event, ev.MatchOpened):
            self.renames = event.source.kind != "log"
        elif isinstance(event, ev.Activated | ev.EffectStarted):
            self.glimpsed = (event.card,)
        elif isinstance(event, ev.Revealed) and event.player in (None, self.view.seat):
            self.glimpsed = event.cards
        elif isinstance(event, ev.CardMoved | ev.PositionChanged) and self.sees(self.cards[event.card]):
            self.glimpsed = (event.card,)
        super().apply(number, event)
        touched = (event.card,) if isinstance(event, ev.CardMoved | ev.PositionChanged | ev.CardDeclared) else ()
        for card in (self.cards[each] for each in (*self.glimpsed, *touched)):
            if card.id not in self.shown and (card.id in self.glimpsed or self.sees(card)):
                self.shown[card.id] = f"p{len(self.shown) + 1}" if self.renames else card.id
                Board._count_name(self, card)

    def sees(self, card: Card) -> bool:
        if card.zone in ("deck", "life") or (card.zone == "gone" and not card.arrived_by):
            return False
        private = card.face_down or card.zone == "hand" or (card.zone in ("extra", "dynamis") and not card.position)
        return not private or card.controller == self.view.seat

    def ref(self, card: str, *, shown: bool = False) -> CardRef:
        if card in self.shown and (shown or card in self.glimpsed or self.sees(self.cards[card])):
            return replace(
                super().ref(card), id=self.shown[card], **({} if self._is_named(card) else {"name": self.shown[card]})
            )
        return HIDDEN

    def _is_named(self, card: str) -> bool:
        printed = self.cards[card].printed
        return bool(printed.name or printed.code)

    def known_as(self, shown_id: str) -> str:
        return next((card for card, alias in self.shown.items() if alias == shown_id), "")


def board_for(view: View | None) -> Board:
    return Board() if view is None else ViewedBoard(view)


def audit_for(match: ev.Match, view: View | None) -> Audit:
    """The same verdicts as the judge's, with nothing in them of a card that this viewer has not seen."""
    result = hear(match, board_for(view))[0]
    if view is None:
        return result
    result.file = ""
    for finding in result.findings:
        if finding.card == HIDDEN:
            finding.message, finding.reasons = "This concerns a hidden card.", ()
    for fate in result.destructions:
        if fate.card == HIDDEN:
            fate.reasons = ()
    return result
