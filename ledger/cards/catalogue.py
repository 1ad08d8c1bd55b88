"""Finding a card among several lists."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property, reduce

from msgspec.structs import replace

from ledger.cards.reprints import different_cards, in_japanese
from ledger.cards.shelf import Shelf
from ledger.cards.spelling import bare, is_english, near
from ledger.cards.tokens import blank_token, token_names, token_of
from ledger.errors import NotFound
from ledger.events import Printing
from ledger.events.words import Kind
from ledger.messages import CommandTip, Message, joined
from ledger.names import fold

# An alternate artwork's passcode is this close to its original's. A further alias is another card's name.
_ARTWORKS = 10
# Simulators number a card's tokens on from its own passcode.
_TOKENS_OF_A_CARD = 5
MAKE_A_LIBRARY = Message(CommandTip("Make one with: matchledger cards update", "Make one on the Cards page"))
_ADD_A_LIST = Message(
    CommandTip("Add a list that has it, with: matchledger cards add FILE", "Add a list that has it on the Cards page")
)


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

    def in_replay(self, code: int, alias: int = 0, kind: Kind | None = None) -> Printing | None:
        """Only a card that is known to be a token is looked for in its maker: an artwork is numbered the same way."""
        if (card := self.with_code(code, alias)) or kind != "token":
            return card
        for nth in range(_TOKENS_OF_A_CARD):
            if (maker := self.with_code(code - 1 - nth)) and (names := token_names(maker)):
                made = [token for name in names if (token := token_of(maker, name))] or [blank_token(names[0])]
                return replace(made[min(nth, len(made) - 1)], code=code)
        return None

    def name(self, code: int, alias: int = 0, kind: Kind | None = None) -> str:
        """Empty if no list has it."""
        card = self.in_replay(code, alias, kind)
        return card.name if card else ""

    def konami_id(self, card: Printing) -> int | None:
        for shelf in reversed(self.shelves):
            own = card.code and shelf.with_code(card.code)
            if konami_id := shelf.konami_id(own.name if own else card.name):
                return konami_id
        return None

    def name_of_konami_id(self, konami_id: int) -> str:
        """Empty if no list has it."""
        name = next(filter(None, (shelf.name_of_konami_id(konami_id) for shelf in reversed(self.shelves))), "")
        return next((card.name for card in self._listed(name, "ygo")), name)

    def namesakes(self, name: str) -> list[tuple[str, int | None]]:
        """The usual name and the Konami id of each Yu-Gi-Oh! card that is called so in any language."""
        found = []
        for height, shelf in enumerate(self.shelves, 1):
            for card in (card for card in shelf.spelt(bare(name)) if card.game == "ygo"):
                later = (each.with_code(card.code) for each in reversed(self.shelves[height:]) if card.code)
                found.append((next(filter(None, later), card).name, shelf.konami_id(card.name) or self.konami_id(card)))
        return found

    def spellings(self, game: str | None) -> list[str]:
        listed = (each for shelf in self.shelves for each in shelf.spellings(game))
        return list(dict.fromkeys((*listed, *(self._makers if game in (None, "ygo") else ()))))

    def find(self, said: str, game: str | None = None) -> Printing:
        """The one card with that passcode, number or name. Anything less is refused, with suggestions."""
        cards = self.called(said, game)
        if len(cards) == 1:
            return cards[0]
        raise self.refusal(said, game)

    def refusal(self, said: str, game: str | None = None) -> NoSuchCard:
        if cards := self.called(said, game):
            way_out = "Declare the card that made it" if _is_a_token(said) else "Give its passcode or number"
            return NoSuchCard(f"'{said}' could be {_either(map(_told_apart, cards))}", way_out)
        if not self.shelves:
            return NoSuchCard(f"there is no card library in which to find '{said}'", MAKE_A_LIBRARY)
        if game and self.called(said):
            return NoSuchCard(f"'{said}' is a card of another game", "Check the 'rules' line")
        meant = dict.fromkeys(
            next((name for name in (card.name, card.number, *card.names) if bare(name) == spelling), card.name)
            for spelling in (() if bare(said).isdecimal() else near(said, self.spellings(game)))
            for card in self.called(spelling, game)[:1]
        )
        hint = f"Did you mean {_either(repr(name) for name in meant)}?" if meant else _ADD_A_LIST
        return NoSuchCard(f"the card library has no card '{said}'", hint)

    def called(self, said: str, game: str | None = None, at_hand: Iterable[Printing] = ()) -> list[Printing]:
        """The different cards that it could equally mean. A token is first looked for in the cards `at_hand`."""
        listed = self._listed(said, game)
        if (
            game not in (None, "ygo")
            or not _is_a_token(said)
            or any(each.kind not in (None, "token") for each in listed)
        ):
            return listed
        near_by, anywhere = (makers.get(bare(said), []) for makers in (_by_token(at_hand), self._makers))
        if made := _made_by(near_by) or _made_by(anywhere):
            return [replace(made[0], code=listed[0].code, names=listed[0].names)] if listed and not made[1:] else made
        return listed or [blank_token(name) for _, name in (*near_by, *anywhere)][:1]

    @cached_property
    def _makers(self) -> dict[str, list[tuple[Printing, str]]]:
        return _by_token(_as_one(card for shelf in self.shelves for card in shelf.mentioning("Token")))

    def _listed(self, said: str, game: str | None) -> list[Printing]:
        key = bare(said)
        if re.fullmatch("[0-9]{1,10}", fold(said)) and (card := self.with_code(int(key))) and game in (None, card.game):
            return [card]
        ranked = [
            ((_closeness(said, card), in_japanese(card), height), card)
            for height, shelf in enumerate(self.shelves)
            for card in shelf.spelt(key)
            if game in (None, card.game)
        ]
        best = max((rank for rank, _ in ranked), default=None)
        cards = [card for rank, card in ranked if rank == best]
        zx = different_cards(said, [card for card in cards if card.game == "zx"], self.shelves)
        cards = [card for card in cards if card.game != "zx"]
        codes = {card.code for card in cards} - {None}
        originals = [card for card in cards if card.alias not in codes] or cards
        # Reprints are one card, and the first stands for them.
        different: dict[object, Printing] = {}
        for card in originals:
            different.setdefault(_facts(card), card)
        return [*(self._completed(card, ranked) for card in different.values()), *zx]

    def _completed(self, card: Printing, namesakes: Sequence[tuple[object, Printing]]) -> Printing:
        """One list may have the passcode that another lacks."""
        code = card.code or next((each.code for _, each in namesakes if each.name == card.name and each.code), None)
        return (code and self.with_code(code)) or card


def merged(shelves: Iterable[Shelf]) -> list[Printing]:
    """Several lists of passcodes as one."""
    return _as_one(card for shelf in shelves for card in shelf.cards())


def _as_one(versions: Iterable[Printing]) -> list[Printing]:
    cards: dict[int | str, Printing] = {}
    for card in versions:
        cards[card.key] = _overridden(cards[card.key], card) if card.key in cards else card
    return list(cards.values())


def _is_a_token(said: str) -> bool:
    return bare(said).endswith("token")


def _by_token(cards: Iterable[Printing]) -> dict[str, list[tuple[Printing, str]]]:
    """By a token's bare name, each card that names it, and how that spells it."""
    found: dict[str, list[tuple[Printing, str]]] = {}
    for card in cards:
        for name in token_names(card):
            found.setdefault(bare(name), []).append((card, name))
    return found


def _made_by(makers: Iterable[tuple[Printing, str]]) -> list[Printing]:
    """One for each set of figures. What any of the makers says of its fate is kept, as it could matter."""
    tokens = sorted(filter(None, (token_of(*each) for each in makers)), key=lambda token: bool(token.text))
    return list({replace(token, text=""): token for token in tokens}.values())


def _closeness(said: str, card: Printing) -> int:
    """Some names differ only in a hyphen, and one card's name in one language can be another's in English."""
    if fold(said) in (fold(card.name), fold(card.number)):
        return 3
    if fold(said) in map(fold, card.names):
        return 2 if bare(said) == bare(card.name) else 1
    return 2 if bare(said) == bare(card.name) else 0


def _facts(card: Printing) -> object:
    return card.name, card.kind, card.atk, card.defense, card.tribes, card.code and card.text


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
