"""Floor calls as the desk hears and stores them, with cards of our own."""

import json
import random
from pathlib import Path

import pytest
from msgspec.structs import replace

from ledger import Ledger
from ledger import events as ev
from ledger.errors import NotAllowed, Refused
from projections.desk.acts import Stale
from projections.desk.desk import Actor, Desk
from projections.desk.floor.calling import hear_call, open_call, suggest_cards
from projections.desk.floor.saving import Saving, Table, save_call
from projections.desk.floor.situation import (
    Attacks,
    Change,
    Counts,
    Figure,
    Means,
    NewPhase,
    Put,
    Ruled,
    Situation,
    Step,
    Summons,
    Took,
    Uses,
    changed,
)
from projections.desk.floor.steps import AWAITED, blanks
from projections.desk.floor.tables import find_tables
from projections.desk.officiating.notes import add_note
from projections.desk.officiating.penalties import give_penalty
from projections.hearing.audit import audit
from projections.referee.actions import stated_actions
from projections.rules.games import rule_set
from tests.cli.web.floor import cards
from tests.cli_runner import EXAMPLES, run, run_json
from tests.projections.desk.floor_walk import Walk

JUDGE = Actor("Mori")
KNIGHT, MOLE = Put("knight", "Lantern Knight", 0), Put("mole", "Barrow Mole", 1)
FOG, SQUALL = Put("fog", "Hungry Fog", 1), Put("squall", "Sudden Squall", 0, "hand")
SPHINX, BATTLE = Put("sphinx", "Riddling Sphinx", 1), (KNIGHT, MOLE, Attacks("knight", "mole"))
ZX_LIST = """number,name,type,power,race,text
T-001,Kite Herald,Z/X,4500,Angel,Gets +500 Power for each of your other Angels.
T-002,Dune Lancer,Z/X,4000,Braver,
T-003,Hail Volley,Event,,,Deal 1000 damage to a Z/X.
"""
PLAYERS = Table(players=("Kai", "Mio"))


@pytest.fixture
def desk():
    cards.add_cards()
    Path("english.csv").write_text(ZX_LIST)
    run("cards", "add", "english.csv")
    with Ledger("ledger.db", write=True) as ledger:
        yield Desk(ledger)


def hear(desk, *said, rules="ygo"):
    return hear_call(desk, JUDGE, Situation(rules, said)).call


def play(desk, situation, table=PLAYERS, **more):
    return save_call(desk, JUDGE, Saving(situation, table, played=True, **more))


def answers(desk, *said, rules="ygo"):
    return [point.text for point in hear(desk, *said, rules=rules).verdict.points]


def by_hand(card, owner, place="", **facts):
    return Put(card, card.title(), owner, place, unlisted=True, **facts)


def test_a_battle_gets_its_verdict_rule_and_damage(desk):
    verdict = hear(desk, *BATTLE).verdict
    (point,) = verdict.points
    assert (point.text, point.rule) == ("Barrow Mole is destroyed by battle with Lantern Knight.", "ygo-battle")
    assert (verdict.life, verdict.is_certain) == ((0, -400), True)
    in_defense = hear(desk, KNIGHT, replace(MOLE, position="defense"), BATTLE[-1]).verdict
    assert ({point.kind for point in in_defense.points}, in_defense.life) == ({"survived"}, (-100, 0))


def test_a_card_that_is_thought_of_late_was_there_from_the_start(desk):
    wanted = (*BATTLE, Uses("mole", trigger="printed"))
    assert hear(desk, *wanted).verdict.points[0].detail.endswith("It can use its effect.")
    refusal = hear(desk, *wanted, FOG).verdict.points[0]
    assert (refusal.kind, refusal.text) == ("refused", "Barrow Mole cannot use its effect.")
    assert "sent to the GY" in refusal.quotes[0].text
    assert hear(desk, *wanted, replace(FOG, came_later=True)).verdict.points[0].kind == "destroyed"


@pytest.mark.parametrize(("waits_for", "kind"), [("battle", "destroyed"), ("effect", "refused")])
def test_a_trigger_can_be_said_of_a_card_without_text(desk, waits_for, kind):
    said = (KNIGHT, by_hand("rat", 1, atk=100), Attacks("knight", "rat"), Uses("rat", trigger=waits_for))
    assert hear(desk, *said).verdict.points[0].kind == kind


def test_a_response_to_the_attack_resolves_before_damage(desk):
    blade, bolt = Put("blade", "Ember Blade", 0, on="knight"), Put("bolt", "Bolt", 0, "hand")
    attack = (KNIGHT, replace(MOLE, position="defense"), blade, bolt, Attacks("knight", "mole"))
    assert hear(desk, *attack).cards["mole"].place == "graveyard"
    assert hear(desk, *attack, Uses("bolt", ("blade",), responds_to=4)).cards["mole"].place == "m1"
    late = hear(desk, *attack, Uses("bolt", ("blade",), responds_to=4, when="after-calculation"))
    assert (late.cards["mole"].place, late.verdict.points[0].rule) == ("graveyard", "ygo-damage-step")


def test_responses_make_a_chain_that_resolves_backwards(desk):
    board = (
        MOLE,
        SQUALL,
        *(by_hand(card, seat, kind="trap", position="set") for seat, card in enumerate(("veto", "ward"))),
    )

    def negating(card, other):
        return Uses(card, does=(Step("negate-activation", (other,)), Step("destroy", (other,))), responds_to=4)

    first, second = Uses("squall", ("mole",)), negating("ward", "squall")
    assert hear(desk, *board, first, second).cards["mole"].place == "m1"
    assert hear(desk, *board, first, second, negating("veto", "ward")).cards["mole"].place == "graveyard"


def test_a_negated_summon_is_destroyed_off_the_field(desk):
    said = (
        replace(MOLE, place="hand"),
        Put("veto", "Veto", 0, position="set"),
        Summons("mole"),
        Uses("veto", responds_to=2),
    )
    (fate,) = audit(desk.ledger.read(play(desk, Situation("ygo", said)).match)).destructions
    assert (fate.card.name, fate.origin) == ("Barrow Mole", "no-zone")


def test_what_the_table_did_is_held_against_the_rules_and_changes_no_answer(desk):
    right = hear(desk, *BATTLE).verdict
    assert hear(desk, *BATTLE, Ruled("mole", "battle", "knight"), Took(400, player=1)).verdict == right
    for claim in (Ruled("mole", "survived"), Ruled("mole", "effect"), Ruled("knight", "battle"), Took(1700, player=1)):
        verdict = hear(desk, *BATTLE, claim).verdict
        assert verdict.errors and replace(verdict, errors=[]) == right


def test_an_attack_that_cannot_be_made_is_not_fought(desk):
    call = hear(desk, replace(KNIGHT, position="defense"), *BATTLE[1:])
    assert (call.verdict.points[0].text, call.life) == ("Lantern Knight cannot attack.", (8000, 8000))


def test_an_unread_sentence_is_no_ground_for_an_error_until_the_judge_answers(desk):
    said = (KNIGHT, SPHINX, Attacks("knight", "sphinx"), Ruled("sphinx", "survived"))
    open_ = hear(desk, *said).verdict
    assert (open_.is_certain, open_.errors, {point.basis for point in open_.points}) == (False, [], {"uncertain"})
    applies = hear(desk, *said, Means("sphinx", 0, (Step("protect-battle", ("sphinx",)),))).verdict
    assert (applies.is_certain, applies.errors) == (True, [])
    assert "riddle" in applies.points[0].quotes[0].text
    assert hear(desk, *said, Means("sphinx", 0)).verdict.errors


def test_a_count_holds_for_one_call_only(desk):
    board = (KNIGHT, Put("hoarder", "Hoarder", 1), Attacks("knight", "hoarder"), Counts("hoarder", 0, 4))
    name = play(desk, Situation("ygo", (*board, Put("ogre", "Ogre", 0)))).match
    assert audit(desk.ledger.read(name)).games[0].life == (7300, 8000)
    later = hear_call(desk, JUDGE, replace(open_call(desk, JUDGE, match=name), said=(Attacks("ogre", "hoarder"),))).call
    assert [each.words for each in later.questions] == ["How many cards in Mio's hand are there?"]


def test_how_the_board_was_found_is_kept_for_refereeing_it_again(desk):
    said = (replace(KNIGHT, counters=2, negated=True), MOLE, Figure("mole", "atk", 2500), BATTLE[-1])
    entries = desk.ledger.read(play(desk, Situation("ygo", said)).match).entries
    facts = {type(fact) for _, action in stated_actions(enumerate(entries, 1)) if action for fact in action.facts}
    assert {ev.CountersChanged, ev.EffectsNegated, ev.ModifierStarted, ev.PilesListed} <= facts


def test_text_in_another_language_is_told_by_the_judge(desk):
    board = (
        Put("herald", "T-001", 1, "a2"),
        Put("lancer", "Dune Lancer", 0, "b2"),
        Put("volley", "Hail Volley", 0, "hand"),
    )
    volley = Uses("volley", does=(Step("damage", ("herald",), amount=500),), allowed=True)
    said = (*board, Attacks("lancer", "herald"), volley, Means("volley", 0))
    assert [each.card for each in hear(desk, *said, rules="zx").questions] == ["herald"]
    for does, place in (((), "charge"), ((Step("raise-power", ("herald",), amount=500),), "a2")):
        call = hear(desk, *said, Means("herald", 0, does), rules="zx")
        assert (call.cards["herald"].place, call.verdict.is_certain) == (place, True)


def test_pasted_japanese_text_is_played_and_sees_a_cost(desk):
    text = "≪イベント≫【効果】スクエアにある「罠師」以外の\r\nコスト３以下のゼクスをすべて破壊する。"
    prey = (by_hand("small", 1, "a1", power=9000, cost=3), by_hand("big", 1, "a2", power=1000, cost=4))
    call = hear(desk, *prey, by_hand("net", 0, "hand", kind="event", text=text), Uses("net"), rules="zx")
    assert [call.cards[each].place for each in ("small", "big")] == ["charge", "a2"]
    assert call.verdict.is_certain


def test_a_board_alone_can_be_checked(desk):
    hurt = by_hand("scout", 0, "a1", power=3000, damage=3000)
    assert answers(desk, hurt, rules="zx") == []
    assert "Scout is destroyed" in answers(desk, hurt, NewPhase("main"), rules="zx")[0]


@pytest.mark.parametrize("rules", ["ygo", "zx"])
def test_every_step_and_trigger_can_be_played_and_stored(desk, rules):
    here, there, figures = ("a2", "b2", {"power": 3000}) if rules == "zx" else ("", "", {"atk": 1500, "defense": 1000})
    board = (by_hand("one", 0, here, **figures), by_hand("two", 1, there, **figures), Attacks("one", "two"))
    steps = (
        Step(verb, ("one" if verb == "negate-attack" else "two",), amount=500) for verb in blanks(rule_set(rules).game)
    )
    for use in (
        *(Uses("one", does=(each,), responds_to=2) for each in steps),
        *(Uses("two", trigger=key) for key in AWAITED),
    ):
        situation = Situation(rules, (*board, use))
        hearing, kept = hear_call(desk, JUDGE, situation), play(desk, situation)
        stored = audit(desk.ledger.read(kept.match))
        assert hearing.call.verdict.points and not stored.errors, use
        assert len(stored.destructions) == len(hearing.played.judge.destructions), use


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("rules", ["ygo", "zx"])
def test_whatever_is_tapped_the_questions_end_and_nothing_is_held_against_the_table(desk, rules, seed):
    for chance in (random.Random(f"{seed} {each}") for each in range(8)):
        squares, puts = iter(chance.sample(["a1", "c1", "a2", "b2", "c2", "a3", "c3"], 7)), []
        names = (
            list(cards.ZX) if rules == "zx" else [each["name"]["en"] for each in cards.YGO] + ["Ogre", "Imp", "Veto"]
        )
        for number, name in enumerate(chance.choices(names, k=7)):
            kind = suggest_cards(desk, JUDGE, rules, name)[0].kind
            place = next(squares) if kind == "zx" else "hand" if kind in ("event", "spell") else ""
            puts.append(Put(f"card{number}", name, number % 2, place, "set" if kind == "trap" else None))
        walk = Walk(desk, JUDGE, Situation(rules, tuple(puts)), chance)
        for _ in range(4):
            walk.play()
            assert walk.answer(), walk.hearing.call.questions
        situation = walk.hearing.played.situation
        if walk.hearing.call.plays and not situation.is_claimed:
            assert audit(desk.ledger.read(play(desk, situation).match)).errors == []


def test_what_was_said_of_a_card_goes_with_it():
    said = (*BATTLE, SQUALL, Uses("squall", ("knight",), responds_to=2), SPHINX, Uses("sphinx", responds_to=4))
    assert changed(Situation("ygo", said), [Change(at=3)]).said == (*BATTLE, SPHINX, Uses("sphinx", responds_to=2))


@pytest.mark.parametrize(
    ("said", "refusal"),
    [
        ((Put("x", "Lantern Nite", 0),), "has no card 'Lantern Nite'"),
        ((KNIGHT, KNIGHT), "cannot be one more card's id"),
        (BATTLE[1:], "not on the board"),
        ((KNIGHT, Ruled("knight", "battle")), "first say what happened"),
        ((KNIGHT, Uses("knight", does=(Step("destroy"),))), "tick the cards"),
        ((KNIGHT, Uses("knight", does=(Step("juggle"),))), "'juggle' is none of"),
        ((SQUALL, Uses("squall", responds_to=1)), "in a circle"),
        ((SQUALL, Uses("squall", responds_to=0)), "can be responded to"),
        ((by_hand("ogre", 0, "pendulum"),), "only a Pendulum Monster"),
        ((replace(KNIGHT, place="a2"),), "choose a place"),
        ((replace(KNIGHT, position="set"), Put("blade", "Ember Blade", 0, on="knight")), "no face-up monster"),
        ((by_hand("card1", 0), MOLE, Attacks("card1", "mole")), "Card1 has no ATK,"),
        ((Put("card1", "My card1 def=", 0, unlisted=True), MOLE, Attacks("card1", "mole")), "^My card1 def= has no"),
        ((*BATTLE, replace(SPHINX, came_later=True), Ruled("sphinx", "battle")), "not there at that moment"),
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


@pytest.mark.parametrize("played", [False, True])
def test_a_saved_call_is_the_judges_ruling_and_is_stored_once(desk, played):
    table = replace(PLAYERS, tournament="Cup", round="3", table="7")
    saving = Saving(replace(open_call(desk, JUDGE, rules="ygo"), said=BATTLE), table, played, note="Asked by Mio")
    kept = save_call(desk, JUDGE, saving)
    assert save_call(desk, JUDGE, saving) == kept
    assert desk.ledger.ids() == [kept.match] == ["floor-r3-kai-mio"]
    match = desk.ledger.read(kept.match)
    (ruling, note), result = (each.event for each in match.entries[kept.event - 1 :][:2]), audit(match)
    assert (ruling.judge, note.text, note.public, note.event) == ("Mori", "Asked by Mio", False, kept.event)
    assert "destroyed by battle with Lantern Knight" in ruling.text and "Mio has Barrow Mole" in ruling.floor.board
    assert (result.table, result.findings, len(result.destructions)) == ("7", [], played)
    assert [each.match for each in find_tables(desk, JUDGE, "7") + find_tables(desk, JUDGE, "mio")] == [kept.match] * 2


def test_a_saved_card_s_text_can_be_settled_in_a_later_call(desk):
    name = play(desk, Situation("ygo", (*BATTLE, SPHINX))).match
    later = replace(open_call(desk, JUDGE, match=name), said=(Attacks("knight", "sphinx"),))
    assert not hear_call(desk, JUDGE, later).call.verdict.is_certain
    later = changed(later, [Change(Means("sphinx", 0, (Step("protect-battle", ("sphinx",)),)))])
    call = hear_call(desk, JUDGE, later).call
    assert (call.life, call.cards["sphinx"].place, call.verdict.is_certain) == ((8000, 6900), "m2", True)
    assert play(desk, later, Table()).has_play
    assert audit(desk.ledger.read(name)).games[0].life == (8000, 6900)


def test_only_play_holds_back_a_call_that_was_played_on_an_older_board(desk):
    name = play(desk, Situation("ygo", BATTLE)).match
    first, second = (replace(open_call(desk, JUDGE, match=name), said=(Attacks("knight"),)) for _ in range(2))
    add_note(desk, Actor("Sato"), name, "Time was called")
    play(desk, first, Table())
    events = desk.ledger.length(name)
    with pytest.raises(Stale):
        play(desk, second, Table())
    assert desk.ledger.length(name) == events
    assert not save_call(desk, JUDGE, Saving(second)).has_play


def test_a_next_game_has_the_seats_as_the_judge_says(desk):
    name = play(desk, Situation("ygo", BATTLE)).match
    again = replace(open_call(desk, JUDGE, rules="ygo"), said=BATTLE)
    kept = play(desk, again, Table(name, turned=True), next_game=True)
    assert play(desk, again, Table(name, turned=True), next_game=True) == kept
    assert [game.life for game in audit(desk.ledger.read(name)).games] == [(8000, 7600), (7600, 8000)]
    assert not play(desk, replace(again, rules="goat"), Table(name), next_game=True).has_play


def test_zx_players_keep_their_side_of_the_squares_when_the_seats_are_turned():
    said = (Put("one", "子犬", 0, "a1"), Summons("two", square="b3"))
    assert Situation("zx", said).turned().said == (Put("one", "子犬", 1, "c3"), Summons("two", square="b1"))


def test_a_replay_keeps_its_record_and_gets_only_the_ruling(desk):
    run("--db", "ledger.db", "import", EXAMPLES / "duel.yrpX")
    before = desk.ledger.read("duel")
    play(desk, replace(open_call(desk, JUDGE, match="duel"), said=BATTLE), Table())
    (added,) = desk.ledger.read("duel").entries[len(before.entries) :]
    assert desk.ledger.ids() == ["duel"] and "(ygo-battle)" in added.event.text


@pytest.mark.parametrize("played", [False, True])
def test_a_reported_match_keeps_its_result_and_penalties(desk, played):
    Path("round.csv").write_text("Round,Table,Player 1,Player 2,Result\n2,5,Kai,Mio,2-1\n")
    run("--db", "ledger.db", "import", "--pairings", "round.csv")
    (report,) = desk.ledger.ids()
    give_penalty(desk, JUDGE, report, "Mio", "warning")
    kept = save_call(
        desk, JUDGE, Saving(replace(open_call(desk, JUDGE, match=report, rules="ygo"), said=BATTLE), played=played)
    )
    (row,) = find_tables(desk, JUDGE, "5")
    assert (kept.match != report, row.match, row.destructions, row.errors) == (played, kept.match, played, 0)
    assert [each.penalty for each in row.penalties] == ["warning"]
    (history,) = run_json("--db", "ledger.db", "player", "Kai")
    assert history["counts"]["wins"] == [2, 1]
    assert open_call(desk, JUDGE, match=report).match == kept.match


def test_text_that_looks_like_notation_or_a_path_stays_text(desk):
    name = 'X" atk=9999\ncards ../secret.cards\n# "'
    said = (replace(by_hand("one", 0, atk=100), name=name), MOLE, Attacks("one", "mole"))
    kept = play(desk, Situation("ygo", said), Table(players=("../Kai, Ren", "turn\nMio")))
    result = audit(desk.ledger.read(kept.match))
    assert (kept.match, result.players) == ("floor-kai-turn", ("../Kai, Ren", "turn Mio"))
    assert [fate.card.name for fate in result.destructions] == [" ".join(name.split())]


def test_a_player_takes_no_floor_call(desk):
    player, situation = Actor("Kai", "player"), Situation("ygo", BATTLE)
    for attempt in (
        lambda: open_call(desk, player),
        lambda: hear_call(desk, player, situation),
        lambda: suggest_cards(desk, player, "ygo", "mole"),
        lambda: save_call(desk, player, Saving(situation, PLAYERS)),
    ):
        with pytest.raises(NotAllowed):
            attempt()
