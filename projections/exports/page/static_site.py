"""Many matches as a static site: the tournament, and a page for each player and match."""

import re
from collections.abc import Callable, Collection, Iterable
from functools import partial
from hashlib import sha256
from pathlib import Path
from unicodedata import normalize

from msgspec.structs import replace

from ledger.events import Match
from ledger.names import fold
from ledger.proof.signatures import INDEX
from projections.exports.page.folder import whole_site
from projections.exports.page.markup import render
from projections.exports.page.pages import reported_page
from projections.exports.page.replay_page import ReplayPage
from projections.exports.page.tournament import Meeting, chart_of, meeting_of, people_in, tournaments_in
from projections.exports.publication import Publication
from projections.formats.registry import format_of
from projections.reports.review import nothing_to_review
from projections.reports.views import View

# Given a page and the ids of the matches that it speaks of, it gives the page signed. The index comes with the
# hashes of the other pages.
PageSigner = Callable[[str, Iterable[str], dict[str, str] | None], str]


def write_site(
    matches: Iterable[tuple[Match, View | None]],
    folder: Path,
    *,
    partial_seats: Collection[tuple[str, int]] = (),
    anonymised: bool = False,
    sign: PageSigner | None = None,
    overwrite: bool = False,
) -> None:
    """Writes it whole or not at all. `overwrite` replaces the site that is there, and leaves other files alone.

    `partial_seats` are match ids and seats. Their players have more matches in that tournament, and so get no record.
    """
    meetings: list[Meeting] = []
    taken: set[str] = set()
    hashes: dict[str, str] = {}
    # Whose hidden cards the pages show: None for everybody's.
    views: set[View | None] = set()
    with whole_site(folder, overwrite=overwrite) as write_file:

        def write(name: str, page: str, about: Iterable[Meeting]) -> None:
            if sign:
                page = sign(page, [each.match for each in about], hashes if name == INDEX else None)
                hashes[name] = sha256(page.encode()).hexdigest()
            write_file(name, page)

        for match, view in matches:
            name = _file_name("match", match.id, taken)
            if format_of(match.opened).has_play:
                replay = ReplayPage(match, view, anonymised=anonymised)
                page, result = replay.page(index=INDEX), replay.audit
            else:
                shown = Publication(match, view, anonymised=anonymised)
                page, result = reported_page(shown, anonymised=anonymised, index=INDEX), shown.audit
            meetings.append(meeting_of(match, result, name, for_judges=view is None and not anonymised))
            meetings[-1].partial = [seat for seat in (0, 1) if (match.id, seat) in partial_seats]
            write(name, page, meetings[-1:])
            views.add(view)
        meetings.sort(key=lambda meeting: meeting.order)
        people = people_in(meetings)
        recorded = [each for each in people if any(seat not in meeting.partial for meeting, seat in each.seats)]
        for person in recorded:
            person.page = _file_name("player", _without_accents(fold(person.name)).replace(" ", "-"), taken)
        tournaments = tournaments_in(meetings, people)
        for_judges = views == {None} and not anonymised
        page_from = partial(
            render,
            styles=("base", "index"),
            title=tournaments[0].name or "Matches" if len(tournaments) == 1 else "Tournaments",
            tournaments=tournaments,
            who={(meeting.page, seat): person for person in people for meeting, seat in person.seats},
            for_judges=for_judges,
            copy_kind=_copy_kind(views, anonymised=anonymised),
        )
        for person in recorded:
            own = replace(person, seats=[seat for each in tournaments for seat in person.within(each.name).seats])
            blows = (blow for meeting, seat in own.seats for blow in meeting.blows if blow.player == seat)
            page = page_from("player.html", scripts=(), person=own, chart=chart_of(blows), index=INDEX)
            write(own.page, page, (meeting for meeting, _ in own.seats))
        review = [(item, meeting) for meeting in meetings for item in meeting.review] if for_judges else []
        page = page_from(
            "index.html",
            scripts=("index",),
            meetings=meetings,
            people=people,
            chart=chart_of(blow for meeting in meetings for blow in meeting.blows),
            review=sorted(review, key=lambda pair: pair[0].rank),
            nothing_to_review=nothing_to_review(complete=all(meeting.complete for meeting in meetings)),
        )
        write(INDEX, page, meetings)


def _copy_kind(views: set[View | None], *, anonymised: bool) -> str:
    if None in views:
        return "Anonymised · shows hidden cards" if anonymised else "Judge’s copy · shows hidden cards"
    whose = "Public view" if views == {View()} else "A player’s copy · shows their cards"
    return f"Anonymised · {whose}" if anonymised else whose


def _without_accents(name: str) -> str:
    return re.sub("[\u0300-\u036f]", "", normalize("NFD", name))


def _file_name(kind: str, name: str, taken: set[str]) -> str:
    """A page's file name, safe in an address and on file systems that ignore case or reserve names such as CON."""
    slug = re.sub(r"[^a-z0-9_]+", "-", _without_accents(name.lower())).strip("-")[:60]
    if slug != name:
        slug = f"{slug}-{sha256(name.encode(errors='replace')).hexdigest()[:8]}".lstrip("-")
    file, copy = f"{kind}-{slug}.html", 1
    while file in taken:
        copy += 1
        file = f"{kind}-{slug}.{copy}.html"
    taken.add(file)
    return file
