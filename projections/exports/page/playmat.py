"""The zones of each game's playmat. styles/mat.css says where each lies."""

from msgspec import Struct

from ledger.events.words import FIELD, MAIN_MONSTER_ZONES, PLAYER_SQUARES, SPELL_ZONES, SQUARES
from projections.exports.page.frames import zone_key
from projections.rules.game import CardGame

PLACES = {
    "extra": "Extra Deck",
    "field": "Field Zone",
    "no-zone": "In no zone",
    "material": "Materials",
    "p1": "Left Pendulum Zone",
    "p2": "Right Pendulum Zone",
    **{place: place for place in (*SQUARES, *MAIN_MONSTER_ZONES, *SPELL_ZONES)},
    **dict.fromkeys(("m6", "m7"), "Extra Monster Zone"),
}


class MatZone(Struct, frozen=True):
    # Its name in the style sheet's grid.
    area: str
    label: str
    # An Extra Monster Zone has a key for each side.
    keys: tuple[str, ...]
    seat: int | None = None
    pile: bool = False
    # Counted from the reader's left, for a screen that has no room to draw the columns.
    column: int | None = None


def zones(game: CardGame) -> list[MatZone]:
    """The zones from the far side to the near one, which is also the order for a keyboard or a screen reader."""
    if game.shared_field:
        places = ["life", "charge", "resource", "trash", "deck", "dynamis"]
        middle = [_square(place) for row in "321" for place in SQUARES if place[1] == row]
    else:
        places = [*MAIN_MONSTER_ZONES, *SPELL_ZONES, "field", "extra", "banished", "graveyard", "deck"]
        middle = [_shared("left", "m6", "m7", column=2), _shared("right", "m7", "m6", column=4)]
    return [*(_own(1, place) for place in reversed(places)), *middle, *(_own(0, place) for place in places)]


def _square(place: str) -> MatZone:
    return MatZone(place, f"{place} · Player Square" if place in PLAYER_SQUARES else place, (place,))


def _shared(area: str, near: str, far: str, *, column: int) -> MatZone:
    """An Extra Monster Zone, where one player's m6 is the other's m7."""
    return MatZone(area, f"{PLACES[near]} ▼\xa0{near} ▲\xa0{far}", (zone_key(0, near), zone_key(1, far)), column=column)


def _own(seat: int, place: str) -> MatZone:
    rows = (row[::-1] if seat else row for row in (MAIN_MONSTER_ZONES, SPELL_ZONES))
    column = next((row.index(place) + 1 for row in rows if place in row), None)
    label = PLACES.get(place, place.title())
    return MatZone(f"{place}-{seat}", label, (zone_key(seat, place),), seat, pile=place not in FIELD, column=column)
