"""What a selector can ask of one card: its kind, place, tags, name and figures, and how it stands to another."""

from collections.abc import Callable, Iterator

from ledger.events.effects import NOT_A_TRAP, Gauge, KnownAs, Trait
from ledger.events.words import (
    ATTRIBUTES,
    FIELD,
    MAIN_MONSTER_ZONES,
    MONSTER_TYPES,
    MONSTER_ZONES,
    OWN_METHODS,
    PLAYER_SQUARES,
    SPELL_ZONES,
    SQUARES,
    Kind,
    Position,
    Stat,
    Way,
)
from ledger.names import fold
from projections.model.board import Board
from projections.model.card import Card, figure_with

ZONES = {
    "field": FIELD,
    "monster-zone": frozenset(MONSTER_ZONES),
    "main-monster-zone": frozenset(MAIN_MONSTER_ZONES),
    "extra-monster-zone": frozenset(MONSTER_ZONES).difference(MAIN_MONSTER_ZONES),
    "spell-zone": frozenset((*SPELL_ZONES, "p1", "p2")),
    "pendulum-zone": frozenset((*SPELL_ZONES, "p1", "p2")),
    "field-zone": frozenset(("field",)),
    "normal-square": frozenset(SQUARES).difference(PLAYER_SQUARES),
    "player-square": frozenset(PLAYER_SQUARES),
}


def is_in(card: Card, place: str) -> bool:
    if place == "pendulum-zone" and (card.printed.kind != "pendulum" or card.equipped_to):
        return False
    return place in ("anywhere", card.zone) or card.zone in ZONES.get(place, ())


def is_of_kind(card: Card, kind: Kind) -> bool:
    printed = card.printed.kind
    match kind:
        case "monster":
            return card.is_monster
        case "spell":
            return not card.is_monster and printed not in ("trap", "zx", "extra", "event", "player", "untyped")
        case "zx":
            return card.is_zx
        case "trap":
            return printed == "trap" and NOT_A_TRAP not in card.tags
        case "equip":
            return printed == "equip" or card.equipped_to is not None
    return printed == kind


def is_in_position(card: Card, position: Position) -> bool | None:
    if card.zone == "dynamis" and card.position is None and not card.came_from:
        # Its line did not say which way up it lies.
        return None
    match position:
        case "face-up":
            return not card.face_down and (card.position is not None or card.zone not in ("extra", "dynamis"))
        case "defense":
            return card.is_monster and card.position in ("defense", "set")
        case "set":
            return card.face_down
    return card.position == position


USUAL_ORIGINS: dict[Way | None, str] = dict.fromkeys(("fusion", "synchro", "xyz", "link"), "extra")
USUAL_ORIGINS |= dict.fromkeys(("normal", "tribute"), "hand")


def counts_as(way: Way, asked: Way) -> bool:
    """A Tribute Summon is a Normal Summon, and each of the Extra Deck's methods is a Special Summon."""
    broadly = "normal" if way == "tribute" else way if way in ("normal", "flip", "played") else "special"
    return asked in (way, broadly)


def was_summoned(card: Card, way: Way) -> bool | None:
    if card.summoned:
        return counts_as(card.summoned, way)
    if (
        card.can_battle
        and way in ("special", "normal", "tribute")
        and any(fold(tag) in OWN_METHODS for tag in card.tags)
    ):
        return way == "special"
    return None if (card.is_monster or card.can_battle) and not card.face_down else False


def is_readable(card: Card) -> bool:
    """A face-down card has no traits and no figures that another card could ask about."""
    return not card.face_down or card.waiting or not (card.on_field or card.zone == "banished")


def _other_names(card: Card) -> Iterator[KnownAs]:
    place = ("field" if card.in_force else None) if card.on_field else card.zone
    names = (each for each in card.abilities if isinstance(each, KnownAs))
    return (each for each in names if not each.zones or place in each.zones)


def name_of(card: Card) -> str:
    if card.altered and card.altered.name:
        return card.altered.name
    return next((each.name for each in _other_names(card) if each.what == "name"), card.printed.name or card.id)


def belongs_to(card: Card, archetype: str) -> bool:
    """A "Kuriboh" card can be a Linkuriboh, but an archetype in capitals is spelt just so: Hero Kid is no "HERO"."""
    if any(each.what == "outside" and each.name == archetype for each in _other_names(card)):
        return False
    names = (name_of(card), *(each.name for each in _other_names(card) if each.what == "archetype"))
    return any(archetype in name if archetype.isupper() else fold(archetype) in fold(name) for name in names)


# A Z/X card has colours where a monster has an Attribute.
_TAGS = {"type": MONSTER_TYPES, "attribute": (*ATTRIBUTES, *"赤青白黒緑")}
_TAGS |= {"method": ("ritual", "fusion", "synchro", "xyz", "pendulum", "link")}


def mentions(card: Card, name: str) -> bool:
    return any(fold(f'"{name}"') in fold(each.text) for each in card.printed.effects)


def values_of(board: Board, card: Card, trait: Trait) -> set[str]:
    """Its name, its Type or the like. Empty if it has none that can be seen."""
    if trait == "kind":
        return {"monster" if card.is_monster else "trap" if card.printed.kind == "trap" else "spell"}
    if not is_readable(card):
        return set()
    if trait == "name":
        return {fold(name_of(card))}
    if trait == "tribe":
        printing = board.printings.of(card.printed.code, card.printed.name)
        return set(map(fold, printing.tribes if printing else card.tags))
    if trait == "level":
        return {str(level)} if (level := gauge(board, card, "level")) else set()
    return {fold(tag) for tag in card.tags}.intersection(_TAGS[trait])


def main_stat(card: Card) -> Stat:
    return "power" if card.printed.power is not None else "atk"


def _is_a_question_mark(board: Board, card: Card, stat: Stat) -> bool:
    """Whether the figure is printed as "?". Off the field, that is neither high nor low."""
    printing = board.printings.of(card.printed.code, card.printed.name) if card.printed_figure(stat) == 0 else None
    return printing is not None and (printing.atk if stat == "atk" else printing.defense) is None


def gauge(board: Board, card: Card, what: Gauge | None, *, original: bool = False) -> int | None:
    """None if the card has no such figure. With no gauge, it is its Power or ATK."""
    match what := what or main_stat(card):
        case "power" | "atk" | "def":
            if what != "power" and card.zone not in MONSTER_ZONES and _is_a_question_mark(board, card, what):
                return None
            if not original:
                return card.figure(what)
            rewritten = tuple(each for each in card.modifiers if each.mode == "original")
            return figure_with(card.printed_figure(what), what, rewritten)
        case "materials":
            return len(board.materials(card.id))
        case "counters":
            return card.counters
        case "damage":
            return card.damage
        case "cost" if card.printed.cost is not None:
            return card.printed.cost
        case "scale" | "cost":
            printing = board.printings.of(card.printed.code, card.printed.name)
            return (printing.scale if what == "scale" else printing.cost) if printing else None
    tags = {fold(tag) for tag in card.printed.tags}
    has = "link" if "link" in tags else "rank" if "xyz" in tags else "level"
    return (card.printed.level if original else card.level) if has in what.split("-") and is_readable(card) else None


def was_just_set(board: Board, card: Card) -> bool:
    return card.face_down and card.arrived_by == "set" and card.arrived > board.turn_began > 0


def is_attacking(board: Board, card: Card) -> bool:
    """A monster that is turned to Defense Position in answer to its attack no longer is."""
    battle = board.battle
    if battle is None or card.id != battle.attacker:
        return False
    return not card.is_monster or battle.step != "declaration" or card.position in (battle.position, "attack")


def distance(square: str, other: str) -> int:
    return sum(abs(ord(a) - ord(b)) for a, b in zip(square, other, strict=True))


def adjacent(one: Card, other: Card) -> bool:
    """Side by side, never diagonally. In Yu-Gi-Oh!, in the next zone of the same row."""
    if not (one.on_field and other.on_field and len(one.zone) == len(other.zone) == 2):
        return False
    in_one_row = (one.controller, one.zone[0]) == (other.controller, other.zone[0])
    return distance(one.zone, other.zone) == 1 and (in_one_row or one.zone in SQUARES)


def _foes(board: Board, card: Card) -> list[Card]:
    battle = board.battle
    if battle is None or battle.target is None or card.id not in (battle.attacker, battle.target):
        return []
    return [board.cards[battle.target if card.id == battle.attacker else battle.attacker]]


# For each relation that a board shows, the cards that a card stands in it to.
RELATIVES: dict[str, Callable[[Board, Card], list[Card]]] = {
    "battling": _foes,
    "equipped-with": lambda board, card: [each for each in board.field.values() if each.equipped_to == card.id],
    "equipped-to": lambda board, card: [board.cards[card.equipped_to]] if card.equipped_to else [],
    "material-of": lambda board, card: [board.cards[card.host]] if card.host else [],
    "named-by": lambda board, card: [each for each in board.cards.values() if mentions(each, card.printed.name)],
    "host-of": lambda board, card: board.materials(card.id),
    "adjacent-to": lambda board, card: [each for each in board.field.values() if adjacent(each, card)],
}


def _is_a_link(card: Card) -> bool:
    return card.is_monster and "link" in map(fold, card.printed.tags)


# For each relation that a board does not show, whether one card could stand in it to another.
UNSEEN: dict[str, Callable[[Card, Card], bool]] = {
    "linked-from": lambda card, other: card.is_monster and _is_a_link(other),
    "pointing-to": lambda card, other: _is_a_link(card) and other.is_monster,
    "co-linked-with": lambda card, other: _is_a_link(card) and _is_a_link(other),
    "in-column-of": lambda card, other: (
        "field" not in (card.zone, other.zone)
        and (card.controller, card.is_monster) != (other.controller, other.is_monster)
    ),
}
