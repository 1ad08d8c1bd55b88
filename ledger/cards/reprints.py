"""Which printings of Z/X cards are one card, and which of them plays.

Z/X has no passcodes. Each reprint has a number of its own, and may be worded anew or listed in another language.
"""

import re
from collections.abc import Sequence
from unicodedata import normalize

from msgspec.structs import replace

from ledger.cards.shelf import Shelf
from ledger.cards.spelling import bare
from ledger.cardtext.zx_ja import is_japanese
from ledger.events import Printing
from ledger.names import fold

# What a card is taken for if its list gives no type. A reprint may give it.
_WITHOUT_A_TYPE = ("untyped", "event")
_HIRAGANA, _KATAKANA = re.compile("[ぁ-ん]"), re.compile("[ァ-ヶ]")
# Signs such as ∀ and ∞ are no punctuation: they make another card's name.
_SIGN = re.compile("[\u2200-\u22ff]")
_REMINDER = re.compile(r"\([^()]*\)")
_DAMAGE_OR_POWER = re.compile(r"\d{3,}")


def different_cards(said: str, found: Sequence[Printing], shelves: Sequence[Shelf]) -> list[Printing]:
    """The cards that these are printings of, each as it plays."""
    cards: list[Printing] = []
    for printing in found:
        card = _as_it_plays(printing, shelves, by_number=bare(said) == bare(printing.number))
        if not any(_are_one(card, other) for other in cards if in_japanese(other) >= in_japanese(card)):
            cards.append(card)
    # A translation that disagrees with the Japanese card of its name is found only by its number.
    japanese = [_name(card) for card in cards if in_japanese(card)]
    return [card for card in cards if in_japanese(card) or _name(card) not in japanese]


def _as_it_plays(card: Printing, shelves: Sequence[Shelf], *, by_number: bool) -> Printing:
    """In Japanese if any list has it so, as only that is read. It keeps all its names."""
    listings = _listed(card.number, shelves) if card.number else []
    listings = [card, *(each for each in listings if each.number == card.number)]
    namesakes = (each for name in dict.fromkeys(each.name for each in listings) for each in _listed(name, shelves))
    printings = [*listings, *(each for each in namesakes if any(_is_reprint(each, own) for own in listings))]
    best = max(printings, key=lambda each: (in_japanese(each), bool(each.colours), by_number and each in listings))
    kinds = (each.kind for each in (best, *printings) if each.kind not in _WITHOUT_A_TYPE)
    names = dict.fromkeys(name for each in (best, *printings) for name in (each.name, *each.names))
    return replace(
        best,
        number=card.number if by_number else best.number,
        names=tuple(name for name in names if name != best.name),
        kind=next(kinds, best.kind),
    )


def _listed(said: str, shelves: Sequence[Shelf]) -> list[Printing]:
    return [card for shelf in reversed(shelves) for card in shelf.spelt(bare(said)) if card.game == "zx"]


def _are_one(card: Printing, other: Printing) -> bool:
    return (bool(card.number) and card.number == other.number) or _is_reprint(card, other)


def _is_reprint(card: Printing, other: Printing) -> bool:
    """A fact that either list leaves out is no difference, and nor is one that they give in different languages."""
    if _name(card) != _name(other) or (card.kind == "token") != (other.kind == "token"):
        return False
    facts: list[tuple[object, object]] = [(card.power, other.power)]
    if in_japanese(card) == in_japanese(other):
        facts += [(set(card.colours), set(other.colours)), (set(card.tribes), set(other.tribes))]
    if in_japanese(card) and in_japanese(other):
        facts += [(card.cost, other.cost), (_amounts(card), _amounts(other))]
    return all(one == another or not (one and another) for one, another in facts)


def _name(card: Printing) -> tuple[str, list[str]]:
    return bare(card.name), _SIGN.findall(fold(card.name))


def in_japanese(card: Printing) -> bool:
    """A card without text is told by its reading, or by its tribes, which other cards' texts name."""
    if card.text or card.game != "zx":
        return card.game == "zx" and is_japanese(card.text)
    return any(map(_KATAKANA.search, card.tribes)) or any(map(_HIRAGANA.search, card.names))


def _amounts(card: Printing) -> set[str]:
    """The damage and Power in its text, which no new wording changes."""
    return set(_DAMAGE_OR_POWER.findall(_REMINDER.sub("", normalize("NFKC", card.text))))
