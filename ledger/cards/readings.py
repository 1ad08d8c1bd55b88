"""Keeps what the grammar made of a replay's card texts, in the user's folder, since every audit asks again.

Only readings are kept, never verdicts. The folder can be deleted at any time, and an audit works without it.
"""

import os
from contextlib import suppress
from functools import cache, lru_cache
from hashlib import blake2b
from pathlib import Path

import msgspec

from ledger.cardtext.ygo_en import read_card
from ledger.cardtext.ygo_en.excerpts import Excerpt, excerpt
from ledger.events import Printing
from ledger.events.effects import Bearing, Effect
from ledger.system.user_folder import home
from ledger.version import VERSION


def effects_about(card: Printing, bearing: Bearing, *, activated: bool) -> tuple[Effect, ...]:
    """Of an English text: at least the effects that bear on that, or without `activated` those that start no chain."""
    wanted = excerpt(card, bearing, activated=activated)
    return reading_of(card, wanted) if wanted else ()


@lru_cache(maxsize=20_000)
def reading_of(card: Printing, only: Excerpt | None = None) -> tuple[Effect, ...]:
    # An audit opens a thousand of these, which pathlib and a buffer would make twice as slow.
    file = os.path.join(home(), "readings", _digest(msgspec.json.encode((card, only))).hex())
    with suppress(OSError, msgspec.DecodeError), open(file, "rb", buffering=0) as opened:
        seal, _, kept = opened.read().partition(b"\n")
        if seal == _seal(kept):
            return msgspec.json.decode(kept, type=tuple[Effect, ...])
    effects = read_card(card, only)
    kept = msgspec.json.encode(effects)
    with suppress(OSError):
        Path(file).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        Path(file).write_bytes(_seal(kept) + b"\n" + kept)
    return effects


def _seal(kept: bytes) -> bytes:
    """It does not fit a file that is damaged, half written, or from another grammar. That card is then read again."""
    return _digest(_grammar() + kept).hex().encode()


@cache
def _grammar() -> bytes:
    package = Path(__file__).parents[1]
    sources = sorted(path for folder in ("cardtext", "events") for path in (package / folder).rglob("*.py"))
    return _digest(b"".join((VERSION.encode(), *(path.read_bytes() for path in sources))))


def _digest(data: bytes) -> bytes:
    return blake2b(data, digest_size=16).digest()
