"""The reader against real replays: their results, and the places that their own sentences name."""

import json
import re
from collections import Counter, defaultdict
from functools import cache

import pytest

from ledger import events as ev
from ledger.events.words import FIELD
from ledger.readers.duelingbook.gestures import NOISE
from ledger.readers.duelingbook.match import KINDS
from projections.judges.duelingbook.judge import DuelingBookJudge
from projections.model.board import Board
from projections.rules.games import rule_set
from tests.ledger.readers.duelingbook.builder import read_duelingbook
from tests.shared import SHARED, needs_shared

pytestmark = needs_shared

PLACE = re.compile(
    r"\b(?:M2?|S|F)-\d|(?:Left|Right) (?:EMZ|Extra Monster Zone|Pendulum Zone)|Field Spell Zone"
    r"|Extra Deck|\b[Dd]eck|\bGY|\bhand(?: \(\d+/\d+\))?|(?<!Randomly )\bbanished|Xyz Material"
)
NAMED = {
    **{"GY": "graveyard", "Deck": "deck", "deck": "deck", "Extra Deck": "extra", "banished": "banished"},
    **{"Xyz Material": "material", "Field Spell Zone": "field", "F-1": "field"},
    **{"Left Pendulum Zone": "s1", "Right Pendulum Zone": "s5"},
}
# What a sentence leaves unsaid.
IMPLIED = {"Banish": "banished", "Banish FD": "banished", "Mill": "graveyard", "Detach": "graveyard"}
IMPLIED |= {"Activate Field Spell": "field", "Remove Token": "gone", "Attach": "material"}
ACTS_ON_A_CARD = (ev.CardMoved, ev.PositionChanged, ev.Activated, ev.CountersChanged, ev.ModifierStarted)


@cache
def replays(header=True):
    found = {}
    for path in sorted((SHARED / "replays" / "duelingbook").glob("*.json")):
        data = path.read_bytes()
        plays = json.loads(data)["plays"]
        data = data if header else json.dumps({"replayId": "1", "plays": plays}).encode()
        if header or any(play["play"] == "Pick first" for play in plays):
            found[path.name] = plays, read_duelingbook(data, path.name)
    return found


def judged(entries):
    judge = DuelingBookJudge(rule_set(entries[0].event.rules), Board())
    judge.watch(enumerate(entries, 1))
    judge.finish()
    return judge


def zone_of(words):
    if words in NAMED or words.startswith("hand"):
        return NAMED.get(words, "hand")
    return {"L": "m6", "R": "m7"}.get(words[0]) or words[0].lower() + words[-1]


def subject(entries):
    """The card that a play's sentence is about."""
    for event in (entry.event for entry in reversed(entries) if not entry.added):
        if isinstance(event, ACTS_ON_A_CARD):
            return event.card
        if isinstance(event, ev.Targeted):
            return event.cards[0]
        if isinstance(event, ev.AttackDeclared):
            return event.target or event.attacker
    return None


def check_sentences(plays, entries, checked):
    names = {card["name"] for play in plays for card in (*play.get("cards", ()), play.get("card")) if card}
    quoted = re.compile("|".join(re.escape(f'"{name}"') for name in sorted(names | {"Token"}, key=len, reverse=True)))
    by_play = defaultdict(list)
    for entry in entries[1:]:
        by_play[entry.place].append(entry)
    board, players = Board(), entries[0].event.players
    for index, play in enumerate(plays):
        kind, card = play["play"], board.cards.get(subject(by_play[index]))
        if card:
            before, was_set, hand = card.zone, card.face_down, len(board.at("hand", card.controller))
            controller = card.controller
        for entry in by_play[index]:
            board.apply(index, entry.event)
        if kind == "Shuffle deck":
            assert len(board.at("deck", players.index(play["username"]))) == len(play["deck"]), play
            checked["deck size"] += 1
        if not card:
            continue
        sentence = play["log"].get("private_log", play["log"]["public_log"])
        # An attack on a Set monster names only the attacker.
        if (named := quoted.search(sentence)) and not sentence.startswith("Attacked Set"):
            assert named[0] == f'"{card.printed.name}"', play
            checked["name"] += 1
        words = PLACE.findall(quoted.sub("it", sentence))
        places = [zone_of(word) for word in words]
        if kind == "Draw card":
            places = ["deck", "hand"]
        # The site swaps left and right when players point at their own monster.
        if kind == "Target card" and players[controller] == play["username"]:
            places = [{"m6": "m7", "m7": "m6"}.get(place, place) for place in places]
        assert before == places[0], play
        checked["from"] += 1
        if size := re.search(r"hand \(\d+/(\d+)\)", sentence):
            assert hand == int(size[1]), play
            checked["hand size"] += 1
        if before in FIELD and kind not in ("Target card", "Attack"):
            assert players[controller] == play["username"], play
            checked["controller"] += 1
        if before in FIELD and not kind.startswith("Set"):
            assert was_set == bool(re.search(r"\bSet\b", quoted.sub("it", play["log"]["public_log"]))), play
            checked["face-down"] += 1
        if any(type(entry.event) is ev.CardMoved for entry in by_play[index]):
            assert card.zone == IMPLIED.get(kind, places[-1]), play
            assert card.zone not in FIELD or board.at(card.zone, card.controller) == [card], play
            checked["to"] += 1


@pytest.mark.parametrize("header", [True, False])
def test_every_game_has_the_result_that_its_file_states(header):
    lines = (SHARED / "replays" / "duelingbook.expected.jsonl").read_text().splitlines()
    expected = {row["file"]: row["games"] for row in map(json.loads, lines) if header or row["games"]}
    found = {
        name: [{"winner": game.winner, "turns": game.turns, "life": list(game.life)} for game in judged(entries).games]
        for name, (_, entries) in replays(header).items()
    }
    assert found == expected
    assert (len(found), sum(map(len, found.values()))) == (49 if header else 48, 129)


def test_the_board_agrees_with_the_sentences():
    checked = Counter()
    for plays, entries in replays().values():
        check_sentences(plays, entries, checked)
    print(dict(checked))
    assert len(checked) == 7
    assert min(checked.values()) > 1000
    assert checked["from"] > 10_000


def test_without_its_header_a_replay_moves_the_same_cards():
    def moves(entries):
        names = {}
        for entry in entries:
            if type(event := entry.event) is ev.CardDeclared:
                names[event.card] = event.name, event.owner, event.zone
            elif type(event) is ev.CardMoved:
                yield entry.place, names[event.card], event.to, event.position

    for name, (_, entries) in replays(False).items():
        assert list(moves(entries)) == list(moves(replays()[name][1])), name


def test_all_98_kinds_are_known_and_only_noise_is_left_out():
    seen = set()
    for plays, entries in replays().values():
        seen |= {play["play"] for play in plays}
        stored = {entry.place for entry in entries}
        assert {play["play"] for index, play in enumerate(plays) if index not in stored} <= NOISE
        assert not [entry for entry in entries if type(entry.event) is ev.Unrecognised]
    assert seen <= KINDS
    assert len(seen) == 98


def test_verdicts_are_only_ever_inferred_and_no_finding_is_an_error():
    causes = Counter()
    for _, entries in replays().values():
        judge = judged(entries)
        assert {finding.severity for finding in judge.findings} <= {"note"}
        for fate in judge.destructions:
            causes[fate.by] += 1
            assert fate.basis == "inferred"
            assert bool(fate.sources) == (fate.player is not None) == (fate.by != "unknown")
            assert fate.evidence[-1] == fate.event
    assert set(causes) == {"battle", "effect", "unknown"}


def test_gestures_name_nobody_and_only_edison_files_get_the_old_rules():
    events = [entry.event for _, entries in replays().values() for entry in entries]
    assert not [e for e in events if type(e) is ev.Gestured and re.search(r'Duelist|Judge \d|Watcher|"', e.text)]
    assert Counter(e.rules for e in events if type(e) is ev.MatchOpened) == {"ygo": 48, "ygo-2010": 1}
