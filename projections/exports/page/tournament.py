"""What a site says of its matches as a whole: rounds, records, and what destroyed what."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence

from msgspec import Struct

from ledger.events import Match
from ledger.names import fold, in_order, player_names, words
from projections.exports.page import summary
from projections.formats.registry import format_of
from projections.hearing.audit import Audit
from projections.model.card import CardRef
from projections.model.disputes import PenaltyRecord, penalties
from projections.model.filing import filed, put_out, result_of
from projections.model.result import Result
from projections.model.roster import Roster
from projections.reports.calls.lead_up import call_lines
from projections.reports.review import Item, review_items

BARS = 10
VICTIMS = 4
UNKNOWN = "an unknown card"


class Destroyer(Struct, frozen=True):
    """A card that destroyed another. `player` is the seat responsible."""

    source: str
    victim: str
    by: str
    player: int | None


class Meeting(Struct, kw_only=True):
    """All that is kept of a match once its page is written."""

    match: str
    page: str = ""
    tournament: str
    round: str
    table: str
    date: str
    # A bye has one of each.
    players: tuple[str, ...]
    accounts: tuple[str, ...]
    # The seats whose players have another match in this tournament that is not on the site.
    partial: Collection[int] = ()
    result: Result
    # What a reader must know about the result, if anything.
    remark: str
    has_play: bool
    penalties: list[PenaltyRecord]
    blows: list[Destroyer]
    cards: list[str]
    # For the judges' copy.
    standing: tuple[str, str]
    tally: str
    complete: bool
    review: list[Item]

    @property
    def order(self) -> tuple[object, ...]:
        tournament = (not self.tournament, fold(self.tournament))
        place = (not self.round, in_order(self.round), not self.table, in_order(self.table))
        return *tournament, *place, self.date, self.match

    @property
    def round_title(self) -> str:
        return f"Round {self.round}" if self.round.isdecimal() else self.round

    @property
    def place(self) -> str:
        return " · ".join(filter(None, (self.round_title, self.table and f"Table {self.table}")))


def meeting_of(match: Match, result: Audit, page: str = "", *, for_judges: bool = False) -> Meeting:
    given, source, details = penalties(match.entries), format_of(match.opened), filed(match.entries)
    seats = 2 if source.has_play or result.players[1] else 1
    counts = result_of(result.games, given, details.reported)

    def name(card: CardRef) -> str:
        if card.name == str(card.code):
            return f"Card {card.code}"
        return card.name if card.id and (source.written or card.name != card.id) else UNKNOWN

    fates = result.destructions
    credited = (fate for fate in fates if fate.by != "unknown" and fate.basis != "uncertain")
    return Meeting(
        match=match.id,
        page=page,
        tournament=result.tournament or "",
        round=result.round or "",
        table=result.table or "",
        date=result.date or "",
        players=player_names(result.players)[:seats],
        accounts=(details.accounts or match.opened.players)[:seats],
        result=counts,
        remark=_remark(result, counts, given),
        has_play=source.has_play,
        penalties=given,
        blows=[Destroyer(name(by), name(f.card), f.by, f.player) for f in credited for by in f.sources],
        cards=sorted({name(card) for fate in fates for card in (fate.card, *fate.sources)} - {UNKNOWN}),
        standing=summary.standing(result),
        tally=summary.tally(result),
        complete=result.coverage.complete,
        review=review_items(result, calls=call_lines(match, result)) if for_judges else [],
    )


def _remark(result: Audit, counts: Result, given: Sequence[PenaltyRecord]) -> str:
    if counts.basis == "penalty":
        names, out = player_names(result.players), put_out(given)
        return "; ".join(f"{words(each.penalty).capitalize()} for {names[seat]}" for seat, each in out.items())
    if counts.basis == "judge":
        return "Set by a judge"
    if counts.basis == "games" and result.source == "sheet":
        return "No result yet"
    if counts.basis == "games":
        differs = any(finding.kind == "reported-result" and finding.stands for finding in result.findings)
        return "Another result was reported" if differs else "Unfinished" if "unfinished" in counts.words else ""
    if result.games:
        return "As reported; the replay does not show it"
    if "unfinished" in counts.words:
        return "No-show; the sheet does not say whose"
    return {"bye": "Bye", "no-show": "No-show"}.get(counts.basis, "Only reported")


class ListedPlayer(Struct):
    name: str
    # Empty if the site has no whole record of theirs.
    page: str = ""
    # Each match, with their seat in it.
    seats: list[tuple[Meeting, int]] = []

    def within(self, tournament: str) -> "ListedPlayer":
        """This player in one tournament.

        It has no matches unless all are here, since a part would be read as the whole record.
        """
        own = [(meeting, seat) for meeting, seat in self.seats if fold(meeting.tournament) == fold(tournament)]
        return ListedPlayer(self.name, self.page, [] if any(seat in meeting.partial for meeting, seat in own) else own)

    @property
    def record(self) -> Counter[str]:
        return Counter(meeting.result.words[seat] for meeting, seat in self.seats)

    def names(self, *, with_accounts: bool) -> list[str]:
        """The names that find this player in a search. A publication must not tie an account to a real name."""
        known = {name for m, seat in self.seats for name in (m.players[seat], m.accounts[seat]) if name}
        return sorted(known) if with_accounts else [self.name]


def people_in(meetings: Sequence[Meeting]) -> list[ListedPlayer]:
    roster = Roster(seat for meeting in meetings for seat in zip(meeting.players, meeting.accounts, strict=True))
    people: dict[str, ListedPlayer] = {}
    for meeting in meetings:
        for seat, name in enumerate(map(roster.player, meeting.players)):
            people.setdefault(fold(name), ListedPlayer(name)).seats.append((meeting, seat))
    return sorted(people.values(), key=lambda person: fold(person.name))


class TournamentSummary(Struct, frozen=True):
    name: str
    # By title.
    rounds: dict[str, list[Meeting]]
    # By record, and then by name: tiebreakers are the tournament software's job.
    people: list[ListedPlayer]

    @property
    def partial(self) -> bool:
        return any(meeting.partial for played in self.rounds.values() for meeting in played)


def tournaments_in(meetings: Sequence[Meeting], people: Sequence[ListedPlayer]) -> list[TournamentSummary]:
    found: dict[str, TournamentSummary] = {}
    for meeting in meetings:
        tournament = found.setdefault(fold(meeting.tournament), TournamentSummary(meeting.tournament, {}, []))
        tournament.rounds.setdefault(meeting.round_title, []).append(meeting)
    for tournament in found.values():
        entrants = (each for person in people if (each := person.within(tournament.name)).seats)
        tournament.people.extend(
            sorted(entrants, key=lambda p: (-p.record["win"] - p.record["bye"], -p.record["draw"], p.record["loss"]))
        )
    return list(found.values())


class Bar(Struct, frozen=True):
    card: str
    battle: int
    other: int
    victims: list[tuple[str, int]]
    more: int


def chart_of(blows: Iterable[Destroyer]) -> list[Bar]:
    by_source: dict[str, list[Destroyer]] = defaultdict(list)
    for blow in blows:
        if blow.source != UNKNOWN:
            by_source[blow.source].append(blow)
    bars = []
    for card, own in sorted(by_source.items(), key=lambda each: (-len(each[1]), each[0]))[:BARS]:
        battle, victims = sum(blow.by == "battle" for blow in own), Counter(b.victim for b in own).most_common(VICTIMS)
        bars.append(Bar(card, battle, len(own) - battle, victims, len(own) - sum(number for _, number in victims)))
    return bars
