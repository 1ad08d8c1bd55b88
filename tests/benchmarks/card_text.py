"""How much of a card list's text is read, and how quickly."""

import csv
import time

from ledger.cards.in_play import effects_of
from ledger.events import effects as fx
from ledger.readers.card_lists.card_files import shelf_of

MOST_PLAYED = 500


def most_played(path):
    """The passcodes of the TCG's most played cards."""
    with path.open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["format"] == "tcg"]
    return [int(row["passcode"]) for row in sorted(rows, key=lambda row: -int(row["count"]))[:MOST_PLAYED]]


def shares(report, name, readings, target=None):
    """A card that the list lacks is None, and counts as unread."""
    for what, is_missed, least in (("every effect", fx.is_unread, target), ("every word", fx.has_unknown, None)):
        read = sum(effects is not None and not is_missed(effects) for effects in readings)
        measured, share = f"{read:,} of {len(readings):,}", 100 * read / len(readings)
        report(f"Cards with {what} read, {name}: %", measured, share, least, at_least=True)


def timed_reading(card):
    began = time.process_time()
    return effects_of.__wrapped__(card), time.process_time() - began


def reading(report, library, played):
    shelf = shelf_of(library, str(library))[1]
    cards = list(shelf.cards())
    if played.exists():
        staples = [(card := shelf.with_code(code)) and effects_of(card) for code in most_played(played)]
        shares(report, f"the {len(staples)} most played", staples, 90)
    readings, times = zip(*map(timed_reading, cards), strict=True)
    shares(report, "the whole list", readings)
    report("CPU time to read a card: ms", "the mean", 1000 * sum(times) / len(times))
    # A first reading can include compiling patterns, or a garbage collection.
    suspects = sorted(zip(times, cards, strict=True), key=lambda each: -each[0])[:50]
    slowest, name = max((min(timed_reading(card)[1] for _ in range(3)), card.name) for _, card in suspects)
    report("CPU time to read the slowest text: ms", name, 1000 * slowest)
