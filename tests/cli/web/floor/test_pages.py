"""The floor call over HTTP, as a browser without scripts and as a program."""

import re

import pytest

from cli.web.app import handlers
from tests.cli.web.floor.cards import add_cards
from tests.cli.web.floor.phone import Phone
from tests.cli.web.serving import text_of
from tests.cli.web.test_roles import filled
from tests.cli_runner import EXAMPLES, run_json

ONE, TWO = "Player 1", "Player 2"


@pytest.fixture(autouse=True)
def library(own_folder):
    add_cards()


@pytest.fixture
def phone(served):
    return Phone(served.browser("Mori", "judge"), "/floor?rules=ygo")


def battle(phone, defender="Imp", where="Attack"):
    return phone.add(ONE, "Ogre", "Attack").add(TWO, defender, where).card("Ogre").tap(f"Attacks {defender}")


def save(phone, how="It was only asked about", names=("Kai", "Mio"), **more):
    players = dict(zip(("Player_1", "Player_2"), names or (), strict=False))
    return phone.tap("Save").fill(tick=[how], **players, **more)


def audit_of(served):
    (audit,) = run_json("--db", served.db, "audit", status=None)
    return audit


def test_a_call_is_taken_saved_and_carried_on_with_plain_forms(served_on_each):
    phone = battle(Phone(served_on_each.browser("Mori", "judge"), "/floor?rules=ygo"))
    assert phone.verdict[0] == "Imp is destroyed by battle with Ogre."
    phone.tap("Life…").fill(Player_2="4,000")
    assert "The ruling is saved" in save(phone, "It was played", Table="7").text
    assert "Mio 2500 life" in phone.tap("Carry on from this board").text
    assert not any(re.search("(?i)ogre|imp", each) for each in phone.addresses)


def test_what_is_typed_stays_text_and_a_refusal_stands_beside_its_field(phone):
    phone.search(f"Add a card for {TWO}", "<b>Troll</b>").tap("Enter “<b>Troll</b>” by hand")
    refused = phone.fill(Its_printed_ATK="lots", Its_printed_text="Gains 500 ATK.")
    assert refused.status == 400 and refused.page.find(id="said/atk-refusal") and "Gains 500 ATK." in refused.text
    assert "<b>Troll</b> Attack · 2900" in phone.fill(Its_printed_ATK="２,４００").text
    assert not phone.page.find("b", string="Troll")
    assert "Applies: this card gains 500 ATK." in phone.card("<b>Troll</b>").text


def test_every_place_that_a_form_offers_is_taken(phone):
    address = phone.add(ONE, "Ogre", "Attack").card("Ogre").tap("Its place, position and more…").address
    places = [each.string for each in phone.page.select('[name="said/place"] option')]
    assert "Graveyard" in places
    assert [each for each in places if phone.open(address).fill(Where=each).status != 200] == []


def test_a_tap_that_cannot_be_played_leaves_the_board_as_it_was(phone):
    for _ in range(6):
        phone.add(ONE, "Imp", "Attack")
    assert phone.status == 400 and "no free Main Monster Zone" in phone.text and "Imp (6)" not in phone.text
    assert phone.open("/floor?c=123").status == 404 and "is kept for 7 days" in phone.text


def test_the_figure_that_a_judge_gives_has_every_bonus_in_it(phone):
    phone.add(ONE, "Ogre", "Attack").add(ONE, "Ember Blade", "On Ogre").add(TWO, "Gust", "Set")
    assert "With every bonus" in phone.card("Ogre").tap("Its ATK…").text
    assert "Ogre Attack · 3000" in phone.fill(Its_ATK="3000").text
    phone.card("Ogre").tap(f"Attacks {TWO} directly").card("Gust").tap("As the attack is declared").tap("Ember Blade")
    assert phone.verdict[-1] == f"{TWO} takes 2400 battle damage."


def test_a_figure_that_counts_cards_which_were_not_entered_is_not_shown_as_0(phone):
    assert "Hoarder Attack · ? / ?" in phone.add(ONE, "Hoarder", "Attack").text


def test_a_cost_from_a_hand_that_was_not_entered_is_asked_for(phone):
    asked = phone.add(ONE, "Toll Gate", "Set").add(TWO, "Imp", "Attack").card("Toll Gate").tap("Use it").address
    assert (
        "Imp is destroyed by the effect of Toll Gate."
        in phone.tap("A card that does not matter here").tap("Imp").verdict
    )
    phone.open(asked).search(f"Add a card to {ONE}'s hand", "Ogre").tap(f"Ogre: In {ONE}'s hand").tap("Ogre").tap("Imp")
    assert "It is discarded and goes to the Graveyard." in phone.verdict
    phone.open(asked).tap(f"There is no such card in {ONE}'s hand")
    assert phone.verdict == ["Toll Gate cannot be activated.", "Its cost could not be paid."]


def test_it_asks_how_a_monster_was_summoned_only_where_that_is_open(phone):
    phone.add(ONE, "Inquest", "Hand").add(TWO, "Imp", "Attack").add(TWO, "Star Drake", "Attack")
    asked = phone.card("Inquest").tap("Use it").address
    assert len(phone.questions) == 1 and "How did Imp come to the field?" in phone.text
    for way, count in (("Special Summoned", 2), ("Normal Summoned", 1)):
        assert sum(" is destroyed" in each for each in phone.open(asked).tap(way).verdict) == count


def test_an_optional_part_and_an_optional_substitution_are_asked_about(phone):
    phone.add(ONE, "Sweep", "Hand").add(TWO, "Clockwork", "Attack").card("Sweep").tap("Use it").tap("Clockwork")
    phone.fill(phone.questions[0], Materials="1")
    assert "Is this done: inflict 500 damage to Player 2?" in phone.text
    asked = phone.tap("Yes").address
    assert "Is this used to save Clockwork?" in phone.text
    assert phone.tap("No").verdict[-1] == f"{TWO} takes 500 effect damage."
    assert phone.open(asked).tap("Yes").verdict == ["Clockwork is not destroyed.", "Sweep can be activated."]


def test_an_unread_condition_is_asked_in_its_own_words(phone):
    asked = battle(phone, "Riddling Sphinx").address
    assert "your opponent has not answered its riddle”?" in phone.text and phone.verdict[0].startswith("So far")
    assert phone.tap("Yes").verdict[0] == "Riddling Sphinx is not destroyed."
    assert phone.open(asked).tap("No").verdict[0] == "Riddling Sphinx is destroyed by battle with Ogre."


def test_whose_turn_it_is_is_asked_only_if_that_changes_the_verdict(phone):
    phone.add(ONE, "Bolt", "Hand").add(TWO, "Imp", "Attack").card("Bolt").tap("Use it").tap("Imp")
    assert "Whose turn is it?" in phone.text
    assert phone.tap(f"{TWO}'s").verdict[0] == "Bolt cannot be activated."


def test_a_flip_effect_is_offered_only_after_damage(phone):
    battle(phone, "Lurker", "Set")
    assert "This effect is mandatory" in phone.text
    assert [each for each in phone.tap("Use it").tap("Ogre").verdict if " is destroyed" in each] == [
        "Lurker is destroyed by battle with Ogre.",
        "Ogre is destroyed by the effect of Lurker.",
    ]


def test_a_mandatory_effect_is_used_or_left_out_before_the_verdict_is_certain(phone):
    asked = battle(phone, "Reaper").address
    assert phone.verdict[0].startswith("So far")
    assert phone.tap("Use it").verdict[0] == "Ogre is destroyed by the effect of Reaper."
    assert phone.open(asked).tap("Leave it out of this call").verdict[0] == "Reaper is destroyed by battle with Ogre."


def test_a_monster_forbids_nothing_while_its_own_summon_is_answered(phone):
    phone.add(ONE, "Warden", "Hand").add(TWO, "Veto", "Set").add(TWO, "Deluge", "Set")
    summoned = phone.card("Warden").tap("Is Normal Summoned").address
    assert phone.card("Veto").tap("As it would be Summoned").verdict[0] == "Warden is destroyed by the effect of Veto."
    assert "Not now: Warden forbids that." in phone.open(summoned).card("Deluge").text


def test_a_face_up_card_still_does_what_it_was_played_for(phone):
    board = phone.add(ONE, "Ogre", "Attack").add(ONE, "Seance", "Face-up").add(ONE, "Gust", "Set").address
    phone.card("Gust").tap("Use it").tap("Seance", phone.questions[-1])
    assert "Which card is it on the field for?" in phone.text
    assert "Ogre is destroyed by the effect of Seance." in phone.tap("Ogre", phone.questions[0]).verdict
    phone.open(board).add(TWO, "Glare", "Face-up").card("Ogre").tap(f"Attacks {TWO} directly").tap("No card")
    assert phone.verdict == ["Ogre cannot attack.", "Glare forbids that."]


def test_the_verdict_says_that_an_attack_stops_and_that_a_destroyed_trap_still_resolves(phone):
    attacked = (
        battle(phone)
        .add(TWO, "Truce", "Set")
        .add(ONE, "Gust", "Set")
        .card("Truce")
        .tap("As the attack is declared")
        .tap("Ogre")
    )
    assert attacked.verdict[:2] == ["Ogre does not battle.", "Its attack is negated, or the Battle Phase ends."]
    assert (
        "It can be activated, and still resolves."
        in phone.card("Gust").tap("In response to Truce").tap("Truce").verdict[1]
    )


def test_an_effect_for_the_opponents_turn_is_offered_while_the_turn_is_open(phone):
    phone.add(ONE, "Ambush", "Set").add(TWO, "Imp", "Attack").card("Ambush").tap(f"Use it in {TWO}'s turn")
    assert phone.tap("Imp").verdict[0] == "Imp is destroyed by the effect of Ambush."


def test_a_zx_refusal_gives_its_own_reason(phone):
    phone.open("/floor?rules=zx")
    for square, name, player in (("a1", "弩兵", ONE), ("c3", "子犬", TWO)):
        phone.tap(f"Add a card on {square}").search("Its name or number", name).tap(f"{name}: {player}'s")
    assert "Not now: its cost could not be paid." in phone.card("弩兵").text
    assert phone.tap("Attacks 子犬").verdict == ["弩兵 cannot attack.", "That is beyond its Range."]
    assert phone.tap("It can: the judge allows it").verdict[0].startswith("子犬 is destroyed by battle")


def test_a_ruling_that_gave_a_hidden_card_to_the_wrong_player_is_withheld_once_it_is_corrected(served, phone):
    call = battle(phone).add(TWO, "Rampart", "Set").card("Rampart").tap("As the attack is declared").address
    save(phone, names=("Mio", "Kai"))
    save(phone.open(call))
    assert "Rampart" not in served.run("log", "floor-mio-kai", "--view", "Kai").stdout
    audits = run_json("--db", served.db, "audit", "floor-mio-kai", "floor-kai-mio")
    assert [each["uncounted"] for each in audits] == ["withdrawn", None]


def test_saving_again_keeps_what_was_played_and_does_not_undo_a_dispute(served, phone):
    call = battle(phone).address
    save(phone, "It was played")
    phone.open(call).tap("Save").fill(Player_1="Kai", Player_2="Mio", A_note="Later")
    assert len(audit_of(served)["destructions"]) == 1
    (ruling,) = [
        each["event"] for each in run_json("--db", served.db, "log", "floor-kai-mio") if each["type"] == "ruling-made"
    ]
    served.run("dispute", "open", "floor-kai-mio", ruling, "Imp was Set", "--player", "Mio")
    assert "No card was destroyed" not in served.run("dispute", "show", "floor-kai-mio").stdout
    served.run("dispute", "decide", "floor-kai-mio", "--overturn", "--judge", "Sato", "--head-judge")
    assert "was overturned in a dispute" in save(phone.open(call), "It was played").text


def test_a_card_that_stays_hidden_does_not_make_the_public_ruling_uncertain(served, phone):
    save(
        phone.add(ONE, "Recall", "Set").add(TWO, "Imp", "Set").card("Recall").tap("Use it").tap("Imp"), "It was played"
    )
    seen = served.run("log", "floor-kai-mio", "--view", "Kai").stdout
    assert "Recall can be activated" in seen and "not certain" not in seen and "Imp" not in seen


def test_an_earlier_link_can_be_answered_and_taken_back(phone):
    phone.add(ONE, "Dart", "Hand").add(TWO, "Imp", "Attack").add(TWO, "Veto", "Set").add(ONE, "Snare", "Set")
    phone.card("Dart").tap("Use it").tap("Imp").card("Snare").tap("In response to Dart").tap("Imp")
    phone.tap("Respond to: Chain Link 1: Dart is used, targeting Imp.").card("Veto").tap("In response to Dart")
    assert "Chain Link 2: Veto is used." in phone.text and "Snare cannot be activated." in phone.verdict
    phone.tap("Take back: Chain Link 2: Veto is used.")
    assert "Imp is destroyed by the effect of Snare." in phone.verdict


@pytest.mark.parametrize("replay", [False, True], ids=["new log", "replay"])
def test_an_error_is_recorded_only_where_the_table_did_otherwise(served, replay):
    if replay:
        served.run("import", EXAMPLES / "duel.yrpX")
    phone = Phone(served.browser("Mori", "judge"), "/floor?match=duel" if replay else "/floor?rules=ygo")
    one, two = (each["aria-label"] for each in phone.page.select(".side"))
    phone.add(one, "Ogre", "Attack").add(two, "Wall", "Attack").card("Ogre").tap("Attacks Wall")
    phone.tap("The table did otherwise with it…").fill(tick=["Destroyed by battle"])
    assert phone.verdict[0] == "Wall is not destroyed." and phone.verdict[-1].startswith("The table's error.")
    assert "This records an error against the table" in phone.tap("Save").text
    phone.fill(**{} if replay else {"Player_1": "Kai", "Player_2": "Mio"})
    (error,) = [each for each in audit_of(served)["findings"] if each["severity"] == "error"]
    assert "Wall" in error["message"] and error["stands"]
    match = audit_of(served)["match"]
    (ruling,) = [each["event"] for each in run_json("--db", served.db, "log", match) if each["type"] == "ruling-made"]
    served.run("ruling", match, ruling, "--retract", "--judge", "Mori")
    assert not any(each["stands"] for each in audit_of(served)["findings"] if each["severity"] == "error")


def test_an_effect_that_the_judge_refused_is_no_part_of_what_was_played(served, phone):
    battle(phone).add(ONE, "Rampart", "Set").card("Rampart").tap("Rule that it cannot")
    refused = phone.address
    save(phone, "It was played")
    assert (audit_of(served)["findings"], len(audit_of(served)["destructions"])) == ([], 1)
    assert "Rampart" not in text_of(served.browser("Mio", "player").get("/matches/floor-kai-mio"))
    assert "Rampart cannot be activated" in text_of(served.browser("Kai", "player").get("/matches/floor-kai-mio"))
    save(phone.open(refused).tap("The table played it all the same"), "It was played")
    assert [each["kind"] for each in audit_of(served)["findings"] if each["stands"]] == ["illegal-activation"]


def test_a_corrected_call_takes_the_place_of_its_ruling_and_its_play(served, phone):
    before = battle(phone).address
    save(phone, "It was played")
    save(phone.open(before).card("Imp").tap("Its ATK…").fill(Its_ATK="2500"), "It was played")
    audit = audit_of(served)
    assert [each["card"]["name"] for each in audit["destructions"]] == ["Ogre"] and len(audit["games"]) == 1
    assert "It was taken back" in phone.tap("Open the match").text
    save(phone.open(before))
    assert audit_of(served)["destructions"] == []


def test_a_second_call_from_an_empty_board_starts_no_game_unless_the_judge_says_so(served, phone):
    save(battle(phone), "It was played")
    for how, games in (
        ("It was played in the game under way", 1),
        ("It was played, and begins the next game of the table's log", 2),
    ):
        phone.open("/floor?match=floor-kai-mio&at=0")
        phone.add("Mio", "Ogre", "Attack").card("Ogre").tap("Attacks Kai directly").tap("Save").fill(tick=[how])
        assert len(audit_of(served)["games"]) == games
    assert phone.tap("Open the match").text.count("rules at the table") == 3


def test_namesakes_are_told_apart_on_the_matchs_page(phone):
    for player in (ONE, TWO, TWO):
        phone.add(player, "Imp", "Attack")
    save(phone.add(ONE, "Flood", "Hand").card("Flood").tap("Use it"), "It was played").tap("Open the match")
    assert [each.string for each in phone.page.select("details li b")] == [
        "Kai's Imp",
        "Mio's Imp (1)",
        "Mio's Imp (2)",
    ]


def test_nothing_that_the_opponent_can_open_tells_of_a_question_about_a_hidden_card(served, phone):
    battle(phone).add(TWO, "Rampart", "Set").card("Rampart").tap("As the attack is declared")
    save(phone, A_note="Mio asked away from the table")
    kai, read = served.browser("Kai", "player"), []
    paths = [path for each in handlers() for path in each.paths if "GET" in each.http_methods]
    for path in (filled(each, match="floor-kai-mio") for each in paths):
        for query in ({}, {"event": 3}, {"match": "floor-kai-mio"}, {"card": "Ogre"}):
            read.append(kai.get(path, params=query).text)
    for kind in ("html", "text", "jsonl", "csv"):
        read.append(served.run("export", "floor-kai-mio", "--view", "Kai", "--format", kind, status=None).stdout)
    assert any("It is about a hidden card" in each for each in read)
    assert [each[:200] for each in read if re.search("Rampart|Mio asked|Ogre is", each)] == []


def test_a_hidden_namesake_does_not_show_in_a_public_ruling(served, phone):
    phone.add(ONE, "Ogre", "Attack").add(TWO, "Imp", "Attack").add(TWO, "Ogre", "Hand").add(TWO, "Imp", "Hand")
    save(phone.card(f"{ONE}'s Ogre").tap("Attacks Imp (1)"))
    assert "Imp is destroyed by battle with Ogre." in text_of(
        served.browser("Kai", "player").get("/matches/floor-kai-mio")
    )


def test_a_private_ruling_follows_its_player_when_the_names_are_swapped(served, phone):
    save(battle(phone).add(TWO, "Rampart", "Set").card("Rampart").tap("As the attack is declared"))
    served.run("file", "floor-kai-mio", "--players", "Kai=Ana; Mio=Bo")
    save(
        phone.open("/floor?match=floor-kai-mio&at=0")
        .add("Bo", "Snare", "Set")
        .add("Ana", "Imp", "Attack")
        .card("Snare")
        .tap("Use it")
        .tap("Imp"),
        names=False,
    )
    served.run("file", "floor-kai-mio", "--players", "Kai=Bo; Mio=Ana")
    for player, reads in (("Ana", False), ("Bo", True)):
        assert ("Snare" in served.run("log", "floor-kai-mio", "--view", player).stdout) == reads


def test_a_call_starts_from_a_moment_of_a_replay(served):
    served.run("import", EXAMPLES / "duel.yrpX")
    audit, browser = audit_of(served), served.browser("Mori", "judge")
    fate = next(each for each in audit["destructions"] if each["by"] == "battle")
    log = run_json("--db", served.db, "log", "duel")
    before = (
        max(each["event"] for each in log if each["type"] == "attack-declared" and each["event"] < fate["event"]) - 1
    )
    assert "/floor?match=duel&amp;at={event}" in browser.get("/matches/duel/replay").text
    phone = Phone(browser, f"/floor?match=duel&at={before}")
    phone.card(winner := fate["sources"][0]["name"]).tap(f"Attacks {fate['card']['name']}")
    assert phone.verdict[0] == f"{fate['card']['name']} is destroyed by battle with {winner}."
    assert phone.verdict[-1] == "Mika takes 500 battle damage, and has 7500 left."
    phone.tap("Save").fill(tick=["It was played"])
    assert audit_of(served)["destructions"] == audit["destructions"] and "rules at the table" in phone.text


def test_an_earlier_ruling_is_shown_and_can_be_cited(served, phone):
    save(battle(phone))
    battle(phone.open("/floor?rules=ygo"))
    assert "Imp is destroyed by battle with Ogre" in phone.tap("Earlier rulings on these cards").text
    phone.tap("The board").tap("Save").page.select_one('[name=cite]:not([value=""])')["checked"] = ""
    phone.page.select_one('[name=cite][value=""]').attrs.pop("checked", None)
    assert " Cites " in phone.fill(Player_1="Ren", Player_2="Aoi").text


def test_the_api_covers_the_same(served_on_each):
    judge = served_on_each.program("Mori", "judge")
    (mole,) = judge.get("/api/floor/cards", params={"game": "ygo", "name": "barrow"}).json()
    opening = judge.get("/api/floor", params={"rules": "ygo"}).json()
    assert opening["verbs"]["destroy"] == "Destroy a card"
    said = [
        {"type": "put", "card": "mole", "name": str(mole["code"]), "owner": 1},
        {"type": "put", "card": "bolt", "name": "Thunder", "owner": 0, "unlisted": True, "kind": "spell"},
        {"type": "effect", "card": "bolt", "does": [{"verb": "destroy", "cards": ["mole"]}]},
        {"type": "effect", "card": "mole", "trigger": "printed"},
    ]
    situation = opening["situation"] | {"said": said, "players": ["Kai", "Mio"]}
    point, _ = judge.post("/api/floor/verdict", json=situation).json()["verdict"]["points"]
    assert (point["kind"], point["rules"], point["basis"]) == ("refused", ["ygo-trigger", "ygo-effect"], "derived")
    first, second = (judge.post("/api/floor/calls", json={"situation": situation}) for _ in range(2))
    assert (first.status_code, first.json()) == (201, second.json())
    assert [each["errors"] for each in judge.get("/api/matches").json()] == [0]
    assert judge.post("/api/floor/verdict", json=situation | {"rules": "chess"}).status_code == 404
