"""What must hold for any input: a match on which every view works, or a clean refusal."""

import random
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ledger import events as ev
from ledger.errors import LedgerError
from ledger.proof import chain
from projections.hearing.audit import audit
from projections.hearing.rule_comparison import under_rules
from projections.intake.reader import read_matches
from projections.intake.soundness import check_soundness
from projections.reports.hidden_cards import audit_for
from projections.reports.impact import impact
from projections.reports.snapshot import board_at
from projections.reports.story import history
from projections.reports.views import View
from projections.reports.why import why


def reads(path):
    """Whether the file was read. Once it is, even a refusal from a view is a fault."""
    try:
        matches = read_matches(path)
    except LedgerError as error:
        assert str(error).strip()
        return False
    for match in matches:
        look_at(match)
    return bool(matches)


def look_at(match):
    stored = chain.decode(match.id, chain.encode(match.entries))
    assert [entry.event for entry in stored.entries] == [entry.event for entry in match.entries]
    # Or its export could not be imported.
    check_soundness(stored)
    result, chance = audit(stored), random.Random(len(stored.entries))
    if result.source == "duelingbook" and not match.head:
        assert not result.errors, "a manual simulator's record proves no mistake"
    for view in (None, View(chance.choice((None, None, 0, 1)))):
        assert len(history(stored, view=view)) == len(stored.entries)
        board_at(stored, chance.choice((None, chance.randint(1, len(stored.entries)))), view=view)
    audit_for(stored, view)
    # These referee the stated causes again, and may find that the game cannot go on.
    if result.source == "log":
        with suppress(LedgerError):
            under_rules(stored, "zx-2012" if result.rules.startswith("zx") else "ygo-2010")
    if result.errors:
        with suppress(LedgerError):
            impact(stored)
    if not any(isinstance(entry.event, ev.Rewound) for entry in stored.entries):
        cards = [entry.event.card for entry in stored.entries if isinstance(entry.event, ev.CardDeclared)]
        if cards := [fate.card.id for fate in result.destructions] or cards:
            assert why(stored, chance.choice(cards))


def scrambled_bytes(chance, data):
    data = bytearray(data or b"\0")
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(data) or 1)
        new = bytes([chance.choice((0, 1, 0x7F, 0xFF, chance.randrange(256)))]) * chance.choice((0, 1, 1, 1, 2, 4))
        data[at : at + (len(new) if chance.random() < 0.7 else chance.choice((0, 1, 20)))] = new
    return bytes(data)


@dataclass
class Target:
    """`change` knows the format. It is given a random source, a file, and a function that changes any bytes."""

    file: str
    samples: Callable[[], list[bytes]]
    change: Callable[[random.Random, bytes, Callable[[bytes], bytes]], bytes]
    check: Callable[[Path], bool] = reads

    def changed(self, chance, data, scramble=None):
        scramble = scramble or (lambda some: scrambled_bytes(chance, some))
        return scramble(data) if chance.random() < 0.12 else self.change(chance, data, scramble)

    def holds(self, folder, data):
        path = Path(folder, self.file)
        path.write_bytes(data)
        return self.check(path)
