import hashlib

import msgspec
import pytest

from ledger import events as ev
from tests.ledger.readers.duelingbook.builder import Duel, read_duelingbook
from tests.ledger.readers.duelingbook.examples import EXAMPLES, FOLDER, table1


def play(duel):
    return [entry for entry in duel.read() if type(entry.event) is not ev.CardDescribed]


def named(board, name, owner=0):
    return next(card for card in board.cards.values() if (card.printed.name, card.printed.owner) == (name, owner))


def duel_with(*cards):
    return Duel().game(0, (cards, ()))


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_examples_are_what_the_builder_writes(name):
    assert (FOLDER / name).read_text().encode() == EXAMPLES[name]().data()


def test_a_match_opens_with_its_source_and_no_account_details():
    data = table1().data()
    entries = read_duelingbook(data, "round1/table1.json")
    source = ev.Source("duelingbook", "table1.json", hashlib.sha256(data).hexdigest())
    assert entries[0].event == ev.MatchOpened("ygo", ("kai_plays", "mio88"), source, played_at="2026-03-14T10:05:00")
    assert (entries[1].action, entries[1].place, entries[1].second) == (1, 0, 4)
    assert [entry.action for entry in entries] == sorted(entry.action for entry in entries)
    stored = msgspec.json.encode(entries[1:])
    assert b"555000" not in stored
    assert b"4200" not in stored
    assert [e.event.winner for e in entries if type(e.event) is ev.GameEnded] == [1, 0, 0]


def test_the_old_rules_need_the_word_of_the_file_and_not_a_date():
    assert Duel(date="2010-04-01 10:00:00").game().read()[0].event.rules == "ygo"
    assert Duel(format="er").game().read()[0].event.rules == "ygo-2010"
    lobby = [{"public_log": "mio88 hosted a duel in Edison Format (Unrated)"}]
    assert Duel(logs=lobby).game().read()[0].event.rules == "ygo-2010"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_other_encodings_read_the_same(encoding):
    duel = table1()
    assert read_duelingbook(duel.data().decode().encode(encoding), "duel.json")[1:] == duel.read()[1:]


def test_a_file_of_plays_alone_still_has_its_players_and_cards():
    duel = Duel().game(1, ((), ["Raigeki", "Summoned Skull"]))
    duel.set(1, "Summoned Skull", "M-1")
    duel.draw(1)
    duel.shuffle(1)
    duel.summon(1, "Gem-Knight Pearl", "M-2", "SS ATK", "Extra Deck")
    entries = duel.read(header=False)
    assert entries[0].event.players == duel.names
    declared = {e.event.card: e.event for e in entries if type(e.event) is ev.CardDeclared}
    moved = [declared[e.event.card] for e in entries if type(e.event) is ev.CardMoved]
    assert [(card.name, card.zone) for card in moved] == [
        ("Summoned Skull", "hand"),
        ("Luster Dragon", "deck"),
        ("Gem-Knight Pearl", "extra"),
    ]
    assert sum(card.zone == "deck" for card in declared.values()) == 35


def test_printed_details_are_filled_in_from_later_plays():
    duel = duel_with("Exiled Force", "Marshmallon", "Axe of Despair")
    duel.summon(0, "Gaia Saber, the Lightning Shadow", "M-1", "SS ATK", "Extra Deck")
    cards = {card.name: card for card in duel.events(ev.CardDeclared)}
    link = cards["Gaia Saber, the Lightning Shadow"]
    assert (link.zone, link.code, link.atk, link.defense) == ("extra", 67598234, 2600, None)
    assert (cards["Axe of Despair"].kind, cards["Axe of Despair"].atk) == ("equip", None)
    assert (cards["Exiled Force"].says_destroy, cards["Marshmallon"].says_destroy) == (True, False)


def test_a_card_stays_itself_through_shuffles():
    duel = duel_with("Summoned Skull")
    duel.shuffle(0, "hand")
    duel.summon(0, "Summoned Skull")
    duel.move("To T Deck", 0, "Summoned Skull", "Deck")
    duel.shuffle(0)
    duel.draw(0, "Summoned Skull")
    assert [(move.card, move.to) for move in duel.events(ev.CardMoved)] == [
        ("c1", "m3"),
        ("c1", "deck"),
        ("c1", "hand"),
    ]


def test_cards_that_are_never_shown_change_only_their_own_declarations():
    def events(held, redrawn):
        duel = duel_with("Gemini Elf", held, *["Battle Ox"] * 3, "Marshmallon", "Exiled Force")
        duel.move("To B Deck", 0, held, "Deck", secret=True)
        duel.shuffle(0)
        duel.draw(0, redrawn)
        duel.set(0, redrawn, "S-1")
        duel.move("To hand", 0, "Exiled Force", "hand", "Added")
        duel.summon(0, "Exiled Force")
        return [(e.event.card, e.event.zone) if type(e.event) is ev.CardDeclared else e for e in duel.read()[1:]]

    assert events("Raigeki", "Raigeki") == events("Mirror Force", "Marshmallon")


def test_what_is_shown_from_a_hidden_place_is_revealed_and_a_draw_is_not():
    duel = duel_with(*["Battle Ox"] * 4, "Marshmallon", "Raigeki", "Exiled Force")
    duel.draw(0)
    duel.set(0, "Raigeki", "S-1")
    duel.point(1, "Raigeki", secret=True)
    assert duel.events(ev.Revealed) == []
    duel.move("To hand", 0, "Exiled Force", "hand", "Added")
    duel.declare(0, "Marshmallon")
    duel.play("Show hand", 0)
    board, (searched, declared, hand) = duel.board(), duel.events(ev.Revealed)
    assert searched == ev.Revealed((named(board, "Exiled Force").id,))
    assert declared == ev.Revealed((named(board, "Marshmallon").id,))
    assert (set(hand.cards), hand.player) == ({card.id for card in board.at("hand", 0)}, 1)


def test_face_down_and_face_up():
    duel = duel_with("Marshmallon", "Mirror Force", "Raigeki", "Exiled Force", "Sakuretsu Armor")
    duel.set(0, "Marshmallon", "M-1")
    duel.move("Move", 0, "Marshmallon", "M-2", secret=True)
    duel.set(0, "Mirror Force", "S-1")
    duel.activate(0, "Mirror Force")
    duel.move("Banish FD", 0, "Raigeki", "banished", secret=True)
    duel.move("To ED FU", 0, "Exiled Force", "Extra Deck")
    duel.set(0, "Sakuretsu Armor", "S-2")
    duel.send(0, "Sakuretsu Armor")
    assert [(card.zone, card.position) for card in list(duel.board().cards.values())[:5]] == [
        ("m2", "set"),
        ("s1", "face-up"),
        ("banished", "set"),
        ("extra", "face-up"),
        ("graveyard", None),
    ]


def test_materials_follow_their_host_to_the_graveyard():
    duel = duel_with("Gemini Elf", "Battle Ox")
    duel.summon(0, "Gemini Elf", "M-1")
    duel.summon(0, "Battle Ox", "M-2")
    duel.overlay(0, "Battle Ox", "Gemini Elf")
    duel.overlay(0, "Gem-Knight Pearl", "Battle Ox", "OL DEF")
    board = duel.board()
    pearl = named(board, "Gem-Knight Pearl")
    assert (pearl.zone, pearl.position, len(board.materials(pearl.id))) == ("m1", "defense", 2)
    duel.move("Detach", 0, "Gemini Elf", "GY", origin="material", secret=True)
    duel.move("Banish", 0, "Gem-Knight Pearl", "banished")
    assert [(e.event.card, e.event.to, e.event.how, e.added) for e in play(duel)[-3:]] == [
        ("c1", "graveyard", "detach", False),
        (pearl.id, "banished", "move", False),
        ("c2", "graveyard", "rule", True),
    ]


def test_a_token_comes_from_nowhere_and_goes_back():
    duel = Duel().game()
    duel.play("Summon Token", 1, "Summoned a token in M-2", id=900)
    (token,) = duel.board().at("m2", 1)
    assert (token.printed.kind, token.printed.zone, token.figure("atk")) == ("token", "gone", None)
    duel.play("Remove Token", 1, id=900)
    assert duel.board().cards[token.id].zone == "gone"


def test_a_stolen_monster_goes_to_its_owners_graveyard():
    duel = duel_with("Summoned Skull")
    duel.summon(0, "Summoned Skull")
    duel.move("Move", 0, "Summoned Skull", "M2-4")
    skull = duel.board().cards["c1"]
    assert (skull.zone, skull.controller, skull.position, skull.arrived_by) == ("m4", 1, "attack", "control")
    duel.send(1, "Summoned Skull")
    assert duel.board().cards["c1"].controller == 0


def test_stat_edits_and_counters_last_until_the_card_leaves():
    duel = duel_with("Summoned Skull")
    duel.summon(0, "Summoned Skull")
    duel.click("Edit stats", 0, "Summoned Skull", atk="3000", **{"def": "?"})
    duel.click("Edit stats", 0, "Summoned Skull", atk="3500", **{"def": "?"})
    duel.click("Add counter", 0, "Summoned Skull", total=2)
    skull = duel.board().cards["c1"]
    assert (skull.figure("atk"), skull.figure("def"), skull.counters) == (3500, 1200, 2)
    duel.send(0, "Summoned Skull")
    assert play(duel)[-1].event == ev.ModifierEnded("c1", 2, "atk")


def test_life_follows_the_files_total_and_stops_with_the_game():
    duel = Duel().game()
    duel.play("Life points", 0, amount=-500, life=3500)
    duel.concede(0)
    duel.lose_life(0, 1000)
    duel.turn(1)
    assert (duel.board().life, duel.board().turn) == ([3500, 8000], 1)


def test_judges_chat_and_penalties():
    duel = Duel().game()
    duel.play("Call admin", 1, "Called a judge for Cheating")
    duel.play("Add watcher", "noa", admin=1)
    duel.say("noa", "one moment")
    duel.play("Watcher message", "fan", message="wow")
    duel.say(0, "sorry \ud83d")
    duel.play("Game loss", 0)
    duel.play("Quit duel", 0)
    assert duel.events(ev.JudgeCalled) == [ev.JudgeCalled(1, "Cheating")]
    assert duel.events(ev.Chatted) == [
        ev.Chatted(None, "one moment", "noa", judge=True),
        ev.Chatted(None, "wow", "fan"),
        ev.Chatted(0, "sorry \ufffd"),
    ]
    assert duel.events(ev.PenaltyGiven) == [ev.PenaltyGiven(0, "game-loss")]
    assert duel.events(ev.GameEnded) == [ev.GameEnded(1, "penalty")]


@pytest.mark.parametrize(("said", "how"), [("Left duel", "concession"), ("Lost connection", "disconnect")])
def test_quitting_is_a_concession_unless_the_connection_dropped(said, how):
    duel = Duel().game()
    duel.play("Left duel", 1, said)
    duel.play("Quit duel", 1)
    assert duel.events(ev.GameEnded) == [ev.GameEnded(0, how)]


def test_an_unknown_play_is_kept_without_account_details():
    duel = Duel().game()
    duel.play("Swap hands", 0, amount="all", player1={"username": "kai_plays", "rating": 1234, "user_id": 555000})
    (kept,) = duel.events(ev.Unrecognised)
    assert kept.kind == "Swap hands"
    assert msgspec.json.decode(kept.raw) == duel.plays[-1] | {"player1": {"username": "kai_plays"}}


@pytest.mark.parametrize(
    ("play", "kind"),
    [
        ({"play": "To GY", "id": 9999}, "To GY of a card that cannot be traced"),
        ({"play": "SS ATK", "id": 1, "zone": "Z-9"}, "SS ATK to an unknown zone"),
        ({"play": "Life points", "amount": "lots"}, "Life points in an unknown form"),
        ({"play": "Admit defeat", "username": "fan"}, "Admit defeat by somebody who is not playing"),
    ],
)
def test_an_odd_play_costs_one_event_and_not_the_match(play, kind):
    duel = duel_with("Summoned Skull")
    duel.plays.append({"username": "kai_plays"} | play)
    duel.summon(0, "Summoned Skull")
    assert [event.kind for event in duel.events(ev.Unrecognised)] == [kind]
    assert duel.board().cards["c1"].zone == "m3"


def test_a_text_is_kept_once_after_the_play_and_only_for_a_card_that_was_shown_and_played():
    duel = Duel()
    for _ in range(2):
        duel.game(0, (["Exiled Force", "Mirror Force", "Raigeki", "Marshmallon"], ()))
        duel.summon(0, "Exiled Force")
        duel.set(0, "Mirror Force", "S-1")
        duel.send(0, "Marshmallon")
        duel.concede(1)
    *played, last = duel.read()
    card = last.event.printing
    assert (played, card.name, card.atk, card.types) == (play(duel), "Exiled Force", 1000, ("Effect",))
    assert card.text.endswith("destroy it.")
