"""Whose effects make up a monster's ATK and DEF. A replay shows only figures, so changes are matched to texts."""

from itertools import combinations

from msgspec import Struct

from ledger.events.words import Stat
from projections.judges.leads import Lead, Leads, ReplayLink
from projections.model.battles import FigureShare
from projections.model.card import Card

# With more texts than this in play, too many sums fit by chance.
_MOST_LEADS = 6


class _Contribution(Struct, eq=False, gc=False):
    amount: int
    source: Card | None = None
    # The continuous effect that it lasts as long as.
    standing: Lead | None = None


class FigureSources:
    def __init__(self, leads: Leads) -> None:
        self.leads = leads
        self._parts: dict[tuple[str, Stat], list[_Contribution]] = {}

    def of(self, card: Card, stat: Stat) -> tuple[FigureShare, ...]:
        """They add up to its figure less the printed one."""
        parts = self._parts.get((card.id, stat), ()) if card.modifiers else ()
        return tuple(FigureShare(part.amount, part.source.id if part.source else None) for part in parts)

    def changed(self, card: Card, stat: Stat, link: ReplayLink | None) -> None:
        """`link` has resolved since the figures were last shown."""
        key, figure = (card.id, stat), card.figure(stat)
        if figure is None or not any(modifier.stat == stat for modifier in card.modifiers):
            self._parts.pop(key, None)
            return
        parts = [part for part in self._parts.get(key, ()) if not part.standing or self._lasts(part.standing, card)]
        self._parts[key] = parts
        change = figure - (card.printed_figure(stat) or 0) - sum(part.amount for part in parts)
        if change and not (self._began(parts, card, stat, change, link) or _ended(parts, change)):
            # What is left over could belong to any of them, so none can be trusted with its amount.
            unknown = [part for part in parts if not part.source or (not part.standing and part.amount * change < 0)]
            parts[:] = [part for part in parts if part not in unknown]
            if rest := change + sum(part.amount for part in unknown):
                parts.append(_Contribution(rest))

    def _lasts(self, lead: Lead, card: Card) -> bool:
        now = Lead(lead.source, lead.sign, lead.source.controller)
        return self.leads.applies(lead.source, lead.sign) and self.leads.reaches(now, card)

    def _began(self, parts: list[_Contribution], card: Card, stat: Stat, change: int, link: ReplayLink | None) -> bool:
        counted = {id(part.standing.sign): part for part in parts if part.standing}
        found = self._of_link(link, card, stat) if link else []
        varying: list[_Contribution] = []
        for lead in self.leads.standing("atk" if stat == "atk" else "def"):
            part = next((p for p in parts if p.source is lead.source and id(lead.sign) in counted), None)
            if part and _fixed(lead) is None:
                varying.append(part)
            elif not part and self.leads.reaches(lead, card):
                found.append(lead)
        if len(found) > _MOST_LEADS:
            return False
        fixed = [lead for lead in found if _fixed(lead)]
        floor = card.figure(stat) == 0
        sums = [
            some
            for size in range(1, len(fixed) + 1)
            for some in combinations(fixed, size)
            if (total := sum(_fixed(lead) or 0 for lead in some)) == change
            or (floor and size == 1 and total < change < 0)
        ]
        if len({frozenset(lead.source.printed.code for lead in some) for some in sums}) == 1:
            parts += [_part(lead, change if len(sums[0]) == 1 else _fixed(lead) or 0) for lead in sums[0]]
            return True
        if sums or (not link and any(part.amount == -change for part in parts)):
            return False
        certain = [lead for lead in fixed if not (lead.link or lead.sign.conditional)]
        rest = change - sum(_fixed(lead) or 0 for lead in certain)
        fresh = [lead for lead in found if not _fixed(lead) and _allows(lead, rest, floor) and _points(lead, rest)]
        varying = [part for part in varying if part.standing and _allows(part.standing, rest, floor)]
        resolved = [lead for lead in fresh if lead.link]
        sources = {lead.source.id for lead in fresh} | {part.source.id for part in varying if part.source}
        if len(sources) > 1 and not (resolved and not varying and len({lead.source.id for lead in resolved}) == 1):
            return False
        if varying:
            varying[0].amount += rest
        elif fresh:
            parts.append(_part((resolved or fresh)[0], rest))
        else:
            return self._by_messages(parts, card, change, link)
        parts[:] = [part for part in (*parts, *(_part(lead, _fixed(lead) or 0) for lead in certain)) if part.amount]
        return True

    def _of_link(self, link: ReplayLink, card: Card, stat: Stat) -> list[Lead]:
        leads = self.leads
        return [
            lead
            for lead in leads.of_link(link, "atk" if stat == "atk" else "def")
            if lead.sign.activated or not leads.text(lead.source).stays
            # A pronoun with no target can stand for any card that the effect speaks of.
            if leads.reaches(lead, card) or (lead.sign.reach.whom == "chosen" and not link.targets)
        ]

    def _by_messages(self, parts: list[_Contribution], card: Card, change: int, link: ReplayLink | None) -> bool:
        """With no text, a change that shows right after a Spell or Trap targeted the monster is that card's."""
        cards = self.leads.board.cards
        if not link or card.id not in link.targets or self.leads.is_read(source := cards[link.card]):
            return False
        if source.is_monster or card.face_up_since > link.activated or any(part.amount == -change for part in parts):
            return False
        parts.append(_Contribution(change, source))
        return True


def _ended(parts: list[_Contribution], change: int) -> bool:
    """Takes away the one part, or else all that links gave, whose end explains the change."""
    passing = [part for part in parts if not part.standing]
    fragile = [part for part in parts if not part.standing or part.standing.sign.conditional]
    for ending in (*([part] for part in (*fragile[::-1], *parts[::-1])), passing):
        if sum(part.amount for part in ending) == -change:
            parts[:] = [part for part in parts if part not in ending]
            return True
    return False


def _part(lead: Lead, amount: int) -> _Contribution:
    return _Contribution(amount, lead.source, None if lead.link else lead)


def _fixed(lead: Lead) -> int | None:
    return None if lead.sign.each else lead.sign.amount


def _allows(lead: Lead, change: int, floor: bool) -> bool:
    return bool(change) and (not lead.sign.amount or floor or change % lead.sign.amount == 0)


def _points(lead: Lead, change: int) -> bool:
    return not lead.sign.amount or lead.sign.amount * change > 0
