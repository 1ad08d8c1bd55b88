"""Card text: phrases are cut, repeated and swapped. What is read must be storable, have words, and play."""

import tempfile
from pathlib import Path

from msgspec import json as stored

from ledger.cardtext.ygo_en import read_card
from ledger.errors import BadInput
from ledger.events import Printing
from ledger.events.effects import Effect, is_unread
from projections.reports.effect_words import readings
from tests.fuzz.plays import ACTIVATED
from tests.fuzz.target import Target, look_at
from tests.ledger.cardtext.boards import ATTACKED, CONTINUOUS, TRIGGERS, monster, play

PHRASES = (*',;:()"●.²\0\n', "and", "or", "if", "while", "it", "except", "also", "0", "9" * 12, "for each", "Level 4")
USED = "A has Subject; A has Imp in hand; B has Ogre; effect Subject on Ogre; turn B"


def samples():
    return [text.encode() for text in (*ACTIVATED, *(text for text, *_ in (*CONTINUOUS, *TRIGGERS)))]


def change(chance, data, scramble):
    words, other = data.decode(errors="replace").split(" "), chance.choice(samples()).decode().split(" ")
    for _ in range(chance.randint(1, 3)):
        at, start = chance.randrange(len(words) + 1), chance.randrange(len(other))
        piece = other[start : start + chance.randint(1, 8)]
        words[at : at + chance.randint(0, 2)] = chance.choice((piece, piece, piece * 30, [chance.choice(PHRASES)], []))
    return " ".join(words).encode()


def is_read(path):
    text = path.read_bytes().decode(errors="replace")
    for kind in ("equip", "trap", "monster"):
        effects = read_card(Printing("Subject", kind=kind, text=text, types=("Effect",)))
        assert stored.decode(stored.encode(effects), type=tuple[Effect, ...]) == effects
        assert all(each.status for each in readings(effects))
    with tempfile.TemporaryDirectory() as folder:
        cards = [monster("Subject", text)]
        look_at(play(Path(folder), cards, ATTACKED))
        try:
            used = play(Path(folder), cards, USED)
        except BadInput:
            return False
    look_at(used)
    return not is_unread(effects)


TARGET = Target("fuzz.txt", samples, change, is_read)
