"""Where a log's cards come from: the library, the lists that the user named, and card files."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from pathlib import Path

from ledger.cards.catalogue import Catalogue
from ledger.cards.library import Library
from ledger.errors import BadInput
from ledger.readers.card_lists.card_files import card_files_in, catalogue
from ledger.readers.files import File
from ledger.readers.notation import CardLibrary, Typed, read_card_file
from ledger.readers.text_encoding import decode_text
from projections.rules.games import GAMES

# Given the name on a `cards` line, or None for those that the user named elsewhere: each file's name and bytes.
CardFileSource = Callable[[str | None], Iterable[tuple[str, bytes]]]


class CardSources(CardLibrary):
    """The sources of a log's cards. None is opened until a log asks for a card by its name."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self.paths = paths
        self._kept: dict[str, dict[str, Typed]] = {}

    @cached_property
    def catalogue(self) -> Catalogue:
        return catalogue(self.paths)

    def kept(self, game: str) -> dict[str, Typed]:
        if game not in self._kept:
            files = (cards_by_game(text, origin).get(game, {}) for origin, text in Library().card_files())
            self._kept[game] = _together(files)
        return self._kept[game]


def named_card_files(paths: Sequence[Path], _name: str | None = None) -> list[tuple[str, bytes]]:
    return [(str(path), File(path).read()) for path in card_files_in(paths)]


def printed_cards(files: CardFileSource, name: str | None, game: str) -> dict[str, Typed]:
    """The cards in the card files. Files that were named for a whole import may include some for another game."""
    texts = ((decode_text(data, file), file) for file, data in files(name))
    if name is None:
        return _together(cards_by_game(text, file).get(game, {}) for text, file in texts)
    return _together(read_card_file(text, file, game) for text, file in texts)


def cards_by_game(text: str, file: str) -> dict[str, dict[str, Typed]]:
    """The file's cards, for each game in whose words it can be read. It must be readable in one."""
    cards, errors = {}, []
    for game in GAMES:
        try:
            cards[game] = read_card_file(text, file, game)
        except BadInput as error:
            errors.append(error)
    if not cards:
        raise min(errors, key=lambda error: len(error.problems))
    return cards


def _together(files: Iterable[dict[str, Typed]]) -> dict[str, Typed]:
    return {key: card for cards in files for key, card in cards.items()}
