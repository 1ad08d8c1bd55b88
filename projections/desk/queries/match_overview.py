"""A match and its disputes as one person may follow them: all of it for a judge, and their own view for a player."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from ledger import events as ev
from ledger.names import player_name, player_names
from projections.desk.desk import Actor, Desk
from projections.desk.lookup import ViewedMatch, look_at
from projections.desk.officiating.disputes import find_dispute
from projections.desk.precedents import precedents_at
from projections.desk.queries.docket import tone_for
from projections.exports.page import render_page, summary
from projections.exports.page.replay_page import ReplayPage
from projections.formats.registry import format_of
from projections.hearing.coverage import in_words
from projections.model.card import HIDDEN
from projections.model.disputes import Dispute, DisputeStep, PenaltyRecord, Status, penalties, refusal
from projections.model.filing import filed, put_out, result_in_words
from projections.model.precedents import Precedents
from projections.model.verdicts import Destruction, Finding, Quote
from projections.reports.case_file import Happened, case_file
from projections.reports.hidden_cards import audit_for
from projections.reports.story import Told, history
from projections.reports.views import View

_ON_RECORD = ev.RulingMade | ev.NoteAdded | ev.PenaltyGiven | ev.Corrected | ev.Rewound | DisputeStep | ev.MatchFiled


class Claim(Struct, frozen=True):
    """A dispute, without the card ids that its steps hold."""

    number: int
    player: int
    event: int
    claim: str
    status: Status
    standing: str
    winner: int | None
    # "dispute" while it waits, "settled" if the reader won it, and otherwise "ruling".
    tone: str


class Overview(Struct, frozen=True, kw_only=True):
    match: str
    events: int
    players: tuple[str, str]
    # As they are on record. `players` also tells apart two that are equal or empty.
    names: tuple[str, str]
    # The reader's, if they are a player.
    seat: int | None
    filed: ev.MatchFiled
    details: list[str]
    source: str
    has_play: bool
    # It is a log, which can be corrected and carried on.
    is_open: bool
    result: str
    tone: str
    standing: str
    coverage: str
    destructions: list[Destruction]
    # The name of each one's card, told apart from its namesakes among them.
    destroyed: list[str]
    findings: list[Finding]
    # The printed sentences that could change the verdicts, and were not understood.
    unread: list[Quote]
    disputes: list[Claim]
    # The penalties in force.
    penalties: list[PenaltyRecord]
    # What judges and players have added.
    record: list[Told]


class Case(Struct, frozen=True, kw_only=True):
    match: str
    events: int
    players: tuple[str, str]
    dispute: Claim
    # The last is the one to uphold or overturn.
    calls: list[Told]
    destructions: list[Destruction]
    findings: list[Finding]
    history: list[Happened]
    # Which of decide, appeal and withdraw the reader can do now.
    steps: list[str]
    # The players who have a dispute or an appeal waiting.
    claimants: list[int]
    # The decision in force asks for the game to be repaired.
    repair: bool
    is_a_floor_call: bool
    precedents: Precedents


def _claim(case: Dispute, names: Sequence[str], view: View | None) -> Claim:
    standing, tone = case.standing_for(names), tone_for(case, view)
    return Claim(case.number, case.player, case.event, case.claim, case.status, standing, case.winner, tone)


def _told_apart(fates: Sequence[Destruction], players: Sequence[str]) -> list[str]:
    """Within a game: by whose card it was, and then by a number."""
    ids: dict[tuple[int, str], dict[str, int]] = {}
    for fate in fates:
        for card in filter(lambda card: card != HIDDEN, (fate.card, *fate.sources)):
            seats = ids.setdefault((fate.game, card.name), {})
            seats[card.id] = fate.controller if card == fate.card else seats.get(card.id, -1)
    names = []
    for fate in fates:
        namesakes = ids.get((fate.game, fate.card.name), {})
        own = [card for card, seat in namesakes.items() if seat == fate.controller]
        whose = f"{players[fate.controller]}'s " * (len(namesakes) > 1)
        names.append(
            whose + fate.card.name + (f" ({own.index(fate.card.id) + 1})" if own[1:] and fate.card.id in own else "")
        )
    return names


def overview(desk: Desk, actor: Actor, match: str) -> Overview:
    sight = look_at(desk, actor, match)
    found, view, entries = sight.match, sight.view, sight.match.entries
    result, source, on_file = audit_for(found, view), format_of(found.opened), filed(entries)
    names, (tone, standing) = player_names(result.players), summary.standing(result)
    given = penalties(entries)
    if on_file.reported and not (source.has_play or put_out(given) or on_file.reported.by_judge or on_file.uncounted):
        outcome = f"Reported as {result_in_words(on_file.reported, names)}"
    else:
        outcome = summary.match_result(result, names, given, on_file.reported)
    added = [number for number, entry in enumerate(entries) if isinstance(entry.event, _ON_RECORD)]
    story = history(found, view=view) if added else []
    return Overview(
        match=found.id,
        events=len(entries),
        players=names if source.has_play or result.players[1] else (player_name(result.players, 0), ""),
        names=result.players,
        seat=view.seat if view else None,
        filed=replace(on_file, decks=None, keys=None, moved=None) if view else on_file,
        details=summary.details(result),
        source=source.title,
        has_play=source.has_play,
        is_open=source.states_causes,
        result=outcome,
        tone=tone,
        standing=standing,
        coverage=in_words(result.coverage),
        destructions=result.destructions,
        destroyed=_told_apart(result.destructions, names),
        findings=result.findings,
        unread=result.unread,
        disputes=[_claim(case, names, view) for case in result.disputes],
        penalties=given,
        record=[story[number] for number in added if not (story[number].type == "withheld" or story[number].minor)],
    )


def follow_dispute(desk: Desk, actor: Actor, match: str, number: int) -> Case:
    sight = look_at(desk, actor, match)
    found, view, dispute = sight.match, sight.view, find_dispute(sight.match, number)
    case = case_file(found, dispute)
    calls, fates, findings, steps = case.calls, case.destructions, case.findings, case.history
    if view:
        # Only the numbers of the judge's case file are used. Every word is told again through the view.
        story, result = history(found, view=view), audit_for(found, view)
        calls = [story[told.event - 1] for told in calls]
        fates = [fate for fate in result.destructions if any(fate.event == each.event for each in fates)]
        findings = [f for f in result.findings if any((f.event, f.kind) == (e.event, e.kind) for e in findings)]
        told = ((step, story[step.event - 1]) for step in steps)
        steps = [Happened(step.event, step.at, own.text, step.void) for step, own in told if own.type != "withheld"]
    return Case(
        match=found.id,
        events=len(found.entries),
        players=case.players,
        dispute=_claim(dispute, case.players, view),
        calls=calls,
        destructions=fates,
        findings=findings,
        history=steps,
        steps=_steps(actor, sight, dispute),
        claimants=dispute.claimants,
        repair=dispute.decision is not None and dispute.decision.remedy == "repair",
        is_a_floor_call=case.is_a_floor_call,
        precedents=precedents_at(desk, actor, sight, dispute.event),
    )


def _steps(actor: Actor, sight: ViewedMatch, dispute: Dispute) -> list[str]:
    seats = (sight.view.seat or 0,) if sight.view else (0, 1)
    steps: dict[str, list[DisputeStep]] = {
        "appeal": [ev.DisputeAppealed(dispute.key, "", seat) for seat in seats],
        "decide": [] if sight.view else [ev.DisputeDecided(dispute.key, "", "", actor.as_judge("decide"), False)],
        "withdraw": [ev.DisputeWithdrawn(dispute.key, "", seat) for seat in seats],
    }
    return [name for name, ways in steps.items() if not all(refusal(dispute, step) for step in ways)]


def draw_page(
    desk: Desk, actor: Actor, match: str | Path, at: str | None, *, moment: str | None, view: str | None
) -> str:
    sight = look_at(desk, actor, match, moment=moment, view=view)
    return render_page(sight.match, sight.view, at=at)


def replay_page(sight: ViewedMatch, *, back_to: str, actions: str) -> str:
    """The match's replay page. `actions` is HTML, which stands above the verdict."""
    if not format_of(sight.match.opened).has_play:
        return render_page(sight.match, sight.view)
    return ReplayPage(sight.match, sight.view).page(index=back_to, back="Back to the match", actions=actions)
