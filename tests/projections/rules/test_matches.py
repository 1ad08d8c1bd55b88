"""Whole matches: games, results, card files, options, and going on from stored events."""

import pytest

from ledger import events as ev
from ledger.errors import Mistake, NotFound
from ledger.readers.notation.starter import starter_log
from projections.hearing.audit import audit
from projections.intake.logs import referee_log
from projections.referee import Referee
from projections.referee.scribe import TableRulings
from projections.rules.games import RULE_SETS, rule_set
from tests.logs import fates
from tests.projections.rules.playing import Played, problems, ygo, zx

BEST_OF_THREE = """
game 1
card big "Big Dragon" owner=Kai at=m1 atk=3000
  piercing
card small owner=Mio at=m1 def=1000 position=defense
life Mio 2500
turn Kai
pay Mio 1000
gain Kai 500
attack big small

game 2
card big at=m2
turn Mio
concede Kai

game 3
card big at=m1
card small at=m1 position=defense
turn Kai number=12
attack big small
result draw by time
"""
CARD_FILE = """
card ciel "Ciel the Sky" power=4500 tags=Angel
  power +500 to self per other own Angel
card 天使 power=1000 tags=Angel
"""


def test_a_best_of_three():
    played = ygo(BEST_OF_THREE).gives(*["small battle big graveyard"] * 2)
    games = [(game.winner, game.turns, game.life, game.ended) for game in played.audit.games]
    assert games == [(0, 1, (8500, 0), "life"), (1, 1, (8000, 8000), "concession"), (None, 12, (8000, 6000), "time")]
    assert [(fate.game, fate.sources[0].name) for fate in played.destructions] == [(1, "Big Dragon"), (3, "Big Dragon")]


@pytest.mark.parametrize(
    ("line", "winner", "ended"),
    [
        ("", None, None),
        ("result Mio wins", 1, "unknown"),
        ("result Kai wins by time", 0, "time"),
        ("result Kai wins by deck out", 0, "deck-out"),
        ("concede Mio", 0, "concession"),
        ("result draw", None, "draw"),
    ],
)
def test_results(line, winner, ended):
    assert [(game.winner, game.ended) for game in ygo(f"turn Kai\n{line}").audit.games] == [(winner, ended)]


def with_card_file(text, card_file=CARD_FILE):
    def files(name):
        if name not in (None, "deck.cards"):
            raise Mistake(f"there is no card file {name}")
        return [(name, card_file.encode("cp932"))] if name else []

    return ev.Match("test", referee_log(f"rules zx\nplayers Aoi, Ren\n{text}".encode(), "test.match", files=files)[1])


def test_a_card_file_gives_figures_and_abilities_by_id_name_or_like():
    match = with_card_file("""cards deck.cards
card ciel owner=Aoi at=a1
card second "ciel the sky" owner=Aoi at=a2
card third like=ciel owner=Aoi at=a3 power=100
card 天使 owner=Aoi at=c1
saw ciel power 6000
saw second power 6000
effect 天使
  damage third 1600
saw ciel power 5500
""")
    result = audit(match)
    assert (fates(result), result.findings) == ([("third", "effect", ["天使"], "charge")], [])


def test_a_problem_in_a_card_file_names_that_file():
    found = problems(with_card_file, "cards deck.cards", "card x powr=1\nturn Aoi")
    assert [(problem.file, problem.place) for problem in found] == [("deck.cards", "line 1"), ("deck.cards", "line 2")]
    assert problems(with_card_file, "cards other.cards")[0].place == "line 3"


def test_a_rule_set_is_a_bundle_of_all_its_games_options():
    for rules in RULE_SETS.values():
        assert rules.options.keys() == rules.game.options.keys()
    assert rule_set("ygo-2010", [("loop", "send")]).options == RULE_SETS["ygo-2010"].options | {"loop": "send"}
    assert ygo("option loop=send", "ygo zero-battle=both").audit.options == {"zero-battle": "both", "loop": "send"}


@pytest.mark.parametrize(("name", "options"), [("magic", []), ("zx", [("loop", "send")]), ("ygo", [("loop", "win")])])
def test_an_unknown_rule_set_or_option_is_refused(name, options):
    with pytest.raises(NotFound):
        rule_set(name, options)


def test_the_board_comes_to_rest_after_a_correction():
    played = zx("card x owner=Aoi at=b2 power=1000\ncard y owner=Ren at=a2 power=500\nattack y x")
    referee = Referee(played.match.entries)
    referee.scribe.begin(None, None, TableRulings())
    referee.scribe.write(ev.Corrected(1, "Judge", "floor-judge", "2026-01-01T00:00:00Z"))
    referee.scribe.write(ev.Damaged("x", 500, 500, "y"))
    referee.judge.rest()
    referee.come_to_rest()
    result = audit(ev.Match("test", referee.entries))
    assert ([fate.card.id for fate in result.destructions], result.errors) == (["x"], [])


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("players", [("A", "B"), ("Mary Ann", "O'Neil, Jr. #2"), ("葵", "guard"), ("at", "1")])
def test_a_starter_log_audits_clean(rules, players):
    played = Played(starter_log(RULE_SETS[rules].game.id, rules, players))
    assert (played.audit.players, played.audit.rules, played.audit.findings) == (players, rules, [])
    assert [fate.by for fate in played.destructions] == ["battle", "effect"]


@pytest.mark.parametrize("players", [("Kai", "kai"), ("", "Mio"), ('say "hi" there', "Mio")])
def test_a_starter_log_needs_names_that_read_back(players):
    assert len(problems(starter_log, "ygo", "ygo", players)) == 1


def test_a_log_gives_its_date_with_the_year_first():
    assert ygo('tournament "Cup" date=2026-03-14\nturn Kai').audit.date == "2026-03-14"
    (problem,) = problems(ygo, 'tournament "Cup" date=03/04/2026\nturn Kai')
    assert "is not a date" in problem.cause
