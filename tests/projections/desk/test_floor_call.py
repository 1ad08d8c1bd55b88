"""Floor calls as the desk hears and stores them, with cards of our own."""

import json
from pathlib import Path

import pytest
from msgspec.structs import replace

from ledger import Ledger
from ledger import events as ev
from ledger.errors import NotAllowed, Refused
from projections.desk.acts import Stale
from projections.desk.desk import Actor, Desk
from projections.desk.floor.calling import hear_call, open_call, suggest_cards
from projections.desk.floor.choices import choices_under
from projections.desk.floor.saving import Table, find_tables, save_call
from projections.desk.floor.situation import (
    Attacks,
    Deed,
    Dropped,
    Means,
    Moves,
    Put,
    Ruled,
    Saves,
    Situation,
    Took,
    Turn,
    Uses,
)
from projections.desk.officiating.notes import add_note
from projections.desk.officiating.penalties import give_penalty
from projections.hearing.audit import audit
from tests.cli_runner import EXAMPLES, run, run_json

JUDGE = Actor("Mori")
KNIGHT, MOLE = Put("knight", "Lantern Knight", 0), Put("mole", "Barrow Mole", 1)
FOG, SQUALL = Put("fog", "Hungry Fog", 1), Put("squall", "Sudden Squall", 0, "hand")
SPHINX, BATTLE = Put("sphinx", "Riddling Sphinx", 1), (KNIGHT, MOLE, Attacks("knight", "mole"))
RIDDLE = "While your opponent has not answered its riddle, this card cannot be destroyed by battle."
ZX_LIST = """number,name,type,power,race,text
T-001,Kite Herald,Z/X,4500,Angel,Gets +500 Power for each of your other Angels.
T-002,Dune Lancer,Z/X,4000,Braver,
T-003,Hail Volley,Event,,,Deal 1000 damage to a Z/X.
"""
PLAYERS = Table(players=("Kai", "Mio"))


@pytest.fixture
def desk():
    Path("zx.csv").write_text(ZX_LIST)
    run("cards", "add", EXAMPLES / "cards.json", "zx.csv")
    with Ledger("ledger.db", write=True) as ledger:
        yield Desk(ledger)


def hear(desk, *said, rules="ygo"):
    return hear_call(desk, JUDGE, Situation(rules, said))


def answers(desk, *said, rules="ygo"):
    return [point.text for point in hear(desk, *said, rules=rules).verdict.points]


def by_hand(card, owner, place="", **facts):
    return Put(card, card.title(), owner, place, unlisted=True, **facts)


def test_a_battle_gets_its_verdict_rule_and_damage(desk):
    verdict = hear(desk, *BATTLE).verdict
    (point,) = verdict.points
    assert (point.text, point.rule) == ("Barrow Mole is destroyed by battle with Lantern Knight.", "ygo-battle")
    assert (verdict.life, verdict.unread) == ((0, -400), [])
    in_defense = hear(desk, KNIGHT, replace(MOLE, position="defense"), BATTLE[-1]).verdict
    assert ({point.kind for point in in_defense.points}, in_defense.life) == ({"survived"}, (-100, 0))


def test_a_card_that_is_thought_of_late_was_there_from_the_start(desk):
    wanted = (*BATTLE, Uses("mole", trigger="printed"))
    assert answers(desk, *wanted)[0] == "Barrow Mole can use its trigger."
    refusal = hear(desk, *wanted, FOG).verdict.points[0]
    assert (refusal.kind, refusal.text) == ("wrong", "Barrow Mole cannot use its trigger.")
    assert "sent to the GY" in refusal.quotes[0].text
    assert answers(desk, *wanted, replace(FOG, came_later=True))[0] == "Barrow Mole can use its trigger."


def test_a_response_to_the_attack_resolves_before_damage(desk):
    armed = (KNIGHT, replace(MOLE, position="defense"), Put("blade", "Ember Blade", 0, on="knight"), SQUALL)
    attack = (*armed, Attacks("knight", "mole"))
    assert hear(desk, *attack).cards["mole"].state.place == "graveyard"
    assert hear(desk, *attack, Uses("squall", ("blade",), responds_to=4)).cards["mole"].state.place == "m1"
    late = Uses("squall", ("blade",), responds_to=4, when="after-calculation")
    assert hear(desk, *attack, late).cards["mole"].state.place == "graveyard"


def test_responses_make_a_chain_that_resolves_backwards(desk):
    board = (
        MOLE,
        SQUALL,
        by_hand("ward", 1, kind="trap", position="set"),
        by_hand("veto", 0, kind="trap", position="set"),
    )
    negate = (Deed("negate-activation-and-destroy"),)
    first, second = Uses("squall", ("mole",)), Uses("ward", ("squall",), negate, responds_to=4)
    assert hear(desk, *board, first, second).cards["mole"].state.place == "m1"
    third = Uses("veto", ("ward",), negate, responds_to=4)
    assert hear(desk, *board, first, second, third).cards["mole"].state.place == "graveyard"


def test_a_negated_summon_is_destroyed_off_the_field(desk):
    said = (replace(MOLE, place="hand"), by_hand("horn", 0, kind="trap", position="set"), Moves("mole", "summon"))
    negation = Uses("horn", ("mole",), (Deed("negate-summon"), Deed("destroy")), untargeted=True, responds_to=2)
    call = hear(desk, *said, negation)
    assert call.verdict.points[0].text == "Barrow Mole is destroyed by the effect of Horn."
    assert next(told.origin for told in call.verdict.story if told.how == "destroy") == "no-zone"


def test_the_tables_ruling_is_held_against_the_rules(desk):
    assert answers(desk, *BATTLE, Ruled("mole", "battle", "knight"))[0] == "The table's ruling is right."
    for ruling in (Ruled("mole", "survived"), Ruled("mole", "effect")):
        wrong, *others = hear(desk, *BATTLE, ruling).verdict.points
        assert (wrong.text, "mole" in {point.card for point in others}) == ("The table's ruling is wrong.", False)
    assert answers(desk, *BATTLE, Ruled("knight", "battle"))[0] == "The table's ruling is wrong."
    assert answers(desk, *BATTLE, Took(1700, player=1))[0].endswith("but should have taken 400.")


def test_only_life_that_the_table_got_wrong_is_left_out_of_the_verdict(desk):
    assert hear(desk, *BATTLE, Took(1700, player=1)).verdict.life == (0, 0)
    assert hear(desk, *BATTLE, Took(400, player=0)).verdict.life == (0, -400)
    assert hear(desk, *BATTLE, Took(400, player=1), Ruled("mole", "survived")).verdict.life == (0, -400)


def test_an_optional_substitution_is_used_only_when_it_is_chosen(desk):
    said = (*BATTLE, by_hand("squire", 1, atk=500), Means("mole", "substitute"))
    assert hear(desk, *said).cards["mole"].has_substitution
    assert [answers(desk, *said, *choice)[0] for choice in ((), (Saves("mole", ("squire",)),))] == [
        "Barrow Mole is destroyed by battle with Lantern Knight.",
        "Squire is destroyed by the effect of Barrow Mole.",
    ]
    assert answers(desk, *said, Saves("mole", ("squire",)))[1] == "Barrow Mole is not destroyed."


def test_an_unread_sentence_leaves_the_verdict_open_until_the_judge_answers(desk):
    said = (KNIGHT, SPHINX, Attacks("knight", "sphinx"), Ruled("sphinx", "survived"))
    open_ = hear(desk, *said).verdict
    assert [(doubt.text, doubt.means) for doubt in open_.unread] == [(RIDDLE, True)]
    assert not {"wrong", "right"} & {point.kind for point in open_.points}
    applies = hear(desk, *said, Means("sphinx", "safe-from-battle", sentence=RIDDLE)).verdict
    assert (applies.unread, applies.points[0].kind) == ([], "right")
    assert RIDDLE in [quote.text for point in applies.points for quote in point.quotes]
    assert answers(desk, *said, Means("sphinx", "nothing", sentence=RIDDLE))[0] == "The table's ruling is wrong."


def test_an_effect_that_lacks_its_target_is_not_certain(desk):
    twin = replace(MOLE, card="twin")
    (doubt,) = hear(desk, MOLE, twin, SQUALL, Uses("squall")).verdict.unread
    assert (doubt.card, doubt.means, doubt.use) == ("squall", False, 3)
    assert not hear(desk, MOLE, SQUALL, Uses("squall")).verdict.unread, "only one card fits"


def test_zx_adds_up_damage_against_power_and_takes_the_judges_reading(desk):
    herald = Put("herald", "T-001", 1, "a2")
    board = (herald, Put("lancer", "Dune Lancer", 0, "b2"), Put("volley", "Hail Volley", 0, "hand"))
    said = (*board, Attacks("lancer", "herald"), Uses("volley", ("herald",), (Deed("damage", 500),)))
    call = hear(desk, *said, rules="zx")
    assert call.verdict.points[0].text == "Kite Herald is destroyed by the effect of Hail Volley (効果で破壊)."
    (doubt,) = call.verdict.unread
    reading = Means("herald", "gains-for-each", amount=500, tag="Angel", sentence=doubt.text)
    for tribe, place in (("Angel", "a2"), ("Braver", "charge")):
        call = hear(desk, *said, reading, by_hand("friend", 1, "c3", power=1000, tags=(tribe,)), rules="zx")
        assert (call.cards["herald"].state.place, call.verdict.unread) == (place, [])


def test_pasted_japanese_text_is_played_and_sees_a_cost(desk):
    text = "≪イベント≫【効果】スクエアにある「罠師」以外の\r\nコスト３以下のゼクスをすべて破壊する。"
    prey = (by_hand("small", 1, "a1", power=9000, cost=3), by_hand("big", 1, "a2", power=1000, cost=4))
    call = hear(desk, *prey, by_hand("net", 0, "hand", kind="event", text=text), Uses("net"), rules="zx")
    assert [call.cards[each].state.place for each in ("small", "big")] == ["charge", "a2"]
    assert not call.verdict.unread


def test_a_board_alone_can_be_checked(desk):
    hurt = by_hand("scout", 0, "a1", power=3000, damage=3000)
    assert answers(desk, hurt, rules="zx") == []
    assert "Scout is destroyed" in answers(desk, hurt, Turn(0), rules="zx")[0]


@pytest.mark.parametrize("rules", ["ygo", "zx"])
def test_every_choice_can_be_played_and_stored(desk, rules):
    choices, (here, there) = choices_under(rules), ("a2", "b2") if rules == "zx" else ("", "")
    figures = {"power": 3000, "atk": 1500, "defense": 1000}
    board = (by_hand("one", 0, here, **figures), by_hand("two", 1, there, **figures))
    attack = Attacks("one", "two")
    for said in (
        *((Means("two", key, amount=500), attack) for key in choices.abilities),
        *((attack, Uses("one", ("two",), (Deed(key, 500),), responds_to=2)) for key in choices.deeds),
        *((attack, Uses("two", trigger=key)) for key in choices.triggers),
        *((Moves("one", key, "c1" * (key in ("play", "move"))),) for key in choices.moves),
    ):
        situation = Situation(rules, (*board, *said))
        call = hear_call(desk, JUDGE, situation)
        stored = audit(desk.ledger.read(save_call(desk, JUDGE, situation, PLAYERS).match))
        assert call.verdict.points, said
        assert len(stored.destructions) == sum(point.kind == "destroyed" for point in call.verdict.points), said


def test_second_thoughts_take_the_place_of_what_was_said_and_can_be_undone(desk):
    stronger = Situation("ygo", (*BATTLE, replace(MOLE, atk=2000, instead_of=1)))
    assert "Lantern Knight is destroyed" in hear_call(desk, JUDGE, stronger).verdict.points[0].text
    assert hear_call(desk, JUDGE, stronger.undone()) == hear(desk, *BATTLE)
    assert answers(desk, *BATTLE, Dropped(instead_of=2)) == []


@pytest.mark.parametrize(
    ("said", "refusal"),
    [
        ((Put("x", "Lantern Nite", 0),), "has no card 'Lantern Nite'"),
        ((KNIGHT, KNIGHT), "cannot be one more card's id"),
        ((*BATTLE, Dropped(instead_of=0)), "not on the board"),
        ((KNIGHT, Ruled("knight", "battle")), "first say what happened"),
        ((KNIGHT, Uses("knight", does=(Deed("destroy"),))), "tick the cards"),
        ((KNIGHT, Means("knight", "gains-atk")), "by how much"),
        ((by_hand("ogre", 0, "pendulum"),), "only a Pendulum Monster"),
        ((replace(KNIGHT, place="a2"),), "choose a place"),
        ((replace(KNIGHT, position="set"), Put("blade", "Ember Blade", 0, on="knight")), "no face-up monster"),
        ((by_hand("card1", 0), MOLE, Attacks("card1", "mole")), "Card1 has no ATK,"),
        ((Put("card1", "My card1 def=", 0, unlisted=True), MOLE, Attacks("card1", "mole")), "^My card1 def= has no"),
        ((*BATTLE, replace(SPHINX, came_later=True), Ruled("sphinx", "battle")), "came only later"),
    ],
)
def test_what_cannot_be_played_is_refused_in_words(desk, said, refusal):
    with pytest.raises(Refused, match=refusal):
        hear(desk, *said)


def test_suggestions_take_parts_slips_numbers_and_other_languages(desk):
    for game, typed, name in (
        ("ygo", "knight lan", "Lantern Knight"),
        ("ygo", "latern kinght", "Lantern Knight"),
        ("ygo", "もぐら", "Barrow Mole"),
        ("ygo", "90000050", "Sudden Squall"),
        ("zx", "t-002", "Dune Lancer"),
    ):
        assert suggest_cards(desk, JUDGE, game, typed)[0].name == name
    assert suggest_cards(desk, JUDGE, "zx", "Lantern Knight") == []


def test_cards_that_are_added_while_the_desk_is_open_are_suggested(desk):
    assert suggest_cards(desk, JUDGE, "ygo", "Vole") == []
    vole = json.loads((EXAMPLES / "cards.json").read_bytes())[1] | {"password": 7, "name": {"en": "Vole King"}}
    Path("more.json").write_text(json.dumps([vole]))
    Path("own.cards").write_text('card vole "Vole Queen" atk=900\n')
    run("cards", "add", "more.json", "own.cards")
    assert [card.name for card in suggest_cards(desk, JUDGE, "ygo", "Vole")] == ["Vole King", "Vole Queen"]


def test_a_saved_call_is_a_log_that_bears_the_judges_name_and_is_stored_once(desk):
    situation = replace(open_call(desk, JUDGE), said=BATTLE)
    table = replace(PLAYERS, tournament="Cup", round="3", table="7")
    kept = save_call(desk, JUDGE, situation, table, "Asked by Mio")
    assert save_call(desk, JUDGE, situation, table, "Asked by Mio") == kept
    assert desk.ledger.ids() == [kept.match] == ["floor-r3-kai-mio"]
    match = desk.ledger.read(kept.match)
    note, result = match.entries[kept.event - 1].event, audit(match)
    assert (note.author, note.public) == ("Mori", False)
    assert "Asked by Mio" in note.text and "destroyed by battle with Lantern Knight" in note.text
    assert (result.table, result.findings, result.destructions[0].by) == ("7", [], "battle")
    assert [each.match for each in find_tables(desk, JUDGE, "7") + find_tables(desk, JUDGE, "mio")] == [kept.match] * 2


def test_a_saved_call_is_carried_on_from_its_board(desk):
    name = save_call(desk, JUDGE, Situation("ygo", (*BATTLE, SPHINX)), PLAYERS).match
    later = replace(open_call(desk, JUDGE, match=name), said=(Attacks("knight", "sphinx"),))
    (doubt,) = hear_call(desk, JUDGE, later).verdict.unread
    later = later.then(Means("sphinx", "safe-from-battle", sentence=doubt.text))
    call = hear_call(desk, JUDGE, later)
    assert (call.life, call.cards["sphinx"].state.place, call.verdict.unread) == ((8000, 6900), "m2", [])
    assert save_call(desk, JUDGE, later, Table()).way == "carried-on"
    assert audit(desk.ledger.read(name)).games[0].life == (8000, 6900)


def test_a_call_on_a_log_that_has_changed_is_held_back(desk):
    name = save_call(desk, JUDGE, Situation("ygo", BATTLE), PLAYERS).match
    later = replace(open_call(desk, JUDGE, match=name), said=(Attacks("knight"),))
    add_note(desk, Actor("Sato"), name, "Time was called")
    events = desk.ledger.length(name)
    with pytest.raises(Stale) as stale:
        save_call(desk, JUDGE, later, Table())
    assert "Time was called" in stale.value.news[0].text and desk.ledger.length(name) == events


def test_a_call_from_an_empty_board_is_a_logs_next_game_with_the_seats_as_the_judge_says(desk):
    name = save_call(desk, JUDGE, Situation("ygo", BATTLE), PLAYERS).match
    again = replace(open_call(desk, JUDGE), said=BATTLE)
    kept = save_call(desk, JUDGE, again, Table(name, turned=True))
    assert (kept.way, save_call(desk, JUDGE, again, Table(name, turned=True))) == ("next-game", kept)
    assert [game.life for game in audit(desk.ledger.read(name)).games] == [(8000, 7600), (7600, 8000)]
    assert save_call(desk, JUDGE, replace(again, rules="goat"), Table(name)).way == "note"


def test_a_replay_keeps_its_record_and_gets_the_call_as_a_note(desk):
    run("--db", "ledger.db", "import", EXAMPLES / "duel.yrpX")
    before = desk.ledger.read("duel")
    kept = save_call(desk, JUDGE, replace(open_call(desk, JUDGE, match="duel"), said=BATTLE), Table())
    (added,) = desk.ledger.read("duel").entries[len(before.entries) :]
    assert (kept.way, desk.ledger.ids(), type(added.event)) == ("note", ["duel"], ev.NoteAdded)
    assert f"{before.opened.players[1]} has Barrow Mole." in added.event.text and "(ygo-battle)" in added.event.text


def test_a_call_takes_the_place_of_a_reported_match_with_its_result_and_penalties(desk):
    Path("round.csv").write_text("Round,Table,Player 1,Player 2,Result\n2,5,Kai,Mio,2-1\n")
    run("--db", "ledger.db", "import", "--pairings", "round.csv")
    (report,) = desk.ledger.ids()
    give_penalty(desk, JUDGE, report, "Mio", "warning")
    kept = save_call(desk, JUDGE, replace(open_call(desk, JUDGE, match=report), said=BATTLE), Table())
    (row,) = find_tables(desk, JUDGE, "5")
    assert (kept.way, row.match, row.destructions, row.errors) == ("replaces", kept.match, 1, 0)
    assert [each.penalty for each in row.penalties] == ["warning"]
    (played,) = run_json("--db", "ledger.db", "player", "Kai")
    assert played["counts"]["wins"] == [2, 1]
    assert open_call(desk, JUDGE, match=report).match == kept.match


def test_text_that_looks_like_notation_or_a_path_stays_text(desk):
    name = 'X" atk=9999\ncards ../secret.cards\n# "'
    said = (replace(by_hand("one", 0, atk=100), name=name), MOLE, Attacks("one", "mole"))
    kept = save_call(desk, JUDGE, Situation("ygo", said), Table(players=("../Kai, Ren", "turn\nMio")))
    result = audit(desk.ledger.read(kept.match))
    assert (kept.match, result.players) == ("floor-kai-turn", ("../Kai, Ren", "turn Mio"))
    assert [fate.card.name for fate in result.destructions] == [" ".join(name.split())]


def test_a_player_takes_no_floor_call(desk):
    player, situation = Actor("Kai", "player"), Situation("ygo", BATTLE)
    for attempt in (
        lambda: open_call(desk, player),
        lambda: hear_call(desk, player, situation),
        lambda: suggest_cards(desk, player, "ygo", "mole"),
        lambda: save_call(desk, player, situation, PLAYERS),
    ):
        with pytest.raises(NotAllowed):
            attempt()
