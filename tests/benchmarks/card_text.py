"""How much of a card list's text is read: `python -m tests.benchmarks.card_text LIST`."""

import sys
import time
from collections import Counter
from pathlib import Path

from ledger.events.sentences import WHEN_USED

from ledger.cards.in_play import sentences_of
from ledger.readers.card_lists.card_files import catalogue

SHARES = {
    "that apply without being activated": lambda unread: not WHEN_USED.issuperset(unread.bears_on),
    "of those, and of its triggers": lambda unread: not {"effect", "timing"}.issuperset(unread.bears_on),
    "of any kind": lambda unread: True,
}


def main(path):
    cards = list(catalogue([Path(path)]).shelves[-1].cards())
    whole, statuses, times = Counter(), Counter(), []
    for card in cards:
        began = time.process_time()
        sentences = sentences_of(card)
        times.append(time.process_time() - began)
        statuses.update(each.status for each in sentences)
        unread = [part for each in sentences for part in each.unread]
        whole.update(name for name, counts in SHARES.items() if not any(map(counts, unread)))
        standing = any(each.abilities for each in sentences)
        doubtful = any(not WHEN_USED.issuperset(part.bears_on) for part in unread)
        whole.update({"with": standing or doubtful, "with, read": standing and not doubtful})
    print(f"{len(cards):,} cards; sentences: {dict(statuses)}")
    for name in SHARES:
        print(f"No unread sentence {name}: {whole[name]:,} cards, {whole[name] / len(cards):.1%}")
    print(f"Of the {whole['with']:,} cards with continuous text that matters: {whole['with, read']:,} wholly read")
    print(f"CPU for a card: {sum(times) / len(times) * 1000:.1f} ms on average, {max(times) * 1000:.0f} ms at most")


if __name__ == "__main__":
    main(*sys.argv[1:])
