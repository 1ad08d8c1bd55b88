import json
from pathlib import Path
from zipfile import ZipFile

import pytest

from cli.terminal import width
from tests.cli_runner import EXAMPLES, run, run_json
from tests.shared import SHARED, needs_shared

CIEL, RAT, DUEL = (EXAMPLES / name for name in ("ciel.match", "giant-rat.match", "duel.yrpX"))


def test_why_answers_in_a_judges_words_with_the_events():
    (answer,) = run_json("why", CIEL, "CIEL2")
    (episode,) = answer["episodes"]
    assert episode["text"].startswith("Not destroyed by the effect of Sakamoto Ryouma (1204.3b).")
    told = run_json("log", CIEL)
    assert [told[reason["event"] - 1]["type"] for reason in episode["reasons"]] == [
        "damaged",
        "card-moved",
        "modifier-ended",
        "rule-check",
    ]
    assert "Rule 1204.3b: " in run("why", CIEL, "ciel2").stdout


def test_why_covers_each_card_that_fits():
    assert [answer["card"]["id"] for answer in run_json("why", CIEL, "the", "sky")] == ["ciel1", "ciel2"]
    code = run_json("audit", DUEL)[0]["destructions"][0]["card"]["code"]
    assert {answer["card"]["code"] for answer in run_json("why", DUEL, code)} == {code}
    assert "Did you mean 'ryouma'?" in run("why", CIEL, "ryuma", status=2).stderr
    assert "--cards" in run("why", DUEL, "Celtic", status=2).stderr


def test_why_answers_for_a_card_that_survived_or_left_undestroyed():
    (survivor,) = run_json("why", RAT, "warrior", "--as-of", 38)
    assert (survivor["destroyed"], [e["outcome"] for e in survivor["episodes"]]) == (False, ["survived"])
    (spell,) = run_json("why", RAT, "Dark Hole")
    assert (spell["destroyed"], spell["episodes"][0]["outcome"], spell["place"]) == (False, "left", "graveyard")
    assert "It was not destroyed in this record. It is in c3." in run("why", CIEL, "herald").stdout


def test_the_board_has_each_figure_with_the_modifiers_behind_it():
    cards = {card["id"]: card for card in run_json("board", RAT, "--at", 14)[0]["cards"]}
    dragon = cards["dragon"]
    assert (dragon["atk"], dragon["printed"]["atk"], cards["treasure"]["equipped_to"]) == (2200, 1900, "dragon")
    assert [(m["amount"], m["source"]["id"]) for m in dragon["modifiers"]] == [(300, "treasure")]
    assert "(printed 1900, +300 from Dragon Treasure)" in run("board", RAT, "--at", 14).stdout
    assert "Its events are 1 to" in run("board", RAT, "--at", 0, status=2).stderr


def test_a_view_of_the_board_has_no_hidden_card():
    def hidden(view):
        text = (
            run("board", RAT, "--at", 14, "--view", view).stdout
            + run("board", RAT, "--at", 14, "--view", view, "--json").stdout
        )
        return [name not in text for name in ("Giant", '"rat"', "1450", "Dark Hole", "Turtle")]

    assert hidden("public") == [True] * 5
    assert hidden("Kai") == [True, True, True, False, True]
    assert hidden("Mio") == [False, False, False, True, True]
    assert "not one player" in run("board", RAT, "--view", "Zed", status=2).stderr


@pytest.mark.parametrize(("rules", "card"), [("zx", "at=b2 power=1"), ("ygo", "at=m3 atk=1")])
def test_the_playmat_stays_square_with_japanese_names(rules, card):
    Path("t.match").write_text(
        f'rules {rules}\nplayers 葵, 蓮\ncard x "天空の守護者シエル、とても長い名前のカード" owner=葵 {card}', "utf-8"
    )
    lines = run("board", "t.match").stdout.splitlines()
    named = next(index for index, line in enumerate(lines) if "│天空" in line)
    assert width(lines[named]) == width(lines[named - 1]) == width(lines[named + 1])


def test_a_match_is_found_by_id_by_prefix_or_by_file_and_reading_creates_no_ledger():
    assert "there is no ledger" in run("audit", status=2).stderr
    from_file = run_json("audit", CIEL, status=1)
    assert not list(Path().glob("matchledger.db*"))
    run("import", CIEL, RAT)
    Path("ciel").mkdir()
    assert run_json("audit", "ciel", status=1) == run_json("audit", "CI", status=1) == from_file
    assert "Did you mean 'giant-rat'?" in run("log", "gaint-rat", status=2).stderr


def test_an_audit_of_a_folder_goes_on_past_a_bad_file_and_ends_in_the_review_list():
    Path("round").mkdir()
    Path("round/bad.match").write_text("rules zx\nplayers A, B\nmove x b2\nturn C")
    Path("round/good.match").write_bytes(CIEL.read_bytes())
    Path("round/notes.txt").write_text("lunch at one")
    result = run("audit", "round", EXAMPLES / "tournament", status=2)
    assert all(said in result.stderr for said in ("bad.match, line 3", "bad.match, line 4", "of no known kind skipped"))
    review = result.stdout.partition("To review")[2]
    assert review.index("error, ciel") < review.index("judge call, table2")
    for command in (line.split()[1:] for line in review.splitlines() if line.strip().startswith("matchledger")):
        assert run(*command).stdout


def test_the_log_can_be_narrowed_to_a_card_or_a_moment():
    assert {told["cards"][0]["id"] for told in run_json("log", CIEL, "--card", "lancer")} == {"lancer"}
    assert [told["event"] for told in run_json("log", RAT, "--around", 3)] == list(range(1, 24))


@needs_shared
def test_all_real_replays_import_and_audit_as_their_files_state():
    run("import", SHARED / "replays" / "edopro", "--cards", SHARED / "cards")
    audits = {result["file"]: result for result in run_json("audit")}
    expected = [json.loads(line) for line in (SHARED / "replays" / "edopro.expected.jsonl").read_text().splitlines()]
    assert len(audits) == len(expected) == 165
    for each in expected:
        result = audits[each["file"]]
        fates = [(d["place"], d["card"]["code"], d["by"], d["to"]) for d in result["destructions"]]
        assert fates == [(d["packet"], d["code"], d["by"], d["to"]) for d in each["destructions"]]
        assert (result["games"][0]["winner"], result["games"][0]["turns"]) == (each["winner"], each["turns"])
    assert "Mirror Force" in run("why", "01a80546db0d", "mirror").stdout


def test_a_file_in_a_zip_archive_can_be_named_and_a_match_counts_once():
    with ZipFile("round.zip", "w") as archive:
        archive.write(CIEL, "a/table7.match")
    assert run_json("why", "round.zip/a/table7.match", "ciel2")[0]["owner"] == 0
    assert len(run_json("audit", CIEL, CIEL, status=1)) == 1
    Path("empty").mkdir()
    assert "no match to audit" in run("audit", "./empty", status=2).stderr
