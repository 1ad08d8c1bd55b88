"""A printed card as a log needs it: its tags, and what its text does."""

import re

from ledger.cards.spelling import is_english
from ledger.cards.text.reading import read_card
from ledger.events import Printing
from ledger.events.sentences import Sentence, Unread

_COLOURS = {
    **dict.fromkeys("红赤", "Red"),
    **dict.fromkeys("蓝青", "Blue"),
    **dict.fromkeys("黑黒", "Black"),
    **dict.fromkeys("绿緑", "Green"),
    **dict.fromkeys("无無", "Colourless"),
    "白": "White",
}
# The games whose English text can be read.
_READERS = {"ygo": read_card}
_NOT_READ = (Unread(("anything",)), Unread(("effect", "trigger"), zones=("anywhere",)))


def tags_of(card: Printing) -> tuple[str, ...]:
    colours = (*card.colours, *(_COLOURS.get(colour, "") for colour in card.colours))
    return tuple(dict.fromkeys(filter(None, (*card.tribes, *card.types, card.attribute, *colours))))


def sentences_of(card: Printing) -> tuple[Sentence, ...]:
    texts = [text for text in (card.pendulum_text, card.text) if text]
    read = _READERS.get(card.game)
    flavour = bool(card.tribes) and "Normal" in card.types and not card.pendulum_text
    if read and card.kind and (flavour or not texts or is_english(" ".join(texts))):
        return read(card)
    # Where its sentences end is not known either.
    return tuple(Sentence(re.sub(r"\s+", " ", text), unread=_NOT_READ) for text in texts)
