"""The card facts that a replay's match keeps: once for each card, and only if that card took part."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from ledger import events as ev
from ledger.cards.catalogue import Catalogue
from ledger.events.words import FIELD


def descriptions(
    entries: Sequence[ev.Entry], cards: Catalogue, aliases: Mapping[int, int] | None = None
) -> list[ev.CardDescribed]:
    """Those that the match lacks. A card that took no part gets just its name, if the match has none for it."""
    declared: dict[str, ev.CardDeclared] = {}
    matters: dict[int | None, bool] = {}
    known: dict[int | None, bool] = {}
    for entry in entries:
        event = entry.event
        if type(event) is ev.CardDeclared:
            declared[event.card] = event
            if event.zone in FIELD:
                matters[event.code] = True
            elif not event.name:
                matters.setdefault(event.code, False)
        elif type(event) is ev.CardMoved:
            if event.to in FIELD or event.how == "destroy":
                matters[declared[event.card].code] = True
        elif type(event) is ev.Activated:
            matters[declared[event.card].code] = True
        elif type(event) is ev.CardDescribed:
            known[event.printing.code] = known.get(event.printing.code) or bool(event.printing.kind)
    found, kinds = [], {each.code: each.kind for each in declared.values()}
    # By passcode, so that their order tells nothing of the play.
    for code in sorted(filter(None, matters)):
        if not known.get(code) and (card := cards.in_replay(code, (aliases or {}).get(code, 0), kinds[code])):
            if matters[code] and card.kind:
                found.append(replace(card, names=(), archetypes=()))
            elif code not in known and any(each.code == code and not each.name for each in declared.values()):
                found.append(ev.Printing(card.name, code=code))
    return [ev.CardDescribed(card) for card in found]
