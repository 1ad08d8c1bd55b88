"""Published Yu-Gi-Oh! rulings."""

import pytest

from tests.rulings.cases import Answer, Case, play

CASES = [
    Case(
        "Y01",
        Answer(life=(8000, 8000)),
        ("rules ygo", "rules ygo-2010"),
        Answer("attacker battle target graveyard; target battle attacker graveyard"),
    ),
    Case(
        "Y03",
        Answer(life=(8000, 8000)),
        ("effect waboku", "effect waboku player=Mio"),
        Answer("blueeyes battle sanga graveyard", life=(5400, 8000)),
    ),
    Case(
        "Y04",
        Answer("rat effect archfiend graveyard", forbids="rat destroyed by battle"),
        ("position=defense", "position=attack"),
        Answer("rat battle archfiend graveyard", allows="rat destroyed by battle"),
    ),
    Case(
        "Y05",
        Answer(at={"fighter": "banished"}, forbids="fighter destroyed by battle to=graveyard"),
        ("banish fighter, lady", "banish lady"),
        Answer("fighter battle lady graveyard", allows="fighter destroyed by battle to=graveyard"),
    ),
    Case(
        "Y07",
        Answer("rat battle merrowgeist deck"),
        ("redirect rat to deck when destroyed by battle", "move rat deck"),
        Answer(at={"rat": "deck"}),
    ),
    Case(
        "Y09",
        Answer(at={"toon": "m1"}, life=(8000, 7900)),
        ("after-calculation", "end"),
        Answer("toon battle hayate graveyard"),
    ),
    Case("Y10", Answer("penguin battle attacker graveyard"), ("atk=1800", "atk=400"), Answer(at={"penguin": "hand"})),
    Case(
        "Y11",
        Answer("tomato effect swordsman graveyard", life=(8000, 8000), forbids="tomato destroyed by battle"),
        ("position=set", "position=defense"),
        Answer(life=(7800, 8000)),
    ),
    Case(
        "Y12",
        Answer("lady effect drillroid graveyard", at={"drillroid": "m1"}),
        ("atk=1500 def=1600 position=defense", "atk=1500"),
        Answer(at={"lady": "banished", "drillroid": "banished"}),
    ),
    Case(
        "Y14",
        Answer("target battle vassal graveyard", life=(8000, 7800), forbids="target destroyed by effect"),
        ("atk=500", "atk=900"),
        Answer("vassal battle target graveyard"),
    ),
    Case("Y15", Answer(life=(8000, 5900)), ("def=3500", "def=1800"), Answer("guard battle benkei graveyard")),
    Case(
        "Y17",
        Answer(at={"gyroid": "m1"}),
        ("position gyroid set", "position gyroid defense"),
        Answer("gyroid battle second graveyard"),
    ),
    Case("Y18", Answer(life=(7500, 6800)), ("Kai 7500", "Kai 8000"), Answer("jasmine battle attacker graveyard")),
    Case(
        "Y19",
        Answer("grimson battle attacker graveyard", life=(8000, 500)),
        ("Mio 1500", "Mio 2500"),
        Answer(life=(8000, 500)),
    ),
    Case("Y20", Answer("target battle attacker graveyard"), ("by trap", "by spell"), Answer(at={"target": "m1"})),
    Case(
        "Y21",
        Answer("draco battle second graveyard"),
        ("attack second", "turn Mio\nturn Kai\nattack second"),
        Answer(at={"draco": "m1"}),
    ),
    Case(
        "Y23",
        Answer("irou effect zanji graveyard", at={"zanji": "m1"}, forbids="irou destroyed by battle"),
        ("choose to save zanji with irou", ""),
        Answer("zanji battle target graveyard"),
    ),
    Case(
        "Y24",
        Answer("zanji effect torrential graveyard; irou effect torrential graveyard"),
        ("all monsters", "zanji"),
        Answer("irou effect zanji graveyard"),
    ),
    Case(
        "Y25",
        Answer("spirit effect spirit graveyard", at={"zanji": "m1"}),
        ("destroying self", "destroying self optional"),
        Answer("zanji effect sweep graveyard; spirit effect sweep graveyard"),
    ),
    Case(
        "Y27",
        Answer("platform effect platform graveyard", life=(8000, 8000)),
        ("equip platform cannon", ""),
        Answer("cannon effect ring graveyard", life=(6200, 6200)),
    ),
    Case(
        "Y28",
        Answer("hunter battle attacker graveyard"),
        ("battle and effect", "battle"),
        Answer("minnow effect hunter graveyard"),
    ),
    Case(
        "Y29",
        Answer(
            "switch effect hole graveyard; spar effect hole graveyard", at={"glove1": "graveyard", "glove2": "material"}
        ),
        ("save yoke", "save spar"),
        Answer("yoke effect hole graveyard; switch effect hole graveyard", at={"glove2": "graveyard"}),
    ),
    Case(
        "Y31",
        Answer(
            "knight effect break graveyard; gallatin rule graveyard",
            allows="gallatin destroyed",
            forbids="gallatin destroyed by effect",
        ),
        ("destroy knight", "destroy gallatin"),
        Answer("gallatin effect break graveyard"),
    ),
    Case(
        "Y32",
        Answer("knight effect break graveyard", at={"gallatin": "graveyard"}, forbids="gallatin destroyed"),
        ("effect break", "equip gallatin knight\neffect break"),
        Answer("knight effect break graveyard; gallatin rule graveyard"),
    ),
    Case("Y33", Answer("hornet rule graveyard"), ("by its effect", ""), Answer(at={"hornet": "s1"})),
    Case(
        "Y35",
        Answer("golem rule graveyard", allows="golem destroyed on field", forbids="golem destroyed by opponent"),
        ("four owner=Kai at=m4", "four owner=Kai at=hand"),
        Answer(at={"golem": "m5"}),
    ),
    Case(
        "Y36",
        Answer("virgil1 rule graveyard", forbids="virgil1 destroyed by battle or effect"),
        ("choose virgil1", "choose virgil2"),
        Answer("virgil2 rule graveyard"),
    ),
    Case(
        "Y39",
        Answer(at={"lady": "graveyard"}, forbids="lady destroyed by battle"),
        ("tags=Beast", "tags=Warrior"),
        Answer("lady battle attacker graveyard"),
    ),
    Case(
        "Y40",
        Answer("swords rule graveyard"),
        ("expire swords", "effect ninja\n  destroy swords"),
        Answer(at={"swords": "s1"}),
    ),
    Case(
        "Y41",
        Answer("messenger rule graveyard"),
        ("unpaid messenger", "effect reflector\n  destroy messenger"),
        Answer(at={"messenger": "s1"}),
    ),
    Case(
        "Y42",
        Answer("wall rule graveyard; custom effect storm graveyard", at={"call": "s2"}),
        ("at=s1", "at=s1 position=set"),
        Answer("call effect call graveyard; wall rule graveyard; custom effect storm graveyard"),
    ),
    Case(
        "Y44",
        Answer("geartown rule graveyard", allows="geartown destroyed"),
        ("rules ygo-2010", "rules ygo"),
        Answer(at={"geartown": "graveyard"}, forbids="geartown destroyed"),
    ),
    Case(
        "Y45",
        Answer("immortal effect immortal graveyard", at={"old": "graveyard"}),
        ("old owner=Kai", "old owner=Mio"),
        Answer(at={"old": "field", "immortal": "m1"}),
    ),
    Case("Y47", Answer("exile rule graveyard"), ("rules ygo-2010", "rules ygo"), Answer(at={"exile": "graveyard"})),
    Case(
        "Y48",
        Answer("pole rule graveyard"),
        ("rules ygo-2010", "rules ygo loop=send"),
        Answer(at={"pole": "graveyard"}),
    ),
    Case(
        "Y49",
        Answer(
            "phoenix effect horn graveyard", allows="phoenix destroyed by effect", forbids="phoenix destroyed on field"
        ),
        ("destroy phoenix", ""),
        Answer(at={"phoenix": "graveyard"}, forbids="phoenix destroyed"),
    ),
    Case(
        "Y50",
        Answer("dogoran effect judgment graveyard", forbids="dogoran destroyed by opponent"),
        ("side=Mio", "side=Kai"),
        Answer("dogoran effect judgment graveyard", allows="dogoran destroyed by opponent"),
    ),
    Case(
        "Y51",
        Answer("oddeyes effect judgment extra", allows="oddeyes destroyed on field"),
        ("position oddeyes attack", "move oddeyes hand\nsummon oddeyes"),
        Answer("oddeyes effect judgment graveyard"),
    ),
    Case(
        "Y52",
        Answer(
            "fresh effect jammer graveyard; standing effect guardian graveyard",
            allows="standing destroyed on field",
            forbids="fresh destroyed on field",
        ),
        ("activation of", "effects of"),
        Answer("fresh effect jammer graveyard; standing effect guardian graveyard", allows="fresh destroyed on field"),
    ),
    Case(
        "Y54",
        Answer("fusion2 effect chain graveyard; fusion3 effect chain graveyard"),
        ("at=extra", "at=graveyard"),
        Answer(at={"fusion1": "m1"}),
    ),
    Case(
        "Y57",
        Answer(
            "sheep battle attacker gone",
            allows="sheep destroyed by battle",
            forbids="sheep destroyed by battle to=graveyard",
        ),
        ("kind=token", "kind=monster"),
        Answer("sheep battle attacker graveyard", allows="sheep destroyed by battle to=graveyard"),
    ),
    Case(
        "Y58",
        Answer(at={"lord": "graveyard"}, forbids="lord destroyed"),
        ("tribute lord", "destroy lord"),
        Answer("lord effect exchange graveyard"),
    ),
    Case(
        "Y59",
        Answer("reaper effect reaper graveyard", forbids="reaper destroyed by effect of lance"),
        ("target reaper", ""),
        Answer(at={"reaper": "m1"}),
    ),
]


@pytest.mark.parametrize("case", CASES, ids=str)
def test_the_answer_and_its_twin(case):
    case.check()


def test_y35_the_monster_is_destroyed_where_it_stood():
    (fate,) = play("Y35").destructions
    assert (fate.origin, fate.controller, fate.player) == ("m3", 1, None)


@pytest.mark.parametrize(
    ("rulings", "destroyed"),
    [
        ("", ["hidden"]),
        ("ruled hidden destroyed by rule\nruled shown survived", ["hidden"]),
        ("ruled hidden destroyed by battle with berserker\nruled shown destroyed by rule", ["hidden", "shown"]),
    ],
)
def test_y37_either_source_may_be_followed(rulings, destroyed):
    played = play("Y37").then(rulings)
    assert ([fate.card.id for fate in played.destructions], played.errors) == (destroyed, [])
    assert {fate.open_point.id for fate in played.destructions} == {"ygo-only-one-in-battle"}


def test_y37_is_not_open_when_the_flipped_copy_holds():
    played = play("Y37").but("atk=4000", "atk=2000").gives("hidden rule graveyard")
    assert played.notes == []


def test_y50_it_counts_as_the_monster_of_the_side_it_was_headed_for():
    played = play("Y50")
    assert (played.destructions[0].controller, played.destructions[0].origin) == (1, "no-zone")
    assert played.cards["dogoran"].controller == 0
