"""Adding the official Q&A to the library, and finding its rulings."""

import json
import os
import shutil
from pathlib import Path

import pytest

from tests.cli.cards.official_qa import BELL, MOLE, RULINGS, SQUALL, cards_with_ids, ids, qa_folder, qa_zip, ruling
from tests.cli_runner import EXAMPLES, run, run_json
from tests.ledger.cards.lists import INVENTED, database, monster, names_only, yaml_yugi, zx_list


@pytest.mark.parametrize("qa", [qa_zip, qa_folder])
@pytest.mark.parametrize("cards", [cards_with_ids, lambda: INVENTED], ids=["by id", "by name"])
@pytest.mark.parametrize("order", [1, -1])
def test_rulings_are_found_whichever_is_added_first(qa, cards, order):
    for source in [qa(), cards()][::order]:
        run("cards", "add", source)
    first, *others = run_json("precedents", "barrow mole", "90000050")
    assert first == {
        **{"source": "official", "id": 12, "date": "2024-05-01", "origin": "OCG ruling"},
        **dict.fromkeys(("title", "question"), "「Sudden Squall」で破壊された「Barrow Mole」の効果は？"),
        "answer": "発動できません。\n\n「塚」カードも同じです。",
        "cards": ["Barrow Mole", "Sudden Squall"],
        "link": "https://www.db.yugioh-card.com/yugiohdb/faq_search.action?ope=5&fid=12&request_locale=ja",
        **{"match": None, "event": None},
    }
    assert [each["id"] for each in others] == [11, 13]
    assert not os.path.exists("matchledger.db")


def test_the_text_shows_the_closest_few_and_says_what_they_are():
    many = [ruling(100 + day, "「塚モグラ」？", MOLE, date=f"2024-06-0{day}") for day in range(1, 8)]
    assert "Added 7 rulings" in run("cards", "add", cards_with_ids(), qa_zip(many)).stdout
    said = run("precedents", "Barrow Mole").stdout
    assert said.startswith(
        "OCG ruling 107, 2024-06-07: Barrow Mole\n  Q  「Barrow Mole」？\n  A  できます。\n  https://"
    )
    assert (
        "2 more" in said and "ruling 101" not in said and "ruling 101" in run("precedents", "塚モグラ", "--all").stdout
    )
    assert "No precedent was found for Ember Blade" in run("precedents", "Ember Blade").stdout
    assert "Did you mean 'Barrow Mole'" in run("precedents", "Barow Mole", status=2).stderr


def test_a_card_that_few_rulings_name_counts_for_more():
    common = [ruling(100 + n, "「にわか嵐」？", SQUALL) for n in range(4)]
    run("cards", "add", cards_with_ids(), qa_zip([*common, ruling(1, "「魔除けの鈴」？", BELL, date="2001-01-01")]))
    assert ids("Sudden Squall", "Warding Bell")[0] == 1


def test_an_archetype_is_not_the_card_of_its_name():
    run("cards", "add", cards_with_ids(), qa_zip([ruling(1, "「魔除けの鈴」と「塚モグラ」モンスターは？", BELL)]))
    assert ids("Barrow Mole") == []
    assert run_json("precedents", "Warding Bell")[0]["title"] == "「Warding Bell」と「塚モグラ」モンスターは？"


def test_a_name_with_brackets_in_it_is_one_name():
    cards = yaml_yugi(
        monster(1, {"en": "Play: Dawn", "ja": "芝居「夜明け」"}), monster(2, {"en": "Dawn", "ja": "夜明け"})
    )
    run("cards", "add", cards, qa_zip([ruling(1, "「芝居「夜明け」｣は？", 7)]))
    assert run_json("precedents", "Play: Dawn")[0]["title"] == "「Play: Dawn｣は？" and ids("Dawn") == []


def test_an_older_copy_has_ids_in_its_text():
    old = {"fid": 5, "title": "「<<2>>」と「<<77>>」？", "question": "?", "answer": "はい", "date": "2017-03-24"}
    run("cards", "add", cards_with_ids(), qa_zip([old]))
    (found,) = run_json("precedents", "Barrow Mole")
    assert (found["title"], found["date"]) == ("「Barrow Mole」と「card 77」？", "2017-03-24")


def test_names_are_those_of_the_list_that_was_added_last():
    run("cards", "add", cards_with_ids(), qa_zip(), names_only(Path("de/cards.cdb"), {90000020: "Hügelmaulwurf"}))
    assert run_json("precedents", "Barrow Mole")[0]["title"].startswith("「Hügelmaulwurf」")


def test_a_database_serves_if_it_is_japanese_and_otherwise_says_what_it_lacks():
    run("cards", "add", qa_zip(), database("cards.cdb", (90000020, "Barrow Mole", "", 0, 17, 1300, 1800, 4, 1, 1)))
    missing = run("precedents", "Barrow Mole", "--json")
    assert (
        not missing.stdout and "Konami id or its Japanese name" in missing.stderr and "cards update" in missing.stderr
    )
    run("cards", "add", names_only(Path("ja/cards.cdb"), {90000020: "塚モグラ"}))
    assert ids("Barrow Mole") == [11, 12, 13]


def test_it_says_when_the_q_and_a_or_the_cards_are_missing():
    run("cards", "add", qa_zip())
    assert "no card library" in run("precedents", "Barrow Mole", status=2).stderr
    assert ids("Barrow Mole", "--cards", cards_with_ids()) == [11, 12, 13]
    assert "Removed 4 rulings" in run("cards", "remove", "qa.zip").stdout
    run("cards", "add", INVENTED, zx_list())
    assert "no official Q&A" in run("precedents", "Barrow Mole").stderr and not run("precedents", "火花").stderr


def test_another_copy_takes_the_place_of_the_first():
    run("cards", "add", cards_with_ids(), qa_zip(), qa_zip())
    run("cards", "add", qa_folder([RULINGS[0], ruling(12, "「魔除けの鈴」？", BELL), RULINGS[3]]))
    assert [(each["cards"], each.get("rulings")) for each in run_json("cards", "list")] == [(8, None), (0, 3)]
    assert ids("Barrow Mole") == [11] and sorted(ids("Warding Bell")) == [12, 14]


def test_a_few_more_rulings_leave_the_rest():
    run("cards", "add", cards_with_ids(), qa_zip(), qa_folder([RULINGS[0], ruling(20, "「塚モグラ」？", MOLE)]))
    assert sorted(ids("Barrow Mole")) == [11, 12, 13, 20]
    assert [each.get("rulings") for each in run_json("cards", "list")] == [None, 3, 2]


@pytest.mark.parametrize("release", ["1.1", "1.2"])
def test_a_library_of_an_earlier_release_takes_the_q_and_a(release):
    home = Path(os.environ["MATCHLEDGER_HOME"])
    home.mkdir()
    shutil.copyfile(EXAMPLES.parent / "tests" / "formats" / release / "cards.sqlite", home / "cards.sqlite")
    before = run_json("cards", "list")
    assert ids("Barrow Mole") == []
    run("cards", "add", qa_zip())
    assert ids("Barrow Mole") == [11, 12, 13] and run_json("cards", "list")[:-1] == before


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ('{"fid": 15, "question": "?', "truncated"),
        ("", "truncated"),
        ('{"fid": 15, "question": "?"}', "missing required field `answer`"),
        (json.dumps(ruling(15, "?", date="soon")), "databaseDate"),
        (json.dumps(ruling(15, "?", "Mole")), "mentionedCards"),
        (json.dumps(ruling(15, "?" * 20_001)), "length"),
        (json.dumps(ruling(11, "?")), "history/11.json is ruling 11 too"),
    ],
    ids=lambda each: each[:20],
)
def test_one_bad_file_stores_nothing(data, cause):
    said = run("cards", "add", INVENTED, qa_zip(**{"15.json": data}), status=2).stderr
    assert "qa.zip/history/15.json" in said and cause in said and run_json("cards", "list") == []


def test_what_is_no_q_and_a_is_refused():
    Path("cut.zip").write_bytes(qa_zip().read_bytes()[:-40])
    assert "damaged" in run("cards", "add", "cut.zip", status=2).stderr
    assert "has no official Q&A" in run("cards", "add", qa_zip((), **{"a.txt": "a"}), status=2).stderr
    assert "only one ruling" in run("cards", "add", qa_folder() / "11.json", status=2).stderr
    assert run_json("cards", "list") == []


def test_other_files_beside_the_rulings_are_passed_over():
    qa = qa_zip(
        **{"README.md": "Rulings", "package.json": "{}", "._11.json": "\0", "11 (1).json": json.dumps(RULINGS[0])}
    )
    assert run_json("cards", "add", qa)[0]["rulings"] == 4
