"""Sentences for what people said, ruled and filed."""

from msgspec.structs import replace

from ledger import events as ev
from ledger.names import words
from projections.model import wording
from projections.model.filing import result_in_words
from projections.model.line_of_play import events_of
from projections.model.related_events import matter
from projections.reports.phrases import filed_under
from projections.reports.story.narrator import Narrator, Sentences

_TAKEN_BACK = {
    **{field: f"no {field}" for field in ("tournament", "round", "table", "date")},
    "reported": "the reported result taken back",
    "part_of": "a match of its own again",
    "uncounted": "counting again",
}


def _why(reason: str) -> str:
    return f" Reason: {reason}" if reason else ""


def _opened(tell: Narrator, event: ev.MatchOpened) -> str:
    board = tell.board
    if not tell.source.has_play:
        return f"{' against '.join(filter(None, board.players))}: only reported, on {tell.source.a_title}"
    source = "live recording" if tell.source.written and not event.source.file else tell.source.a_title
    rules = ", ".join((event.rules, *(f"{option}={value}" for option, value in event.options)))
    return f"{board.player(0)} against {board.player(1)}, under the rules {rules}, from {source}"


def _filed(tell: Narrator, event: ev.MatchFiled) -> str:
    parts = [*filed_under(event), event.date, " against ".join(filter(None, event.players or ()))]
    if (reported := event.reported) and reported.unplayed:
        parts.append(f"reported as {result_in_words(reported, tell.board.players)}")
    elif reported:
        score = f" {max(reported.wins)}-{min(reported.wins)}" if reported.wins else ""
        result = "a draw" if reported.winner is None else f"won by {tell.player(reported.winner)}"
        parts.append(f"reported as {'a double loss' if reported.double_loss else result}{score}")
    if reported and reported.by_judge:
        parts[-1] = f"the result set by a judge as {result_in_words(reported, tell.board.players)}"
    is_game = tell.source.has_play and not tell.at_a_table
    parts.append(event.part_of and f"{'now a game of' if is_game else 'replaced by'} {event.part_of}")
    parts.append({"withdrawn": "withdrawn", "waiting": "waiting for its table"}.get(event.uncounted or ""))
    parts += [_TAKEN_BACK.get(field) for field in event.cleared]
    tell.minor = not any(parts)
    said, by = ", ".join(filter(None, parts)) or "its place in the tournament", f" by {event.judge}" * bool(event.judge)
    return f"Filed{by}: {wording.stop(said)}{_why(event.reason)}"


def _claimed(tell: Narrator, event: ev.Claimed) -> str:
    tell.minor = event.by == "engine"
    who = "The engine says that" if event.by == "engine" else "The table rules that"
    return f"{who} {tell.card(event.call.card)} is {wording.call(tell.board, event.call)}"


def _damage_claimed(tell: Narrator, event: ev.DamageClaimed) -> str:
    tell.amount = event.amount
    who = tell.card(event.card) if event.card else tell.player(event.player)
    return f"The table rules that {who} takes {event.amount}"


def _saw(tell: Narrator, event: ev.Saw) -> str:
    if event.card is None:
        return f"Seen: {tell.player(event.player)} has {event.value} life"
    if tell.hides(event.card):
        return tell.withheld()
    if event.what == "place":
        return f"Seen: {tell.card(event.card)} is in {wording.place(str(event.value))}"
    return f"Seen: {tell.card(event.card)} has {event.value} {wording.STATS.get(event.what, event.what)}"


def _chatted(tell: Narrator, event: ev.Chatted) -> str:
    if tell.view:
        return tell.withheld()
    tell.minor = not event.judge
    speaker = tell.player(event.player) if event.player is not None else event.speaker or "Somebody"
    return wording.chat_line(speaker, event.text, judge=event.judge)


def _judge_called(tell: Narrator, event: ev.JudgeCalled) -> str:
    if event.cancelled:
        return f"{tell.player(event.player)} takes back the call for a judge"
    return f"{tell.player(event.player)} calls a judge" + (f" ({event.reason})" if event.reason else "")


def _penalty(tell: Narrator, event: ev.PenaltyGiven) -> str:
    by = f" by {event.judge}" if event.judge else ""
    return f"{tell.player(event.player)} is given a {words(event.penalty)}{by}.{_why(event.reason)}"


def _gestured(tell: Narrator, event: ev.Gestured) -> str:
    return tell.aside(event.text if event.player is None else f"{tell.player(event.player)} {event.text}")


def _call(tell: Narrator, call: ev.Call, event: int, typed: str = "") -> str:
    if call.card in tell.board.cards and event > tell.game_began:
        return f"{tell.card(call.card, shown=True)} is {wording.call(tell.board, call)}"
    # Its ids are those of an earlier game, and one of them may be a card that was never shown.
    return typed if typed and not tell.view else f"the card is {wording.call(tell.board, replace(call, sources=()))}"


def citing(tell: Narrator, cites: ev.Citation | None, *about: int | None) -> str:
    """A view shows nothing of another match, and no ruling that would give away the hidden card that it is cited on."""
    if cites is None:
        return ""
    hidden = not tell.veiled.isdisjoint((*about, tell.board.number))
    return f" Cites {cites.withheld if tell.view and (hidden or cites.source == 'ledger') else cites}."


def _ruling(tell: Narrator, event: ev.RulingMade) -> str:
    if event.retracts:
        is_ruling = isinstance(tell.entries[(event.event or 1) - 1].event, ev.RulingMade)
        did = "takes back the ruling at" if is_ruling else "lifts the penalty of"
        return f"{event.judge} ({words(event.role)}) {did} event {event.event}.{_why(event.reason)}"
    if event.floor:
        return _floor_call(tell, event, event.floor)
    said = _call(tell, event.call, event.event or 0, event.text) if event.call else event.text
    scope = f"for all of {event.tournament}" if event.tournament else "for this match"
    on = f"on event {event.event}" if event.event else scope
    cited = citing(tell, event.cites, event.event and matter(tell.entries, event.event))
    return f"{event.judge} ({words(event.role)}) rules {on}: {wording.stop(said)}{cited}{_why(event.reason)}"


def _floor_call(tell: Narrator, ruling: ev.RulingMade, call: ev.FloorCall) -> str:
    is_own = tell.view and ruling.player is not None and ruling.player == tell.view.seat
    # It may have been taken back because its hidden cards were given to the wrong player.
    is_retracted = any(
        each.retracts and each.event == tell.board.number for each in events_of(tell.entries, ev.RulingMade).values()
    )
    is_told_all = not tell.view or (is_own and not is_retracted and ruling.at not in tell.seating.moved)
    about = "what was played" if call.played else "a question that was only asked"
    said = call.private if call.private and is_told_all else ruling.text
    if call.private and not is_told_all:
        tell.veiled.add(tell.board.number)
    cited = citing(tell, ruling.cites) if is_told_all or not call.private else ""
    return f"{ruling.judge} ({words(ruling.role)}) rules at the table, on {about}:\n{said}{cited}"


def _note(tell: Narrator, event: ev.NoteAdded) -> str:
    is_own = tell.view and event.player is not None and event.player == tell.view.seat
    if tell.view and not event.public and not (is_own and event.at not in tell.seating.moved):
        return tell.withheld()
    on = f" on event {event.event}" if event.event else ""
    whose = f"A note by {event.author}" if event.player is None else f"The account of {tell.player(event.player)}"
    whose += f", taken down by {event.author}," if event.author and event.player is not None else ""
    return f"{whose if on else whose.removesuffix(',')}{on}: {event.text}"


def _dispute_opened(tell: Narrator, event: ev.DisputeOpened) -> str:
    number = tell.dispute_number(event.dispute)
    return f"{tell.player(event.player)} opens dispute {number}, on event {event.event}: {event.claim}"


def _dispute_decided(tell: Narrator, event: ev.DisputeDecided) -> str:
    case = tell.disputes.get(event.dispute)
    did = f"{'overturns' if event.overturned else 'upholds'} the call in dispute {tell.dispute_number(event.dispute)}"
    did += f", and rules that {_call(tell, event.call, case.event)}" if event.call and case else ""
    remedy = "" if event.remedy == "none" else f" Remedy: {words(event.remedy)}"
    remedy += "" if event.penalised is None else f" for {tell.player(event.penalised)}"
    extra = f" {wording.count(event.extra_minutes, 'minute')} of extra time." if event.extra_minutes else ""
    extra += citing(tell, event.cites, matter(tell.entries, case.event) if case else None)
    return f"{event.judge} ({words(event.role)}) {did}.{remedy}{'.' * bool(remedy)}{extra}{_why(event.reason)}"


def _dispute_appealed(tell: Narrator, event: ev.DisputeAppealed) -> str:
    number = tell.dispute_number(event.dispute)
    return f"{tell.player(event.player)} appeals dispute {number} to the head judge.{_why(event.reason)}"


def _dispute_withdrawn(tell: Narrator, event: ev.DisputeWithdrawn) -> str:
    case = tell.disputes.get(event.dispute)
    steps = (each.step for each in case.history) if case else ()
    appealed = any(isinstance(step, ev.DisputeAppealed) and step.at < event.at for step in steps)
    what = f"{'their appeal in ' * appealed}dispute {tell.dispute_number(event.dispute)}"
    return f"{tell.player(event.player)} withdraws {what}.{_why(event.reason)}"


def _rewound(tell: Narrator, event: ev.Rewound) -> str:
    if event.role is None:
        return f"{event.judge or 'The recorder'} corrects what was typed after event {event.to}"
    return f"{event.judge} ({words(event.role)}) rewinds the game to just after event {event.to}.{_why(event.reason)}"


def _described(tell: Narrator, event: ev.CardDescribed) -> str:
    return tell.withheld() if tell.view else tell.aside("A card's printed text is kept with the match")


SENTENCES: Sentences = {
    ev.CardDescribed: _described,
    ev.MatchOpened: _opened,
    ev.MatchFiled: _filed,
    ev.Claimed: _claimed,
    ev.DamageClaimed: _damage_claimed,
    ev.Saw: _saw,
    ev.Chatted: _chatted,
    ev.JudgeCalled: _judge_called,
    ev.PenaltyGiven: _penalty,
    ev.Gestured: _gestured,
    ev.Unrecognised: lambda tell, e: f"The source has something of an unknown kind, '{e.kind}'",
    ev.RulingMade: _ruling,
    ev.NoteAdded: _note,
    ev.DisputeOpened: _dispute_opened,
    ev.DisputeDecided: _dispute_decided,
    ev.DisputeAppealed: _dispute_appealed,
    ev.DisputeWithdrawn: _dispute_withdrawn,
    ev.Corrected: lambda tell, e: f"{e.judge} ({words(e.role)}) corrects event {e.event}.{_why(e.reason)}",
    ev.Rewound: _rewound,
}
