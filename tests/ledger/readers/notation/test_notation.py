"""Logs read the same however they were saved or typed, and slips are named all at once."""

import pytest
from msgspec.structs import replace

from ledger import events as ev
from projections.formats.registry import FORMATS
from projections.hearing.audit import audit
from projections.intake.logs import referee_log
from tests.projections.rules.playing import Played, problems, ygo, zx

LOG = """\
rules ygo
players Kai Sato, 美緒
card dragon "Red Dragon, the Elder" owner=Kai Sato at=m1 atk=4500 def=2000 tags=Dragon,Sea Serpent
  power +100 to own Sea Serpent
card ねずみ "巨大ネズミ" owner=美緒 at=m1 atk=1400 def=5000 position=defense
turn Kai Sato
attack dragon ねずみ
  effect dragon
    def ねずみ -1000
ruled ねずみ destroyed by battle with dragon to=graveyard
attack dragon 美緒
"""
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {0x20: 0x3000}


def reading(data):
    result = audit(ev.Match("test", referee_log(data, "test.match")[1]))
    return result.players, [replace(fate, place=None) for fate in result.destructions], result.games, result.findings


def test_the_plain_log():
    played = Played(LOG).gives("ねずみ battle dragon graveyard")
    assert (played.audit.players, played.life) == (("Kai Sato", "美緒"), (8000, 3400))
    assert played.destructions[0].sources[0].name == "Red Dragon, the Elder"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp932"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_however_it_was_saved(encoding, newline):
    assert reading(LOG.replace("\n", newline).encode(encoding)) == reading(LOG.encode())


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("  ", "\t"),
        ("  ", "\u3000"),
        ("  ", "\u00a0"),
        (" at=", "\tat = "),
        ("\n", "  \n\n \n"),
        ("\n", "\n   "),
        ("\n", " # so\n"),
        ("\n", "\u200b\x00\n"),
        ('"Red Dragon, the Elder"', "“Red Dragon, the Elder”"),
        ('"Red Dragon, the Elder"', "‘Red Dragon, the Elder’"),
        ('"巨大ネズミ"', "「巨大ネズミ」"),
        ("-1000", "−1000"),
        ("-1000", "– 1,000"),
        ("4500", "4,500"),
        ("4500", "４５００"),
        ("graveyard", "GY"),
        ("defense", "defence"),
        ("Sato, ", "Sato、"),
        ("owner=Kai Sato", 'owner="Kai Sato"'),
        ("attack dragon ねずみ", 'attack "Red Dragon, the Elder" 巨大ネズミ'),
        ("turn Kai Sato\n", "turn: kai  sato\n "),
        (line := "ruled ねずみ destroyed by battle with dragon to=graveyard", line.translate(FULL_WIDTH)),
    ],
)
def test_however_it_was_typed(old, new):
    assert old in LOG
    assert reading(LOG.replace(old, new).encode()) == reading(LOG.encode())


CARDS = "card wolf owner=Kai at=m1 atk=2000\ncard cub owner=Mio at=m1 atk=500\n"


@pytest.mark.parametrize(
    ("lines", "cause", "suggestion"),
    [
        ("atack wolf cub", "'atack' is not a statement", "'attack'"),
        ("attack wolv cub", "no card 'wolv'", "'wolf'"),
        ("attack wolf Mioo", "neither a card nor a player", "'Mio'"),
        ("attack wolf", "expected a card", "attack CARD TARGET"),
        ("attack wolf Kai", "its own player", "opponent"),
        ("turn Kia", "not a player", "Kai"),
        ("move wolf charge", "not a place in Yu-Gi-Oh!", "graveyard"),
        ("move wolf gravyard", "not a place", "'graveyard'"),
        ("destroy cub", "cannot stand alone", "effect CARD"),
        ("effect wolf\n  destroy cub, cub", "named twice", "only once"),
        ("effect wolf\n  destroy cub wolf", "cannot follow other words", "commas"),
        ("effect wolf\n  power cub 500", "has no sign", "+500"),
        ("effect wolf\n  damage cub 500", "monsters take no damage", "player"),
        ("effect wolf\n  damage Mio 1.500", "not a whole number", "4,500"),
        ("effect wolf\n  damage Mio 9999999999", "too large", "999,999,999"),
        ("effect wolf when=after-calculation", "during a battle", "Indent"),
        ("card wolf owner=Kai at=m2", "already a card", "another id"),
        ("card fox owner=Kai", "no at=", "at=m1"),
        ("card fox owner=Kai at=m2 atck=5", "atck= does not belong", "'atk'"),
        ("card fox owner=Kai at=m2 at=m3", "given twice", "Keep one"),
        ('card fox "Fox owner=Kai at=m2', "not closed", "Like This"),
        ("card fox owner=Kai at=m2\n  protect slef from battle", "no card or tag 'slef'", "'self'"),
        ("card fox owner=Kai at=m2\n  protekt self from battle", "not an ability", "'protect'"),
        ("card fox owner=Mio at=m2\nattack wolf fox", "fox has no ATK", "atk= to its card line"),
        ("ruled cub survived", "no action above", "after the attack"),
        ("attack wolf cub\nlife Mio 100", "where the game's log begins", "saw"),
        ("option loop=win", "loop cannot be 'win'", "destroy"),
        ("rules zx", "already a 'rules' line", "one match"),
        ("void cub", "not used like this in Yu-Gi-Oh!", "rules line"),
    ],
)
def test_a_slip_has_its_file_line_cause_and_way_out(lines, cause, suggestion):
    (problem,) = problems(ygo, CARDS + lines)
    assert (problem.file, problem.place) == ("test.match", f"line {5 + lines.count(chr(10))}")
    assert cause in problem.cause
    assert suggestion in problem.suggestion


def test_all_slips_come_at_once_and_each_only_once():
    found = problems(
        ygo, "card wolf owner=Kay at=m1\natack wolf Mio\nattack wolf Mio\nmove fox hand\ncard fox owner=Kai at=m2"
    )
    assert [problem.place for problem in found] == ["line 3", "line 4", "line 6"]
    assert found[2].suggestion == "Move line 7 above this one"


def test_the_headings_are_needed():
    assert [problem.cause for problem in problems(Played, "turn Kai")] == [
        "there is no 'rules' line",
        "there is no 'players' line",
    ]
    assert problems(Played, "rules ygo-2011\nplayers A, B")[0].suggestion == "Did you mean 'ygo-2010'?"


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("#" + "x" * 2000, "longer than"),
        ("card x owner=Aoi at=hand copies=2001", "at most 2000 cards"),
        ("".join(f"card x{n} owner=Aoi at=a1\n" for n in range(41)), "more than 40 cards"),
        ("card x owner=Aoi at=a1\n" + "  protect self from battle\n" * 21, "at most 20 abilities"),
        ("card x owner=Aoi at=a1 power=1\neffect x\n" + "  power x +1\n" * 201, "more than 200 changes"),
        ("card x owner=Aoi at=a1\neffect x\n" + "  protect x from battle\n" * 101, "at most 100 abilities"),
        ("card x owner=Aoi at=a1\neffect x\n" + "ruled x survived\n" * 101, "at most 100 'ruled'"),
        ("card x owner=Aoi at=a1 power=0\n  redirect self to a2\nturn Aoi", "do not come to rest"),
    ],
    ids=lambda value: value[:20],
)
def test_limits(lines, cause):
    assert cause in problems(zx, lines)[0].cause


def test_a_log_is_told_from_prose():
    fits = FORMATS["log"].fits
    assert fits(LOG + "# ``` in a comment", ".txt")
    assert not fits("Rules ygo players follow are many.\n", ".txt")
    assert not fits(f"# How to write a log\n```\n{LOG}```\n", ".md")
