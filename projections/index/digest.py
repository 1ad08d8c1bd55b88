"""Audits one match, and reduces it to what the index keeps."""

from functools import partial

from msgspec.json import encode
from msgspec.structs import replace

from ledger import events as ev
from ledger.errors import DamagedMatch, LedgerError, StoreError
from ledger.messages import without_tips
from ledger.names import player_names
from ledger.store import Ledger
from projections.hearing.audit import Audit, audit
from projections.hearing.judge_calls import is_cancelled
from projections.index.records import Chat, Destroyed, Digest, Found, Penalised, Summary, Used
from projections.model import wording
from projections.model.disputes import penalties
from projections.model.filing import filed, outcome, result_of, wins
from projections.model.line_of_play import events_of
from projections.model.verdicts import Fate
from projections.reports.calls.lead_up import call_lines
from projections.reports.card_usage import cards_used
from projections.reports.decisions import Decisions
from projections.reports.duplicates import counted
from projections.reports.review import command_for, review_items


def digest_stored(ledger: Ledger, name: str) -> Digest:
    try:
        return digest(ledger.read(name))
    except LedgerError as error:
        # One unreadable match must not hide the others, but a failed database ends the search.
        if isinstance(error, StoreError) and not isinstance(error, DamagedMatch):
            raise
        last = ledger.sealed(name)[-1]
        return Digest(Summary(match=name, events=last.number, problem=without_tips(str(error))), last.hash.hex())


def digest(match: ev.Match) -> Digest:
    result, given = audit(match), penalties(match.entries)
    if result.replaced:
        given, result = [], replace(result, findings=[], disputes=[])
    findings, reported = _findings(match, result), (on_file := filed(match.entries)).reported
    finished, winner = outcome(result.games, given, reported)
    counts = result_of(result.games, given, reported)
    reported = reported if reported and (reported.by_judge or not result.games) else None
    summary = Summary(
        match=match.id,
        file=result.file,
        source=result.source,
        rules=result.rules,
        tournament=result.tournament,
        round=result.round,
        table=result.table,
        date=result.date,
        players=result.players,
        accounts=on_file.accounts or match.opened.players,
        wins=(reported and reported.wins) or wins(result.games),
        reported=None if result.games else reported,
        counts=counts,
        winner=winner,
        finished=finished,
        events=result.events,
        destructions=len(result.destructions),
        unknown=result.unknown,
        uncertain=result.uncertain,
        errors=len(result.errors),
        disputes=len(result.disputes),
        part_of=result.part_of,
        uncounted=result.uncounted,
        to_review=sum(rank is not None for _, rank in findings),
        penalties=tuple(Penalised(p.event, p.player, p.penalty, p.judge, p.reason) for p in given),
    )
    where = (match.id, result.tournament, result.round, result.players)
    destructions = [
        Destroyed(*where, **{key: getattr(fate, key) for key in Fate.__struct_fields__}) for fate in result.destructions
    ]
    place = counted(match, on_file)
    used = [Used(*where, use.game, use.turn, use.event, use.player, use.card, use.copies) for use in cards_used(match)]
    decided, chat = Decisions(match, fates=result.destructions).in_force(), _chat(match, result)
    return Digest(summary, match.head, destructions, findings, encode(place) if place else None, used, decided, chat)


def _chat(match: ev.Match, result: Audit) -> list[Chat]:
    names, line = player_names(result.players), partial(Chat, match.id, result.tournament, result.round)
    lines = []
    for number, said in events_of(match.entries, ev.Chatted).items():
        speaker = wording.speaker(said, names)
        lines.append(line(number, match.entries[number - 1].second, speaker, said.player, said.judge, said.text))
    return lines


def _findings(match: ev.Match, result: Audit) -> list[tuple[Found, int | None]]:
    items, calls = review_items(result), call_lines(match, result)
    ranks = {id(item.finding): item.rank for item in items}
    found = partial(Found, result.match, result.tournament, result.round)
    rows = []
    for f in result.findings:
        if result.counts or id(f) in ranks:
            message = f.message
            if f.kind == "judge-call":
                message = calls[f.event] + "".join(f" {each.text} at event {each.event}." for each in f.reasons)
            row = found(
                f.event, f.kind, f.severity, f.stands, message, f.card, command_for(f, match.id), is_cancelled(f)
            )
            rows.append((row, ranks.get(id(f))))
    for item in items:
        if item.kind == "open dispute":
            rows.append((found(item.event, "open-dispute", "dispute", True, item.text, None, item.command), item.rank))
    return rows
