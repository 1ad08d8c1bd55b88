"""Audits many matches, stored or in files, on as many cores as asked. The results come in order."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Literal

from msgspec import Struct

from ledger.errors import BadInput, DamagedMatch, LedgerError, Refused, StoreError, UnknownKind
from ledger.events import Match
from ledger.messages import Needs
from ledger.names import fold, numbered
from ledger.readers.files import File, find_files
from ledger.store import Ledger
from ledger.store.batches import each_match
from ledger.system.worker_pool import in_order
from projections.desk.desk import Actor, Desk
from projections.desk.lookup import ledger_for
from projections.hearing.audit import Audit, audit, hear
from projections.hearing.rule_comparison import ChangedVerdict, under_rules
from projections.intake.reader import MatchReader
from projections.model.board import Board
from projections.model.filing import filed
from projections.model.line_of_play import without_play
from projections.model.moments import NotYet, as_of
from projections.reports.calls.lead_up import call_lines
from projections.reports.duplicates import Counted, counted

BATCH = 16


class Terms(Struct, frozen=True):
    """Which matches to audit, as known when, and under which rules if not their own."""

    tournament: str | None = None
    round: str | None = None
    moment: str | None = None
    rules: str | None = None
    options: Sequence[tuple[str, str]] = ()


class Heard(Struct, frozen=True):
    outcome: Literal["heard", "retired", "skipped", "failed"]
    audit: Audit | None = None
    # How a command finds this match again: its id, or its file.
    name: str = ""
    changes: list[ChangedVerdict] | None = None
    problem: str = ""
    # Where a stored match counts.
    counted: Counted | None = None
    # What the review list says of each judge call, by its event.
    calls: dict[int, str] = {}


def subjects_in(desk: Desk, matches: Sequence[str | Path | File]) -> list[str | File | BadInput]:
    """Each stored match's id, each file, and why a file could not be listed. With no `matches`, the whole ledger."""
    found: list[str | File | BadInput] = [] if matches else [*desk.ledger.ids()]
    for each in matches:
        found += [ledger_for(desk, each).find(each)] if isinstance(each, str) else find_files([each])
    return list(dict.fromkeys(found))


def audit_matches(desk: Desk, actor: Actor, matches: Sequence[str | Path | File], terms: Terms) -> Iterator[Heard]:
    actor.as_judge("audit matches")
    subjects = subjects_in(desk, matches)
    if terms.moment and terms.moment.lstrip("#e").isdecimal() and len(subjects) > 1:
        raise Refused("an event number belongs to one match. Name that match, or give a time", Needs("moment"))
    for heard in desk.counting("Auditing", _each(desk, subjects, partial(_hear, terms, not matches)), len(subjects)):
        yield from heard


_Hear = Callable[[Match, str], list[Heard]]


def _each(desk: Desk, subjects: Iterable[str | File | BadInput], listen: _Hear) -> Iterator[list[Heard]]:
    for stored, run in groupby(subjects, lambda each: isinstance(each, str)):
        if stored:
            yield from each_match(desk.ledger, partial(_stored, listen), [*map(str, run)], jobs=desk.jobs, batch=BATCH)
        else:
            files = [each for each in run if not isinstance(each, str)]
            yield from in_order(partial(_in_file, listen, MatchReader(desk.cards)), files, desk.jobs)


def _stored(listen: _Hear, ledger: Ledger, name: str) -> list[Heard]:
    try:
        return listen(ledger.read(name), name)
    except LedgerError as error:
        # One unreadable match must not hide the others, but a failed database ends the audit.
        if isinstance(error, StoreError) and not isinstance(error, DamagedMatch):
            raise
        return [Heard("failed", problem=str(error))]


def _in_file(listen: _Hear, reader: MatchReader, file: File | BadInput) -> list[Heard]:
    if isinstance(file, BadInput):
        return [Heard("failed", problem=str(file))]
    heard: list[Heard] = []
    try:
        for match in reader.matches(file):
            heard += listen(match, file.label)
    except LedgerError as error:
        stranger = isinstance(error, UnknownKind) and not file.named
        heard.append(Heard("skipped" if stranger else "failed", problem=str(error)))
    return heard


def _hear(terms: Terms, whole_ledger: bool, match: Match, name: str) -> list[Heard]:
    header = without_play(match)
    details = filed(header.entries)
    if terms.tournament and fold(terms.tournament) != fold(details.tournament or ""):
        return []
    if terms.round and numbered(terms.round) != numbered(details.round or ""):
        return []
    try:
        match = as_of(match, terms.moment)
    except NotYet:
        if whole_ledger:
            return []
        raise
    # A duel that became a game of another match is audited there. Only what judges added to it is still its own.
    if whole_ledger and not details.counts:
        return [Heard("retired", audit(match), name)]
    if not (terms.rules or terms.options):
        header = without_play(match) if terms.moment else header
        place = counted(header, details) if name == match.id else None
        result = hear(match, Board(), explains=False, header=header)[0]
        return [Heard("heard", result, name, counted=place, calls=call_lines(match, result))]
    result, changes = under_rules(match, terms.rules, terms.options)
    return [Heard("heard", result, name, changes, calls=call_lines(match, result))]
