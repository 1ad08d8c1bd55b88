"""Verdicts that turn on the moment at which the rules look at the board."""

import pytest
from msgspec import json

from ledger import events as ev
from projections.intake.logs import play_all
from projections.model.line_of_play import in_force
from projections.referee import Referee, stated_actions
from tests.projections.rules.playing import problems, ygo, zx

SQUARES = """
card wall owner=Aoi at=a2 power=3000
card hero owner=Ren at=b2 power=4500
card aid owner=Aoi at=hand kind=event
turn Ren
"""
BOOSTED = SQUARES + "attack hero wall\n  effect aid\n    power wall +2000 this battle\n"
LOSER = """
card big owner=Kai at=m1 atk=3000
card rat owner=Mio at=m1 atk=1400
card trap owner=Kai at=s1 kind=trap
turn Kai
attack big rat
"""
CIEL = "card ciel owner=Aoi at=a2 power=4500 damage=4500 tags=Angel\n  power +500 to self per other own Angel\n"
HORN = "card horn owner=Mio at=s1 kind=trap position=set\n"
NEGATION = "effect horn\n  negate summon of god\n  destroy god\n"


def refereed_again(played):
    stored = json.decode(json.encode(played.match.entries), type=list[ev.Entry])
    actions = [action for _, action in stated_actions(in_force(stored)) if action]
    return [entry.event for entry in play_all(Referee.opening(played.match.opened), actions, "again").entries]


@pytest.mark.parametrize("last", ["", "  effect hero when=end\n    damage wall 100\n"])
def test_a_zx_that_dies_as_its_battle_bonus_ends_is_destroyed_by_rule(last):
    played = zx(BOOSTED + last + "ruled wall destroyed by rule").gives("wall rule charge")
    assert played.notes == []


def test_a_standing_bonus_for_battling_ends_the_same_way():
    zx(SQUARES.replace("3000", "3000\n  power +2000 to self battling") + "attack hero wall").gives("wall rule charge")


def test_a_losers_own_trigger_waits_for_the_end_of_the_damage_step():
    played = ygo(LOSER + "  effect rat when=after-calculation because rat destroyed by battle")
    assert played.errors == ["wrong-trigger"]
    played.but("after-calculation", "end").gives("rat battle big graveyard")


def test_an_early_trigger_is_wrong_once_another_effect_takes_the_loser():
    early = ygo(LOSER + "  effect big when=after-calculation because rat destroyed by battle with big\n")
    early.gives("rat battle big graveyard")
    ygo(LOSER + "  effect big when=after-calculation because rat destroyed by battle\n    banish rat").gives()
    played = ygo(early.text.split("Mio\n", 1)[1] + "  effect trap when=after-calculation\n    destroy rat")
    (error,) = played.audit.errors
    assert (error.kind, played.match.entries[error.event - 1].event.card) == ("wrong-trigger", "big")


def test_a_kept_loser_is_due_by_the_effect_that_came_first():
    played = ygo(LOSER + "  effect big when=after-calculation\n    destroy rat\nruled rat survived")
    (error,) = played.audit.errors
    assert "destroyed by the effect of big" in error.message


@pytest.mark.parametrize(
    "answer",
    [
        NEGATION,
        "activate horn\npay Mio 4000\n" + NEGATION,
        "card late owner=Mio at=hand\n" + NEGATION,
        "".join(f"  {line}\n" for line in NEGATION.splitlines()),
    ],
)
@pytest.mark.parametrize("ability", ["destroy self if no face-up field", "only one Immortal"])
def test_a_negated_summon_sets_nothing_off(ability, answer):
    board = f"card old owner=Kai at=m1 tags=Immortal\ncard god owner=Kai at=hand tags=Immortal\n  {ability}\n{HORN}"
    played = ygo(f"{board}turn Kai\nsummon god\n{answer}").gives("god effect horn graveyard")
    assert (played.rules, played.notes) == (["ygo-negated"], [])
    assert refereed_again(played) == [entry.event for entry in played.match.entries]
    assert ygo(f"{board}turn Kai\nsummon god\neffect horn").rules in (["ygo-effect"], ["ygo-only-one"])


def test_a_negated_field_spell_leaves_the_old_one():
    board = f"card umi owner=Mio at=field kind=field\ncard new owner=Kai at=hand kind=field\n{HORN}"
    played = ygo(board + "activate new\neffect horn\n  negate activation of new\n  destroy new", "ygo-2010")
    played.gives("new effect horn graveyard").but("activation", "effects").gives(
        "umi rule graveyard", "new effect horn graveyard"
    )


def test_only_one_effect_stands_under_a_summon():
    (problem,) = problems(ygo, f"card god owner=Kai at=hand\n{HORN}summon god\n  effect horn\n  effect horn")
    assert "only the one effect" in problem.cause


def test_a_ruled_line_does_not_bring_a_later_card_forward():
    late = zx(SQUARES + "attack hero wall\ncard prop owner=Aoi at=c2 power=3000\n  power +2000 to other own")
    late.gives("wall battle hero charge")
    played = late.then("ruled prop survived").gives("wall battle hero charge")
    assert refereed_again(played) == [entry.event for entry in played.match.entries]
    assert late.then("ruled wall destroyed by effect of prop").errors == ["wrong-ruling"]
    assert late.then("ruled prop destroyed").errors == ["should-have-survived"]
    assert "declared only after" in problems(late.then, "ruled prop takes 100")[0].cause


def test_a_later_aura_dooms_a_card_the_same_with_or_without_a_ruled_line():
    late = zx(SQUARES + "effect aid\n  damage wall 2000\ncard fog owner=Ren at=c2 power=1\n  power -1000 to enemy")
    late.then("effect hero").gives("wall rule charge")
    assert late.then("ruled wall destroyed by effect of fog").fates == ["wall rule charge"]


def test_a_card_that_is_declared_for_a_choice_was_there():
    board = "card ronin owner=Mio at=m1 atk=1\n  save self by destroying other own optional\n"
    play = "card big owner=Kai at=m1 atk=9\nattack big ronin\ncard squire owner=Mio at=m2 atk=1\n"
    played = ygo(board + play + "ruled squire destroyed\nchoose to save ronin with squire")
    played.gives("squire effect ronin graveyard")


def test_the_opening_turn_does_not_end_the_set_up():
    played = zx(CIEL + "turn Ren\ncard twin owner=Aoi at=c2 power=4500 tags=Angel\neffect twin").gives()
    assert played.notes == []


@pytest.mark.parametrize("end", ["", "effect ciel", "ruled ciel destroyed by rule", "saw ciel at charge", "game"])
def test_a_card_that_is_lethal_as_declared_gets_a_note(end):
    assert zx(f"{CIEL}turn Ren\n{end}").gives("ciel rule charge").notes == ["lethal-as-declared"]


def test_only_a_change_for_the_worse_reopens_what_protection_settled():
    saved = zx(SQUARES.replace("3000", "3000\n  protect self from battle") + "attack hero wall")
    saved.then("effect aid\n  power wall +100").gives()
    saved.then("effect aid\n  power wall -100").gives("wall effect aid charge")
    saved.then("effect aid\n  power wall +2000\neffect hero\n  power wall -2000").gives("wall effect hero charge")
    kept = zx(SQUARES + "attack hero wall\nruled wall survived\neffect aid\n  power wall +100")
    assert kept.fates == ["wall rule charge"]


@pytest.mark.parametrize("cost", ["tribute rat", "target big\n  tribute rat", "destroy rat as cost"])
def test_a_negated_card_can_leave_as_its_own_cost(cost):
    negated = LOSER.replace("attack big rat", "effect trap\n  negate effects of rat")
    assert ygo(f"{negated}effect rat\n  {cost}\n  destroy big").errors == []
    # A step that is called a cost is paid first, wherever it is written.
    written_last = ygo(f"{negated}effect rat\n  destroy big\n  {cost.replace('big', 'trap')}")
    assert written_last.errors == ([] if "cost" in cost else ["impossible-action"])


def test_a_game_whose_only_link_did_nothing_is_under_way_for_a_referee_that_takes_it_up():
    drain = "card drain owner=Mio at=s1 kind=trap\n  negate effects of enemy monster\n"
    played = ygo(drain + "card sage owner=Kai at=m1 atk=500\nturn Kai\nchain\n  effect sage")
    assert played.events(ev.LinkSkipped) and not played.events(ev.EffectStarted)
    assert Referee(played.match.entries).under_way
    (problem,) = problems(played.then, "life Kai 4000")
    assert "where the game's log begins" in problem.cause
