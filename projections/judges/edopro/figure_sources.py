"""Whose effects make up a monster's ATK and DEF. A replay shows only figures, so changes are matched to texts."""

from itertools import combinations

from msgspec import Struct

from ledger.events.words import Stat
from projections.judges.effect_parts import SOME
from projections.judges.leads import Lead, Leads, ReplayLink
from projections.judges.replay_text import fixed_change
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
        self._shares: dict[tuple[str, Stat], list[_Contribution]] = {}

    def of(self, card: Card, stat: Stat) -> tuple[FigureShare, ...]:
        """They add up to its figure less the printed one."""
        shares = self._shares.get((card.id, stat), ()) if card.modifiers else ()
        return tuple(FigureShare(share.amount, share.source.id if share.source else None) for share in shares)

    def changed(self, card: Card, stat: Stat, link: ReplayLink | None) -> None:
        """`link` has resolved since the figures were last shown."""
        key, figure = (card.id, stat), card.figure(stat)
        if figure is None or not any(modifier.stat == stat for modifier in card.modifiers):
            self._shares.pop(key, None)
            return
        shares = [
            share for share in self._shares.get(key, ()) if not share.standing or self._lasts(share.standing, card)
        ]
        self._shares[key] = shares
        change = figure - (card.printed_figure(stat) or 0) - sum(share.amount for share in shares)
        if change and not (self._began(shares, card, stat, change, link) or _ended(shares, change)):
            # What is left over could belong to any of them, so none can be trusted with its amount.
            unknown = [
                share for share in shares if not share.source or (not share.standing and share.amount * change < 0)
            ]
            shares[:] = [share for share in shares if share not in unknown]
            if rest := change + sum(share.amount for share in unknown):
                shares.append(_Contribution(rest))

    def _lasts(self, lead: Lead, card: Card) -> bool:
        now = Lead(lead.source, lead.part, lead.source.controller)
        return self.leads.applies(lead.source, lead.part) and self.leads.reaches(now, card)

    def _began(self, shares: list[_Contribution], card: Card, stat: Stat, change: int, link: ReplayLink | None) -> bool:
        counted = {id(share.standing.part): share for share in shares if share.standing}
        found = self._of_link(link, card, stat) if link else []
        varying: list[_Contribution] = []
        for lead in self.leads.standing("atk" if stat == "atk" else "def"):
            share = next((p for p in shares if p.source is lead.source and id(lead.part) in counted), None)
            if share and _fixed(lead) is None:
                varying.append(share)
            elif not share and self.leads.reaches(lead, card):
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
            shares += [_share(lead, change if len(sums[0]) == 1 else _fixed(lead) or 0) for lead in sums[0]]
            return True
        if sums or (not link and any(share.amount == -change for share in shares)):
            return False
        certain = [lead for lead in fixed if not (lead.link or lead.part.is_conditional)]
        rest = change - sum(_fixed(lead) or 0 for lead in certain)
        fresh = [lead for lead in found if not _fixed(lead) and _allows(lead, rest, floor) and _points(lead, rest)]
        varying = [share for share in varying if share.standing and _allows(share.standing, rest, floor)]
        resolved = [lead for lead in fresh if lead.link]
        sources = {lead.source.id for lead in fresh} | {share.source.id for share in varying if share.source}
        if len(sources) > 1 and not (resolved and not varying and len({lead.source.id for lead in resolved}) == 1):
            return False
        if varying:
            varying[0].amount += rest
        elif fresh:
            if not resolved and self._is_far_fetched(fresh[0], card):
                return False
            shares.append(_share((resolved or fresh)[0], rest))
        else:
            return self._by_messages(shares, card, change, link)
        shares[:] = [
            share for share in (*shares, *(_share(lead, _fixed(lead) or 0) for lead in certain)) if share.amount
        ]
        return True

    def _is_far_fetched(self, lead: Lead, card: Card) -> bool:
        """Unread words are credited only with the figures of their own card, or of one that it holds."""
        unread = lead.part.is_unknown and lead.part.cards == SOME
        return unread and not (lead.source is card or self.leads.holds(lead.source, card))

    def _of_link(self, link: ReplayLink, card: Card, stat: Stat) -> list[Lead]:
        leads = self.leads
        return [
            lead
            for lead in leads.of_link(link, "atk" if stat == "atk" else "def")
            if lead.part.activated or not leads.text(lead.source).stays
            # A pronoun with no target can stand for any card that the effect speaks of.
            if leads.reaches(lead, card) or (lead.part.on_the_chosen and not link.targets)
        ]

    def _by_messages(self, shares: list[_Contribution], card: Card, change: int, link: ReplayLink | None) -> bool:
        """With no text, a change that shows right after a Spell or Trap targeted the monster is that card's."""
        cards = self.leads.board.cards
        if not link or card.id not in link.targets or self.leads.is_read(source := cards[link.card]):
            return False
        if source.is_monster or card.face_up_since > link.activated or any(share.amount == -change for share in shares):
            return False
        shares.append(_Contribution(change, source))
        return True


def _ended(shares: list[_Contribution], change: int) -> bool:
    """Takes away the one share, or else all that links gave, whose end explains the change."""
    passing = [share for share in shares if not share.standing]
    fragile = [share for share in shares if not share.standing or share.standing.part.is_conditional]
    for ending in (*([share] for share in (*fragile[::-1], *shares[::-1])), passing):
        if sum(share.amount for share in ending) == -change:
            shares[:] = [share for share in shares if share not in ending]
            return True
    return False


def _share(lead: Lead, amount: int) -> _Contribution:
    return _Contribution(amount, lead.source, None if lead.link else lead)


def _fixed(lead: Lead) -> int | None:
    amount, repeats = fixed_change(lead.part)
    return None if repeats else amount


def _allows(lead: Lead, change: int, floor: bool) -> bool:
    amount, _ = fixed_change(lead.part)
    return bool(change) and (not amount or floor or change % amount == 0)


def _points(lead: Lead, change: int) -> bool:
    amount, _ = fixed_change(lead.part)
    return not amount or amount * change > 0
