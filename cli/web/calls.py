"""The page of a call for a judge, and the acts on it."""

from cli.web.acts import acting
from cli.web.gate import JUDGES
from cli.web.markup import url
from cli.web.routes import page, submission
from cli.web.visit import Reply, Visit
from ledger.events.words import FIELD, MAIN_MONSTER_ZONES, SPELL_ZONES, SQUARES
from projections.desk.officiating import notes, penalties, rulings
from projections.desk.queries.judge_calls import open_judge_call
from projections.model import wording
from projections.reports.card_text import paragraphs, type_line
from projections.reports.snapshot import CardState, Snapshot
from projections.rules.games import GAMES

_ONE = "/matches/{match:str}/calls/{number:int}"
# A place, and whose it is if it is not shared. An Extra Monster Zone has a name for each side.
Zone = tuple[tuple[str, int | None], ...]


def _number(visit: Visit) -> int:
    return int(visit.path("number"))


def _its_page(visit: Visit, saved: int) -> str:
    return url("matches", visit.path("match"), "calls", _number(visit), saved=saved)


@page(_ONE, JUDGES)
def call(visit: Visit) -> Reply:
    opened = open_judge_call(*acting(visit), _number(visit), at=visit.number("at"))
    case = opened.case
    stretches = (case.earlier, case.lead_up, case.later)
    return visit.render(
        "call.html",
        case=case,
        found=opened.precedents,
        saved=visit.number("saved"),
        on_page={row.event: row.text for stretch in stretches for row in stretch.steps if row.kind != "wait"},
        mat=_mat(case.board),
        piles=[_piles(case.board, seat) for seat in (0, 1)],
        type_line=type_line,
        paragraphs=paragraphs,
    )


@submission(f"{_ONE}/ruling", JUDGES, again=call, field="call")
def rule(visit: Visit) -> str:
    words, reason, cite = map(visit.text, ("call", "reason", "cite"))
    saved = rulings.make_ruling(*acting(visit), _number(visit), words, reason=reason, cite=cite)
    return _its_page(visit, saved.first)


@submission(f"{_ONE}/seen", JUDGES, again=call)
def mark_as_seen(visit: Visit) -> str:
    return _its_page(visit, notes.add_note(*acting(visit), "Seen", event=_number(visit)).first)


@submission(f"{_ONE}/warning", JUDGES, again=call)
def record_warning(visit: Visit) -> str:
    line = visit.number("line") or 0
    saved = penalties.record_warning(*acting(visit), line, visit.text("player"), visit.text("penalty"))
    return _its_page(visit, saved.first) + f"#w{line}"


def _mat(board: Snapshot) -> list[list[tuple[str, list[CardState]]]]:
    """The field's rows, far side first. Each zone has its name and its cards, and a gap has no name."""
    rows: list[list[Zone]]
    if GAMES[board.playmat].shared_field:
        rows = [[((square, None),) for square in SQUARES if square[1] == row] for row in "321"]
    else:
        rows = [[((place, 1),) for place in reversed(row)] for row in (SPELL_ZONES, MAIN_MONSTER_ZONES)]
        rows += [[(), (("m6", 0), ("m7", 1)), (), (("m7", 0), ("m6", 1)), ()]]
        rows += [[((place, 0),) for place in row] for row in (MAIN_MONSTER_ZONES, SPELL_ZONES)]

    def cards(zone: Zone) -> list[CardState]:
        return [card for card in board.cards if {(card.place, card.controller), (card.place, None)} & set(zone)]

    return [[("Extra" if zone[1:] else zone[0][0] if zone else "", cards(zone)) for zone in row] for row in rows]


def _piles(board: Snapshot, seat: int) -> dict[str, list[CardState]]:
    """A player's cards that are not on the mat, by the name of their place."""
    on_mat = (*SQUARES, *MAIN_MONSTER_ZONES, *SPELL_ZONES, "m6", "m7")
    own = [card for card in board.cards if card.controller == seat and card.place not in on_mat]
    piles: dict[str, list[CardState]] = {}
    for card in sorted(own, key=lambda card: (card.place not in FIELD, card.place != "hand", card.place)):
        piles.setdefault(wording.sentence_case(wording.place(card.place).removeprefix("the ")), []).append(card)
    return piles
