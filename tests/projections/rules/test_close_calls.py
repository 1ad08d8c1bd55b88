"""Cases that lie just on one side of a rule."""

import pytest

from projections.model.board import Board
from projections.model.verdicts import Reason
from projections.rules.zx.credit import Harm, LethalDamage, credit
from tests.projections.rules.playing import ygo


def test_a_substitution_can_be_paid_with_all_of_a_players_life():
    played = ygo("""
        life Mio 1000
        card mage owner=Kai at=m1 atk=2000
        card monk owner=Mio at=m1 atk=1000
          save self by paying 1000
        turn Kai
        effect mage
          destroy monk
    """).gives()
    assert (played.at("monk"), played.life) == ("m1", (8000, 0))
    assert played.but("life Mio 1000", "life Mio 999").gives("monk effect mage graveyard").life == (8000, 999)


def test_a_monster_that_has_lost_its_battle_cannot_be_a_substitute():
    played = ygo("""
        card dragon owner=Kai at=m1 atk=3000
        card king owner=Mio at=m1 atk=1000
          save self by destroying other own
        card pawn owner=Mio at=m2 atk=1000
        turn Kai
        attack dragon pawn
          effect dragon when=after-calculation
            destroy king
    """)
    played.gives("king effect dragon graveyard", "pawn battle dragon graveyard")
    played.but("after-calculation", "before-calculation").gives("pawn effect king graveyard")


@pytest.mark.parametrize(("turn_player", "destroyed"), [("Kai", "mios"), ("Mio", "kais")])
def test_of_two_that_come_together_where_only_one_may_be_the_turn_players_stays(turn_player, destroyed):
    ygo(f"""
        card gate owner=Kai at=s1 kind=spell
          only one Immortal on both fields
        card kais owner=Kai at=hand tags=Immortal
        card mios owner=Mio at=hand tags=Immortal
        turn {turn_player}
        effect gate
          summon kais
          summon mios
    """).gives(f"{destroyed} rule graveyard")


@pytest.mark.parametrize(("players", "credited"), [((0, 0), 0), ((1, 1), 1), ((0, 1), None)])
def test_a_player_is_credited_only_if_all_the_lethal_effects_were_theirs(players, credited):
    blows = [Harm("effect", card, player, ()) for card, player in zip(("fire", "frost"), players, strict=True)]
    verdict = credit(Board(), LethalDamage(blows, (), 1, None, Reason(9, "it is lethal")))
    assert (verdict.by, verdict.sources, verdict.player) == ("effect", ("fire", "frost"), credited)
