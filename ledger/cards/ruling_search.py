"""Finds the official rulings that name some cards, and puts the reader's card names into them."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import msgspec
from msgspec.structs import replace

from ledger.cards.catalogue import Catalogue
from ledger.cards.library import Library
from ledger.cards.official_rulings import CARD_ID, OfficialRuling, id_key, quotations
from ledger.cards.spelling import spellings
from ledger.events import Printing

# What a card counts for, if it first comes up in the title, the question or the answer.
_PARTS = (1.0, 0.6, 0.3)
_KANA_OR_KANJI = re.compile("[\u3040-\u30ff\u4e00-\u9fff]")
_decode = msgspec.json.Decoder(OfficialRuling).decode


class RulingSearch:
    def __init__(self, library: Library, catalogue: Catalogue) -> None:
        self.library, self.catalogue = library, catalogue
        self.count = sum(each.rulings for each in library.sources())
        self._called, self._name_of = cache(catalogue.namesakes), cache(catalogue.name_of_konami_id)

    def can_find(self, card: Printing) -> bool:
        """Whether its list gives either of the things that the Q&A knows a card by."""
        return bool(self.catalogue.konami_id(card) or any(map(_KANA_OR_KANJI.search, (card.name, *card.names))))

    def closest(self, cards: Sequence[Printing]) -> list[tuple[int, list[Printing]]]:
        """The number of each ruling that names any of the cards, with those that it names.

        A card counts for more the fewer rulings name it, and the earlier in the ruling it comes up. A ruling counts for
        less the more other cards it names. Of two that are as close, the newer is first.
        """
        weights: dict[int, float] = defaultdict(float)
        named: dict[int, list[Printing]] = defaultdict(list)
        facts: dict[int, tuple[int, str]] = {}
        for card in cards if self.count else ():
            mentions = self._mentions(card)
            for fid, (part, size, date) in mentions.items():
                weights[fid] += _PARTS[part] * math.log(1 + self.count / len(mentions))
                named[fid].append(card)
                facts[fid] = size, date

        def closeness(fid: int) -> tuple[float, str, int]:
            size, date = facts[fid]
            return weights[fid] * math.sqrt(len(named[fid]) / max(size, len(named[fid]))), date, fid

        return [(fid, named[fid]) for fid in sorted(named, key=closeness, reverse=True)]

    def ruling(self, fid: int) -> OfficialRuling | None:
        """The ruling, with each card called as the card lists call it."""
        rows = self.library.rows("SELECT ruling FROM rulings WHERE fid = ?", fid) if self.count else []
        if not rows:
            return None
        try:
            found = _decode(rows[0][0])
        except (ValueError, TypeError, msgspec.DecodeError) as error:
            raise self.library.damaged(error) from None
        parts = {part: self._renamed(getattr(found, part), found.cards) for part in ("title", "question", "answer")}
        return replace(found, **parts)

    def _mentions(self, card: Printing) -> dict[int, tuple[int, int, str]]:
        def listed(key: str) -> dict[int, tuple[int, int, str]]:
            rows = self.library.rows("SELECT fid, part, cards, date FROM mentions WHERE card = ?", key)
            return {fid: (part, size, date) for fid, part, size, date in rows}

        quoted = {fid: each for spelling in sorted(spellings(card)) for fid, each in listed(spelling).items()}
        if not (konami_id := self.catalogue.konami_id(card)):
            return quoted
        # A quoted name can also be an archetype's, so the id decides.
        return {fid: min(each, quoted.get(fid, each)) for fid, each in listed(id_key(konami_id)).items()}

    def _renamed(self, text: str, cards: Sequence[int]) -> str:
        for start, end in reversed([*quotations(text)]):
            known = self._called(text[start:end])
            names = {name for name, id_ in known if id_ in cards} or {name for name, id_ in known if not id_}
            if len(names) == 1:
                text = text[:start] + names.pop() + text[end:]
        return CARD_ID.sub(lambda id_: self._name_of(int(id_[1])) or f"card {id_[1]}", text)
