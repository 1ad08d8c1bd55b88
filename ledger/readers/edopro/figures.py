"""Changes of ATK and DEF. No message reports one, so each figure shown is compared with the one before."""

from ledger.events import ModifierEnded, ModifierStarted
from ledger.events.words import Stat
from ledger.readers.edopro.cards import EngineCard
from ledger.readers.edopro.entry_list import EntryList

# Past this many on one figure, they are replaced by their sum.
MODIFIERS = 24


def show_figure(record: EntryList, card: EngineCard, stat: Stat, printed: int | None, shown: int) -> None:
    modifiers = card.modifiers.setdefault(stat, [])
    if printed is None and not modifiers:
        modifiers.append((_next_number(card), shown))
        record.add(ModifierStarted(card.id, modifiers[0][0], stat, shown, shown, "becomes"))
        return
    now = printed or 0
    for _, amount in modifiers:
        now += amount
    if now == shown:
        return
    # With no printed figure, the first modifier stands in for it.
    changes = modifiers[printed is None :]
    for ended in _undone(changes, now - shown):
        modifiers.remove(ended)
        now -= ended[1]
        record.add(ModifierEnded(card.id, ended[0], stat, max(0, now)))
    if now != shown:
        modifiers.append((_next_number(card), shown - now))
        record.add(ModifierStarted(card.id, modifiers[-1][0], stat, shown - now, shown))


def end_modifiers(record: EntryList, card: EngineCard) -> None:
    """Ends the modifiers of a card that has left the field or been turned face-down."""
    for stat, modifiers in card.modifiers.items():
        for number, _ in modifiers:
            record.add(ModifierEnded(card.id, number, stat))
    card.modifiers.clear()


def _undone(modifiers: list[tuple[int, int]], fall: int) -> list[tuple[int, int]]:
    """The one modifier, or else the latest few, whose end explains the fall."""
    latest = modifiers[::-1]
    for modifier in latest:
        if modifier[1] == fall:
            return [modifier]
    total = 0
    for count, (_, amount) in enumerate(latest, 1):
        total += amount
        if total == fall:
            return latest[:count]
    return latest if len(latest) >= MODIFIERS else []


def _next_number(card: EngineCard) -> int:
    return 1 + max((number for modifiers in card.modifiers.values() for number, _ in modifiers), default=0)
