"""How a floor call names cards, players and the parts of an effect."""

from collections import Counter
from collections.abc import Collection

from ledger.events import effects as fx
from projections.desk.floor.steps import AMOUNT, CARDS, PLAYER, blanks
from projections.model import wording
from projections.model.board import Board
from projections.model.card import HIDDEN, CardRef
from projections.reports.effect_words.abilities import applying
from projections.reports.effect_words.dialects import DIALECTS
from projections.reports.effect_words.steps import doing
from projections.reports.effect_words.voice import Voice
from projections.rules.game import CardGame


class TableBoard(Board):
    """A judge never sees a card's id. Namesakes are told apart by their owner, and then by a number."""

    def __init__(self, masked: Collection[str] = ()) -> None:
        """The `masked` cards are not named, and no namesake's label shows that they are there."""
        super().__init__()
        self.masked, self._labels = masked, dict[str, str]()

    def ref(self, card: str, *, shown: bool = False) -> CardRef:
        if self._labels.keys() != self.cards.keys():
            self._labels = self._labelled()
        return CardRef(card, self._labels.get(card) or self.cards[card].id, self.cards[card].printed.code)

    def name(self, card: str, *, shown: bool = False) -> str:
        return self.ref(card).name

    def _labelled(self) -> dict[str, str]:
        owned = {
            key: (card.printed.name or key, card.printed.owner)
            for key, card in self.cards.items()
            if key not in self.masked
        }
        copies, seen, found = (
            Counter(owned.values()),
            Counter[tuple[str, int]](),
            {key: HIDDEN.name for key in self.cards if key in self.masked},
        )
        for card, (name, owner) in owned.items():
            seen[name, owner] += 1
            whose = f"{self.player(owner)}'s " * ((name, 1 - owner) in copies)
            found[card] = whose + name + f" ({seen[name, owner]})" * (copies[name, owner] > 1)
        return found


class TableVoice(Voice):
    """It says an effect with the names of this table, where "you" is the player in `seat`."""

    def __init__(self, game: CardGame, board: Board, seat: int | None = None) -> None:
        super().__init__(DIALECTS[game.id])
        self.board, self.seat = board, seat
        self.called[CARDS.name] = "a card"

    def __call__(self, node: fx.Node | int) -> str:
        if isinstance(node, fx.Ids):
            return wording.listing(map(self.board.name, node.cards))
        return "…" if node in (AMOUNT, fx.Scaled(AMOUNT, -1)) else super().__call__(node)

    def player(self, player: fx.Player, both: str = "each player") -> str:
        if self.seat is not None and player in ("you", "opponent"):
            player = self.seat if player == "you" else 1 - self.seat
        if isinstance(player, int):
            return self.board.player(player)
        return "a player" if player == PLAYER and self.seat is None else super().player(player, both)

    def whose(self, player: fx.Player, both: str = "each player") -> str:
        return super().whose(self.seat if player == "you" and self.seat is not None else player, both)

    def does(self, player: fx.Player, verb: str, both: str = "each player") -> str:
        return super().does(self.seat if player == "you" and self.seat is not None else player, verb, both)


def verbs_in_words(game: CardGame) -> dict[str, str]:
    say = TableVoice(game, Board())
    words = {verb: said_alone(say, blank) for verb, blank in blanks(game).items()}
    return {verb: wording.sentence_case(each.replace(" equal to …", "")) for verb, each in words.items()}


def said_alone(say: Voice, step: fx.AnyStep) -> str:
    """An ability without how long it lasts."""
    return applying(say, step.ability) if isinstance(step, fx.Grant) else doing(say, step)


def place_name(zone: str) -> str:
    """As a label."""
    return zone.title() if zone in ("banished", "removed") else wording.place(zone).removeprefix("the ").title()


def pile_of(board: Board, seat: int, place: str) -> str:
    return f"{board.player(seat)}'s {wording.place(place).removeprefix('the ')}"
