"""The table from each type of node to its words, and what they all need to know of the effect that is being told."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from ledger.events import effects as fx
from projections.reports.effect_words import terms
from projections.reports.effect_words.dialects import YGO, Dialect
from projections.reports.effect_words.terms import listed

Teller = TypeVar("Teller", bound=Callable[["Voice", Any], str])
WORDS: dict[type, Callable[["Voice", Any], str]] = {}
_PLAYERS: dict[str | int, str] = {"you": "you", "opponent": "your opponent", "turn-player": "the turn player"}
_PLAYERS |= {0: "the first player", 1: "the second player"}


def tells(*kinds: type) -> Callable[[Teller], Teller]:
    def enter(teller: Teller) -> Teller:
        WORDS.update(dict.fromkeys(kinds, teller))
        return teller

    return enter


class Voice:
    def __init__(self, game: Dialect = YGO) -> None:
        self.game = game
        # What to call the cards, or the number, that an earlier part gave a name to.
        self.called = {fx.THAT: "that card", fx.CAUSE: "the other card in that event"}
        # The words of each earlier step that has a name.
        self.done: dict[str, str] = {}
        # It can answer a Summon or an activation, so a negation is of whichever it does answer.
        self.answers_either = False

    def __call__(self, node: fx.Node | int) -> str:
        return str(node) if isinstance(node, int) else WORDS[type(node)](self, node)

    def word(self, usual: str) -> str:
        return self.game.words.get(usual, usual)

    def place(self, key: str) -> str:
        return self.game.places.get(key) or terms.place(key)

    def changed(self, bears_on: Iterable[fx.Bearing]) -> list[str]:
        bears, names = set(bears_on), self.game.bearings
        return ["any verdict"] if bears & fx.UPHEAVALS else [names[each] for each in names if each in bears]

    def player(self, player: fx.Player, both: str = "each player") -> str:
        if isinstance(player, fx.Holder):
            return self(player)
        return both if player == "both" else _PLAYERS[player]

    def whose(self, player: fx.Player, both: str = "each player") -> str:
        return "your" if player == "you" else f"{self.player(player, both)}'s"

    def does(self, player: fx.Player, verb: str, both: str = "each player") -> str:
        """Such as "you draw" and "your opponent draws"."""
        return f"{self.player(player, both)} {verb}{'s' * (player != 'you')}"


def not_understood(words: str, changed: Sequence[str] = (), reach: str = "") -> str:
    # The grammar keeps brackets as braces, and each mark as a word.
    for kept, printed in (("{ ", "("), (" }", ")"), (" ,", ","), (" 's", "'s"), (" / ", "/")):
        words = words.replace(kept, printed)
    could = f"; it could change {listed(changed, 'or')}{reach}" if changed else ""
    return f"[not understood{f': {words}' if words else ''}{could}]"
