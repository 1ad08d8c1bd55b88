"""The plays that act on a card. Each takes the table, the play and the seat that clicked."""

import re
from collections.abc import Callable
from functools import partial

from ledger import events as ev
from ledger.events.words import FIELD, GONE, MATERIAL, MONSTER_ZONES, How, Position, Stat
from ledger.readers.duelingbook.card_facts import number
from ledger.readers.duelingbook.replay import SitePlay
from ledger.readers.duelingbook.tabletop import HIDDEN_PILES, Piece, Tabletop, Unplayable

# The sentence's last zone is the destination. A 2 after the letter means the opponent's side.
_LAST_ZONE = re.compile(
    r"(?:\b(?P<row>[MS])(?P<across>2?)-(?P<column>[1-5])"
    r"|\b(?P<extra>Left|Right) (?:EMZ|Extra Monster Zone)"
    r"|\bF-(?P<field>[12])|Field Spell Zone)(?: \((?:ATK|DEF)\))?$"
)


# Where the site puts a monster when the player picks no zone: the middle first.
_FIRST_FREE = ("m3", "m4", "m2", "m5", "m1")
_NARROW_FIRST_FREE = ("m2", "m3", "m1")


def _card(table: Tabletop, play: SitePlay, seat: int) -> Piece:
    return table.find(play.id, play.card, seat=seat, sentence=play.sentence)


def _destination(play: SitePlay, seat: int) -> tuple[str, int]:
    found = _LAST_ZONE.search(play.zone or play.sentence)
    if not found:
        raise Unplayable("to an unknown zone")
    if found["row"]:
        return found["row"].lower() + found["column"], 1 - seat if found["across"] else seat
    if found["extra"]:
        return "m6" if found["extra"] == "Left" else "m7", seat
    return "field", 1 - seat if found["field"] == "2" else seat


def _show_if_named(table: Tabletop, play: SitePlay, piece: Piece) -> None:
    """Reveals the card if the public sentence names it. That puts a name in quotes, and otherwise says "card"."""
    if piece.hidden and '"' in play.sentence:
        table.reveal([piece])


def _place(
    how: How,
    position: Position,
    table: Tabletop,
    play: SitePlay,
    seat: int,
    zone: str | None = None,
    *,
    across: bool = False,
) -> None:
    zone, side = (zone, 1 - seat if across else seat) if zone else _destination(play, seat)
    piece = _card(table, play, seat)
    was_hidden = piece.hidden
    if (piece.zone, piece.side) != (zone, side):
        table.move(piece, zone, how, position, side=side)
    elif piece.position != position:
        table.turn(piece, position)
    if was_hidden:
        _show_if_named(table, play, piece)
    if how == "activate":
        table.activate(piece, seat)


def _scale(outer: str, separate: str, table: Tabletop, play: SitePlay, seat: int) -> None:
    shared = table.links and not table.at(seat, outer)
    _place("activate", "face-up", table, play, seat, outer if shared else separate)


def _to_pile(
    pile: str,
    how: How,
    position: Position | None,
    table: Tabletop,
    play: SitePlay,
    seat: int,
    *,
    across: bool = False,
    shown: bool = False,
) -> None:
    piece = _card(table, play, seat)
    was_hidden = piece.hidden
    # A card goes to its owner's pile, but whoever has it in their Deck draws it.
    side = 1 - seat if across else piece.side if (piece.zone, pile) == ("deck", "hand") else piece.owner
    plain = (how, position, side) == ("move", None, piece.owner)
    if plain and pile in HIDDEN_PILES and piece.zone != "deck":
        how = "return"
    if (piece.zone, piece.side, piece.position) == (pile, side, position):
        table.emit(ev.Gestured(seat, "moved a card within its pile"))
    else:
        table.move(piece, pile, how, position, side=side)
    if was_hidden and shown:
        table.reveal([piece])
    elif was_hidden:
        _show_if_named(table, play, piece)


def _take_from_hand(table: Tabletop, play: SitePlay, seat: int) -> None:
    piece = _card(table, play, 1 - seat)
    if (piece.zone, piece.side) != ("hand", 1 - seat):
        raise Unplayable("of a card that is not in the opponent's hand")
    table.move(piece, "hand", side=seat)
    _show_if_named(table, play, piece)


def _reset(table: Tabletop, play: SitePlay, seat: int) -> None:
    """All of one player's cards go back to where the game began. LP stay as they are."""
    table.emit(ev.Gestured(seat, "put all of their cards back"))
    # Materials first, or they would follow their monster's leaving to the Graveyard.
    for piece in sorted((p for p in table.pieces if p.owner == seat), key=lambda piece: piece.host is None):
        home = "deck" if piece.began_in == "hand" else piece.began_in
        if (piece.zone, piece.side, piece.position) != (home, seat, None):
            table.move(piece, home, "return")
    if play.deck:
        _shuffle_deck(table, play, seat)


def _move(table: Tabletop, play: SitePlay, seat: int) -> None:
    zone, side = _destination(play, seat)
    piece = _card(table, play, seat)
    position: Position = "attack" if zone in MONSTER_ZONES else "face-up"
    if piece.position and (piece.position == "set" or (piece.zone in MONSTER_ZONES) == (zone in MONSTER_ZONES)):
        position = piece.position
    how: How = "control" if piece.zone in FIELD and side != piece.side else "move"
    table.move(piece, zone, how, position, side=side)


def _change_control(table: Tabletop, play: SitePlay, seat: int) -> None:
    piece = _card(table, play, seat)
    if piece.zone not in MONSTER_ZONES:
        raise Unplayable("of a card that is not in a Monster Zone")
    side = 1 - piece.side
    # A sentence without "to" names only the zone that it left.
    if found := _LAST_ZONE.search(play.zone or play.sentence.rpartition('"')[2].partition(" to ")[2]):
        zone = f"m{found['column']}" if found["row"] == "M" else None
    else:
        zones = _NARROW_FIRST_FREE if table.narrow else _FIRST_FREE
        zone = next((zone for zone in zones if not table.at(side, zone)), None)
    if zone is None:
        raise Unplayable("to an unknown zone")
    table.move(piece, zone, "control", piece.position, side=side)


def _turn(position: Position, table: Tabletop, play: SitePlay, seat: int) -> None:
    piece = _card(table, play, seat)
    if piece.zone not in FIELD:
        raise Unplayable("of a card that is not on the field")
    table.turn(piece, position if piece.zone in MONSTER_ZONES or position == "set" else "face-up")


def _pair(table: Tabletop, play: SitePlay, seat: int) -> tuple[Piece, Piece]:
    """The card that is moved, and the monster that it is moved to."""
    end = table.find(play.end_id)
    start = table.find(play.start_id, play.card, seat=seat, sentence=play.sentence)
    if end.zone not in MONSTER_ZONES or start is end:
        raise Unplayable("with no monster to go to")
    return start, end


def _overlay(position: Position | None, table: Tabletop, play: SitePlay, seat: int) -> None:
    top, below = _pair(table, play, seat)
    zone, side = below.zone, below.side
    if top.host is below:
        raise Unplayable("of a monster's own material")
    table.put_under(below, top)
    table.move(top, zone, "summon" if position else "move", position or top.position or "attack", side=side)


def _attach(table: Tabletop, play: SitePlay, seat: int) -> None:
    material, host = _pair(table, play, seat)
    table.move(material, MATERIAL, "material", host=host)


def _attach_from_deck(table: Tabletop, play: SitePlay, seat: int) -> None:
    """The top card of one's own Deck goes under the opponent's monster. Here `start_id` is the monster."""
    host = table.find(play.start_id)
    if host.zone not in MONSTER_ZONES:
        raise Unplayable("with no monster to go to")
    material = table.find(play.end_id, play.card, seat=seat, sentence="from Deck")
    if material.zone != "deck":
        raise Unplayable("of a card that is not in the Deck")
    table.move(material, MATERIAL, "material", host=host)


def _new_card(table: Tabletop, play: SitePlay, seat: int) -> None:
    """Adds a Skill Card. Some are put on the field as a Spell or Trap."""
    zone = "field" if play.zone == "Field Spell" else "s2" if play.zone == "S-2" else None
    if zone is None:
        table.skill(seat, play.id, play.card)
        table.emit(ev.Gestured(seat, "put down their Skill"))
    else:
        piece = table.bring_in(seat, GONE, play.id, play.card)
        table.move(piece, zone, position="set" if play.face_down else "face-up")


def _activate_skill(table: Tabletop, play: SitePlay, seat: int) -> None:
    table.activate(table.skill(seat, play.id, play.card), seat)


def _add_proxy(table: Tabletop, play: SitePlay, seat: int) -> None:
    table.bring_in(seat, "extra", play.id, play.card)
    table.emit(ev.Gestured(seat, "added a stand-in card to their Extra Deck"))


def _summon_token(table: Tabletop, play: SitePlay, seat: int) -> None:
    zone, side = _destination(play, seat)
    if play.id is None:
        raise Unplayable("without a card")
    # The file gives neither its figures nor its battle position.
    table.move(table.token(seat, play.id), zone, "summon", "face-up", side=side)


def _remove_token(table: Tabletop, play: SitePlay, seat: int) -> None:
    piece = _card(table, play, seat)
    if not piece.is_token:
        raise Unplayable("of a card that is no token")
    table.move(piece, GONE)


def _declare(table: Tabletop, play: SitePlay, seat: int) -> None:
    piece = _card(table, play, seat)
    if piece.hidden:
        table.reveal([piece])
    table.activate(piece, seat)


def _point(table: Tabletop, play: SitePlay, seat: int) -> None:
    piece = _card(table, play, seat)
    _show_if_named(table, play, piece)
    table.emit(ev.Targeted((piece.id,), seat))


def _reveal(table: Tabletop, play: SitePlay, seat: int) -> None:
    table.reveal([_card(table, play, seat)])


def _show(pile: str, called: str, table: Tabletop, play: SitePlay, seat: int) -> None:
    table.emit(ev.Gestured(seat, f"showed their {called}"))
    if pieces := table.at(seat, pile):
        table.reveal(pieces, only_to=1 - seat)


def _shuffle_deck(table: Tabletop, play: SitePlay, seat: int) -> None:
    table.shuffle_deck(seat, play.deck or [])
    table.emit(ev.Shuffled(seat, "deck"))


def _shuffle_hand(table: Tabletop, play: SitePlay, seat: int) -> None:
    table.emit(ev.Shuffled(seat, "hand"))


def _counters(table: Tabletop, play: SitePlay, seat: int) -> None:
    if play.total is None:
        raise Unplayable("without a total")
    table.emit(ev.CountersChanged(_card(table, play, seat).id, play.total))


def _edit_stats(table: Tabletop, play: SitePlay, seat: int) -> None:
    piece = _card(table, play, seat)
    figures: dict[Stat, int | None] = {"atk": number(play.atk), "def": number(play.defense)}
    for stat, figure in figures.items():
        earlier = piece.edits.get(stat)
        if figure is None or piece.zone not in FIELD or (earlier and earlier[1] == figure):
            continue
        table.modifiers += 1
        table.emit(ev.ModifierStarted(piece.id, table.modifiers, stat, figure, figure, "becomes"))
        if earlier:
            table.emit(ev.ModifierEnded(piece.id, earlier[0], stat, figure), added=True)
        piece.edits[stat] = (table.modifiers, figure)
    if not table.events:
        table.emit(ev.Gestured(seat, "edited a card's ATK and DEF, without a new figure"))


def _attack(table: Tabletop, play: SitePlay, seat: int) -> None:
    table.emit(ev.AttackDeclared(table.find(play.attacking_id).id, table.find(play.attacked_id).id))


def _attack_directly(table: Tabletop, play: SitePlay, seat: int) -> None:
    table.emit(ev.AttackDeclared(table.find(play.id).id))


CARD_PLAYS: dict[str, Callable[[Tabletop, SitePlay, int], None]] = {
    "Normal Summon": partial(_place, "summon", "attack"),
    "SS ATK": partial(_place, "summon", "attack"),
    "SS DEF": partial(_place, "summon", "defense"),
    "Set monster": partial(_place, "set", "set"),
    "Set ST": partial(_place, "set", "set"),
    "Set Field Spell": partial(_place, "set", "set", zone="field"),
    "Set Field Spell 2": partial(_place, "set", "set", zone="field", across=True),
    "To ST": partial(_place, "move", "face-up"),
    "Activate ST": partial(_place, "activate", "face-up"),
    "Activate Field Spell": partial(_place, "activate", "face-up", zone="field"),
    "Activate Field Spell 2": partial(_place, "activate", "face-up", zone="field", across=True),
    "Activate Pendulum Left": partial(_scale, "s1", "p1"),
    "Activate Pendulum Right": partial(_scale, "s5", "p2"),
    "Move": _move,
    "Change control": _change_control,
    # One button serves for a Tribute, a cost, a material and a destruction, so these are plain moves.
    "To GY": partial(_to_pile, "graveyard", "move", None),
    "Mill": partial(_to_pile, "graveyard", "move", None),
    "Banish": partial(_to_pile, "banished", "move", None),
    "Banish FD": partial(_to_pile, "banished", "move", "set"),
    "To ED FU": partial(_to_pile, "extra", "move", "face-up"),
    "Detach": partial(_to_pile, "graveyard", "detach", None),
    "Draw card": partial(_to_pile, "hand", "draw", None),
    "To hand": partial(_to_pile, "hand", "move", None),
    "Add random card from deck to hand": partial(_to_pile, "hand", "move", None),
    "To T Deck": partial(_to_pile, "deck", "move", None),
    "To B Deck": partial(_to_pile, "deck", "move", None),
    "To ED": partial(_to_pile, "extra", "move", None),
    "To T Deck FU": partial(_to_pile, "deck", "move", None, shown=True),
    "To hand 2": partial(_to_pile, "hand", "move", None, across=True),
    "To T Deck 2": partial(_to_pile, "deck", "move", None, across=True),
    "To B Deck 2": partial(_to_pile, "deck", "move", None, across=True),
    "To T Deck 2 FU": partial(_to_pile, "deck", "move", None, across=True, shown=True),
    "Exchange cards": _take_from_hand,
    "Reset game": _reset,
    "Turn face-down": partial(_turn, "set"),
    "To ATK": partial(_turn, "attack"),
    "To DEF": partial(_turn, "defense"),
    "Flip": partial(_turn, "defense"),
    "Flip Summon": partial(_turn, "attack"),
    "Overlay": partial(_overlay, None),
    "OL ATK": partial(_overlay, "attack"),
    "OL DEF": partial(_overlay, "defense"),
    "Attach": _attach,
    "Attach top card from Deck 2": _attach_from_deck,
    "New card": _new_card,
    "Activate Skill": _activate_skill,
    "Add proxy": _add_proxy,
    "Summon Token": _summon_token,
    "Remove Token": _remove_token,
    "Declare": _declare,
    "Target card": _point,
    "Reveal": _reveal,
    "Show hand": partial(_show, "hand", "hand"),
    "Show ED": partial(_show, "extra", "Extra Deck"),
    "Shuffle deck": _shuffle_deck,
    "Shuffle hand": _shuffle_hand,
    "Add counter": _counters,
    "Remove counter": _counters,
    "Edit stats": _edit_stats,
    "Attack": _attack,
    "Attack directly": _attack_directly,
}
