"""All that a judge needs to decide one call. A line of chat opens in the same way, with the plays before it."""

from collections.abc import Iterable
from itertools import takewhile

from msgspec import Struct

from ledger import events as ev
from ledger.errors import NotFound
from projections.hearing.audit import audit
from projections.hearing.judge_calls import is_cancelled, is_waiting
from projections.model.card import CardRef
from projections.model.disputes import penalties
from projections.model.duel_clock import time_of
from projections.model.line_of_play import events_of
from projections.model.printings import Printings
from projections.model.turn_times import Timing, timing
from projections.model.verdicts import Finding
from projections.reports.calls.lead_up import Timeline, who_called
from projections.reports.calls.plays import Play
from projections.reports.calls.stretches import Stretch, Teller
from projections.reports.calls.warnings import JudgeLine, judge_line
from projections.reports.snapshot import Snapshot, board_at
from projections.reports.story import Told

# How many clicks and lines of chat are given before the plays in question, and after the call.
_EARLIER, _LATER = 60, 40
# However long the judge stayed, or the players talked.
_MOST = 300
_PHONE_LINES = 29


class CallCase(Struct, frozen=True, kw_only=True):
    match: str
    events: int
    event: int
    players: tuple[str, str]
    # The names on the site, which are those that the chat uses.
    accounts: tuple[str, str]
    heading: str
    # "open", "cancelled" or "seen". None for a line of chat.
    status: str | None
    earlier: Stretch
    # The plays in question, up to the call.
    lead_up: Stretch
    later: Stretch
    game: int
    turn: int
    board: Snapshot
    # Those of the plays in question, the quoted and the latest first, and then the others on the field.
    cards: list[ev.Printing]
    other_cards: list[ev.Printing]
    # The names of those `cards` that their plays showed to both players.
    shown_cards: list[str]
    # On the plays shown.
    findings: list[Finding]
    # Of the whole match, as a judge often comes long after the call.
    judge_lines: list[JudgeLine]
    # The rulings and notes on this event.
    record: list[Told]
    # The events of the match's other calls, with their times.
    other_calls: dict[int, str]
    # Of the whole match, as slow play is a pattern.
    timing: Timing | None

    def with_account(self, seat: int) -> str:
        name, account = self.players[seat], self.accounts[seat]
        return name if account in ("", name) else f"{name} ({account})"


def opens_a_case(event: ev.AnyEvent) -> bool:
    return isinstance(event, ev.Chatted) or (isinstance(event, ev.JudgeCalled) and not event.cancelled)


def call_case(match: ev.Match, event: int, at: int | None = None) -> CallCase:
    """`at` is the event after which the board is shown, if not this one."""
    subject = match.entries[event - 1].event
    if not opens_a_case(subject):
        raise NotFound(f"event {event} of {match.id} is no call for a judge, and no line of chat")
    result, timeline = audit(match), Timeline(match)
    so_far, later = _around(timeline, event)
    teller, board = Teller(match, result, timeline, [*so_far, *later]), board_at(match, at or event)
    lead_up = _in_question(timeline, teller, so_far, later)
    in_question = {play.number for play in lead_up}
    earlier = [play for play in so_far if play.number not in in_question]
    calls = {finding.event: finding for finding in result.findings if finding.kind == "judge-call"}
    printings, given, time = Printings(match.entries), penalties(match.entries), time_of(match, event)

    def printed(cards: Iterable[CardRef]) -> list[ev.Printing]:
        """Release 1 kept no text, so its cards have only their names and passcodes."""
        if not printings:
            return list(dict.fromkeys(ev.Printing(card.name, code=card.code) for card in cards if card.code))
        return list(dict.fromkeys(filter(None, (printings.of(card.code, card.name) for card in cards))))

    closest = sorted(lead_up, key=lambda play: (play.number in teller.quoted, play.number), reverse=True)
    cards = printed(card for play in closest for card in teller.story[play.number - 1].cards[:2])
    seen = printed(card for play in closest for card in teller.seen[play.number])
    on_field = printed(CardRef(card.id, card.name, card.code) for card in board.cards if card.place in ev.FIELD)
    lines = filter(None, (judge_line(match, number, given) for number in events_of(match.entries, ev.Chatted)))
    acts = (n for n, e in enumerate(match.entries) if isinstance(e.event, ev.RulingMade | ev.NoteAdded))
    shown = range(lead_up[0].number, (later or lead_up)[-1].number + 1)
    return CallCase(
        match=match.id,
        events=len(match.entries),
        event=event,
        players=teller.players,
        accounts=match.opened.players,
        heading=who_called(match, event, teller.players)
        if event in calls
        else f"The chat at {time or f'event {event}'}",
        status=_status(calls[event]) if event in calls else None,
        earlier=teller.stretch(earlier),
        lead_up=teller.stretch(lead_up),
        later=teller.stretch(later),
        game=teller.story[event - 1].game,
        turn=teller.story[event - 1].turn,
        board=board,
        cards=cards,
        other_cards=[card for card in on_field if card not in cards],
        shown_cards=[card.name for card in cards if card in seen],
        findings=[each for each in result.findings if each.event in shown and each.event not in calls],
        judge_lines=[*lines][:_MOST],
        record=[teller.story[n] for n in acts if getattr(match.entries[n].event, "event", None) == event],
        other_calls={n: time_of(match, n) for n in [*calls][:_MOST] if n != event},
        timing=timing(match),
    )


def _status(call: Finding) -> str:
    return "open" if is_waiting(call) else "cancelled" if is_cancelled(call) else "seen"


def _around(timeline: Timeline, event: int) -> tuple[list[Play], list[Play]]:
    """The plays and chat up to this event, with any that are quoted, and what followed until its judge had spoken."""
    plays, at = timeline.plays, timeline.index(event)
    start, later = max(0, at - sum(map(len, timeline.lead_up(event))) - _EARLIER), plays[at + 1 : at + 1 + _MOST]
    own = takewhile(_is_no_new_call, later)
    spoken = [index for index, play in enumerate(own, 1) if isinstance(play.event, ev.Chatted) and play.event.judge]
    ended = next((index for index, play in enumerate(later, 1) if isinstance(play.event, ev.GameStarted)), _LATER)
    later = later[: max([min(ended, _LATER), *spoken])]
    long_ago = [play for play in timeline.quoted([*plays[start : at + 1], *later]) if play.number < plays[start].number]
    return [*long_ago[-_EARLIER:], *plays[start : at + 1]], later


def _in_question(timeline: Timeline, teller: Teller, so_far: list[Play], later: list[Play]) -> list[Play]:
    """The plays that the argument quotes, and as many of the latest as a phone's screen holds: two at least."""
    before, argument = timeline.lead_up(so_far[-1].number)
    # Players paste lines for the judge too, after the call.
    quoted = {play.number for play in timeline.quoted([*argument, so_far[-1], *takewhile(_is_no_new_call, later)])}
    near = [*before, *argument, so_far[-1]]
    starts = [play.number for play in near if play.is_on_the_board or play is near[0]]
    for start in starts[:-1] or starts:
        shown = [play for play in so_far if play.number >= start or play.number in quoted]
        if teller.stretch(shown).lines_on_a_phone() <= _PHONE_LINES:
            break
    return shown


def _is_no_new_call(play: Play) -> bool:
    return not (play.kind == "call" and opens_a_case(play.event))
