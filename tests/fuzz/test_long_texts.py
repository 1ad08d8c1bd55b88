"""Texts that are built to be hard. Work is counted in calls, which do not depend on the machine."""

import cProfile
import pstats

import pytest
from msgspec import json as stored

from ledger.cardtext.ygo_en import read_card
from ledger.cardtext.ygo_en.words import MOST_CHARACTERS
from ledger.events import Printing
from ledger.events.effects import Effect

# How each begins, what it repeats, and how it ends.
SHAPES = (
    ("Destroy 1 monster ", "(", "it" + ")" * 50),
    ("Destroy 1 monster ", "(except 1 monster ", ")."),
    ("Destroy ", "1 card, ", "and 1 Spell."),
    ("Target 1 ", "Warrior or ", "Beast monster; destroy it."),
    ("Target 1 ", "Warrior, ", "or Beast monster; destroy it."),
    ("", "you can ", "draw 1 card."),
    ("Draw 1 card", ", then you can draw 1 card", "."),
    ("Draw 1 card", " and draw 1 card", "."),
    ("Destroy this card", ", and if you do, destroy it", "."),
    ("Activate 1 of these effects;", "\n● Destroy 1 card.", ""),
    ("", "Apply 1 of these effects.\n● ", "Draw 1 card."),
    ("", "If you control a monster, ", "this card gains 100 ATK."),
    ("If this card is destroyed", " or banished", ": Draw 1 card."),
    ("This card gains 100 ATK", " for each monster", "."),
    ("Cannot be destroyed by battle", ", also it gains 100 ATK", "."),
    ("", "Discard 1 card; ", "draw 1 card."),
    ("", "Once per turn: ", "draw 1 card."),
    ("Destroy ", '"', "."),
    ("Gain ", "9", " LP."),
)
# A printed text can need some hundreds of thousands.
MOST_CALLS = 5_000_000


def texts(opening, repeated, ending):
    """One long sentence, which may be given up early, and many that are each short enough to be tried."""
    sentence = f"{opening}{repeated * 12}{ending} "
    yield opening + repeated * ((MOST_CHARACTERS - len(opening + ending)) // len(repeated)) + ending
    yield sentence * (MOST_CHARACTERS // len(sentence))


@pytest.mark.parametrize("shape", SHAPES, ids=lambda shape: shape[1].strip())
def test_a_hard_text_is_read_with_limited_work_and_can_be_stored(shape):
    for text in texts(*shape):
        with cProfile.Profile() as profile:
            effects = read_card(Printing("Subject", kind="monster", text=text, types=("Effect",)))
        assert pstats.Stats(profile).total_calls < MOST_CALLS
        assert effects and stored.decode(stored.encode(effects), type=tuple[Effect, ...]) == effects
