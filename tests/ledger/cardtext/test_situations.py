"""A sample of the boards that EDOPro's engine played, with real cards."""

import gzip
import json
from collections import Counter

from ledger.errors import BadInput
from ledger.events import Match
from projections.hearing.audit import audit
from projections.intake.card_sources import CardSources
from projections.intake.logs import referee_log
from tests.shared import SHARED, needs_shared


def grade(board, library):
    try:
        result = audit(Match("board", referee_log(board["log"].encode(), "board.match", library=library)[1]))
    except BadInput:
        return "refused"
    if result.unread:
        return "wrong" if result.errors else "undecided"
    fates = [[each.card.code, each.by, [by.code for by in each.sources], each.to] for each in result.destructions]
    got = sorted(fates, key=str), list(result.games[0].life), len(result.errors)
    return "right" if got == (sorted(board["destructions"], key=str), board["life"], board["errors"]) else "wrong"


@needs_shared
def test_most_boards_are_right_and_hardly_any_wrong(tmp_path):
    boards = [
        json.loads(line) for line in (SHARED / "situations/situations.jsonl").read_text("utf-8").splitlines()[::8]
    ]
    logs = "\n".join(board["log"] for board in boards)
    cards = json.loads(gzip.decompress((SHARED / "library/yaml-yugi.json.gz").read_bytes()))
    needed = [card for card in cards if f'"{card["name"]["en"]}"' in logs or f"has {card['password']}" in logs]
    (path := tmp_path / "cards.json").write_text(json.dumps(needed), "utf-8")
    library = CardSources([path])
    grades = Counter(grade(board, library) for board in boards)
    assert grades["right"] >= 0.8 * len(boards) and grades["wrong"] <= 0.01 * len(boards), grades
