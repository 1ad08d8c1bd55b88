"""A printed card as a match needs it: its tags, and what its text does."""

import re
from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from ledger.cards.spelling import ICONS, is_english
from ledger.cardtext import ygo_en, zx_ja
from ledger.events import Printing
from ledger.events import effects as fx
from ledger.events.effects import THIS, Effect, UnknownAbility, unreadable
from ledger.events.words import ATTRIBUTES, MONSTER_TYPES, OWN_METHODS, Way

# Each spelling of a Z/X colour, with what typed abilities and printed texts call it.
_COLOURS = {
    **dict.fromkeys(("red", "赤", "红"), ("Red", "赤")),
    **dict.fromkeys(("blue", "青", "蓝"), ("Blue", "青")),
    **dict.fromkeys(("white", "白"), ("White", "白")),
    **dict.fromkeys(("black", "黒", "黑"), ("Black", "黒")),
    **dict.fromkeys(("green", "緑", "绿"), ("Green", "緑")),
    **dict.fromkeys(("colourless", "colorless", "無", "无"), ("Colourless", "無")),
}
# A whole sentence about the card itself: "... unless" and "... (but can be Set)" leave a way open.
_NO_NORMAL_SUMMON = re.compile(
    r"(?:^|[.)]\s)(?:Cannot|This (?:card|monster) cannot) be Normal Summoned(?:/Set| or Set)\.", re.MULTILINE
)
# A token has no effects, but the card that made it can say what comes of its battles and its destruction.
OF_ITS_FATE = re.compile(r"\b(?:is|be) destroyed|involving it")
_FATE = UnknownAbility(("battle", "effect-destruction", "battle-damage"), THIS)


def tags_of(card: Printing) -> tuple[str, ...]:
    colours = (*card.colours, *(each for colour in card.colours for each in _COLOURS.get(colour.lower(), ())))
    return tuple(dict.fromkeys(filter(None, (*card.tribes, *card.types, card.attribute, *colours))))


def with_tags(card: Printing, tags: Sequence[str]) -> Printing:
    """With a type line that is made of these words."""
    if card.game != "ygo":
        colours, icons = (tuple(tag for tag in tags if tag.lower() in known) for known in (_COLOURS, ICONS))
        return replace(card, colours=colours, types=icons, tribes=tuple(t for t in tags if t not in colours + icons))
    tribes = tuple(tag.title() for tag in tags if tag.lower() in MONSTER_TYPES)
    attribute = next((tag.upper() for tag in tags if tag.lower() in ATTRIBUTES), "")
    types = tuple(tag.title() for tag in tags if tag.lower() not in (*MONSTER_TYPES, *ATTRIBUTES))
    card = replace(card, tribes=tribes, attribute=attribute, types=tuple(dict.fromkeys(types)))
    if "Link" in types:
        return replace(card, level=None, link=card.level)
    return replace(card, level=None, rank=card.level) if "Xyz" in types else card


def usual_summon(card: Printing, tags: tuple[str, ...]) -> Way:
    """How a monster is taken to have come onto the field."""
    lowered = {tag.lower() for tag in tags}
    special = card.kind == "token" or _NO_NORMAL_SUMMON.search(card.text)
    return next((way for way in OWN_METHODS if way in lowered), "special" if special else "normal")


def _texts(card: Printing) -> list[str]:
    return [text for text in (card.pendulum_text, card.text) if text]


def is_legible(card: Printing) -> bool:
    """Whether it is a Yu-Gi-Oh! card whose effects, if it has any, are in English."""
    texts = _texts(card)
    flavour = bool(card.tribes) and "Normal" in card.types and not card.pendulum_text
    return card.game == "ygo" and bool(card.kind) and (flavour or not texts or is_english(" ".join(texts)))


def _standing(effect: Effect) -> Effect:
    """What a Spell or Trap does "while this card is face-up" also holds if it was played before the record began."""
    steps = fx.in_turn(effect.body) if effect.kind == "card" else ()
    lasting = [each for each in steps if isinstance(each, fx.Grant) and each.lasts == "source"]
    for step in (each for each in lasting if not any(fx.find(fx.Ref | fx.Choice | fx.Outcome, each))):
        body = fx.swapped(effect.body, step, fx.Sequence(()))
        effect = replace(effect, body=body, abilities=(*effect.abilities, step.ability))
    return effect


@lru_cache(maxsize=20_000)
def effects_of(card: Printing) -> tuple[Effect, ...]:
    if card.kind == "token" and "Normal" in card.types and OF_ITS_FATE.search(card.text):
        return (Effect(kind="continuous", text=" ".join(card.text.split()), abilities=(_FATE,)),)
    if is_legible(card):
        return tuple(map(_standing, ygo_en.read_card(card)))
    if card.game == "zx" and zx_ja.is_japanese(card.text):
        return zx_ja.read_card(card)
    return tuple(unreadable(re.sub(r"\s+", " ", text)) for text in _texts(card))
