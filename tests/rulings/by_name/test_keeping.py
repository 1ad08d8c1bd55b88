"""Lines by name are stored, corrected, exported and shown like any others, and give no hidden card away."""

import re
from pathlib import Path

import pytest

from tests.cli_runner import run, run_json
from tests.rulings.by_name.scenes import card_list, extra, log_text, monster, quick, spell, written

CARDS = (
    spell("Rite", "Discard 1 card, then target 1 monster on the field; destroy it, then banish 1 card from your GY."),
    spell("Fork", "Activate 1 of these effects;\n● Gain 500 LP.\n● Target 1 monster on the field; destroy it."),
    spell("Flock", 'Special Summon 2 "Lamb Tokens" (Beast/EARTH/Level 1/ATK 300/DEF 200).'),
    spell("Doom", "Target 1 monster on the field; destroy it during the End Phase."),
    spell("Shift", "Target 1 face-up monster on the field; it becomes a Dragon monster until the end of this turn."),
    spell("Aura", "All monsters on the field become Dragon monsters.", "Continuous"),
    spell("Tuck", "Shuffle 1 card from your hand into the Deck; gain 100 LP."),
    spell("Stash", "Set 1 Trap from your Deck."),
    spell("Lurk", "Special Summon 1 monster from your hand in face-down Defense Position."),
    spell("Greed", "Draw 1 card."),
    spell("Bury", "Banish 1 card from your hand, face-down; gain 100 LP."),
    spell("Seek", "Target 1 Fiend monster on the field; destroy it."),
    quick("Veil", "Target 1 face-up monster on the field; change it to face-down Defense Position."),
    monster("Twin", "You can pay 100 LP; gain 500 LP. You can pay 200 LP; inflict 700 damage to your opponent."),
    extra("Wyrm", "Xyz", "You can detach 1 material from this card; inflict 400 damage to your opponent."),
    monster("Quokka", "Gains 123 ATK for each xylophone."),
    monster("Numbat", "You cannot activate Spell Cards. You can discard this card; gain 321 LP.", level=7),
    spell("Quagga", "Target 1 monster on the field; it loses 123 ATK.", card_type="Trap"),
)
HAND = "; ".join(f"A has {card} in hand" for card in ("Rite", "Fork", "Flock", "Doom", "Shift", "Dart", "Snare"))
EVERYTHING = (
    f"{HAND}; A has Twin; A has Imp summoned=special; A has Sapper in hand; A has Wyrm in extra; "
    "B has Ogre; B has Reed Scout; B has Reed Captain; B has Wall; phase standby; phase main; "
    "effect Rite paying Dart on Ogre choosing Dart; effect Fork option=2 on Scout; effect Twin number=2; "
    "effect Flock; summon Sapper tributing token1; summon Wyrm by xyz using Twin, Imp; effect Wyrm paying Imp; "
    'effect Shift on Wall; effect Snare on Captain; effect Doom on Captain; attack "Lamb Token" Wall; phase end; turn B'
)


@pytest.fixture(autouse=True)
def library(own_folder):
    run("cards", "add", card_list(*CARDS))


def outcome(match):
    (audit,), (board,) = run_json("audit", match, status=None), run_json("board", match)
    fates = [(each["card"]["name"], each["by"], each["to"]) for each in audit["destructions"]]
    findings = [(each["kind"], each["rule"]) for each in audit["findings"]]
    return fates, findings, audit["unread"], board["life"], board["cards"]


def event_of(match, words):
    return next(each["event"] for each in run_json("log", match) if words in each["text"])


def test_the_whole_log_is_ruled_on():
    fates, findings, unread, life, _ = outcome(written(EVERYTHING))
    assert [fate[1] for fate in fates] == ["effect", "effect", "battle", "effect"]
    assert (findings, unread, life) == ([("illegal-activation", "ygo-effect-place")], [], [7100, 6900])


def test_it_is_the_same_stored_and_without_the_library(monkeypatch):
    expected = outcome(written(EVERYTHING))
    run("import", "scene.match", status=None)
    monkeypatch.setenv("MATCHLEDGER_HOME", "elsewhere")
    assert outcome("scene") == expected
    run("verify")


def test_it_is_the_same_recorded_in_one_sitting_or_line_by_line():
    expected, lines = outcome(written(EVERYTHING)), log_text(EVERYTHING).splitlines(keepends=True)
    run("record", "whole", stdin="".join(lines), status=None)
    first = lines.index("turn A\n")
    for text in ("".join(lines[:first]), *lines[first:]):
        run("record", "pieces", stdin=text, status=None)
    assert outcome("whole") == outcome("pieces") == expected


def test_it_is_the_same_exported_and_imported_again(monkeypatch):
    run("import", written(EVERYTHING), status=None)
    expected = outcome("scene")
    run("export", "scene", "-o", "copy.jsonl")
    monkeypatch.setenv("MATCHLEDGER_DB", "other.db")
    run("import", "copy.jsonl", status=None)
    assert outcome("scene") == expected


@pytest.mark.parametrize("form", ["text", "html", "csv"])
def test_each_export_tells_what_was_refused_and_altered(form):
    run("import", written(EVERYTHING), status=None)
    run("export", "scene", "--format", form, "-o", f"out.{form}")
    text = Path(f"out.{form}").read_text("utf-8")
    assert "Snare cannot be activated" in text and "Wall now counts as" in text


def test_the_log_tells_each_summon_change_and_phase():
    told = run("log", written(EVERYTHING)).stdout
    for words in ("Sapper is Tribute Summoned", "Wyrm is Xyz Summoned", "EARTH and Dragon", "Doom leaves a part"):
        assert words in told
    assert told.index("End Phase") < told.index("Reed Captain is destroyed")


def test_why_quotes_the_card_of_a_delayed_destruction():
    told = " ".join(run("why", written(EVERYTHING), "Reed Captain", status=None).stdout.split())
    assert "Doom" in told and "destroy it during the End Phase" in told


def test_a_correction_keeps_what_was_left_for_later():
    run(
        "import",
        written("A has Doom in hand; A has Sapper; B has Ogre; B has Imp; effect Doom on Ogre; effect Sapper on Imp"),
    )
    run("correct", "scene", event_of("scene", "Imp is destroyed"), "ruled Imp survived", "--judge", "Sato")
    run("record", "scene", stdin="phase end\n")
    places = {card["name"]: card["place"] for card in outcome("scene")[-1]}
    assert (places["Ogre"], places["Imp"]) == ("graveyard", "m2")


def test_a_rewind_gives_back_a_use_and_takes_back_what_was_left_for_later():
    run(
        "import",
        written("A has Doom in hand; A has Sapper; B has Ogre; B has Imp; effect Doom on Ogre; effect Sapper on Imp"),
    )
    run("rewind", "scene", event_of("scene", "Turn 1"), "--judge", "Sato", "--head-judge")
    run("record", "scene", stdin="effect Sapper on Imp\nphase end\n")
    assert outcome("scene")[:2] == ([("Imp", "effect", "graveyard")], [])


def test_a_wrong_call_is_weighed_by_playing_the_later_lines_again():
    lines = EVERYTHING.replace("choosing Dart;", "choosing Dart; ruled Ogre survived;")
    run("import", written(lines), status=None)
    (audit,) = run_json("audit", "scene", status=1)
    told = run("impact", "scene", audit["findings"][0]["event"], status=None).output
    assert "Ogre" in told and "error:" not in told


@pytest.mark.parametrize(
    "lines",
    [
        "A has Tuck in hand; A has Quokka in hand; effect Tuck paying Quokka",
        "A has Bury in hand; A has Quokka in hand; effect Bury paying Quokka",
        "A has Stash in hand; A has Quagga in deck; effect Stash choosing Quagga",
        "A has Stash in hand; A has Quagga in deck; effect Stash on Quagga",
        "A has Lurk in hand; A has Quokka in hand; effect Lurk on Quokka",
        "A has Greed in hand; A has Quokka in deck; effect Greed choosing Quokka",
        "A has Aura in hand; A has Quokka set; A has Numbat in hand; A has Imp; effect Aura",
        "A has Seek in hand; A has Quokka set; effect Seek on Quokka",
        "A has Seek in hand; A has Quokka in hand; effect Seek on Quokka",
        "A has Rite in hand; A has Quokka in deck; B has Imp; effect Rite paying Quokka on Imp",
        "A has Tuck in hand; A has Quokka in hand; A has Numbat in hand; effect Tuck",
        "A has Dart in hand; A has Quokka in hand; B has Imp; effect Dart on Imp choosing Quokka",
        "A has Quagga in hand; B has Imp; effect Quagga on Imp",
        "A has Quagga in deck; B has Imp; effect Quagga on Imp",
    ],
)
@pytest.mark.parametrize("view", ["public", "B"])
def test_a_view_names_no_hidden_card(lines, view):
    run("import", written(lines), status=None)
    seen = [
        run(command, "scene", "--view", view, *form).stdout
        for command in ("log", "board")
        for form in ((), ("--json",))
    ]
    for form in ("jsonl", "text", "html", "csv"):
        run("export", "scene", "--view", view, "--format", form, "-o", f"out.{form}")
        seen.append(Path(f"out.{form}").read_text("utf-8"))
    assert not re.findall(r".{0,80}(?:Quokka|Numbat|Quagga|xylophone|123 ATK|321 LP).{0,40}", "\n".join(seen))


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("effect Rite paying", "a card"),
        ("effect Rite paying Nobody on Ogre", "no card 'Nobody'"),
        ("effect Rite on Ogre on Imp", "'on' is given twice"),
        ("effect Rite paying Dart, Dart on Ogre", "Dart is named twice"),
        ("effect Twin number=3", "Twin has 2 numbered effects"),
        ("effect Twin number=0", "Twin has 2 numbered effects"),
        ("effect Twin number=first", "a number"),
        ("effect Fork option=3", "Fork has 2 bullets"),
        ("effect Fork option=0", "Fork has 2 bullets"),
        ("effect Twin number=1 option=1", "Twin has no bullets"),
        ("effect Twin paying Dart;   gain A 100", "read from its card's text"),
        ("summon Wyrm by magic", "a way to Summon"),
        ("summon Wyrm by", "a way to Summon"),
        ("summon Wyrm by xyz by link", "'by' is given twice"),
        ("summon Wyrm using", "a card"),
        ("summon Wyrm using Imp tributing Twin", "not both"),
        ("summon Wyrm using Wyrm", "its own material"),
        ("summon Wyrm using Imp, Imp", "Imp is named twice"),
        ("summon Sapper by flip", "not face-down on the field"),
        ("summon Sapper by flip using Imp", "no materials"),
        ("summon Wyrm by xyz with Twin, Imp", "follow 'using'"),
        ("phase", "a phase"),
        ("phase lunch", "a phase"),
        ("phase end now", "the end of the line"),
    ],
)
def test_a_bad_line_gets_its_place_and_its_cause(line, said):
    board = EVERYTHING.partition("; phase")[0]
    result = run("import", written(f"{board}; {line}"), status=None)
    assert result.exit_code and re.search(r"scene.match, line 19: .*" + said, result.output), result.output
    assert not run_json("matches", status=None)


NEGATED = (
    "A has Flock in hand; A has Dart in hand; A has Imp in hand; B has Veto set; chain;   effect Flock;   effect Veto"
)


@pytest.mark.parametrize(
    "line",
    ["attack token1 B", "effect Dart on token1", "send token1", "summon Imp tributing token1", "ruled token1 survived"],
)
def test_a_token_that_was_never_summoned_cannot_be_named(line):
    assert "line 11: token1 was never Summoned" in run("import", written(f"{NEGATED}; {line}"), status=2).output


def test_a_match_with_such_a_token_is_exported_and_imported_whole(monkeypatch):
    run("import", written(NEGATED))
    run("export", "scene", "-o", "copy.jsonl")
    expected = outcome("scene")
    monkeypatch.setenv("MATCHLEDGER_DB", "other.db")
    run("import", "copy.jsonl")
    assert outcome("scene") == expected


@pytest.mark.parametrize(("first", "then"), [("end", "main"), ("end", "battle"), ("battle", "standby")])
def test_a_turn_does_not_go_back_to_an_earlier_phase(first, then):
    told = run("import", written(f"A has Imp; phase {first}; phase {then}"), status=2).output
    assert f"line 6: this turn has reached its {first.title()} Phase" in told
    run("import", written(f"A has Imp; phase {first}; turn B; phase {then}"))
