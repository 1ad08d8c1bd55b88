"""One scenario, told as a log, an EDOPro replay and a DuelingBook replay, cites the same rules."""

import pytest

from ledger import events as ev
from ledger.readers.edopro.replay import read_replay
from projections.hearing.audit import hear
from projections.model.board import Board
from tests.ledger.readers.duelingbook.builder import Duel
from tests.ledger.readers.edopro import builder as b
from tests.logs import match_of

ELF, OX, AXE, TRAP = "Gemini Elf", "Battle Ox", "Axe of Despair", "Sakuretsu Armor"
CODES = {ELF: 69140098, OX: 5053103, AXE: 40619825, TRAP: 56120475}
NAMES = {code: name for name, code in CODES.items()}


def log(play):
    return match_of(f"""rules ygo
players Kai, Mio
card elf owner=Kai at=m1 atk=1900 code={CODES[ELF]}
card ox owner=Mio at=m1 atk=1700 code={CODES[OX]}
card axe owner=Mio at=hand kind=equip code={CODES[AXE]}
card trap owner=Kai at=hand kind=trap code={CODES[TRAP]}
turn Mio
{play}""").entries


def edopro(*, equipped=False, trapped=None):
    """The Ox attacks the Elf. `trapped` says when the Trap destroys it."""
    elf, ox = b.Card(CODES[ELF], 1900, 900), b.Card(CODES[OX], 1700, 1000)
    axe, trap = b.spell(CODES[AXE], b.EQUIP), b.spell(CODES[TRAP])
    duel = b.Replay(([elf, trap], [ox, axe]))
    duel.summon(elf)
    duel.summon(ox)
    if equipped:
        duel.equip(axe, ox)
    duel.attack(ox, elf)
    if trapped != "declaration":
        duel.calculate(ox, elf, [ox], (1, 200))
    if trapped:
        duel.activate(trap, target=ox)
        duel.resolve()
        duel.destroy(ox, b.BY_EFFECT)
        duel.end_chain(trap)
    else:
        duel.destroy(ox, b.BY_BATTLE)
    if equipped:
        duel.destroy(axe, b.LOST_TARGET)
    duel.end_battle()
    return read_replay(duel.file(), "duel.yrpX")


def duelingbook(*, equipped=False, pointed=True, trapped=None):
    duel = Duel().game(1, ([ELF, TRAP], [OX, AXE]))
    duel.summon(0, ELF)
    duel.summon(1, OX)
    if equipped:
        duel.activate(1, AXE)
    if equipped and pointed:
        duel.play("Target card", 1, f'Pointed at "{OX}" in M-3', id=duel.find(1, OX).handle)
    duel.phase(1, "BP")
    duel.attack(1, OX, ELF)
    if trapped != "declaration":
        duel.lose_life(1, 200)
    if trapped:
        duel.activate(0, TRAP)
        duel.point(0, OX)
    duel.send(1, OX)
    if equipped:
        duel.send(1, AXE)
    return duel.read()


def destructions(entries):
    return hear(ev.Match("scenario", entries), Board())[0].destructions


def cited(entries):
    return [(NAMES[d.card.code], d.by, d.rule, *(NAMES[s.code] for s in d.sources)) for d in destructions(entries)]


def test_a_battle():
    for entries in (log("attack ox elf"), edopro(), duelingbook()):
        assert cited(entries) == [(OX, "battle", "ygo-battle", ELF)]


@pytest.mark.parametrize("when", ["declaration", "after-calculation"])
def test_a_battling_monster_that_an_effect_destroys(when):
    told = log(f"attack ox elf\n  effect trap when={when}\n    destroy ox")
    for entries in (told, edopro(trapped=when), duelingbook(trapped=when)):
        assert cited(entries) == [(OX, "effect", "ygo-effect-in-battle", TRAP)]
        assert [denial.by for denial in destructions(entries)[0].not_by] == ["battle"]


def test_the_winner_is_denied_the_credit_where_the_record_shows_damage_calculation():
    told = log("attack ox elf\n  effect trap when=after-calculation\n    destroy ox")
    for entries in (told, edopro(trapped="after-calculation")):
        (denial,) = destructions(entries)[0].not_by
        assert (NAMES[denial.source.code], denial.rule) == (ELF, "ygo-marked")


def test_a_lost_equip():
    for entries in (log("equip axe ox\nattack ox elf"), edopro(equipped=True), duelingbook(equipped=True)):
        assert cited(entries) == [(OX, "battle", "ygo-battle", ELF), (AXE, "rule", "ygo-equip-lost")]
        assert destructions(entries)[1].reasons[-1].text == "that monster left its Monster Zone"


def test_an_equip_is_not_known_to_be_lost_unless_its_player_pointed_at_the_monster():
    assert cited(duelingbook(equipped=True, pointed=False))[1] == (AXE, "unknown", "record-unknown")
