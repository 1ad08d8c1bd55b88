"""The card library as a floor call uses it: kept open between requests, and searched as a name is typed."""

import os
from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache, partial
from heapq import nsmallest
from pathlib import Path

from ledger.cards.catalogue import NoSuchCard
from ledger.cards.library import Library
from ledger.cards.spelling import bare, near
from ledger.events import Printing
from ledger.readers.card_lists.card_files import card_files_in
from ledger.readers.notation import Typed
from ledger.readers.notation.known_card import KnownCard, look_up
from projections.desk.desk import Desk
from projections.intake.card_sources import CardSources, named_card_files, printed_cards
from projections.rules.games import GAMES

MOST_SUGGESTIONS = 6
# A spelling may be in any language, so more are looked up than are shown.
_LOOKED_UP = 40


class GameLibrary:
    """One game's cards."""

    def __init__(self, sources: CardSources, game: str) -> None:
        self.game, self.catalogue = game, sources.catalogue
        self.typed: dict[str, Typed] = sources.kept(game)
        self.typed = self.typed | printed_cards(partial(named_card_files, sources.paths), None, game)
        self.spellings = self.catalogue.spellings(game)
        # Each step of a call needs all of its cards again.
        self._found: dict[str, KnownCard] = {}

    def card(self, name: str, at_hand: Collection[Printing] = ()) -> KnownCard:
        """A card that the library lacks can be among a match's own, which are `at_hand`."""
        if name in self._found:
            return self._found[name]
        try:
            return self._found.setdefault(name, look_up(name, self.game, self.catalogue, self.typed))
        except NoSuchCard:
            own = next((each for each in at_hand if each.kind and called(each) == name), None)
            # A replay has a passcode of its own for each token and each other artwork.
            if own := own or (self.catalogue.in_replay(int(name)) if name.isdecimal() and len(name) < 11 else None):
                return KnownCard.of(own)
            raise

    def suggest(self, said: str) -> list[Printing]:
        """By any words of a name, in any order; or failing that, with a slip or two."""
        key, words = bare(said), sorted(map(bare, said.split()), key=len, reverse=True)
        if not key:
            return []
        fitting = self.spellings
        for word in words:
            fitting = [each for each in fitting if word in each]
        best = nsmallest(_LOOKED_UP, fitting, key=lambda each: (not each.startswith(key), len(each), each))
        best += nsmallest(_LOOKED_UP, fitting, key=lambda each: (len(each), each))
        names = dict.fromkeys((said, *(best or near(said, self.spellings, MOST_SUGGESTIONS))))
        cards = [card for name in names for card in self.catalogue.called(name, self.game) if card.kind]
        for name, each in self.typed.items():
            if all(word in bare(each.printed.name or name) for word in words):
                with suppress(NoSuchCard):
                    cards.append(self.card(name).printing)
        # Reprints and other artworks are one card.
        different: dict[object, Printing] = {}
        for card in cards:
            different.setdefault((card.name, card.power, card.colours, card.atk), card)
        return sorted(different.values(), key=lambda card: _rank(card.name, key, words))[:MOST_SUGGESTIONS]


def _rank(name: str, key: str, words: list[str]) -> tuple[bool, ...]:
    """Its own name before a translation, and the start of a word before the middle of one."""
    whole, parts = bare(name), [bare(part) for part in name.replace("-", " ").split()]
    begins = all(any(part.startswith(word) for part in parts) for word in words)
    return whole != key, not whole.startswith(key), not begins, not all(word in whole for word in words)


def called(card: Printing) -> str:
    """What finds exactly this card again."""
    return str(card.code or card.number or card.name)


def library_of(desk: Desk, game: str) -> GameLibrary:
    paths = tuple(Path(each) for each in desk.cards)
    files = (Library().file, *paths, *card_files_in(paths))
    return _opened(paths, game, tuple((file, _stamp(file)) for file in files))


def _stamp(file: Path) -> tuple[int, int] | None:
    try:
        found = os.stat(file)
    except OSError:
        return None
    return found.st_mtime_ns, found.st_size


@lru_cache(maxsize=len(GAMES))
def _opened(paths: tuple[Path, ...], game: str, _stamps: object) -> GameLibrary:
    return GameLibrary(CardSources(paths), game)
