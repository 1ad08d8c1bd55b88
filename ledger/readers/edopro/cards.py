"""Which card is which. The file gives cards no id, so they are followed from place to place."""

from collections import Counter, deque
from collections.abc import Iterable

from msgspec import Struct

from ledger.events.words import Position, Stat
from ledger.readers.edopro.snapshots import Sight


class EngineCard(Struct, eq=False):
    id: str
    owner: int
    # The index of its declaration.
    declared: int
    side: int = 0
    location: int = 0
    # The index of its latest move.
    moved: int = 0
    # 0 until the file gives it.
    code: int = 0
    position: Position | None = None
    host: "EngineCard | None" = None
    materials: list["EngineCard"] = []
    counters: int = 0
    # The figures that its modifiers are counted from, fixed when it first shows any.
    printed: Sight | None = None
    # The latest snapshot of it, for as long as its figures are the ones shown there.
    sight: Sight | None = None
    # Number and amount, oldest first.
    modifiers: dict[Stat, list[tuple[int, int]]] = {}


class Deck:
    """A player's Deck. A card takes its passcode only when it is drawn or shown, and takes the lowest free id.

    So ids say nothing about the Deck's order, or about cards that nobody ever sees.
    """

    def __init__(self, cards: list[EngineCard]) -> None:
        # Bottom first. None is one of the unseen or the shuffled.
        self.order: list[EngineCard | None] = [None] * len(cards)
        self.unseen = deque(cards)
        self.shuffled: list[EngineCard] = []
        self._cards = cards
        self._list: list[int] | None = None

    def cards(self) -> list[EngineCard]:
        return [*self.unseen, *self.shuffled, *filter(None, self.order)]

    def shuffle(self) -> None:
        self.shuffled += filter(None, self.order)
        self.order[:] = [None] * len(self.order)

    def pick(self, code: int) -> EngineCard:
        """The card at a place in the order that is not known."""
        for index, card in enumerate(self.shuffled):
            if card.code == code:
                return self.shuffled.pop(index)
        return self.unseen.popleft() if self.unseen else self.shuffled.pop()

    def list_as(self, codes: list[int]) -> None:
        """Records the passcodes of all cards now in the Deck. Only the first such list counts."""
        if self._list is None:
            self._cards = list(self.unseen)
            self._list = _without(codes, (*self.shuffled, *filter(None, self.order)))

    def name_the_unseen(self) -> None:
        for card, code in zip(self.unseen, _without(self._list or [], self._cards), strict=False):
            card.code = code
        self.shuffled += self.unseen
        self.unseen.clear()


def _without(codes: list[int], cards: Iterable[EngineCard]) -> list[int]:
    left = Counter(codes)
    for card in cards:
        if card.code:
            left[card.code] -= 1
    return list(left.elements())


def in_order(cards: list[EngineCard], codes: list[int]) -> list[EngineCard]:
    """The cards after a shuffle. Copies of one card keep their order, since nothing tells them apart."""
    copies: dict[int, list[EngineCard]] = {}
    for card in reversed(cards):
        copies.setdefault(card.code, []).append(card)
    found = [copies[code].pop() if code and copies.get(code) else None for code in codes]
    placed = set(found)
    others = (card for card in cards if card not in placed)
    return [card or next(others) for card in found]
