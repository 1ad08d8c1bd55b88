"""Who is looking: the public, a player or a judge."""

import re
from collections.abc import Iterable, Mapping

from msgspec import Struct

from ledger import events as ev
from ledger.errors import NotFound, Refused
from ledger.names import fold
from projections.model.filing import accounts_of, filed
from projections.reports.seats import seats_in, seats_of


class View(Struct, frozen=True):
    """The public's view, or with `seat` that player's. Where a view is None, it is the judge's."""

    seat: int | None = None

    def __str__(self) -> str:
        return "public view" if self.seat is None else f"view of seat {self.seat}"


class NamedViewer(Struct, frozen=True):
    """A viewer of several matches, whose seat differs from one to the next."""

    name: str
    seats: Mapping[str, int]

    @staticmethod
    def among(matches: Iterable[ev.Match], name: str) -> "NamedViewer":
        return NamedViewer(name, seats_of(name, (seat for match in matches for seat in seats_in(match))))

    def view(self, match: ev.Match) -> View:
        """The viewer's own view of a match, or the public's where the match is not surely theirs."""
        return View(self.seats.get(match.id))


Viewer = View | NamedViewer | None

# These spellings mean the same whatever the players are called.
_SEATS = {"seat:0": 0, "seat:1": 1}
_VIEWS = {"role:judge": None, "role:public": View(), **{word: View(seat) for word, seat in _SEATS.items()}}


def _names(match: ev.Match) -> list[tuple[int, str]]:
    return [*enumerate(accounts_of(match)), *enumerate(filed(match.entries).players or ())]


def _seats_called(match: ev.Match, name: str) -> set[int]:
    sure = set(seats_of(name, seats_in(match)).values())
    return sure or {seat for seat, known in _names(match) if fold(known) == fold(name) != ""}


def name_in(said: str) -> str:
    return re.sub(r"(?i)^\s*player:", "", said)


def _spelt_out(said: str, matches: Iterable[ev.Match], *, roles: bool = True) -> str | None:
    """The sure spelling of the seat or role that `said` stands for; None for a name. Refused if it could be both."""
    word = fold(said)
    if word in (_VIEWS if roles else _SEATS):
        return word
    number = re.fullmatch("(?:seat ?)?([01])", word)
    if not number and not (roles and f"role:{word}" in _VIEWS):
        return None
    spelling = f"seat:{number[1]}" if number else f"role:{word}"
    meant = f"seat {number[1]}" if number else f"the {word}'s view"
    for match in matches:
        for seat, name in _names(match):
            # Somebody who goes by their first name must not be handed the judge's view either.
            called = fold(name).partition(" ")[0] if word == "judge" else fold(name)
            if called == word and spelling != f"seat:{seat}":
                raise Refused(
                    f"'{said}' could mean {meant}, or the player {name} of {match.id}. "
                    f"Give {spelling} for the first, or 'player:{name}' for the second"
                )
    return spelling


def seat_of(match: ev.Match, player: str | int) -> int:
    """A player by seat, by name, or by the beginning of one name only."""
    if isinstance(player, int):
        if player in (0, 1):
            return player
        raise NotFound(f"there is no seat {player}. The seats are 0 and 1")
    if spelling := _spelt_out(player, [match], roles=False):
        return _SEATS[spelling]
    known, said = _names(match), name_in(player)
    seats = _seats_called(match, said) or {seat for seat, name in known if fold(name).startswith(fold(said))}
    if len(seats) == 1 and fold(said):
        return seats.pop()
    first, second = known[-2][1] or "the first", known[-1][1] or "the second"
    raise NotFound(f"'{player}' is not one player of {match.id}. Give seat:0 for {first}, or seat:1 for {second}")


def view_of(match: ev.Match, viewer: str | int | None) -> View | None:
    """The view for `viewer`: "public", a player's name or seat, or "judge" or None for everything.

    A word that could mean two of these is refused. "role:public", "role:judge", "seat:0" and "player:NAME" never can.
    """
    if viewer is None:
        return None
    if isinstance(viewer, str) and (spelling := _spelt_out(viewer, [match])):
        return _VIEWS[spelling]
    return View(seat_of(match, viewer))


def viewer_of(matches: Iterable[ev.Match], viewer: str | None) -> Viewer:
    """As `view_of`, for several matches. Among those a player must be named in full."""
    if viewer is None:
        return None
    spelling = _spelt_out(viewer, matches)
    return _VIEWS[spelling] if spelling else NamedViewer.among(matches, name_in(viewer))
