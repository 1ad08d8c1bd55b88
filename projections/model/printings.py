"""The printed text and facts that a match keeps for its cards."""

from collections.abc import Iterable

from ledger import events as ev


class Printings:
    """The printed facts of a match's cards.

    They are gathered from all events, since they can be appended long after the play.
    """

    def __init__(self, entries: Iterable[ev.Entry]) -> None:
        self._known: dict[int | str, ev.Printing] = {}
        self.add(entries)

    def add(self, entries: Iterable[ev.Entry]) -> None:
        for entry in entries:
            if type(entry.event) is ev.CardDescribed:
                new = entry.event.printing
                # Two copies may have had different lists, and must agree whichever was merged into which.
                old = self._known.get(new.key)
                self._known[new.key] = max(old, new, key=_fullness) if old else new

    def __len__(self) -> int:
        return len(self._known)

    def of(self, code: int | None, name: str = "") -> ev.Printing | None:
        """A card's printed facts.

        For output, ask with a `CardRef` from the viewer's board, which hides a hidden card's code and name.
        """
        return self._known.get(code or name)


def _fullness(printing: ev.Printing) -> tuple[bool, str]:
    return bool(printing.text), repr(printing)
