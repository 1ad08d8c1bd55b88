"""Anonymises matches, with pseudonyms for their people. Event numbers, cards and verdicts stay as they are."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import partial
from typing import Any
from unicodedata import normalize

from msgspec import Struct
from msgspec.structs import replace

from ledger import events as ev
from ledger.names import fold
from projections.formats.registry import format_of
from projections.hearing.judge_calls import without_reason
from projections.model.filing import accounts_of, filed
from projections.model.seat_changes import Seating
from projections.model.substitution import rewritten

LEFT_OUT = "(left out)"
# Fields by what they hold, in whichever event they are.
_PEOPLE = ("judge", "author", "speaker")
_PROSE = frozenset(("text", "reason", "claim", "ruling", "tournament", "round", "table"))
_CARD_IDS = frozenset(
    ("card", "cards", "host", "source", "sources", "monster", "attacker", "target", "saves", "life_card")
)
_NAMING = _PROSE.union(_PEOPLE)
_NO_NAME = frozenset(("the", "head", "floor", "judge", "player", "duelist", "watcher", "xx", "xxx"))
_LATIN = re.compile("[a-z\u00c0-\u024f]")
# What stands between the words of a name that is written as one.
_JOINT = "[_.・-]"
_LINK = re.compile(
    r"(?:https?://|\bwww\.|"
    r"(?<![\w.-])[\w-]{1,60}(?:\.[\w-]{1,60}){0,4}\.(?:com|net|org|be|gg|io|jp|ly|tv)/)[!-~]+",
    re.I | re.A,
)


def _plain(character: str) -> str:
    return re.sub("[\u0300-\u036f]", "", normalize("NFKD", character)).casefold().replace("’", "'")


def _key(name: str) -> str:
    return " ".join("".join(map(_plain, fold(name))).split())


def _letters(number: int) -> str:
    """A number as A, B ... Z, AA. Digits would be taken for seats."""
    return (_letters(number // 26 - 1) if number >= 26 else "") + chr(ord("A") + number % 26)


def _others(match: ev.Match) -> Iterator[tuple[str, str]]:
    """Everybody but the players, each with their role."""
    for entry in match.entries:
        event = entry.event
        if isinstance(event, ev.Chatted):
            yield event.speaker, "Judge" if event.judge else "Watcher"
        elif isinstance(event, ev.NoteAdded):
            yield event.author if event.player is None else "", "Judge"
        elif "judge" in event.__struct_fields__:
            yield getattr(event, "judge"), "Judge"  # noqa: B009


def _names_by_seat(match: ev.Match) -> list[tuple[int, str]]:
    """Every name that each seat has had, including replaced filings and the names under a player's own account."""
    names = [*enumerate(match.opened.players)]
    for entry in match.entries:
        if type(event := entry.event) is ev.MatchFiled:
            names += (*enumerate(event.accounts or ()), *enumerate(event.players or ()))
        elif type(event) is ev.NoteAdded and event.player is not None:
            names.append((event.player, event.author))
    return [(seat, name) for seat, name in names if name.strip()]


def _parts(name: str) -> list[str]:
    """What somebody may be called for short: "Kai" and "Tanaka", or the "kai" of "kai_plays"."""
    words = [word for word in re.findall(r"[^\W0-9_]+", _key(name)) if word not in _NO_NAME]
    if " " not in fold(name) and "・" not in name:
        words = words[:1]
    return [word for word in words if len(word) > 1 or not word.isascii()]


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W0-9_]+", _key(re.sub("(?<=[a-z])(?=[A-Z])", " ", name)))


def _inner_words(account: str) -> list[str]:
    """The words inside an account: the "max" of "Blue_Eyes_Max", and the "ren" of "ShadowRen"."""
    return [word for word in _words(account) if len(word) > 2 and word not in _NO_NAME]


def _run_together(name: str) -> set[str]:
    """The name as one word: "kaitanaka" and "tanakakai", also without its middle names."""
    words = [word for word in _words(name) if word not in _NO_NAME]
    return {"".join(words), words[0] + words[-1], words[-1] + words[0]} if len(words) > 1 else set()


def _breaks_at(text: str, at: int) -> bool:
    """Whether a word can begin or end there. "Ren" is in "GoRen", but not in "parent". Japanese has no spaces."""
    if not (0 < at < len(text) and _LATIN.match(_plain(text[at - 1])[-1:]) and _LATIN.match(_plain(text[at]))):
        return True
    return text[at].isupper() and (text[at - 1].islower() or text[at + 1 : at + 2].islower())


class Pseudonyms:
    """One export's stand-ins for names and match ids. It must first see all of that export's matches."""

    def __init__(self, matches: Iterable[ev.Match]) -> None:
        self.ids: dict[str, str] = {}
        self.names: dict[str, str] = {}
        self._counts: dict[str, int] = {}
        spellings: set[str] = set()
        # Each account, with its owner's real name if any match gives it.
        owners: dict[str, str] = {}
        others: dict[str, str] = {}
        for match in matches:
            self.ids.setdefault(match.id, f"match-{len(self.ids) + 1}")
            for account, real in zip(accounts_of(match), filed(match.entries).players or ("", ""), strict=True):
                if _key(real):
                    self._name(real, "Player")
                if key := _key(account):
                    owners[key] = owners.get(key) or _key(real)
            others |= {name: role for name, role in _others(match) if name.strip() and others.get(name) != "Judge"}
            spellings.update(match.opened.players, filed(match.entries).players or ())
        for account, owner in owners.items():
            self.names.setdefault(account, self._name(owner or account, "Player"))
        for name, role in others.items():
            self._name(name, role)
        named = sorted(name for name in spellings.union(others) if _key(name))
        self._joined = {word: self.names[_key(name)] for name in named for word in _run_together(name)}

    def _name(self, name: str, role: str) -> str:
        if (key := _key(name)) not in self.names:
            self._counts[role] = number = self._counts.get(role, -1) + 1
            self.names[key] = f"{role} {_letters(number)}"
        return self.names[key]

    def scrubbed(self, text: str, local: dict[str, str], *, everybody: bool = True, cased: Collection[str] = ()) -> str:
        """The text without links, and with pseudonyms for the `local` names and the export's other whole names.

        The `cased` names are plain words where they are in small letters, as "will" and "may" are.
        """
        text = _LINK.sub(LEFT_OUT, normalize("NFC", " ".join(text.split())))
        pieces = [_plain(character) for character in text]
        plain, origin = "".join(pieces), [index for index, piece in enumerate(pieces) for _ in piece]
        known = (self.names if everybody else {}, local)
        here = {re.escape(name): new for names in known for name, new in names.items() if name and name in plain}
        if everybody:
            unjointed = re.sub(_JOINT, "", plain)
            here |= {f"{_JOINT}?".join(word): new for word, new in self._joined.items() if word in unjointed}
        places = [(found, new) for pattern, new in here.items() for found in re.finditer(pattern, plain)]
        parts, done = [], 0
        # Of the names that begin at one place, the longest counts.
        for found, new in sorted(places, key=lambda each: (each[0].start(), -each[0].end())):
            start, end = origin[found.start()], origin[found.end() - 1] + 1
            plain_word = text[start:end] == "a" or (found[0] in cased and text[start:end].islower())
            if start >= done and not plain_word and _breaks_at(text, start) and _breaks_at(text, end):
                parts += [text[done:start], new]
                done = end
        return "".join(parts) + text[done:]


class _Anonymiser:
    def __init__(self, match: ev.Match, pseudonyms: Pseudonyms) -> None:
        self.pseudonyms, opened = pseudonyms, match.opened
        self.id = pseudonyms.ids[match.id]
        first, second = (
            pseudonyms.names.get(_key(real) or _key(account), "")
            for real, account in zip(filed(match.entries).players or opened.players, opened.players, strict=True)
        )
        self.players = (first, second)
        people = [(name, pseudonyms.names.get(_key(name), "")) for name, _ in _others(match) if name.strip()]
        people += [(name, self.players[seat] or f"Player {seat + 1}") for seat, name in _names_by_seat(match)]
        self.people = {part: stand_in for name, stand_in in people for part in _parts(name)}
        self.people |= {_key(name): stand_in for name, stand_in in people}
        # A word of an account that is also in a card's name is more likely to mean the card.
        printed = {entry.event.name for entry in match.entries if type(entry.event) is ev.CardDeclared}
        in_cards = set(re.findall(r"\w+", fold(" ".join(filter(None, printed)))))
        inner = {word: stand_in for name, stand_in in people for word in _inner_words(name) if word not in in_cards}
        spaced = ((_words(name), stand_in) for name, stand_in in people)
        whole = {" ".join(words): new for words, new in spaced if len(words) > 1 and not in_cards.issuperset(words)}
        any_case = {part for name, _ in people if name.islower() or " " not in fold(name) for part in _parts(name)}
        self.cased = (inner.keys() | self.people.keys()) - any_case - {_key(name) for name, _ in people}
        self.cased -= pseudonyms.names.keys()
        # An id that is a plain word, such as "final", is left in prose: as a word, it identifies nothing.
        files = (name for name in (match.id, opened.source.file) if not name.isalpha())
        self.local = whole | inner | dict.fromkeys(map(_key, files), self.id) | self.people
        self.cards = self._card_ids(match) if format_of(opened).written else {}
        self.local |= {_key(old): new for old, new in self.cards.items() if _key(old) not in self.people}

    def _card_ids(self, match: ev.Match) -> dict[str, str]:
        """New ids for the cards that a log's writer called after a player, such as `aoi_dragon` or `aoidragon`."""
        ids = dict.fromkeys(entry.event.card for entry in match.entries if type(entry.event) is ev.CardDeclared)
        named = [
            card
            for card in ids
            if any(len(name) > 2 and name in _key(card) for name in self.people)
            or self.pseudonyms.scrubbed(card, self.people, everybody=False) != card
        ]
        free = (f"card{number}" for number in range(1, 2 * len(ids) + 2) if f"card{number}" not in ids)
        return dict(zip(named, free, strict=False))

    def entry(self, entry: ev.Entry) -> ev.Entry:
        event, statement = without_reason(entry).event, entry.statement
        if (cites := getattr(event, "cites", None)) and cites.source == "ledger":
            # It tells of another match, whose people this export may not know.
            event = replace(event, cites=cites.withheld)
        if isinstance(event, ev.Chatted):
            event = replace(event, text=LEFT_OUT, speaker=self._field(event, "speaker", event.speaker))
        elif isinstance(event, ev.Unrecognised):
            event = replace(event, kind=self.pseudonyms.scrubbed(event.kind, self.local), raw="")
        # A gesture names no person, and neither do most kinds of event.
        elif not isinstance(event, ev.Gestured) and (self.cards or statement or _may_name(event)):
            event = rewritten(event, self._field)
        return replace(entry, event=event, statement=statement and rewritten(statement, self._field), recorded_at="")

    def _field(self, owner: Struct, name: str, value: Any) -> Any:
        if isinstance(owner, ev.Source):
            return {"file": value and LEFT_OUT, "sha256": ""}.get(name, value)
        if isinstance(owner, ev.TableKeys):
            return ("", "") if name == "players" else ""
        if name in ("players", "accounts"):
            return self.players
        if name == "part_of":
            return self.pseudonyms.ids.get(value, LEFT_OUT)
        if name == "played_at":
            # To the second, it would find the duel on its site.
            return value[:10]
        if name in _CARD_IDS:
            return (
                self.cards.get(value, value) if isinstance(value, str) else tuple(self.cards.get(c, c) for c in value)
            )
        if name in _PEOPLE and isinstance(value, str):
            return self.people.get(_key(value), "")
        if name in _PROSE and isinstance(value, str) and not value.isdecimal():
            return self.pseudonyms.scrubbed(value, self.local, cased=self.cased)
        if name == "name" and isinstance(owner, ev.CardDeclared) and not owner.code:
            # A printed name stays, even if a player shares a word with it. "Aoi's token" is no printed name.
            own = partial(self.pseudonyms.scrubbed, local=self.people, everybody=False)
            return re.sub(r"^.+(?=['’]s |の)|(?<=\().+(?=\))", lambda owner: own(owner[0]), value)
        return value


def _may_name(event: ev.Event) -> bool:
    if isinstance(event, ev.CardDeclared):
        return bool(event.name) and not event.code
    return isinstance(event, ev.MatchOpened | ev.GameStarted | ev.MatchFiled) or not _NAMING.isdisjoint(
        event.__struct_fields__
    )


def anonymised(match: ev.Match, pseudonyms: Pseudonyms | None = None) -> ev.Match:
    """The match without names, chat, why a judge was called, file names, hashes and times.

    It neither verifies nor imports. Give the same `pseudonyms` for all the matches of one export.
    """
    anonymiser = _Anonymiser(match, pseudonyms or Pseudonyms([match]))
    # Every filing will have the same names, so none could show who changed seats.
    seating = Seating(match.entries)
    entries = [anonymiser.entry(replace(entry, event=seating.reseated(entry.event))) for entry in match.entries]
    return ev.Match(anonymiser.id, entries, mid_action=match.mid_action)
