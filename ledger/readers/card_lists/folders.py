"""Which card databases an EDOPro folder holds, in the order that EDOPro loads them."""

import os
from functools import lru_cache
from pathlib import Path

from ledger.readers.card_lists.languages import in_chosen_language
from ledger.system.databases import is_database, is_side_file

_EDOPRO_FOLDERS = ("expansions", "repositories", "config/languages")


def find_card_databases(replay: Path) -> list[Path]:
    """The databases of the EDOPro folder in whose `replay` folder this file lies, if it does."""
    return list(_databases_above(Path(os.path.abspath(replay)).parent))


@lru_cache(maxsize=1024)
def _databases_above(folder: Path) -> tuple[Path, ...]:
    for replays in (folder, *folder.parents):
        if replays.name.lower() == "replay":
            home = replays.parent
            files = [home / "cards.cdb", *(file for name in _EDOPRO_FOLDERS for file in _within(home / name))]
            if found := tuple(filter(is_whole_database, in_chosen_language(files, home))):
                return found
    return ()


def databases_in(folder: Path) -> list[Path]:
    return [file for file in in_chosen_language(_within(folder), folder) if is_whole_database(file)]


def _within(folder: Path) -> list[Path]:
    """The databases under a folder, shallow files first, so that updates override the base database as in EDOPro."""
    files = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        files += [Path(parent, name) for name in names if name.lower().endswith(".cdb")]
    return sorted(files, key=lambda file: (len(file.parts), file))


def is_whole_database(file: Path) -> bool:
    return is_database(file) and not is_side_file(file)
