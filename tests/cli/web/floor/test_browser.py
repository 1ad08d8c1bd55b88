"""Everyday calls in Chromium at the size of a small phone, in both games."""

import re

import pytest
from playwright.sync_api import expect

from tests.cli.web.floor.cards import add_cards
from tests.cli_runner import run_json

both_games = pytest.mark.parametrize("game", ["ygo", "zx"])
TOO_SMALL = """[...document.querySelectorAll(
  "main :is(a.button, a.name, a.back, .squares a, button, summary, select, .choices label)")]
  .filter((each) => each.checkVisibility() && Math.min(each.offsetWidth, each.offsetHeight) < 43.5)
  .map((each) => each.textContent)"""


@pytest.fixture(autouse=True)
def library(own_folder):
    add_cards()


class Judge:
    """Each page that it comes to must fit the phone, be easy to tap, and name no card in its address."""

    def __init__(self, page, game="ygo", address=None):
        self.page, self.game, self.taps, self.names = page, game, 0, []
        page.goto(address or f"/floor?rules={game}")

    def press(self, target):
        target.first.evaluate("(it) => { while (it = it.parentElement.closest('details')) it.open = true }")
        with self.page.expect_navigation():
            target.first.click()
        self.taps += 1
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert self.page.evaluate(TOO_SMALL) == [] or "/floor" not in self.page.url
        assert re.fullmatch(r"[\w:/.-]+(\?[\w=&%:-]*)?(#\w+)?", self.page.url, re.ASCII) and "%E" not in self.page.url
        assert not any(name in self.page.url for name in self.names)
        assert not re.search(r"card\d|\b[ms][1-5]\b", self.page.locator("main").inner_text())
        return self

    def offer(self, words):
        found = self.page.locator("main :is(a, button)")
        return found.filter(has_text=re.compile(rf"^\s*{re.escape(words)}")).or_(
            self.page.get_by_label(words, exact=True)
        )

    def tap(self, *each):
        for words in each:
            self.press(self.offer(words))
        return self

    def card(self, name):
        return self.press(self.page.locator("a.name, a.on").filter(has=self.page.get_by_text(name, exact=True)))

    def add(self, seat, name, where):
        """`where` is a square, or the words of a place's button."""
        self.names.append(name.split()[0])
        if re.fullmatch("[abc][123]", where):
            self.tap(f"Add a card on {where}").page.get_by_role("searchbox").fill(name)
            return self.press(self.page.locator(".found button").nth(seat))
        self.page.get_by_role("searchbox", name="Add a card for").nth(seat).fill(name)
        return self.tap(f"{name}: {where}")

    def fill(self, *ticks, **typed):
        for words in ticks:
            self.page.get_by_label(words).first.check()
        for words, value in typed.items():
            self.page.get_by_label(words.replace("_", " ")).first.fill(value)
        return self.press(self.page.locator("main form:not(.find) > button.primary"))

    def battle(self, defender=None):
        """Player 1's Ogre, or its like in Z/X, beats Player 2's weaker card."""
        strong, weak = ("Ogre", defender or "Imp") if self.game == "ygo" else ("牡牛", defender or "子犬")
        here, there = ("Attack", "Attack") if self.game == "ygo" else ("a2", "b2")
        self.add(0, strong, here).add(1, weak, there).taps = 0
        return self.card(strong).tap(f"Attacks {weak}")

    def save(self, how="It was only asked", **more):
        return self.tap("Save").fill(how, Player_1="Kai", Player_2="Mio", **more)

    @property
    def answers(self):
        return [
            " ".join(each.split()) for each in self.page.locator(".verdict :is(h2, .life):visible").all_inner_texts()
        ]

    @property
    def question(self):
        return self.page.get_by_label("A question")


@pytest.fixture
def judge(join):
    return lambda game="ygo", name="Mori", **more: Judge(join(name, "judge"), game, **more)


def match_page_of(join, player):
    page = join(player, "player")
    page.goto("/matches/floor-kai-mio")
    return page.locator("main")


def audit_of(served):
    (audit,) = run_json("--db", served.db, "audit", status=None)
    return audit


@both_games
def test_a_battle_takes_two_taps(judge, game):
    mori = judge(game).battle()
    assert mori.taps == 2 and " is destroyed by battle with " in mori.answers[0]
    expect(mori.page.locator(".verdict h2").first).to_be_in_viewport()
    mori.page.locator(".point summary").first.click()
    expect(mori.page.locator(".point").first).to_contain_text(
        "The lower ATK loses" if game == "ygo" else "Comprehensive"
    )


def test_a_chain_of_two_links_with_a_target_each_takes_six_taps(judge):
    mori = judge().add(0, "Dart", "Hand").add(0, "Ogre", "Attack").add(1, "Imp", "Attack").add(1, "Recall", "Set")
    mori.taps = 0
    mori.card("Dart").tap("Use it", "Imp").card("Recall").tap("In response to Dart", "Imp")
    assert mori.taps == 6 and mori.answers[:2] == ["No card is destroyed.", "Imp is not destroyed."]


@both_games
def test_a_refused_trigger_is_a_ruling_that_both_players_read_and_no_error(judge, join, served, game):
    if game == "ygo":
        mori, card = judge().battle("Barrow Mole").add(0, "Hungry Fog", "Face-up"), "Barrow Mole"
    else:
        mori, card = (
            judge("zx").add(1, "怨霊", "b2").add(0, "吹き矢", "Hand").card("吹き矢").tap("Use it", "怨霊"),
            "怨霊",
        )
    expect(mori.card(card).page.locator(".effect")).to_contain_text("Not now: it needs this")
    assert mori.tap("Rule that it cannot").answers[0] == f"{card} cannot use its effect."
    mori.save("It was only asked" if game == "ygo" else "It was played")
    for player in ("Kai", "Mio"):
        expect(page := match_page_of(join, player)).to_contain_text(f"{card} cannot use its effect.")
    assert audit_of(served)["findings"] == []
    page.get_by_role("link", name="Dispute").last.click()
    page.get_by_label("What was wrong").fill("It should trigger")
    page.get_by_role("button", name="Open the dispute").click()
    expect(page).to_contain_text("It should trigger")
    assert [each["status"] for each in audit_of(served)["disputes"]] == ["open"]


def test_a_response_to_a_response_to_a_summon_is_a_chain(judge):
    mori = judge().add(0, "Star Drake", "Attack").add(0, "Imp", "Hand").add(1, "Deluge", "Set")
    mori.card("Imp").tap("Is Normal Summoned").card("Deluge").tap("In response to the Summon")
    assert "Star Drake is destroyed by the effect of Deluge." in mori.answers
    mori.card("Star Drake").tap("In response to Deluge")
    assert mori.answers == ["Deluge is destroyed by the effect of Star Drake.", "Star Drake can use its effect."]
    expect(mori.page.get_by_label("What happened")).to_contain_text("Chain Link 2: Star Drake is used.")


def test_a_zx_attack_is_answered_before_its_damage(judge):
    mori = judge("zx").add(0, "聖歌隊", "a2").add(1, "子犬", "b2").add(1, "吹き矢", "Hand")
    assert "子犬 is destroyed" in mori.card("聖歌隊").tap("Attacks 子犬").answers[0]
    mori.card("吹き矢").tap("As the attack is declared", "聖歌隊")
    assert mori.answers == ["聖歌隊 is destroyed by the effect of 吹き矢 (効果で破壊).", "吹き矢 can be played."]


def test_one_effect_deals_different_damage_to_two_cards(judge):
    mori = judge("zx").add(0, "聖歌隊", "a1").add(0, "聖歌隊", "b2").add(1, "砲手", "Hand")
    mori.card("聖歌隊 (1)").tap("Its damage").fill(Damage="3500")
    mori.card("砲手").tap("Is played", "a2").card("砲手").tap("Use it").fill("聖歌隊 (1)", "聖歌隊 (2)")
    expect(mori.fill(**{"(1)": "1500", "(2)": "4000"}).question).to_contain_text("must add up to 6000")
    assert mori.fill(**{"(2)": "4500"}).answers[:2] == [
        "聖歌隊 (1) is destroyed by the effect of 砲手 (効果で破壊).",
        "聖歌隊 (2) is destroyed by rule, with no card credited (ルールエフェクト).",
    ]
    expect(mori.page.locator(".point").nth(1)).to_contain_text("1204.3b")


def test_an_unread_part_is_told_step_by_step_each_with_its_own_cards_and_player(judge):
    mori = judge().add(0, "Riddle", "Hand").add(0, "Ogre", "Attack").add(1, "Imp", "Attack").add(1, "Wall", "Attack")
    mori.card("Riddle").tap("Use it", "Imp", "Say what it does")
    expect(mori.page.locator("main")).to_contain_text("As printed: destroy its target.")
    mori.tap("Destroy a card").fill("Ogre").tap("Banish a card").fill("Wall")
    mori.tap("Inflict damage").fill("Player 1", How_much="700").tap("That is all")
    assert mori.answers == [
        *("Ogre is destroyed by the effect of Riddle.", "Imp is destroyed by the effect of Riddle."),
        *("Wall is not destroyed.", "Riddle can be activated.", "Player 1 takes 700 effect damage."),
    ]


def test_an_effect_hurts_both_players_as_its_text_says(judge):
    mori = judge().add(0, "Ogre", "Attack").add(1, "Fire Collar", "Set").card("Fire Collar").tap("Use it", "Ogre")
    assert mori.answers[-2:] == [f"Player {n} takes 2000 effect damage." for n in (1, 2)]


def test_a_set_trap_that_responds_is_face_up_when_the_link_below_resolves(judge):
    mori = judge().add(0, "Flood", "Hand").add(1, "Imp", "Attack").add(1, "Void", "Set")
    mori.card("Flood").tap("Use it").card("Void").tap("In response to Flood")
    expect(mori.page.locator(".point").first).to_contain_text("It is banished.")
    expect(mori.page.locator("a.name").filter(has_text="Void")).to_contain_text("Face up")


@both_games
def test_only_cards_that_fit_are_offered_and_the_rest_are_shown_with_the_reason(judge, game):
    if game == "ygo":
        mori, card, fits, misfit = judge().add(1, "Ogre", "Attack").add(1, "Snare", "Set"), "Gust", "Snare", "Ogre"
    else:
        mori, card, fits, misfit = judge("zx").add(1, "牡牛", "b2").add(1, "子犬", "c2"), "吹き矢", "子犬", "牡牛"
    mori.add(0, card, "Hand").card(card).tap("Use it")
    assert mori.question.locator("button:visible").all_inner_texts() == [fits]
    mori.question.get_by_text("Why not another card?").click()
    expect(mori.offer(misfit).first).to_contain_text("It is not a ")
    assert mori.tap(misfit).answers == [f"{card} cannot be {'activated' if game == 'ygo' else 'played'}."]


def test_the_attackers_own_answer_to_an_attack_is_not_offered(judge):
    mori = judge().battle().add(0, "Rampart", "Set").card("Rampart")
    expect(mori.page.locator(".effect")).to_contain_text("a monster Player 2 controls declares an attack")
    expect(mori.page.locator(".effect button.primary")).to_have_count(0)


@both_games
@pytest.mark.parametrize("how", ["It was only asked", "It was played"])
def test_a_hidden_card_reaches_the_opponent_only_if_it_was_played(judge, join, served, game, how):
    if game == "ygo":
        mori, card = judge().battle().add(1, "Rampart", "Set").card("Rampart").tap("As the attack"), "Rampart"
    else:
        mori, card = (
            judge("zx").add(0, "子犬", "a2").add(1, "吹き矢", "Hand").card("吹き矢").tap("Use it", "子犬"),
            "吹き矢",
        )
    mori.save(how)
    expect(match_page_of(join, "Mio")).to_contain_text(f"by the effect of {card}")
    seen = match_page_of(join, "Kai").inner_text()
    assert (card in seen, "destroyed" in seen.partition("Checked")[0]) == (how == "It was played",) * 2
    assert len(audit_of(served)["destructions"]) == (how == "It was played")


@both_games
def test_two_judges_carry_on_at_one_table_and_each_adds_a_card(judge, served, game):
    judge(game).battle().save("It was played")
    first, second = (judge(game, name, address="/floor?match=floor-kai-mio") for name in ("Sato", "Ito"))
    victims = (
        (("Reed Scout", "Attack"), ("Reed Captain", "Attack")) if game == "ygo" else (("怨霊", "c2"), ("聖歌隊", "a1"))
    )
    for each, (name, where) in zip((first, second), victims, strict=True):
        each.add(1, name, where).add(0, spell := "Dart" if game == "ygo" else "吹き矢", "Hand")
        each.card(spell).tap("Use it", name).tap("Save")
    first.fill("It was played")
    expect(second.fill("It was played").page.locator("main")).to_contain_text("Another call was played at this table")
    assert second.tap("Go over the call").answers[0].startswith(f"{victims[1][0]} is destroyed")
    second.tap("Save").fill("It was played")
    audit = audit_of(served)
    assert [each["card"]["name"] for each in audit["destructions"]][1:] == [name for name, _ in victims]
    assert len(audit["games"]) == 1


@both_games
def test_a_note_that_is_added_after_going_back_is_stored_and_the_ruling_only_once(judge, served, game):
    mori = judge(game).battle().save("It was played")
    mori.page.go_back()
    mori.fill("It was played", Player_1="Kai", Player_2="Mio", A_note="Mio asked twice")
    log = served.run("log", "floor-kai-mio").stdout
    assert (log.count("rules at the table"), log.count("Mio asked twice")) == (1, 1)
    assert len(audit_of(served)["destructions"]) == 1


@both_games
def test_a_tribe_is_picked_from_those_that_the_cards_ask_about(judge, game):
    mori, spell, tribe = judge(game), *(("Purge", "Fiend") if game == "ygo" else ("大波", "ビースト"))
    if game == "zx":
        mori.tap("Add a card on b2")
    mori.page.get_by_role("searchbox").last.fill("Stranger")
    mori.tap("Enter “Stranger” by hand").page.get_by_label("Whose").select_option("1")
    mori.fill(**{"Its printed ATK" if game == "ygo" else "Its printed Power": "１，０００"})
    mori.add(0, spell, "Hand").card(spell).tap("Use it" if game == "zx" else "Rule that it cannot")
    assert mori.answers == [] and mori.question.locator("input:not([type=hidden], [type=checkbox])").count() == 0
    assert mori.fill(tribe).answers[0].startswith(f"Stranger is destroyed by the effect of {spell}")


@both_games
def test_two_effects_give_one_answer_for_each_card(judge, game):
    if game == "ygo":
        mori, card = judge().add(0, "Dart", "Hand").add(0, "Bolt", "Hand").add(1, "Imp", "Attack"), "Imp"
        mori.card("Dart").tap("Use it", "Imp").card("Bolt").tap("In response to Dart", "Imp")
    else:
        mori, card = judge("zx").add(0, "火花", "Hand").add(0, "吹き矢", "Hand").add(1, "子犬", "b2"), "子犬"
        mori.card("火花").tap("Use it", "子犬").card("吹き矢").tap("Use it", "子犬")
    (answer,) = [each for each in mori.answers if each.startswith(card)]
    assert answer.startswith(f"{card} is destroyed by the effect of")


@both_games
def test_a_hand_that_a_figure_counts_is_asked_for(judge, game):
    mori = judge(game).battle("Hoarder" if game == "ygo" else "学者")
    expect(mori.question).to_contain_text("How many cards in Player 2's hand")
    assert mori.answers == []
    assert (
        mori.fill(How_many="5").answers[0].startswith("Ogre is destroyed" if game == "ygo" else "学者 is not destroyed")
    )
    assert " is destroyed by battle" in mori.tap("Undo").fill(How_many="1").answers[0].removeprefix("Ogre is")


def test_a_figure_that_no_text_gives_is_asked_for_and_a_lethal_attack_ends_the_duel(judge):
    mori = judge().battle("Wraith").tap("Life").fill(Player_1="900", Player_2="8000")
    assert mori.fill(with_every_bonus="3000").answers == [
        "Ogre is destroyed by battle with Wraith.",
        "Player 1 takes 1000 battle damage, and has 0 left.",
        "The duel is over: Player 2 wins.",
    ]


def test_a_call_survives_a_reload_back_a_double_tap_a_cut_connection_and_a_second_judge(judge):
    mori = judge().add(0, "Ogre", "Attack").add(1, "Imp", "Attack").card("Ogre")
    page = mori.page
    page.context.set_offline(True)
    mori.offer("Attacks Imp").click()
    expect(page.get_by_role("alert")).to_contain_text("Nothing is lost")
    page.context.set_offline(False)
    with page.expect_navigation():
        mori.offer("Attacks Imp").dblclick()
    page.reload()
    expect(page.get_by_label("The plays").locator("li")).to_have_count(1)
    assert judge(name="Sato", address=page.url).answers == mori.answers != []
    page.go_back()
    assert mori.tap("Attacks Player 2 directly").answers[-1] == "Player 2 takes 2000 battle damage."
    page.goto("/floor")
    assert mori.tap("Back to your last call").answers[-1] == "Player 2 takes 2000 battle damage."
