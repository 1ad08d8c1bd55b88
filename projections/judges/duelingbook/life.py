"""Whether the LP that a player took off in a turn fit its attacks.

Players add hits together, split them, enter them early or late, click an attack twice, and concede instead of entering
the last. So a whole turn is added up, and only a total that no reading of it gives is noted.
"""

from collections.abc import Iterable

from msgspec import Struct, field

from projections.model.card import Card

# Beyond so many possible totals, almost any would fit.
_TOTALS = 2_000
# No real turn has so many attacks, or changes of LP.
_ENTRIES = 40


class AttackDamage(Struct, gc=False):
    """An attack, and what it can have cost one player."""

    event: int
    attacker: Card
    told: str
    amounts: set[int]
    # It can also have cost anything above the least of those.
    or_more: bool = False
    # It may not have gone through.
    doubtful: bool = False


class LifeEntry(Struct, gc=False):
    event: int
    lost: int
    in_battle_phase: bool
    # It left the player with nothing, so it may be less than was dealt.
    lethal: bool


class Tally(Struct):
    """One player's turn so far."""

    hits: list[AttackDamage] = field(default_factory=list)
    changes: list[LifeEntry] = field(default_factory=list)
    # What the cards that were activated can cost or deal. None is an amount that a text does not give.
    prices: list[int | None] = field(default_factory=list)

    def misfit(self, *, game_over: bool) -> tuple[list[AttackDamage], list[LifeEntry]] | None:
        """The attacks and the changes that are left over, unless some reading makes all of them fit."""
        if not self.hits or len(self.hits) + len(self.changes) + len(self.prices) > _ENTRIES:
            return None
        if any(change.lethal for change in self.changes):
            return None
        hits, changes, paid = list(self.hits), [], 0
        for change in self.changes:
            exact = [hit for hit in hits if change.lost > 0 and change.lost in hit.amounts]
            if exact:
                hit = min(exact, key=lambda hit: (hit.doubtful, hit.or_more))
                hits.remove(hit)
                paid = max(paid, hit.event)
            else:
                changes.append(change)
        # A player who concedes has often not entered the last attacks.
        waived = paid if game_over else None
        if self._adds_up(hits, changes, waived) or self._adds_up(self.hits, self.changes, waived):
            return None
        return hits, changes

    def _adds_up(self, hits: list[AttackDamage], changes: list[LifeEntry], waived_after: int | None) -> bool:
        # A gain may undo a slip, and a loss in another phase may have another cause.
        lost = _totals({each.lost} if each.in_battle_phase and each.lost > 0 else {0, each.lost} for each in changes)
        free = [hit.doubtful or (waived_after is not None and hit.event > waived_after) for hit in hits]
        choices = [hit.amounts | ({0} if waived else set()) for hit, waived in zip(hits, free, strict=True)]
        due = _totals([*choices, *({0, price or 0} for price in self.prices)])
        if lost is None or due is None or lost & due or (waived_after is not None and 0 in lost):
            return True
        least = sum(map(min, choices))
        floors = [least - min(each) + min(hit.amounts) for hit, each in zip(hits, choices, strict=True) if hit.or_more]
        floors += [least] * (None in self.prices)
        return any(max(lost) >= floor for floor in floors)


def _totals(choices: Iterable[set[int]]) -> set[int] | None:
    """Every sum of one amount from each, or None if there are too many."""
    totals = {0}
    for amounts in choices:
        totals = {total + amount for total in totals for amount in amounts}
        if len(totals) > _TOTALS:
            return None
    return totals
