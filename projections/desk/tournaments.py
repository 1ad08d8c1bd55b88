"""Files stored matches under a tournament, round and table."""

from collections.abc import Collection, Iterable
from contextlib import suppress

from ledger import events as ev
from ledger.errors import DamagedMatch
from ledger.names import fold
from ledger.store import Ledger
from projections.desk.retrying import add_lacking
from projections.index.following import may_rule_for_tournaments
from projections.model.disputes import disputes, taken_back
from projections.model.filing import DETAILS, filed
from projections.model.moments import stamp


def _for_tournaments(match: ev.Match) -> list[ev.RulingMade]:
    rulings = (entry.event for entry in match.entries if type(entry.event) is ev.RulingMade)
    return [ruling for ruling in rulings if ruling.tournament and ruling.event is None]


class Filer:
    """Files many matches, and looks for tournament-wide rulings only once. `fresh` matches are known to have none."""

    def __init__(self, ledger: Ledger, fresh: Collection[str] = ()) -> None:
        self.ledger, self._fresh = ledger, frozenset(fresh)
        self._rulings: list[ev.RulingMade] | None = None

    def rulings(self, tournament: str) -> list[ev.RulingMade]:
        """Those made for the whole of this tournament, earliest first."""
        if self._rulings is None:
            found, retracted = list[ev.RulingMade](), set[ev.AnyEvent]()
            for match in self._may_have_rulings():
                found += _for_tournaments(match)
                retracted |= {match.entries[n - 1].event for n in taken_back(match.entries, disputes(match.entries))}
            self._rulings = sorted((r for r in dict.fromkeys(found) if r not in retracted), key=lambda r: r.at)
        return [ruling for ruling in self._rulings if fold(ruling.tournament or "") == fold(tournament)]

    def _may_have_rulings(self) -> Iterable[ev.Match]:
        for name in may_rule_for_tournaments(self.ledger):
            # One unreadable match must not stop the filing of others.
            with suppress(DamagedMatch):
                if name not in self._fresh:
                    yield self.ledger.read(name)

    def file(self, match_id: str, details: ev.MatchFiled) -> tuple[ev.Match, int]:
        """Appends the details that are new, and the rulings for the whole of `details.tournament` that it lacks."""
        return add_lacking(self.ledger, match_id, lambda match: self._lacking(match, details))

    def _lacking(self, match: ev.Match, details: ev.MatchFiled) -> list[ev.Entry]:
        on_file = filed(match.entries)
        news = {key: value for key in DETAILS if (value := getattr(details, key)) not in (None, getattr(on_file, key))}
        cleared = tuple(key for key in details.cleared if getattr(on_file, key) is not None)
        events: list[ev.AnyEvent] = [ev.MatchFiled(**news, cleared=cleared, at=stamp(match))] if news or cleared else []
        if tournament := details.tournament:
            has = [each for each in _for_tournaments(match) if fold(each.tournament or "") == fold(tournament)]
            # The last ruling on a point counts, so an older one must not be put after it.
            events += [
                ruling
                for ruling in self.rulings(tournament)
                if ruling not in has
                and not any(own.point and own.point == ruling.point and own.at > ruling.at for own in has)
            ]
        return [ev.Entry(event, action) for action, event in enumerate(events, match.last_action + 1)]
