"""Bugs in attribution that players have reported against simulators."""

import pytest

from tests.rulings.cases import Answer, Case, play

CASES = [
    Case(
        "R01",
        Answer(
            "aslla effect aslla graveyard; aslla rule graveyard",
            allows="aslla destroyed by rule",
            forbids="aslla destroyed by effect of aslla",
        ),
        ("move beetle extra", "destroy aslla"),
        Answer("aslla effect aslla graveyard; aslla effect bounce graveyard"),
    ),
    Case(
        "R02",
        Answer("knight effect bolt graveyard; sword rule graveyard", forbids="sword destroyed by opponent"),
        ("destroy knight", "destroy sword"),
        Answer("sword effect bolt graveyard", allows="sword destroyed by opponent"),
    ),
    Case(
        "R04",
        Answer("doll battle knight gone; knight battle doll graveyard", allows="knight destroyed by opponent"),
        ("token atk=2000", "token atk=1000"),
        Answer("doll battle knight gone"),
    ),
    Case(
        "R06",
        Answer("landwalker battle target graveyard; target battle landwalker graveyard"),
        ("with landwalker", "with tincan"),
        Answer("tincan effect landwalker graveyard; target battle landwalker graveyard"),
    ),
    Case(
        "R07",
        Answer("hunter effect bolt graveyard"),
        ("protect self from effect", "protect self from battle"),
        Answer("minnow effect hunter graveyard"),
    ),
    Case(
        "R08",
        Answer("stage effect judgment graveyard", at={"rhino": "m1"}),
        ("negate activation of stage", ""),
        Answer("rhino effect rhino graveyard", at={"stage": "field"}),
    ),
    Case(
        "R09",
        Answer("sword rule graveyard", at={"hugin": "banished"}),
        ("choose to save sword", ""),
        Answer("sword effect typhoon graveyard", at={"hugin": "m1"}),
    ),
    Case(
        "R10",
        Answer("magician battle dragon banished"),
        ('macro "Macro Cosmos" owner=Mio at=s1', "macro owner=Mio at=hand"),
        Answer("magician battle dragon graveyard"),
    ),
]


@pytest.mark.parametrize("case", CASES, ids=str)
def test_the_answer_and_its_twin(case):
    case.check()


def test_r02_the_responsible_player_has_three_values():
    played = play("R02")
    assert [fate.player for fate in played.destructions] == [1, None]
    assert played.but("bolt owner=Mio", "bolt owner=Kai").destructions[0].player == 0


def test_r04_a_token_that_is_gone_still_gives_its_controller_the_credit():
    assert [fate.player for fate in play("R04").destructions] == [1, 0]


def test_r06_the_other_loser_of_a_battle_is_no_substitute():
    played = play("R06").but("def=1000", "def=1000 tags=Kozmo").but("destroying own Kozmo", "destroying Kozmo")
    played.but("with landwalker", "with target").gives(
        "landwalker battle target graveyard", "target battle landwalker graveyard"
    )
