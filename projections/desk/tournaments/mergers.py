"""Makes one tournament of two: another copy's, or one that was begun twice."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from ledger.errors import DamagedMatch, bad_input
from ledger.events import tournament as tv
from ledger.names import fold
from ledger.proof import chain
from ledger.proof.archive import Exported
from ledger.store import Ledger
from projections.desk.tournaments.book import Book, change
from projections.model.table import Player
from projections.tournaments.draft import Author, Draft
from projections.tournaments.recordings import Seeker
from projections.tournaments.single_matches import take_in


class Arrival:
    """An exported tournament, whose chain holds."""

    def __init__(self, export: Exported, label: str) -> None:
        name, self.payloads = export.heading.match, [event.payload for event in export.events]
        if broken := export.first_break():
            raise bad_input(label, f"{name}, event {broken.event}", broken.cause, "Get the export again")
        try:
            self.stream = chain.decode_tournament(name, self.payloads)
            Draft(self.stream, Author())
        except DamagedMatch as error:
            raise bad_input(label, "", str(error)) from None
        except (LookupError, ValueError):
            raise bad_input(label, name, "its events do not fit together") from None


def merge(ledger: Ledger, arrivals: Sequence[Arrival], matches: Collection[str]) -> set[str]:
    """Merges exported tournaments, so that every copy ends up alike.

    `matches` came from an export too, and were stored or added to. Gives those of them that came without their
    tournament, and that it has filed again as it has them.
    """

    def work(book: Book) -> set[str]:
        for arrival in arrivals:
            _take(book, arrival)
        _join_namesakes(book)
        arrived = {source for source, name in book.ids.items() if name in matches}
        concerned = {arrival.stream.id for arrival in arrivals}
        whole = [d for d in book.drafts if d.new or d.stream.id in concerned or not arrived.isdisjoint(d.placements)]
        for draft in whole:
            if len(draft.new) > len(book.transaction.payloads.get(draft.stream.id, ())):
                _join_twins(draft)
        strays = {seeker.label: seeker for seeker in book.read_loose(matches)}
        _seat_strays(book, [*strays.values()])
        changed = set(book.commit(whole).changed)
        alone = (
            book.ids.get(source) for draft in whole if draft.stream.id not in concerned for source in draft.placements
        )
        return {name for name in alone if name in changed and name in matches and name not in strays}

    return change(ledger, Author(), work) if arrivals or (matches and ledger.streams(tv.TOURNAMENT)) else set()


def _take(book: Book, arrival: Arrival) -> None:
    name, theirs = arrival.stream.id, arrival.stream.entries
    ours = book.streams[name] if name in book.streams else Draft(tv.TournamentStream(name, []), book.author)
    known = [*ours.stream.entries, *ours.new]
    if known == theirs[: len(known)] and not ours.new:
        # The very same bytes keep the chain.
        book.transaction.payloads[name] = arrival.payloads[len(known) :]
    book.streams[name] = ours.merged(theirs)


def _join_namesakes(book: Book) -> None:
    """Joins tournaments of one name, whichever key each copy gave them.

    What a joined stream gains later is passed on.
    """
    by_name = defaultdict[str, list[Draft]](list)
    for draft in (each for each in book.drafts if each.name):
        by_name[fold(draft.name)].append(draft)
    for first, *others in (sorted(drafts, key=lambda draft: draft.key) for drafts in by_name.values()):
        for draft in others:
            draft.add(tv.TournamentJoined(first.key))
    for draft in sorted(book.streams.values(), key=lambda draft: draft.key, reverse=True):
        if home := book.streams.get(tv.TOURNAMENT + draft.joined_into):
            _pass_on(book, book.streams[draft.stream.id], home)


def join(book: Book, part: Draft, home: Draft) -> Draft:
    part.add(tv.TournamentJoined(home.key))
    _join_twins(both := _pass_on(book, part, home))
    return both


def _pass_on(book: Book, part: Draft, home: Draft) -> Draft:
    entries = (*part.stream.entries, *part.new)
    shared = [each for each in entries if not isinstance(each.event, tv.TournamentOpened | tv.TournamentJoined)]
    book.streams[home.stream.id] = home.merged(shared)
    return book.streams[home.stream.id]


def _join_twins(draft: Draft) -> None:
    """Joins a player whom two copies entered under two keys, as when only one of them knew the account."""
    by_name = defaultdict[str, list[Player]](list)
    for player in sorted(draft.players.values(), key=lambda each: each.key):
        for twin in by_name[fold(player.name)]:
            if _could_be_one(player, twin):
                draft.add(tv.PlayersJoined(player.key, twin.key))
                break
        else:
            by_name[fold(player.name)].append(player)


def _could_be_one(first: Player, second: Player) -> bool:
    if first.number and second.number:
        return first.number == second.number
    other_accounts = first.accounts and second.accounts and first.all_accounts.isdisjoint(second.all_accounts)
    return not (other_accounts or any(second in table.players for table in first.tables))


def _seat_strays(book: Book, seekers: Sequence[Seeker]) -> None:
    """Puts matches that came without their tournament's stream into the stream that is here."""
    for draft in (each for each in book.drafts if each.name):
        list(take_in(draft, [each for each in seekers if fold(each.said.tournament or "") == fold(draft.name)]))
