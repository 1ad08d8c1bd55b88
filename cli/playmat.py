"""Draws each game's playmat in text."""

import shutil
from collections.abc import Sequence

from cli.terminal import fit, plain, width
from ledger.events.words import FIELD, MAIN_MONSTER_ZONES, MONSTER_ZONES, PLAYER_SQUARES, SPELL_ZONES, SQUARES
from ledger.names import player_name
from projections.model import wording
from projections.reports.phrases import label
from projections.reports.snapshot import CardState, Modifier, Snapshot
from projections.rules.games import GAMES

Cell = list[str]
_PILE_NAMES = {"extra": "Extra Deck", "life": "Life cards", "no-zone": "In no zone"}
_POSITIONS = {"attack": "ATK pos", "defense": "DEF pos", "set": "Set", "set-attack": "Set", "sleep": "Sleep"}


def heading(board: Snapshot) -> str:
    parts = [f"{board.match} after event {board.event}: game {board.game}"]
    if board.turn:
        whose = "" if board.turn_player is None else f" ({player_name(board.players, board.turn_player)})"
        parts.append(f"turn {board.turn}{whose}")
    if board.ended:
        parts.append("a draw" if board.winner is None else f"won by {player_name(board.players, board.winner)}")
    return ", ".join(parts)


def mat(board: Snapshot, cells: int | None = None) -> list[str]:
    """Draws the board, with seat 0 at the bottom. `cells` is the width of a zone."""
    shared = GAMES[board.playmat].shared_field
    rows = _squares(board, cells or 24) if shared else _two_sides(board, cells or _zone_width())
    return [_side(board, 1), *rows, _side(board, 0)]


def _zone_width() -> int:
    """The width at which a row of seven zones fits the terminal."""
    return min(18, max(10, (shutil.get_terminal_size((100, 24)).columns - 9) // 7))


def _side(board: Snapshot, seat: int) -> str:
    return f"{plain(player_name(board.players, seat))}: {board.life[seat]} life"


def _at(board: Snapshot, place: str, seat: int | None = None) -> list[CardState]:
    return [card for card in board.cards if card.place == place and seat in (None, card.controller)]


def _two_lines(name: str, cells: int) -> list[str]:
    words, first = plain(name).split(), ""
    while words and width(f"{first} {words[0]}".strip()) <= cells:
        first = f"{first} {words.pop(0)}".strip()
    return [first, " ".join(words)] if first else [" ".join(words), ""]


def _grid(rows: Sequence[Sequence[Cell]], cells: int, margin: int = 0) -> list[str]:
    def rule(left: str, middle: str, right: str) -> str:
        return " " * margin + left + middle.join("─" * cells for _ in rows[0]) + right

    lines = [rule("┌", "┬", "┐")]
    for row in rows:
        for index in range(max(map(len, row))):
            texts = (fit(cell[index] if index < len(cell) else "", cells) for cell in row)
            lines.append(" " * margin + "│" + "│".join(texts) + "│")
        lines.append(rule("├", "┼", "┤"))
    return [*lines[:-1], rule("└", "┴", "┘")]


def _squares(board: Snapshot, cells: int) -> list[str]:
    damage = "damage" if cells > 18 else "dmg"

    def square(place: str) -> Cell:
        here = _at(board, place)
        if not here:
            return [f"{place} Player{' Square' * (cells > 15)}" if place in PLAYER_SQUARES else place, "", "", ""]
        card = here[-1]
        label = f"{place} {player_name(board.players, card.controller)}{' (Sleep)' * (card.position == 'sleep')}"
        figures = "" if card.power is None else f"{card.power}" + f", {card.damage} {damage}" * bool(card.damage)
        return [label + f" +{len(here) - 1}" * (len(here) > 1), *_two_lines(card.name, cells), figures]

    return _grid([[square(f"{column}{row}") for column in "abc"] for row in "321"], cells)


def _two_sides(board: Snapshot, cells: int) -> list[str]:
    def zone(place: str, seat: int) -> Cell:
        here = _at(board, place, seat)
        if not here:
            return [place, "", ""]
        card = here[-1]
        label = f"{place} {_POSITIONS.get(card.position or '', '')}"
        name = ["face-down", ""] if card.hidden else _two_lines(card.name, cells)
        figures = "/".join("?" if each is None else str(each) for each in (card.atk, card.defense))
        return [label, *name, figures] if place[0] == "m" and not card.hidden else [label, *name]

    def side(seat: int) -> list[list[Cell]]:
        extra = ["Extra Deck", str(len(_at(board, "extra", seat)))]
        return [
            [zone("field", seat), *(zone(place, seat) for place in MAIN_MONSTER_ZONES)],
            [extra, *(zone(place, seat) for place in SPELL_ZONES)],
        ]

    def extra_monster_zone(own: str, mirror: str) -> list[str]:
        seat, place = (1, mirror) if _at(board, mirror, 1) else (0, own)
        return [player_name(board.players, seat), *zone(place, seat)] if _at(board, place, seat) else ["Extra zone"]

    # The far side is seen upside down, as across a table.
    far = _grid([row[::-1] for row in side(1)[::-1]], cells, cells + 1)
    left, right = extra_monster_zone("m6", "m7"), extra_monster_zone("m7", "m6")
    height = max(len(left), len(right))
    boxes = [_grid([[cell + [""] * (height - len(cell))]], cells) for cell in (left, right)]
    middle = [" " * (2 * cells + 2) + one + " " * cells + other for one, other in zip(*boxes, strict=True)]
    return [*far, *middle, *_grid(side(0), cells)]


def _modifier(modifier: Modifier, card: CardState) -> str:
    amount = f"{modifier.amount:+}" if modifier.mode == "add" else f"set to {modifier.amount}"
    source = modifier.source
    cause = "" if source is None else " from its own ability" if source.id == card.id else f" from {source.name}"
    return amount + cause + " this turn" * (modifier.lasts == "turn")


def details(board: Snapshot) -> list[str]:
    """Each card on the field in full, since a zone has little room."""
    lines = []
    names = {card.id: label(card) for card in board.cards}
    shown = (card for card in board.cards if card.place in FIELD and not card.hidden)
    for card in sorted(shown, key=lambda card: (card.controller, card.place)):
        facts = []
        for stat, now, printed in (
            ("power", card.power, card.printed.power),
            ("atk", card.atk, card.printed.atk),
            ("def", card.defense, card.printed.defense),
        ):
            changes = [_modifier(modifier, card) for modifier in card.modifiers if modifier.stat == stat]
            if now is not None and card.place in (*SQUARES, *MONSTER_ZONES):
                facts.append(
                    f"{now} {wording.STATS[stat]}" + f" (printed {printed}, {', '.join(changes)})" * bool(changes)
                )
        materials = [label(other) for other in board.cards if other.host == card.id]
        facts += [
            f"{card.damage} damage" * bool(card.damage),
            f"equipped to {names.get(card.equipped_to or '')}" * bool(card.equipped_to),
            f"materials: {', '.join(materials)}" * bool(materials),
            f"owned by {player_name(board.players, card.owner)}" * (card.owner != card.controller),
            wording.count(card.counters, "counter") * bool(card.counters),
            "lost this battle" * card.marked,
            "effects negated" * card.negated,
        ]
        said = ", ".join(filter(None, facts))
        lines.append(
            f"{player_name(board.players, card.controller)} {card.place}: {label(card)}{': ' * bool(said)}{said}"
        )
    return lines


def piles(board: Snapshot, seat: int) -> list[str]:
    """One line for each of a player's piles. A real match's deck is only counted; `--json` lists it."""
    lines = []
    for pile in GAMES[board.playmat].piles:
        cards = _at(board, pile, seat)
        shown = [] if pile in ("deck", "extra") and len(cards) > 8 else [label(c) for c in cards if not c.hidden]
        if cards:
            lines.append(f"{_PILE_NAMES.get(pile, pile.title())} ({len(cards)}){': ' * bool(shown)}{', '.join(shown)}")
    return lines
