"""Japanese card text: phrases are cut, repeated and swapped. What is read must be storable, have words, and play."""

import re
import tempfile
from pathlib import Path

from msgspec import json as stored

from ledger.cardtext.zx_ja import read_card
from ledger.errors import BadInput
from ledger.events import Printing
from ledger.events.effects import Effect, is_unread
from projections.reports.effect_words import readings
from tests.fuzz.target import Target, look_at
from tests.ledger.cardtext.zx_ja.boards import ATTACKS, CASES, HERE, USED, play

PHRASES = (*"、。「」“”()[]●〈〉〔〕≪≫\0\n²", "0", "9" * 12, "〔0〕", "か", "と", "かわりに", "【効果】", "≪自≫")
# By how the text begins.
BOARDS = {"≪起≫": f"{HERE}; effect Subject on pup", "≪イベ": f"{USED} on ox"}


def samples():
    return [text.encode() for text, *_ in CASES]


def _phrases(data):
    return re.split("(?<=[、。】≫をの])", data.decode(errors="replace"))


def change(chance, data, scramble):
    words, other = _phrases(data), _phrases(chance.choice(samples()))
    for _ in range(chance.randint(1, 2)):
        at, start = chance.randrange(len(words) + 1), chance.randrange(len(other))
        piece = other[start : start + chance.randint(1, 5)]
        words[at : at + chance.randint(0, 2)] = chance.choice((piece, piece, piece * 30, [chance.choice(PHRASES)], []))
    return "".join(words).encode()


def is_read(path):
    text = path.read_bytes().decode(errors="replace")
    for kind in ("event", "zx"):
        effects = read_card(Printing("Subject", "zx", kind=kind, text=text))
        assert stored.decode(stored.encode(effects), type=tuple[Effect, ...]) == effects
        assert all(each.status for each in readings(effects, "zx"))
    with tempfile.TemporaryDirectory() as folder:
        try:
            match = play(Path(folder), text, BOARDS.get(text[:3], ATTACKS))
        except BadInput:
            return False
    look_at(match)
    return not is_unread(effects)


TARGET = Target("fuzz.txt", samples, change, is_read)
