"""The totals of many matches' audits."""

from collections import Counter

from msgspec import Struct, field

from projections.desk.queries.audits import Heard
from projections.model.verdicts import Coverage
from projections.reports.duplicates import Counted, doubles
from projections.reports.review import Item, review_items


class Totals(Struct):
    outcomes: Counter[str] = field(default_factory=Counter)
    # The destructions by their basis. Those of unknown cause are counted apart, as "unknown".
    bases: Counter[str] = field(default_factory=Counter)
    errors: int = 0
    items: list[Item] = []
    counted: list[Counted] = []
    # What was checked in each match, by its source format.
    covered: dict[str, list[Coverage]] = {}

    def add(self, heard: Heard) -> None:
        """Counts one audit.

        A duel that became a game of a match counts there, but what judges added to it is still listed.
        """
        self.outcomes[heard.outcome] += 1
        if audit := heard.audit:
            self.items += review_items(audit, heard.name, heard.calls)
            self.counted += filter(None, [heard.counted])
            if heard.outcome == "heard":
                self.bases.update("unknown" if fate.by == "unknown" else fate.basis for fate in audit.destructions)
                self.errors += len(audit.errors)
                self.covered.setdefault(audit.source, []).append(audit.coverage)

    @property
    def review(self) -> list[Item]:
        return self.items + doubles(self.counted)

    @property
    def coverages(self) -> list[Coverage]:
        return [each for kind in self.covered.values() for each in kind]

    @property
    def is_complete(self) -> bool:
        return not self.outcomes["failed"] and all(each.complete for each in self.coverages)

    @property
    def is_clean(self) -> bool:
        return self.is_complete and not self.review
