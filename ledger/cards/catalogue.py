"""Finding a card among several lists."""

import re
from collections.abc import Iterable, Sequence
from functools import reduce

from msgspec.structs import replace

from ledger.cards.shelf import Shelf
from ledger.cards.spelling import bare, is_english, near
from ledger.errors import NotFound
from ledger.events import Printing
from ledger.messages import CommandTip, Message, joined
from ledger.names import fold

# An alternate artwork's passcode is this close to its original's. A further alias is another card's name.
_ARTWORKS = 10
MAKE_A_LIBRARY = Message(CommandTip("Make one with: matchledger cards update", "Make one on the Cards page"))
_ADD_A_LIST = Message(
    CommandTip("Add a list that has it, with: matchledger cards add FILE", "Add a list that has it on the Cards page")
)

# What a Z/X card is taken for if its list gives no type. A reprint may give it.
_WITHOUT_A_TYPE = ("untyped", "event")


class NoSuchCard(NotFound):
    def __init__(self, cause: str, suggestion: str) -> None:
        super().__init__(cause, suggestion)
        self.cause, self.suggestion = cause, suggestion

    def __str__(self) -> str:
        return joined(". ", self.cause, self.suggestion)


class Catalogue:
    """A later shelf overrides an earlier one, and takes from it what it lacks."""

    def __init__(self, shelves: Sequence[Shelf]) -> None:
        self.shelves = shelves
        self._by_code: dict[int, Printing | None] = {}

    def with_code(self, code: int, alias: int = 0) -> Printing | None:
        """`alias` is the passcode that an engine treats the card as having."""
        if code not in self._by_code:
            found = [card for shelf in self.shelves if (card := shelf.with_code(code))]
            self._by_code[code] = reduce(_overridden, found) if found else None
        if self._by_code[code] is None and alias and 0 < abs(code - alias) < _ARTWORKS:
            original = self.with_code(alias)
            return original and replace(original, code=code, alias=alias)
        return self._by_code[code]

    def name(self, code: int, alias: int = 0) -> str:
        """Empty if no list has it."""
        card = self.with_code(code, alias)
        return card.name if card else ""

    def find(self, said: str, game: str | None = None) -> Printing:
        """The one card with that passcode, number or name. Anything less is refused, with suggestions."""
        cards = self.called(said, game)
        if len(cards) == 1:
            return cards[0]
        raise self.refusal(said, game)

    def refusal(self, said: str, game: str | None = None) -> NoSuchCard:
        if cards := self.called(said, game):
            return NoSuchCard(f"'{said}' could be {_either(map(_told_apart, cards))}", "Give its passcode or number")
        if not self.shelves:
            return NoSuchCard(f"there is no card library in which to find '{said}'", MAKE_A_LIBRARY)
        if game and self.called(said):
            return NoSuchCard(f"'{said}' is a card of another game", "Check the 'rules' line")
        spellings = dict.fromkeys(each for shelf in self.shelves for each in shelf.spellings(game))
        meant = dict.fromkeys(
            next((name for name in (card.name, card.number, *card.names) if bare(name) == spelling), card.name)
            for spelling in (() if bare(said).isdecimal() else near(said, spellings))
            for card in self.called(spelling, game)[:1]
        )
        hint = f"Did you mean {_either(repr(name) for name in meant)}?" if meant else _ADD_A_LIST
        return NoSuchCard(f"the card library has no card '{said}'", hint)

    def called(self, said: str, game: str | None = None) -> list[Printing]:
        """The different cards that it could equally mean."""
        key = bare(said)
        if re.fullmatch("[0-9]{1,10}", fold(said)) and (card := self.with_code(int(key))) and game in (None, card.game):
            return [card]
        ranked = [
            ((_closeness(said, card), height), card)
            for height, shelf in enumerate(self.shelves)
            for card in shelf.spelt(key)
            if game in (None, card.game)
        ]
        best = max((rank for rank, _ in ranked), default=None)
        cards = [card for rank, card in ranked if rank == best]
        codes = {card.code for card in cards} - {None}
        originals = [card for card in cards if card.alias not in codes] or cards
        # Reprints are one card, and the first stands for them.
        different: dict[object, Printing] = {}
        for card in originals:
            first = different.setdefault(_facts(card), card)
            if first.kind in _WITHOUT_A_TYPE and card.kind not in (None, *_WITHOUT_A_TYPE):
                different[_facts(card)] = replace(first, kind=card.kind)
        return [self._completed(card, ranked) for card in different.values()]

    def _completed(self, card: Printing, namesakes: list[tuple[tuple[int, int], Printing]]) -> Printing:
        """One list may have the passcode that another lacks."""
        code = card.code or next((each.code for _, each in namesakes if each.name == card.name and each.code), None)
        return (code and self.with_code(code)) or card


def merged(shelves: Iterable[Shelf]) -> list[Printing]:
    """Several lists of passcodes as one."""
    cards: dict[int | str, Printing] = {}
    for card in (card for shelf in shelves for card in shelf.cards()):
        cards[card.key] = _overridden(cards[card.key], card) if card.key in cards else card
    return list(cards.values())


def _closeness(said: str, card: Printing) -> int:
    """Some names differ only in a hyphen, and one card's name in one language can be another's in English."""
    if fold(said) in (fold(card.name), fold(card.number)):
        return 3
    if fold(said) in map(fold, card.names):
        return 2 if bare(said) == bare(card.name) else 1
    return 2 if bare(said) == bare(card.name) else 0


def _facts(card: Printing) -> object:
    kind = card.kind == "token" if card.game == "zx" else card.kind
    return card.name, kind, card.power, card.atk, card.defense, card.colours, card.tribes, card.code and card.text


def _overridden(old: Printing, new: Printing) -> Printing:
    names = tuple(name for name in dict.fromkeys((*new.names, old.name, *old.names)) if name != new.name)
    if new.kind is None or (is_english(old.text) and not is_english(new.text)):
        # A translation gives the name. The English text is kept, as it is the one that can be read.
        return replace(old, name=new.name, names=names)
    return replace(new, names=names, archetypes=new.archetypes or old.archetypes, alias=new.alias or old.alias)


def _told_apart(card: Printing) -> str:
    figures = (card.number or card.code, *card.colours, *card.tribes, card.power or card.atk)
    return f"{card.name} ({', '.join(str(each) for each in figures if each)})"


def _either(choices: Iterable[str]) -> str:
    *others, last = choices
    return f"{', '.join(others)} or {last}" if others else last
