"""Adds card lists to the library, removes them, and shows a card."""

import gc
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from ledger import limits
from ledger.cards.catalogue import merged
from ledger.cards.library import Added, CardList, Library
from ledger.cards.official_rulings import KIND
from ledger.cards.shelf import ListShelf
from ledger.errors import NotFound, Refused, bad_input
from ledger.events import Printing
from ledger.messages import CommandTip
from ledger.names import valid_unicode
from ledger.readers.card_lists.card_files import card_files_in, is_card_file, shelf_of
from ledger.readers.card_lists.cdb import WAY_OUT
from ledger.readers.card_lists.folders import databases_in
from ledger.readers.card_lists.konami_qa import QA_WAY_OUT, is_a_ruling, read_rulings
from ledger.readers.files import File
from ledger.readers.notation.known_card import is_known, look_up
from ledger.readers.text_encoding import decode_text
from projections.desk.desk import Actor, Desk
from projections.intake.card_sources import CardSources, cards_by_game, named_card_files, printed_cards
from projections.reports.effect_words import Reading, readings
from projections.rules.games import GAMES

YAML_YUGI = "https://dawnbrandbots.github.io/yaml-yugi/cards.json"


class Shown(Struct, frozen=True):
    """A card, and how its text was read. As JSON it is `cards show --json`."""

    card: Printing
    sentences: list[Reading]
    # How many abilities a card file gives it.
    typed: int


def add_cards(desk: Desk, actor: Actor, sources: Sequence[str]) -> list[Added]:
    """Adds card lists from files, folders or addresses. If any cannot be read, the library stays as it was."""
    actor.as_judge("add cards to the library")
    return _add(desk, [each for source in sources for each in _lists(desk, source)])


def add_files(desk: Desk, actor: Actor, files: Mapping[str, Path]) -> list[Added]:
    """Adds uploaded lists. The library knows each by its name, which is only a label, and not by its path."""
    actor.as_judge("add cards to the library")
    return _add(desk, [_list(path, name, name) for name, path in files.items()])


def _add(desk: Desk, lists: Sequence[CardList]) -> list[Added]:
    library = Library()
    with desk.progress("Adding cards") as report:
        library.add(lists, report)
    left_out = {each.origin: each.left_out for each in lists}
    return [replace(each, left_out=left_out[each.source]) for each in library.sources() if each.source in left_out]


def list_sources(actor: Actor) -> list[Added]:
    actor.as_judge("list the library's sources")
    return Library().sources()


def has_cards(desk: Desk, actor: Actor) -> bool:
    return bool(desk.cards or any(each.cards for each in list_sources(actor)))


def remove_source(actor: Actor, said: str) -> Added:
    """Removes a list, which is named by its whole path or address, or by its file's name."""
    actor.as_judge("remove cards from the library")
    library = Library()
    sources = library.sources()
    found = [each for each in sources if each.source in (said, os.path.abspath(said))]
    found = found or [each for each in sources if re.split(r"[/\\]", each.source)[-1] == said]
    if len(found) != 1:
        raise NotFound(f"'{said}' is not one source of the library", CommandTip("'matchledger cards list' shows them"))
    library.remove(found[0].source)
    return found[0]


def show_card(desk: Desk, actor: Actor, said: str) -> Shown:
    """Looks a card up, as a `has` line would."""
    actor.as_judge("look into the library")
    sources = CardSources([Path(each) for each in desk.cards])
    for game in GAMES:
        typed = sources.kept(game) | printed_cards(partial(named_card_files, sources.paths), None, game)
        if is_known(said, game, sources.catalogue, typed):
            card = look_up(said, game, sources.catalogue, typed)
            return Shown(card.printing, readings(card.printed, game), len(card.typed))
    raise sources.catalogue.refusal(said)


def _lists(desk: Desk, source: str) -> Iterator[CardList]:
    if re.match(r"(?i)https?://", source):
        from ledger.system.download import downloaded

        if "@" in source.split("/")[2]:
            raise Refused("an address with a user name or password cannot be used. Download the file, and add that")
        with desk.progress("Downloading, in MB") as report, downloaded(source, limits.CARD_LIST_BYTES, report) as file:
            found = _list(file, source, source)
            # Windows cannot delete a database that is still open.
            gc.collect()
        yield found
    elif os.path.isdir(source):
        yield from _in_folder(Path(source))
    else:
        yield _list(Path(source), source, os.path.abspath(source))


def _in_folder(folder: Path) -> Iterator[CardList]:
    databases, card_files = databases_in(folder), card_files_in([folder])
    # EDOPro's folder has thousands of pictures to look through, and no Q&A.
    rulings = [] if databases else read_rulings(folder, str(folder))
    if not (databases or card_files or rulings):
        cause = "this folder has no card database (.cdb), card file (.cards) or official Q&A"
        raise bad_input(str(folder), "", cause, WAY_OUT)
    if rulings:
        yield CardList(valid_unicode(os.path.abspath(folder)), KIND, len(rulings), rulings=rulings)
    if databases:
        cards = merged(shelf_of(file, str(file))[1] for file in databases)
        yield CardList(valid_unicode(os.path.abspath(folder)), "EDOPro folder", len(cards), cards)
    for file in card_files:
        yield _list(file, str(file), os.path.abspath(file))


def _list(file: Path, label: str, origin: str) -> CardList:
    if is_card_file(Path(label)):
        text = decode_text(File(file).read(), label)
        count = max(len(set(cards.values())) for cards in cards_by_game(text, label).values())
        found = CardList(valid_unicode(origin), "card file", count, notation=text)
    elif os.path.isfile(file) and File(file).kind() == "zip":
        if not (rulings := read_rulings(file, label)):
            raise bad_input(label, "", "this zip archive has no official Q&A", "If it holds card lists, unpack it")
        found = CardList(valid_unicode(origin), KIND, len(rulings), rulings=rulings)
    elif os.path.isfile(file) and label.lower().endswith(".json") and is_a_ruling(File(file)):
        raise bad_input(label, "", "it is only one ruling of the official Q&A", QA_WAY_OUT)
    else:
        left_out: list[str] = []
        kind, shelf = shelf_of(file, label, left_out)
        cards = list(shelf.cards())
        ids = shelf.konami_ids if isinstance(shelf, ListShelf) else {}
        found = CardList(valid_unicode(origin), kind, len(cards), cards, left_out=tuple(left_out), konami_ids=ids)
    if not found.count:
        raise bad_input(label, "", "it has no cards", "Check that it is the right file")
    return found
