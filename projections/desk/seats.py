"""A player's own matches, among all of the ledger's."""

from projections.desk.desk import Actor
from projections.index.following import Index


def own_seats(index: Index, player: Actor) -> dict[str, int]:
    """By match, their seat. No other match may be shown to them."""
    # A judge's search must not wait for the rules to load.
    from projections.reports.seats import seats_from, seats_of

    near = index.matches_naming(player.name)
    seats = (seat for each in near for seat in seats_from(each.match, each.source, each.players, each.accounts))
    return seats_of(player.name, seats)
