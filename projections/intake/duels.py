"""What tells one duel from another, where the same duel can be saved in files that differ."""

from collections.abc import Iterator, Sequence
from hashlib import sha256

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ledger import events as ev
from projections.formats.registry import format_of
from projections.intake.duel_groups import opening, sources


class Fingerprint(Struct, frozen=True):
    # A hash of what was done and said, and at which second.
    play: str
    # The hash of its file.
    source: str
    # Its date and seats. A file without a header has none, and a match keeps only those of its first file.
    header: tuple[str, str, str] | None

    def is_same_duel(self, other: "Fingerprint") -> bool:
        return self.play == other.play and len({self.header, other.header} - {None}) < 2


def fingerprints(entries: Sequence[ev.Entry]) -> list[Fingerprint]:
    """A fingerprint for each file of a match. There are none if its format always saves a duel as the same file."""
    opened = opening(entries)
    if not format_of(opened).saved_in_many_ways:
        return []
    header = (opened.played_at, *opened.players) if opened.played_at else None
    hashes = (sha256(msgspec.json.encode([sorted(opened.players), each])) for each in _plays(opened.players, entries))
    return [
        Fingerprint(play.hexdigest(), source, header if source == opened.source.sha256 else None)
        for play, source in zip(hashes, sources(entries), strict=False)
    ]


def with_source(opened: ev.MatchOpened, source: str) -> ev.MatchOpened:
    """The opening event, as if the match had come in the file with this hash."""
    return replace(opened, source=replace(opened.source, sha256=source))


def _plays(players: tuple[str, str], entries: Sequence[ev.Entry]) -> Iterator[list[object]]:
    """The plays of each file. Seats, card ids and zones depend on a file's header, so players and cards go by name."""
    cards: dict[str, tuple[str, str]] = {}
    plays: list[object] = []
    place = 0
    for entry in entries:
        event = entry.event
        if isinstance(event, ev.CardDeclared):
            cards[event.card] = players[event.owner], event.name
        if entry.place is None or entry.added:
            continue
        # Each file numbers its plays from 0.
        if entry.place < place:
            yield plays
            plays = []
        place = entry.place
        if isinstance(event, ev.CardMoved):
            plays.append((entry.second, cards.get(event.card)))
        elif isinstance(event, ev.LifeChanged):
            plays.append((entry.second, players[event.player], event.amount))
        elif isinstance(event, ev.GameEnded):
            plays.append((entry.second, event.winner is not None and players[event.winner]))
        elif isinstance(event, ev.Chatted):
            plays.append((entry.second, event.text))
    yield plays
