from pathlib import Path

import pytest

from tests.cli_runner import run, run_json
from tests.ledger.cards.lists import INVENTED, monster, yaml_yugi, zx_list

HEAD = "rules ygo\nplayers Kai, Mio Ito\n"
FOG = """\
Kai has "Lantern Knight"
Kai has "Ember Blade" on "Lantern Knight"
Kai has Sudden Squall in hand
Mio Ito has "Barrow Mole" in defense
Mio Ito has "Hungry Fog"
turn Kai number=2
attack "Lantern Knight" "Barrow Mole"
trigger "Barrow Mole"
effect "Sudden Squall" on "Hungry Fog"
"""
SPHINX = 'Kai has "Lantern Knight"\nMio Ito has "Riddling Sphinx"\n{}turn Kai number=2\nattack Knight Sphinx\n'


@pytest.fixture(autouse=True)
def library():
    run("cards", "add", INVENTED, zx_list())


def log(text, head=HEAD):
    Path("a.match").write_text(head + text, "utf-8")
    return "a.match"


def audit(text, *more, head=HEAD):
    return run_json("audit", log(text, head), *more, status=None)[0]


def fates(result):
    return [(d["card"]["name"], d["by"], [s["name"] for s in d["sources"]], d["to"]) for d in result["destructions"]]


def errors(result):
    return [finding["kind"] for finding in result["findings"] if finding["severity"] == "error"]


def board(text, head=HEAD):
    return [(c["name"], c["place"], c["position"]) for c in run_json("board", log(text, head))[0]["cards"]]


def refusal(text, head=HEAD):
    return run("audit", log(text, head), status=2).stderr


def test_names_alone_give_a_ruling():
    result = audit(FOG)
    assert fates(result) == [
        ("Barrow Mole", "battle", ["Lantern Knight"], "banished"),
        ("Hungry Fog", "effect", ["Sudden Squall"], "graveyard"),
    ]
    assert (errors(result), result["unread"]) == (["wrong-trigger"], [])


def test_recording_gives_what_the_log_gives():
    run("record", "live", stdin=HEAD + FOG, status=None)
    (result,) = run_json("audit", "live", status=1)
    assert (fates(result), errors(result)) == (fates(audit(FOG)), ["wrong-trigger"])


def test_a_recording_goes_on_in_a_later_session_with_lines_under_a_card():
    run(
        "record", "live", stdin=f'{HEAD}Kai has "Lantern Knight"\n  atk +200 to self\nMio Ito has 90000020 in defense\n'
    )
    run("record", "live", stdin="turn Kai\nattack Laternenritter 塚モグラ\nruled Mole destroyed by battle\n")
    assert fates(run_json("audit", "live")[0]) == [("Barrow Mole", "battle", ["Lantern Knight"], "graveyard")]


def test_a_card_takes_the_first_free_zone_that_suits_it():
    text = (
        'card x owner=Kai at=m1\nKai has "Barrow Mole" set\nKai has "Hungry Fog" set\nKai has "Lantern Knight" in gy\n'
    )
    text += 'move x hand\nKai has "Mossback Tortoise"\n'
    assert set(board(text)) >= {
        ("Barrow Mole", "m2", "set"),
        ("Hungry Fog", "s1", "set"),
        ("Lantern Knight", "graveyard", None),
        ("Mossback Tortoise", "m1", "attack"),
    }
    assert "line 8: Kai has no free Main Monster Zone" in refusal('Kai has "Barrow Mole"\n' * 6)


def test_two_cards_of_one_name_are_told_apart_by_owner_or_id_and_never_guessed():
    both = 'Kai has "Lantern Knight"\nMio Ito has "Lantern Knight" in defense as theirs\nturn Kai\n'
    assert "several cards are called 'Knight'" in refusal(f"{both}attack Knight theirs")
    for line in ("attack Kai's Knight Mio Ito's \"Lantern Knight\"", "attack card1 theirs"):
        assert [d["card"]["id"] for d in audit(both + line)["destructions"]] == ["theirs"]


def test_a_misspelt_name_is_reported_once_with_a_suggestion():
    (problem,) = refusal('Kai has "Lantren Knight"\nturn Kai\nattack "Lantren Knight" Mio Ito').splitlines()
    assert "line 3" in problem and "Did you mean 'Lantern Knight'?" in problem


def test_a_card_line_takes_nothing_from_the_library():
    Path("own.cards").write_text('card t "Mossback Tortoise"\n  protect self from battle')
    run("cards", "add", "own.cards")
    text = (
        'Kai has "Lantern Knight"\ncard t "Mossback Tortoise" owner="Mio Ito" at=m1 atk=1\nturn Kai\nattack Knight t\n'
    )
    assert fates(audit(text)) == [("Mossback Tortoise", "battle", ["Lantern Knight"], "graveyard")]
    assert "not from the card library" in refusal(f"{text}trigger t")


def test_steps_under_an_effect_replace_the_printed_ones():
    assert fates(audit(f"{FOG}  move Fog hand\n"))[1:] == []


def test_an_unread_sentence_is_listed_and_no_error_rests_on_it():
    result = audit(SPHINX.format("") + "ruled Sphinx survived")
    assert [(each["card"]["name"], each["text"][:10]) for each in result["unread"]] == [
        ("Riddling Sphinx", "While your")
    ]
    assert errors(result) == [] and not result["coverage"]["complete"]
    assert all("its riddle" in run(*words).stdout for words in (("audit", "a.match"), ("why", "a.match", "knight")))


@pytest.mark.parametrize("where", ["under the card", "in a card file", "in the library"])
@pytest.mark.parametrize(
    ("line", "dies"), [("protect self from battle", 0), ("ignore unread", 1), ('ignore "riddle"', 1)]
)
def test_a_judge_settles_an_unread_sentence(where, line, dies):
    Path("own.cards").write_text(f'card sphinx "Riddling Sphinx"\n  {line}')
    if where == "in the library":
        run("cards", "add", "own.cards")
    text = SPHINX.format(f"  {line}\n" * (where == "under the card"))
    result = audit(text, *["--cards", "own.cards"] * (where == "in a card file"))
    assert (len(result["destructions"]), result["unread"]) == (dies, [])


def test_a_card_file_can_give_a_card_its_effect():
    Path("own.cards").write_text(
        'card curse "Odd Curse" kind=spell\n  effect\n    destroy targeted\n    damage opponent 300'
    )
    text = 'cards own.cards\nKai has "Barrow Mole"\nMio Ito has "Odd Curse" in hand\nturn Mio Ito\neffect Curse on Mole'
    result = audit(text)
    assert (fates(result), result["games"][0]["life"]) == (
        [("Barrow Mole", "effect", ["Odd Curse"], "graveyard")],
        [7700, 8000],
    )


def test_a_later_library_changes_no_stored_verdict():
    run("import", log(FOG))
    before = run_json("audit", "a", status=1), run_json("why", "a", "mole")
    run("cards", "add", yaml_yugi(monster(90000020, "Barrow Mole", "Cannot be destroyed by battle.")))
    assert (run_json("audit", "a", status=1), run_json("why", "a", "mole")) == before
    assert fates(audit(FOG.replace('trigger "Barrow Mole"\n', "")))[0][0] == "Hungry Fog"


def test_why_and_a_dispute_show_the_text_and_quote_what_the_verdict_rests_on():
    run("import", log(FOG))
    mole, fog = run_json("audit", "a", status=1)[0]["destructions"]
    run("dispute", "open", "a", mole["event"], "It was not banished", "--player", "Kai")
    for words in (("why", "a", "mole"), ("dispute", "show", "a")):
        said = run(*words).stdout
        assert "| When this card is destroyed by battle" in said
        assert 'Hungry Fog says: "Any monster sent to the GY is banished instead."' in said
        assert 'Ember Blade says: "The equipped monster gains 600 ATK."' in said
    assert [q["card"]["name"] for reason in fog["reasons"] for q in reason.get("quotes", ())] == ["Sudden Squall"]


@pytest.mark.parametrize("form", ["text", "jsonl", "html", "csv"])
def test_the_text_of_a_hidden_card_stays_hidden(form):
    run("import", log(SPHINX.format('Mio Ito has "Hungry Fog" set\nMio Ito has "Barrow Mole" in hand\n')))
    said = run("export", "a", "--format", form, "--view", "Kai").stdout
    assert [word for word in ("Fog", "banished instead", "Mole", "1 Beast monster", "90000020") if word in said] == []


def test_a_view_does_not_show_that_a_hidden_card_is_a_second_copy():
    def seen(hidden):
        return run(
            "log", log(f'Kai has "{hidden}" in hand\nKai has "Barrow Mole"'), "--view", "public", "--json"
        ).stdout

    assert seen("Barrow Mole") == seen("Lantern Knight")


def test_a_zx_card_gives_power_colour_and_tribes_and_its_chinese_text_is_not_read():
    head = "rules zx\nplayers Aoi, Ren\n"
    text = "Aoi has 雲のミカ on a2 damage=500\n{}Ren has T01-020 on b2\nturn Ren\nattack ガイ ミカ\n"
    result = audit(text.format(""), head=head)
    assert (fates(result)[0][:2], [each["card"]["name"] for each in result["unread"]]) == (
        ("雲のミカ", "battle"),
        ["雲のミカ"],
    )
    result = audit(text.format("  power +2500 to self if enemy red 勇者\n"), head=head)
    assert (fates(result), result["unread"]) == ([], [])
    assert "has no place" in refusal("Aoi has 雲のミカ", head)


def test_part_of_a_name_is_a_card_in_a_step_but_never_in_an_ability():
    text = 'Kai has "Lantern Knight"\n  atk +900 to Mole\nMio Ito has "Barrow Mole"\nturn Kai\nattack Knight Mole\n'
    assert fates(audit(text))[0][0] == "Barrow Mole"
    assert ("Lantern Knight", "graveyard", None) in board(f"{text}tribute Knight")


def test_piping_a_whole_log_to_record_again_saves_nothing():
    run("record", "live", stdin=HEAD + SPHINX.format(""))
    assert "has this card already" in run("record", "live", stdin=HEAD + SPHINX.format(""), status=2).stderr
    run("record", "live", stdin='Kai has "Lantern Knight"')


def test_the_page_quotes_what_a_verdict_rests_on_and_what_was_not_read():
    page = run("export", log(SPHINX.format('Kai has "Ember Blade" on Knight\n')), "--format", "html").stdout
    assert "Ember Blade says: " in page and "Riddling Sphinx says: " in page


def test_an_ability_settles_only_the_unread_sentences_on_its_subject():
    text = "While it rains, this card cannot be destroyed by battle. While it snows, this card gains 900 ATK."
    run("cards", "add", yaml_yugi(monster(7, "Riddling Sphinx", text)))
    result = audit(SPHINX.format("  protect self from battle\n"))
    assert [each["text"][:14] for each in result["unread"]] == ["While it snows"]
