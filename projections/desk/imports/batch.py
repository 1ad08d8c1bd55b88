"""Stores a batch of files. Each match has its own transaction, and a bad file stops no other."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import PurePosixPath

from msgspec import Struct
from msgspec.structs import replace

from ledger import events as ev
from ledger.errors import BadInput, Conflict, DamagedMatch, Problem, Refused, StoreError, UnknownKind, bad_input
from ledger.messages import Argument, Message, Needs, joined
from ledger.proof import chain
from ledger.readers.files import File, find_files
from ledger.readers.files.discovery import Sources, StrPath
from ledger.readers.reader import FoundMatch
from ledger.store import Ledger
from ledger.system.worker_pool import in_order
from projections.desk.appends import add_lacking, next_action, retrying
from projections.desk.imports.copies import import_export
from projections.desk.imports.later_games import LaterGames
from projections.desk.imports.outcome import Imported, noted
from projections.desk.tournaments.mergers import Arrival, merge
from projections.formats.registry import format_of
from projections.intake.duel_groups import (
    LabelledDuel,
    further_games,
    grouped,
    ids_for,
    in_order_of_play,
    opening,
    sources,
)
from projections.intake.duels import Fingerprint, fingerprints, with_source
from projections.intake.reader import MatchReader, match_id
from projections.model.filing import filed
from projections.model.printings import Printings
from projections.tournaments.recordings import Seeker, recording_of, sought, spellings


class Prepared(Struct, frozen=True):
    """A match that is read and encoded, and lacks only its id."""

    label: str
    stem: str
    named: str | None
    opened: ev.MatchOpened
    payloads: list[bytes]
    # What a log says of itself.
    filing: ev.MatchFiled = ev.MatchFiled()
    # The card texts, which a copy that was stored earlier may lack.
    described: tuple[ev.CardDescribed, ...] = ()
    duels: Sequence[Fingerprint] = ()


def _prepared(label: str, found: FoundMatch) -> Prepared:
    opened, payloads = opening(found.entries), chain.encode(found.entries)
    try:
        # Writing an event checks no figure's range, and reading it does.
        chain.decode(found.stem, payloads)
    except StoreError as error:
        raise bad_input(label, "", f"it holds a value that cannot be stored ({error.__context__})") from None
    filing = filed(found.entries if format_of(opened).written else ())
    described = tuple(entry.event for entry in found.entries if type(entry.event) is ev.CardDescribed)
    return Prepared(label, found.stem, found.named, opened, payloads, filing, described, fingerprints(found.entries))


class Group(Struct, frozen=True):
    """The replays of one match's games. Unless `in_order`, their own times give the order."""

    files: list[File]
    in_order: bool = True


def _prepare(reader: MatchReader, file: File | Group) -> Sequence[Prepared | Imported | File | Group]:
    """Reads and encodes a file's matches.

    An export, which may be huge, and a group, which needs the ledger, are left to the parent.
    """
    if isinstance(file, Group):
        return [file]
    try:
        kind = file.kind()
        return [file] if kind == "export" else [_or_failed(file, found) for found in reader.found_in(file, kind)]
    except UnknownKind as error:
        return [Imported(file.label, "failed" if file.named else "skipped", problem=str(error))]
    except BadInput as error:
        return [_or_failed(file, error)]


def _or_failed(file: File, found: FoundMatch | BadInput) -> Prepared | Imported:
    try:
        if isinstance(found, FoundMatch):
            return _prepared(file.label, found)
    except BadInput as error:
        found = error
    return Imported(file.label, "failed", problem=str(found))


class Batch:
    """The files of one import. With `group`, all are the games of one match. Each of `groups` is one too."""

    def __init__(
        self,
        paths: Sources,
        *,
        cards: Sequence[StrPath] = (),
        as_id: str | None = None,
        group: bool = False,
        groups: Sequence[Sequence[str]] = (),
        jobs: int = 1,
    ) -> None:
        self.reader, self.as_id, self.jobs = MatchReader(cards), as_id, jobs
        found = list(find_files(paths))
        self.failed = [
            Imported(each.problems[0].file, "failed", problem=str(each)) for each in found if isinstance(each, BadInput)
        ]
        files = [each for each in found if isinstance(each, File)]
        self._first = files[0].label if files else ""
        self.work: Sequence[File | Group] = files
        if group:
            # A match that lacks a game is not stored at all.
            self.work = [] if self.failed or not files else [Group(files, all(file.named for file in files))]
        elif groups:
            self.work = _with_groups(files, groups, self.failed)
        if as_id is not None and len(self.work) > 1:
            raise Refused(
                "an id",
                Needs("as_id"),
                f" names one match, and there are {len(self.work)} files. "
                "Import them one at a time, or as the games of one match",
                Needs("group"),
            )
        # The stored matches that name their own tournament.
        self.entered: list[str] = []

    def look(self, later: LaterGames) -> Iterator[Seeker]:
        """The matches as they would be stored, without storing them. Only `store` reports a bad file."""
        for parts in in_order(partial(_prepare, self.reader), self.work, self.jobs):
            for each in parts:
                if isinstance(each, Prepared):
                    opened = with_source(each.opened, later.first_source(each.opened, each.duels))
                    yield Seeker(recording_of(opened), each.stem, each.filing, (each.label,))
                elif isinstance(each, Group):
                    with suppress(BadInput, UnknownKind):
                        for label, entries in _duels_of(later, self.reader, each, [])[:1]:
                            yield Seeker(recording_of(opening(entries)), PurePosixPath(label).stem, paths=(label,))

    def store(self, ledger: Ledger, progress: Callable[[int, int], None] | None = None) -> list[Imported]:
        """Stores the batch. `progress` is told how many files are done, of how many."""
        later, as_id, results, tournaments = LaterGames(ledger), self.as_id, list(self.failed), list[Arrival]()
        with ledger.in_bulk():
            for done, parts in enumerate(in_order(partial(_prepare, self.reader), self.work, self.jobs), 1):
                if as_id is not None and len(parts) > 1:
                    raise Refused(
                        "an id",
                        Needs("as_id"),
                        f" names one match, and {self._first} holds {len(parts)}. Import it without one",
                    )
                for each in parts:
                    if isinstance(each, Prepared):
                        results.append(result := _import_single(later, each, as_id))
                        self.entered += [result.match] if result.match and each.filing.tournament else []
                    elif isinstance(each, Group):
                        results += _import_group(later, self.reader, each, as_id)
                    else:
                        results += import_export(later, each, as_id, tournaments) if isinstance(each, File) else [each]
                if progress:
                    progress(done, len(self.work))
        refiled = merge(
            ledger, tournaments, {each.match for each in results if each.exported and each.match and each.events}
        )
        note = "{} stays filed as its tournament has it here. To bring corrections in, export the whole tournament"
        results = [noted(each, note.format(each.match)) if each.match in refiled else each for each in results]
        return [_keeping_its_id(result, as_id) for result in results] if as_id else results


def _import_single(later: LaterGames, match: Prepared, as_id: str | None) -> Imported:
    opened = with_source(match.opened, later.first_source(match.opened, match.duels))
    if home := later.ledger.match_from_source(opened.source.sha256) or later.home_of(opened):
        return _known(later.ledger, match, home)
    result = _store(later.ledger, match, as_id)
    return _known(later.ledger, match, result.match) if result.outcome == "known" and result.match else result


def _known(ledger: Ledger, match: Prepared, name: str) -> Imported:
    """The outcome for a file that is stored already. Its match gains any card texts that it lacks."""

    def lacking(ours: ev.Match) -> list[ev.Entry]:
        has = Printings(ours.entries)
        known = ((event, has.of(event.printing.code, event.printing.name)) for event in match.described)
        return next_action(ours, [event for event, old in known if not old or (event.printing.kind and not old.kind)])

    try:
        added = add_lacking(ledger, name, lacking)[1] if match.described else 0
        return Imported(match.label, "extended" if added else "known", name, added)
    except (DamagedMatch, Refused) as error:
        return Imported(
            match.label, "known", name, problem=Message(f"{name} could not take its cards' texts: ", str(error))
        )


def _keeping_its_id(result: Imported, as_id: str) -> Imported:
    if result.outcome not in ("known", "extended") or result.match == match_id(as_id):
        return result
    why = f"{result.file} is already stored in {result.match}, and an id never changes"
    said = Message(Argument("as_id", as_id), f" is not used: {why}")
    return noted(replace(result, problem=said), result.problem)


def _with_groups(files: list[File], groups: Sequence[Sequence[str]], results: list[Imported]) -> list[File | Group]:
    by_name: dict[str, list[File]] = {}
    for file in files:
        for name in spellings([file.label]):
            by_name.setdefault(name, []).append(file)
    whole: list[Group] = []
    taken: set[File] = set()
    for names in groups:
        found = {name: next(filter(None, map(by_name.get, sought(name))), []) for name in names}
        here = [file for each in found.values() for file in each]
        unclear = next((name for name, each in found.items() if len(each) != 1), None)
        if here and unclear:
            which = "is the name of several files" if found[unclear] else "is not among the files"
            cause = f"the pairings sheet has it in one match with '{unclear}', which {which}"
            problem = bad_input(here[0].label, "", cause, "Give each game's file, and in the sheet its folder too")
            results.append(Imported(here[0].label, "failed", problem=str(problem)))
        elif here:
            whole.append(Group(here))
        taken.update(here)
    return [*(file for file in files if file not in taken), *whole]


def _duels_of(later: LaterGames, reader: MatchReader, group: Group, skipped: list[Imported]) -> list[LabelledDuel]:
    duels: list[LabelledDuel] = []
    for file in group.files:
        try:
            if (kind := file.kind()) == "export":
                raise bad_input(file.label, "", "it is an export, and only replays can be grouped")
            for found in reader.found_in(file, kind):
                if isinstance(found, BadInput):
                    raise found
                first, opened = found.entries[0], opening(found.entries)
                opened = with_source(opened, later.first_source(opened, fingerprints(found.entries)))
                duels.append((file.label, [replace(first, event=opened), *found.entries[1:]]))
        except UnknownKind as error:
            if file.named:
                raise
            skipped.append(Imported(file.label, "skipped", problem=str(error)))
    return duels if group.in_order else in_order_of_play(duels)


def _import_group(later: LaterGames, reader: MatchReader, group: Group, as_id: str | None) -> list[Imported]:
    results: list[Imported] = []
    try:
        if duels := _duels_of(later, reader, group, results):
            results.append(_store_group(later, duels, as_id))
    except (BadInput, UnknownKind) as error:
        results.append(
            Imported(
                group.files[0].label, "failed", problem=joined(". ", str(error), "No game of this match was stored")
            )
        )
    return results


def _store_group(later: LaterGames, duels: list[LabelledDuel], as_id: str | None) -> Imported:
    """Stores several duels as one match. If its first games are stored already, the others are added to that match."""
    ledger, label, entries = later.ledger, duels[0][0], grouped(duels)
    if home := later.home_of(opening(entries)):
        if all(later.home_of(opening(duel)) == home for _, duel in duels):
            return Imported(label, "known", home)
        raise bad_input(label, "", f"it is a later game of {home}", "Give all of that match's games, in order")
    source, hashes = opening(entries).source, sources(entries)
    result = _store(ledger, _prepared(label, FoundMatch(PurePosixPath(source.file).stem, None, entries)), as_id)
    if result.outcome == "known" and (name := result.match):
        result = retrying(ledger, lambda: _extend_group(ledger, ledger.read(name), duels, hashes))
    return replace(result, problem=later.take_in(result.match, hashes)) if result.match else result


def _extend_group(ledger: Ledger, ours: ev.Match, duels: list[LabelledDuel], hashes: Sequence[str]) -> Imported:
    label, stored = duels[0][0], sources(ours.entries)
    if stored[: len(hashes)] == hashes:
        return Imported(label, "known", ours.id)
    if hashes[: len(stored)] != stored:
        raise bad_input(label, "", f"it is the first game of {ours.id}, which has other games after it")
    more = further_games(ours.entries, duels[len(stored) :])
    ledger.append(ours, more)
    return Imported(label, "extended", ours.id, len(more))


def _store(ledger: Ledger, match: Prepared, as_id: str | None = None) -> Imported:
    chosen, sha256 = as_id or match.named, match.opened.source.sha256
    ids = [match_id(chosen)] if chosen else ids_for(match_id(match.stem), sha256)
    for each in ids:
        try:
            if not ledger.match_from_source(sha256) and not ledger.length(each):
                ledger.add(each, sha256, match.payloads)
                return Imported(match.label, "stored", each, len(match.payloads))
        except Conflict:
            pass
        except Refused as error:
            return Imported(match.label, "failed", problem=str(Problem(match.label, "", str(error))))
        if known := ledger.match_from_source(sha256):
            return Imported(match.label, "known", known)
    way_out = Message("Give it a new id", Needs("as_id", "NEW-ID"))
    taken = bad_input(match.label, "", f"the ledger has another match '{ids[0]}'", way_out)
    return Imported(match.label, "failed", problem=str(taken))
