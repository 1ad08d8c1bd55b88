"""A printed card as a log needs it: its tags, and what its text does."""

import re
from functools import lru_cache

from ledger.cards.spelling import is_english
from ledger.events import Printing
from ledger.events.effects import Effect, unreadable

_COLOURS = {
    **dict.fromkeys("红赤", "Red"),
    **dict.fromkeys("蓝青", "Blue"),
    **dict.fromkeys("黑黒", "Black"),
    **dict.fromkeys("绿緑", "Green"),
    **dict.fromkeys("无無", "Colourless"),
    "白": "White",
}


def tags_of(card: Printing) -> tuple[str, ...]:
    colours = (*card.colours, *(_COLOURS.get(colour, "") for colour in card.colours))
    return tuple(dict.fromkeys(filter(None, (*card.tribes, *card.types, card.attribute, *colours))))


@lru_cache(maxsize=20_000)
def effects_of(card: Printing) -> tuple[Effect, ...]:
    texts = [text for text in (card.pendulum_text, card.text) if text]
    flavour = bool(card.tribes) and "Normal" in card.types and not card.pendulum_text
    if card.game == "ygo" and card.kind and (flavour or not texts or is_english(" ".join(texts))):
        # The grammar takes a while to load, and most commands read no text.
        from ledger.cardtext.ygo_en import read_card

        return read_card(card)
    return tuple(unreadable(re.sub(r"\s+", " ", text)) for text in texts)
