"""A replay, log or floor call that is yet to be placed at a table."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from ledger import events as ev
from ledger.events import tournament as tv
from ledger.names import fold
from projections.formats.registry import format_of
from projections.model.tournament import Tournament
from projections.tournaments.filings import filings


class Seeker(Struct, eq=False):
    recording: tv.Recording
    # Its id, or the file that it is about to be stored from.
    label: str
    # What was said of it: its tournament, round, table and date, and its real names by seat.
    said: ev.MatchFiled = ev.MatchFiled()
    # The paths that it was just read from, if it was.
    paths: tuple[str, ...] = ()

    @property
    def spellings(self) -> set[str]:
        return spellings([self.label, self.recording.file, *self.paths])

    @property
    def names(self) -> tuple[str, str]:
        return self.said.players or self.recording.names

    def __str__(self) -> str:
        return f"{self.label} ({' v '.join(self.names)})"


def recording_of(opened: ev.MatchOpened) -> tv.Recording:
    source, day = format_of(opened), opened.played_at and opened.played_at[:10]
    sha256, file = opened.source.sha256, opened.source.file
    if not source.has_play:
        return tv.Recording(sha256, "sheet", opened.players, file)
    if source.written:
        return tv.Recording(sha256, "log" if file else "live", opened.players, file, day)
    return tv.Recording(sha256, "replay", opened.players, file, day)


def seekers_in(tournament: Tournament, ids: Mapping[str, str]) -> Iterator[Seeker]:
    """A tournament's replays, logs and floor calls, each with what its present table says of it."""
    on_file = filings(tournament)
    for source, placement in tournament.placements.items():
        if source in on_file and source in ids and placement.recording.kind != "sheet":
            yield Seeker(placement.recording, ids[source], replace(on_file[source], reported=None))


def named_by(seekers: Mapping[str, Seeker]) -> Callable[[str], list[Seeker]]:
    """Gives a function that finds the matches which a File cell names."""
    called = defaultdict[str, list[Seeker]](list)
    for seeker in seekers.values():
        for name in seeker.spellings:
            called[name].append(seeker)
    return lambda cell: next(filter(None, map(called.get, sought(cell))), [])


def spellings(paths: Iterable[str]) -> set[str]:
    """The ways in which a sheet may name a file: with or without its suffix, and with any of its folders."""
    tails = {tail for path in paths for tail in _tails(path)}
    return (tails | {re.sub(r"\.\w{1,5}$", "", tail) for tail in tails}) - {""}


def sought(cell: str) -> list[str]:
    """What a cell may name, the most exact first. A link to a replay names the duel's number."""
    if link := re.match(r"https?://.*[?&]id=([\w-]+)", cell):
        return [fold(link[1]), fold(link[1]).rpartition("-")[2]]
    return _tails(cell)


def _tails(path: str) -> list[str]:
    parts = fold(path).replace("\\", "/").split("/")
    return ["/".join(parts[start:]) for start in range(len(parts))]
