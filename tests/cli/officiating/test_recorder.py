import io
import json
import os
import pty
import random
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from cli.main import matchledger
from ledger.errors import Refused
from ledger.events import Rewound
from ledger.store import Ledger
from projections import Actor, Desk
from projections.desk.officiating.recorder import Interleaved, Recorder
from tests.cli_runner import EXAMPLES, run, run_json

START = (
    "rules ygo\nplayers Kai, Mio\ncard dragon owner=Kai at=m1 atk=3000\ncard wolf owner=Mio at=m1 atk=2000\nturn Kai\n"
)
COMMAND = [sys.executable, "-m", "cli", "record", "live"]
ENVIRONMENT = {"PYTHONPATH": str(EXAMPLES.parent)}


def verdicts(match, status=0):
    (result,) = run_json("audit", match, status=status)
    fates = [(d["card"]["id"], d["by"], d["to"]) for d in result["destructions"]]
    return fates, result["games"], [f["kind"] for f in result["findings"] if f["stands"]]


def start(**more):
    return subprocess.Popen([*COMMAND, *more.pop("options", ())], env=os.environ | ENVIRONMENT, text=True, **more)


@pytest.mark.parametrize("example", ["ciel.match", "giant-rat.match"])
def test_a_log_typed_in_gives_what_its_file_gives(example):
    run("record", "live", stdin=(EXAMPLES / example).read_text().encode("utf-16"))
    assert verdicts("live", 1) == verdicts(EXAMPLES / example, 1)
    run("verify")


def test_it_resumes_and_a_later_ruled_line_supersedes_the_consequences():
    assert "destroyed by battle with dragon" in run("record", "live", stdin=START + "attack dragon wolf\n").stdout
    destroyed = run_json("audit", "live")[0]["destructions"][0]["event"]
    run("note", "live", "in between", "--judge", "Sato")
    assert "ERROR" in run("record", "live", stdin="ruled wolf survived\n").stdout
    assert verdicts("live", 1)[::2] == ([], ["should-have-been-destroyed"])
    assert run_json("log", "live")[destroyed - 1]["rewound_by"]
    run("record", "live", stdin="ruled wolf destroyed by battle\n")
    assert verdicts("live")[::2] == ([("wolf", "battle", "graveyard")], [])


def test_a_ruled_line_that_changes_nothing_rewinds_nothing():
    run("record", "live", stdin=START + "attack dragon wolf\nruled wolf destroyed by battle with dragon\n")
    assert [told["type"] for told in run_json("log", "live") if told["type"] in ("rewound", "claimed")] == ["claimed"]


def test_a_typing_error_loses_nothing_and_stores_no_half_action():
    typed = START + "effect dragon\n  damage Mio 500\n  destroy wlf\nruled wolf survived\nattack dragon wolf\n"
    result = run("record", "live", stdin=typed, status=2)
    assert "line 8: there is no card or tag 'wlf'. Did you mean 'wolf'?" in result.stderr
    assert "not saved:   damage Mio 500" in result.stderr
    fates, games, findings = verdicts("live")
    assert (fates, games[0]["life"], findings) == ([("wolf", "battle", "graveyard")], [8000, 7000], [])


def test_the_rules_and_players_of_a_match_cannot_change_and_a_replay_takes_no_play():
    assert "rules and players first" in run("record", "live", stdin="turn Kai\n", status=2).stderr
    run("record", "live", "--rules", "ygo", "--players", "Kai, Mio", stdin="turn Kai\n")
    run("record", "live", stdin="rules ygo\nplayers Kai, Mio\nturn Mio\n")
    assert "cannot change" in run("record", "live", stdin="rules zx\nturn Kai\n", status=2).stderr
    run("import", EXAMPLES / "duel.yrpX")
    assert "is a replay" in run("record", "duel", stdin="turn 0\n", status=2).stderr


def test_two_recorders_never_interleave_silently():
    run("record", "live", stdin=START)
    with Ledger("matchledger.db", write=True) as one, Ledger("matchledger.db", write=True) as other:
        first, second = (Recorder(Desk(each), Actor("Sato"), "live") for each in (one, other))
        run("note", "live", "a note is no play", "--judge", "Sato")
        saved = first.save(first.read([(1, "attack dragon wolf")]))
        with pytest.raises(Interleaved):
            second.save(second.read([(1, "attack dragon Mio")]))
        assert one.length("live") == saved.last
        second.save(second.read([(2, "attack dragon Mio")]))
    assert verdicts("live")[1][0]["life"] == [8000, 4000]


def at_a_prompt(typed):
    ours, theirs = pty.openpty()
    process = start(stdin=theirs, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    os.write(ours, f"{START}{typed}quit\n".encode())
    out, err = process.communicate(timeout=120)
    os.close(ours)
    os.close(theirs)
    assert process.returncode == 0, err
    return out + err


def test_at_a_prompt_only_the_faulty_line_is_dropped_and_a_step_needs_no_indentation():
    said = at_a_prompt("effect dragon\ndamage Mio 500\n  destroy wlf\ndestroy wolf\n\nboard\n")
    assert ("Type it again" in said, "Mio: 7500 life" in said) == (True, True)
    assert verdicts("live")[0] == [("wolf", "effect", "graveyard")]


def test_at_a_prompt_ctrl_c_drops_only_the_action_that_is_being_typed(monkeypatch, capsys):
    typed = [*START.splitlines(), "effect dragon", "destroy wolf", KeyboardInterrupt, "attack dragon wolf", "quit"]
    monkeypatch.setattr("builtins.input", Mock(side_effect=typed))
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(isatty=lambda: True))
    matchledger.main(["record", "live"], standalone_mode=False)
    assert "not saved: effect dragon" in capsys.readouterr().err
    assert verdicts("live")[0] == [("wolf", "battle", "graveyard")]


def test_at_a_prompt_a_ruled_line_never_falls_on_an_older_action_and_the_last_one_can_be_undone():
    said = at_a_prompt("attack dragon Mio\n\nundo\nattack dragon wolf\n\nattack dragon zz\nruled wolf survived\n")
    assert "the action that it is about was not saved" in said
    fates, games, findings = verdicts("live")
    assert (fates, games[0]["life"], findings) == ([("wolf", "battle", "graveyard")], [8000, 7000], [])


def test_after_a_refused_line_nothing_is_stored_that_is_an_error_without_it():
    typed = START + "attack dragon wlf\neffect wolf because wolf destroyed by battle\n  gain Mio 500\n"
    assert "without line 6, this would be an error" in run("record", "live", stdin=typed, status=2).stderr
    before = verdicts("live")
    assert "looks like what is recorded" in run("record", "live", stdin=START + "turn Mio\n", status=2).stderr
    assert verdicts("live") == before


def test_a_recorder_cannot_change_an_action_that_is_disputed():
    run("record", "live", stdin=START + "attack dragon wolf\nruled wolf survived\n")
    run("dispute", "open", "live", len(run_json("log", "live")), "It lost", "--player", "Kai")
    assert "a dispute is about that action" in run("record", "live", stdin="ruled wolf destroyed\n", status=2).stderr


def test_lines_that_follow_an_empty_one_still_join_their_action():
    process = start(stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
    process.communicate(START + "effect dragon\n\n  damage Mio 500\n\n  damage Mio 200\n", timeout=120)
    assert verdicts("live")[1][0]["life"] == [8000, 7300]


@pytest.mark.parametrize("seed", range(6))
def test_a_killed_recorder_has_every_acknowledged_action_and_no_half_of_one(seed):
    chance = random.Random(seed)
    Path("typed").write_text(START + "effect dragon\n  damage Mio 1\n  damage Kai 1\n" * 400)
    with open("typed") as typed:
        process = start(stdin=typed, stdout=subprocess.PIPE, options=["--json"])
    acknowledged = [process.stdout.readline() for _ in range(chance.randrange(4, 30))]
    time.sleep(chance.random() / 50)
    process.kill()
    acknowledged += [line for line in process.communicate()[0].splitlines(keepends=True) if line.endswith("\n")]
    log, (kai, mio) = run_json("log", "live"), verdicts("live")[1][0]["life"]
    assert len(log) >= json.loads(acknowledged[-1])["last"]
    assert (log[-1]["type"], kai) == ("effect-ended", mio)
    run("verify")


@pytest.mark.parametrize("indent", ["", "  "])
def test_a_negation_typed_after_a_summon_takes_back_what_the_summon_set_off(indent):
    cards = "card idol owner=Kai at=hand atk=1\n  destroy self if no field\ncard horn owner=Mio at=s1 kind=trap\n"
    negation = "".join(f"{indent}{line}\n" for line in ("effect horn", "  negate summon of idol", "  destroy idol"))
    run("record", "live", stdin=f"{START}{cards}summon idol\n{negation}")
    (fate,) = run_json("audit", "live")[0]["destructions"]
    assert (fate["rule"], fate["sources"][0]["id"]) == ("ygo-negated", "horn")


def test_a_ruled_line_can_name_a_card_that_was_declared_after_its_action():
    run("record", "live", stdin=START + "attack dragon wolf\ncard cub owner=Mio at=m2 atk=1\nruled cub survived\n")
    assert verdicts("live")[::2] == ([("wolf", "battle", "graveyard")], [])


def test_an_ability_can_name_a_card_that_is_typed_later():
    cards = "card ward owner=Mio at=s1 kind=trap\n  protect cub from battle\ncard cub owner=Mio at=m2 atk=1\n"
    run("record", "live", stdin=f"{START}{cards}attack dragon cub\nattack dragon wolf\n")
    assert verdicts("live")[0] == [("wolf", "battle", "graveyard")]


def test_an_id_in_other_letters_goes_on_with_the_same_match():
    run("record", "live", stdin=START)
    run("record", "LIVE", stdin="rules ygo\nplayers Kai, Mio\nturn Mio\n")
    assert [(each["match"], each["games"][0]["turns"]) for each in run_json("audit")] == [("live", 2)]


def test_what_the_store_refuses_is_a_refused_line_and_recording_goes_on(monkeypatch):
    append = Ledger.append

    def no_rewinds(ledger, match, entries):
        if any(isinstance(entry.event, Rewound) for entry in entries):
            raise Refused("a match can have no more rewinds")
        return append(ledger, match, entries)

    monkeypatch.setattr(Ledger, "append", no_rewinds)
    result = run("record", "live", stdin=START + "attack dragon wolf\nruled wolf survived\nturn Mio\n", status=2)
    assert "line 7: a match can have no more rewinds" in result.stderr
    assert "not saved: ruled wolf survived" in result.stderr
    assert verdicts("live")[::2] == ([("wolf", "battle", "graveyard")], [])
    assert run_json("board", "live")[0]["turn"] == 2


def test_a_pipe_that_claims_to_be_seekable_is_stored_line_by_line(monkeypatch):
    """As every pipe does on Windows."""
    stored_before_the_end = []
    reading, writing = os.pipe()
    os.write(writing, START.encode())
    os.close(writing)

    class WindowsPipe(io.FileIO):
        def seekable(self):
            return True

        def readline(self, size):
            if not (line := super().readline(size)):
                with Ledger("piped.db") as ledger:
                    stored_before_the_end.append(ledger.length("live"))
            return line

    with WindowsPipe(reading) as pipe:
        monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=pipe, isatty=lambda: False))
        assert not matchledger.main(["--db", "piped.db", "record", "live"], standalone_mode=False)
    assert stored_before_the_end == [5]
