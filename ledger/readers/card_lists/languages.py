"""Which of an EDOPro folder's card databases are translations, and which of those EDOPro would load."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import msgspec

from ledger.errors import BadInput
from ledger.names import fold
from ledger.readers.files import File
from ledger.readers.text_encoding import decode_text


class _Repository(msgspec.Struct):
    repo_name: str = ""
    repo_path: str = ""
    is_language: bool = False
    language: str = ""


class _Configs(msgspec.Struct):
    repos: list[msgspec.Raw] = []


def in_chosen_language(files: Iterable[Path], folder: Path) -> list[Path]:
    """The databases found under `folder`, with one language's last and every other language's left out.

    The language is the one chosen in EDOPro. A `folder` that is itself a translation is kept whole.
    """
    folder = _plain(folder)
    home = next((each for each in (folder, *folder.parents) if os.path.isdir(each / "config")), folder)
    languages = {place: name for place, name in _translations(home) if not folder.is_relative_to(place)}
    chosen = fold(_chosen(home))
    base, translated = [], []
    for file in files:
        spoken = next((languages[place] for place in _plain(file).parents if place in languages), None)
        if spoken is None:
            base.append(file)
        elif fold(spoken) == chosen:
            translated.append(file)
    return base + translated


def _translations(home: Path) -> Iterator[tuple[Path, str]]:
    """Each folder of translations, with its language."""
    for file in ("configs.json", "user_configs.json"):
        for repository in _repositories(home / "config" / file):
            if repository.is_language and (repository.repo_path or repository.repo_name):
                place = home / (repository.repo_path or f"repositories/{repository.repo_name}").replace("\\", "/")
                yield _plain(place), repository.language
    yield from ((place, place.name) for place in home.glob("config/languages/*"))


def _repositories(file: Path) -> Iterator[_Repository]:
    """The repositories in one of EDOPro's config files.

    Players edit these files by hand, and one bad entry must not hide the rest.
    """
    with suppress(msgspec.DecodeError, RecursionError):
        for entry in msgspec.json.decode(_text(file), type=_Configs).repos:
            with suppress(msgspec.DecodeError):
                yield msgspec.json.decode(entry, type=_Repository)


def _chosen(home: Path) -> str:
    found = re.search(r"^language *= *(\S.*)", _text(home / "config" / "system.conf"), re.MULTILINE)
    return found[1] if found else "English"


def _text(file: Path) -> str:
    try:
        return decode_text(File(file).read(), file.name) if os.path.isfile(file) else ""
    except BadInput:
        return ""


def _plain(path: Path) -> Path:
    return Path(os.path.abspath(path))
