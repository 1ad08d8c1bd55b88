"""A stretch of plays and chat, in the sentences that a case shows."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil

from msgspec import Struct

from ledger import events as ev
from ledger.names import player_names
from projections.hearing.audit import Audit
from projections.model import wording
from projections.model.board import Board
from projections.model.card import CardRef
from projections.model.duel_clock import duel_time
from projections.model.related_events import action_of
from projections.reports.calls.lead_up import Timeline
from projections.reports.calls.pasted_lines import Piece
from projections.reports.calls.plays import Play
from projections.reports.story import Told
from projections.reports.story.narration import tell_with_boards


class Step(Struct, frozen=True):
    """A play, a signal such as OK, a new turn, a call, or a long wait that began at this event."""

    event: int
    time: str
    # "play", "signal", "turn", "call" or "wait".
    kind: str
    text: str
    player: int | None = None
    verdict: str = ""
    # Its line of the site's log was pasted into the chat.
    quoted: bool = False
    # The first event of its click. The board before it is the board before the play.
    began: int = 0


class ChatLine(Struct, frozen=True):
    event: int
    time: str
    speaker: str
    player: int | None
    judge: bool
    pieces: list[Piece]

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)


class Stretch(Struct, frozen=True):
    steps: list[Step]
    chat: list[ChatLine]

    def in_order(self) -> list[Step | ChatLine]:
        rows: list[Step | ChatLine] = [*self.steps, *self.chat]
        return sorted(rows, key=lambda row: row.event)

    def runs(self) -> list[tuple[str, list[Step | ChatLine]]]:
        """All in order, in runs of one kind. A page draws signals as one paragraph, and chat as one line."""
        runs = groupby(self.in_order(), lambda row: row.kind if isinstance(row, Step) else "chat")
        return [(kind, list(run)) for kind, run in runs]

    def lines_on_a_phone(self) -> int:
        lines = 0
        for kind, run in self.runs():
            sizes = [len(f"{row.text} {row.verdict}") + 18 * row.quoted for row in run if isinstance(row, Step)]
            lines += 1 if kind == "chat" else sum(ceil(n / 42) for n in ([sum(sizes)] if kind == "signal" else sizes))
        return lines


class Teller:
    def __init__(self, match: ev.Match, result: Audit, timeline: Timeline, shown: Sequence[Play]) -> None:
        self.entries, self.timeline, self.players = match.entries, timeline, player_names(result.players)
        self.quoted = {play.number for play in timeline.quoted(shown)}
        self.fates = {fate.event: fate for fate in result.destructions}
        self.story: list[Told] = []
        self.sentences: dict[int, str] = {}
        self.seats: dict[int, int] = {}
        # The cards of each play that both players could see once it was made.
        self.seen: dict[int, list[CardRef]] = {}
        wanted = {play.number: play for play in shown}
        for told, board in tell_with_boards(match, None):
            self.story.append(told)
            if told.event in wanted:
                self.sentences[told.event] = self._sentence(wanted[told.event], told, board)
                is_shown = isinstance(wanted[told.event].event, ev.Activated | ev.Revealed)
                self.seen[told.event] = [card for card in told.cards if is_shown or not board.cards[card.id].is_hidden]
        # By the action after which each began.
        self.waits = {self.entries[told.wait.after - 1].action: told.wait for told in self.story if told.wait}

    def _sentence(self, play: Play, told: Told, board: Board) -> str:
        """The log's sentence, with whose card it is and where it was activated, and without the ids of copies."""
        text = told.in_full(None)
        for card in (card for card in told.cards if card.name != card.id):
            text = text.replace(f"{card.name} [{card.id}]", card.name)
        if isinstance(play.event, ev.Activated):
            place, last = board.cards[play.event.card].zone, self.story[-2]
            origin = last.origin if last.action == told.action and last.how == "activate" else None
            was_set = last.action == told.action and last.type == "position-changed"
            where = f" from {wording.place(origin)}" if origin else f"{', Set' * was_set} in {wording.place(place)}"
            return text.replace(f" {told.cards[0].name}", f" {told.cards[0].name}{where}", 1)
        if isinstance(play.event, ev.Targeted) and told.cards and (aim := board.cards[told.cards[0].id]).is_hidden:
            # The player who points may not know the card.
            where = f"{', Set' * (aim.zone in ev.FIELD)} in {wording.place(aim.zone)}"
            return text.replace(f" {told.cards[0].name}", f" {told.cards[0].name}{where}", 1)
        if told.cards and text.startswith(told.cards[0].name):
            self.seats[play.number] = seat = board.cards[told.cards[0].id].controller
            return f"{board.player(seat)}'s {text}"
        return text

    def stretch(self, plays: Sequence[Play]) -> Stretch:
        steps, chat = list[Step](), list[ChatLine]()
        for play in plays:
            if isinstance(said := play.event, ev.Chatted):
                speaker, pieces = wording.speaker(said, self.players), self.timeline.pieces(play)
                chat.append(ChatLine(play.number, duel_time(play.second), speaker, said.player, said.judge, pieces))
            elif play.number in self.quoted or not (_is_idle(play.event) or self._points_again(play, steps)):
                steps.append(self._step(play))
            if wait := self.waits.get(self.story[play.number - 1].action):
                steps.append(Step(play.number, "", "wait", wait.in_words(self.players)))
        return Stretch(steps, chat)

    def _points_again(self, play: Play, steps: Sequence[Step]) -> bool:
        return isinstance(play.event, ev.Targeted) and any(self.sentences[play.number] == s.text for s in steps[-1:])

    def _step(self, play: Play) -> Step:
        number, fate = play.number, self.fates.get(play.number)
        kind = "play" if play.is_on_the_board else play.kind if play.kind in ("turn", "call") else "signal"
        verdict = wording.sentence(wording.fate(fate, fate.basis)) if fate else ""
        seat = self.seats.get(number, self.story[number - 1].player)
        time, began = duel_time(play.second), action_of(self.entries, number).start
        return Step(number, time, kind, self.sentences[number], seat, verdict, number in self.quoted, began)


def _is_idle(event: ev.AnyEvent) -> bool:
    """Shuffling, and looking at a public pile, decide nothing. Who signalled OK, and when, often does."""
    return isinstance(event, ev.Shuffled) or (isinstance(event, ev.Gestured) and event.text.startswith("looked at"))
