from tests.cli_runner import EXAMPLES, run, run_json

TABLE = EXAMPLES / "tournament" / "table1.json"
CIEL = EXAMPLES / "ciel.match"


def test_a_game():
    assert len({each["game"] for each in run_json("why", TABLE, "Gemini Elf")}) > 1
    assert {each["game"] for each in run_json("why", TABLE, "Gemini Elf", "--game", 2)} == {2}
    assert "Try game 1" in run("why", TABLE, "Gemini Elf", "--game", 9, status=2).stderr


def test_an_event_tells_namesakes_apart_and_needs_no_card():
    both = run_json("why", CIEL, "Ciel")
    assert len(both) == 2
    for answer in both:
        event = answer["episodes"][-1]["event"]
        for card in (["Ciel"], []):
            (only,) = run_json("why", CIEL, *card, "--event", event)
            assert (only["card"], only["episodes"]) == (answer["card"], answer["episodes"][-1:])


def test_an_event_without_a_verdict_names_the_nearest():
    assert "The nearest is at event" in run("why", CIEL, "--event", 1, status=2).stderr
    assert "--event" in run("why", CIEL, status=2).stderr
