"""The evaluator answers yes, no or not known, and only what could go either way is not known."""

import pytest

from ledger.events import effects as fx
from projections.rules.outlook import outlook_of
from tests.projections.rules.playing import ygo

SOME, DRAGON = fx.UnknownCards(), fx.Tagged("dragon")


@pytest.fixture
def outlook():
    board = ygo(
        "card wyrm owner=Kai at=m1 atk=2000 tags=Dragon\n"
        "card imp owner=Mio at=m1 atk=500\n"
        "card bones owner=Kai at=graveyard atk=900 tags=Dragon\n"
        "turn Kai"
    ).board
    return outlook_of(board, "wyrm")


@pytest.mark.parametrize(
    ("cards", "wyrm", "imp"),
    [
        (fx.both(DRAGON, SOME), None, False),
        (fx.either(DRAGON, SOME), True, None),
        (fx.Not(fx.both(DRAGON, SOME)), None, True),
        (fx.Choice("pick", fx.ENEMY), False, None),
        (fx.Measure("atk", most=fx.UnknownAmount()), None, None),
        (fx.Measure("atk", 1000, fx.UnknownAmount()), None, False),
        (fx.Extreme(fx.MONSTER, "atk", lowest=True), False, True),
    ],
)
def test_a_selector_has_three_answers(outlook, cards, wyrm, imp):
    assert [outlook.fits(cards, outlook.board.cards[card]) for card in ("wyrm", "imp")] == [wyrm, imp]


def test_a_selector_that_names_no_place_means_the_field(outlook):
    def ids(cards):
        return [card.id for card in outlook.select(cards)]

    assert ids(DRAGON) == ["wyrm"]
    assert ids(fx.both(DRAGON, fx.ANYWHERE)) == ["wyrm", "bones"]
    assert ids(fx.either(fx.ENEMY, fx.both(DRAGON, fx.In("graveyard")))) == ["imp", "bones"]


def test_a_number_is_unknown_only_if_a_card_that_it_counts_is(outlook):
    assert outlook.number(fx.Count(fx.both(fx.Tagged("fiend"), SOME))) == 0
    assert outlook.number(fx.Count(fx.both(DRAGON, SOME))) is None
    assert outlook.number(fx.Scaled(fx.Total("atk", fx.MONSTER), 2, 1000, round_up=True)) == 6


def test_a_condition_is_decided_by_the_parts_that_are_known(outlook):
    unknown, no = fx.UnknownCondition(), fx.TurnOf("opponent")
    assert outlook.holds(fx.Every((unknown, no))) is False
    assert outlook.holds(fx.Some((unknown, fx.NotSo(no)))) is True
    assert outlook.holds(fx.Some((unknown, no))) is None
