"""Public exports of real replays. What was shown is worked out here, from the events alone."""

import re
from functools import cache

import duckdb
import pytest
from msgspec.structs import replace

from ledger import events as ev
from projections.exports.publication import Publication
from projections.exports.tables import TABLES, csv_lines, rows_of
from projections.exports.text_history import text_of
from projections.intake.reader import read_matches
from projections.reports.card_usage import cards_used
from projections.reports.views import View
from tests.cli_runner import run
from tests.shared import SHARED, needs_shared

pytestmark = needs_shared
FACE_DOWN = ("set", "set-attack")


@cache
def replays(source):
    return read_matches(SHARED / "replays" / source, cards=[SHARED / "cards"])


def in_the_open(zone, position):
    if zone == "extra":
        return position not in (None, *FACE_DOWN)
    return zone not in ("hand", "deck") and position not in FACE_DOWN


def never_shown(match):
    """The declarations, by index, of the cards that never lay face-up and were never activated or revealed."""
    declared, lies, hidden = {}, {}, {}
    for index, entry in enumerate(match.entries):
        event, seen = entry.event, ()
        if isinstance(event, ev.CardDeclared):
            declared[event.card], hidden[index], lies[event.card] = index, event, (event.zone, event.position)
            seen = [event.card] * (event.zone != "gone" and in_the_open(*lies[event.card]))
        elif isinstance(event, ev.CardMoved | ev.PositionChanged):
            zone, position = lies[event.card]
            to = getattr(event, "to", zone)
            slides = re.fullmatch(r"m\dm\d|([sp]\d|field){2}", zone + to)
            lies[event.card] = (to, event.position or (position if slides else None))
            seen = [event.card] * in_the_open(*lies[event.card])
        elif isinstance(event, ev.Activated):
            seen = [event.card]
        elif isinstance(event, ev.Revealed) and event.player is None:
            seen = event.cards
        for card in seen:
            hidden.pop(declared[card], None)
    return hidden


def secrets(match):
    """The names and passcodes that no shown card has, and the names that are public."""
    hidden = never_shown(match)
    events = (entry.event for index, entry in enumerate(match.entries) if index not in hidden)
    shown = [event for event in events if isinstance(event, ev.CardDeclared | ev.ProtectionShown)]
    public = {str(word) for card in shown for word in (card.name, card.code) if word} | {*match.opened.players}
    return {str(word) for card in hidden.values() for word in (card.name, card.code) if word} - public, public


def leaks(match, text):
    words, public = secrets(match)
    text = text.replace('\\"', '"').replace('""', '"')
    # "Cyber Dragon" may be hidden while "Cyber Dragon Core" is shown.
    for name in sorted((name for name in public if any(word in name for word in words)), key=len, reverse=True):
        text = text.replace(name, "")
    return {word for word in words if word in text and re.search(rf"(?<!\w){re.escape(word)}(?!\w)", text)}


def published(match, view):
    publication = Publication(match, view)
    tables = (csv_lines(rows_of(publication, name)) for name in TABLES)
    return b"".join((*publication.lines(), *tables)).decode() + text_of(publication)


def twin(match):
    """With other cards in the place of all that were never shown."""
    entries = list(match.entries)
    for index, card in never_shown(match).items():
        other = {"name": f"Other {index}", "code": 90_000 + index, "atk": index, "defense": 1, "kind": "monster"}
        entries[index] = replace(entries[index], event=replace(card, **other, says_destroy=not card.says_destroy))
    source = replace(match.opened.source, file="other", sha256="0" * 64)
    return ev.Match(match.id, [replace(entries[0], event=replace(match.opened, source=source)), *entries[1:]])


@pytest.mark.parametrize("source", ["edopro", "duelingbook"])
def test_no_card_that_was_never_shown_is_named_or_makes_a_difference(source):
    kept = 0
    for match in replays(source):
        text = published(match, View())
        assert not leaks(match, text), match.id
        alike = published(twin(match), View()) == text
        assert alike, match.id
        kept += len(secrets(match)[0])
    assert kept > 100


def test_the_check_sees_hidden_cards_in_a_judges_export():
    match = max(replays("edopro"), key=lambda each: len(secrets(each)[0]))
    assert leaks(match, published(match, None)) == secrets(match)[0] != set()
    assert published(match, None) != published(twin(match), None)


@pytest.mark.parametrize("source", ["edopro", "duelingbook"])
def test_the_command_keeps_them_out_of_parquet(source):
    match = max(filter(cards_used, replays(source)), key=lambda each: len(secrets(each)[0]))
    path = SHARED / "replays" / source / match.opened.source.file
    for name in TABLES:
        run("export", path, "--cards", SHARED / "cards", "--view", "public", "--table", name, "-o", f"{name}.parquet")
        rows = duckdb.read_parquet(f"{name}.parquet").fetchall()
        assert rows or name in ("rulings", "destructions")
        assert not leaks(match, "\n".join(str(cell) for row in rows for cell in row))
