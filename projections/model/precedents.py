"""An earlier answer about some cards: an official ruling, or a judge's decision in this ledger."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from ledger.events import Citation
from ledger.names import fold


class Precedent(Struct, frozen=True, kw_only=True):
    """One line of `precedents --json`."""

    source: Literal["official", "ledger"]
    # Konami's `fid`, or MATCH:EVENT. A decision cites it by this.
    id: int | str
    date: str
    # "OCG ruling", or where it was decided.
    origin: str
    title: str
    question: str
    answer: str
    # Those of the cards in question that it names.
    cards: tuple[str, ...] = ()
    # Konami's page of an official ruling, and where a decision stands in this ledger.
    link: str | None = None
    match: str | None = None
    event: int | None = None

    @property
    def citation(self) -> Citation:
        return Citation(self.source, self.id, self.date, self.title, self.question, self.answer)


class Precedents(Struct, frozen=True):
    """This ledger's decisions and then the official rulings, each with the closest first."""

    rows: Sequence[Precedent] = ()
    # How many more there are.
    more: int = 0
    # The cards in question, and why rulings on them may be missing.
    cards: Sequence[str] = ()
    notes: Sequence[str] = ()


class Decision(Struct, frozen=True):
    """A ruling or a dispute's decision that is in force."""

    precedent: Precedent
    at: str
    # The events of its match that it is about.
    about: tuple[int, ...]
    # For each of its cards, the `card_keys`.
    cards: tuple[tuple[str, ...], ...]


def card_keys(code: int | None, *names: str) -> tuple[str, ...]:
    """Two cards are the same if they share one of these. A match may have only a passcode, or only a name."""
    return tuple(dict.fromkeys(filter(None, (str(code or ""), *map(fold, names)))))
