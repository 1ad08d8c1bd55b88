"""Copies that were used apart give the same answers once they are merged, in whatever order."""

import random
from itertools import permutations

import pytest

from ledger import Ledger, Refused
from ledger import events as ev
from projections import audit, impact
from projections.model.disputes import penalties
from tests.cli_runner import run

OPENING = """rules ygo
players Kai, Mio
card elf "Elf" owner=Kai at=m1 atk=1900 def=900
card ox "Ox" owner=Kai at=m2 atk=1700 def=1000
card rat "Rat" owner=Mio at=m1 atk=1400 def=1450
card bee "Bee" owner=Mio at=m2 atk=1000 def=1000
card cub "Cub" owner=Mio at=deck atk=500 def=500
turn Kai number=3
attack elf rat
"""
PLAY = (
    "ruled rat destroyed by effect of elf",
    "effect rat because rat destroyed by effect\n  summon cub m1",
    "attack ox bee",
    "ruled bee destroyed by battle with elf",
    "ruled elf destroyed",
    "turn Mio",
    "attack cub ox",
    "result Kai",
)
CALLS = ("it destroyed by battle", "it destroyed by effect", "it survived", "Play on")


def do(db, *words, stdin=None, status=0):
    return run("--db", f"{db}.db", *words, stdin=stdin, status=status)


def carry(origin, target):
    do(origin, "export", "-o", "carried.jsonl", "--overwrite")
    do(target, "import", "carried.jsonl")


def read(db, match="m"):
    with Ledger(f"{db}.db") as ledger:
        return ledger.read(match)


def numbers(match, kind):
    return [number for number, entry in enumerate(match.entries, 1) if isinstance(entry.event, kind)]


def some_act(chance, match):
    """It may well be refused, as a judge's would."""
    judge = chance.choice((("--judge", "Sato"), ("--judge", "Abe"), ("--judge", "Mori", "--head-judge")))
    player, number = chance.choice(("Kai", "Mio", "Ana", "seat:1")), chance.choice((1, 1, 2))
    event = chance.choice(numbers(match, ev.CardMoved | ev.Claimed | ev.RulingMade | ev.PenaltyGiven))
    made = chance.choice(numbers(match, ev.RulingMade | ev.PenaltyGiven | ev.DisputeDecided) or [1])
    remedy = chance.choice(((), ("--remedy", "game-loss", "--against", player), ("--call", chance.choice(CALLS))))
    return chance.choice(
        (
            ("note", "m", "Seen", "--judge", "Sato"),
            ("penalty", "m", player, chance.choice(("warning", "warning", "game-loss")), *judge),
            *[("ruling", "m", event, chance.choice(CALLS), *judge)] * 2,
            *[("ruling", "m", made, "--retract", *judge)] * 2,
            *[("dispute", "open", "m", event, "Wrong", "--player", player)] * 3,
            *[("dispute", "decide", "m", number, chance.choice(("--uphold", "--overturn")), *remedy, *judge)] * 3,
            ("dispute", "appeal", "m", number, "--player", player),
            ("file", "m", "--players", chance.choice(("Kai=Ana; Mio=Ben", "Kai=Ben; Mio=Ana"))),
            ("dispute", "withdraw", "m", number),
            ("file", "m", "--round", number),
        )
    )


def answers(match):
    """With each event named in a way that does not depend on the copy."""
    names, last_play = {None: None}, {0: 0}
    for number, entry in enumerate(match.entries, 1):
        aside = isinstance(entry.event, ev.Annotation | ev.MatchFiled)
        last_play[number] = last_play[number - 1] + (not aside)
        names[number] = entry.event.at if aside else f"play {last_play[number]}"

    def finding(each):
        return names[each.event], each.kind, each.severity, each.stands, names[each.put_right], names[each.follows]

    def changed(event):
        try:
            found = impact(match, event)
        except Refused:
            return None
        return (
            finding(found.finding),
            last_play[found.rewind_to],
            [(last_play[each.event], each.differences) for each in found.boards],
            [names[each.event] for each in filter(None, (*found.wrong_triggers, found.first_impossible))],
        )

    result = audit(match)
    return {
        "round": result.round,
        "disputes": [
            (
                d.number,
                d.status,
                d.player,
                names[d.event],
                names[d.decided],
                names[d.lifted],
                [(s.step.at, s.void) for s in d.history],
            )
            for d in result.disputes
        ],
        "penalties": [(names[each.event], each.player, each.penalty) for each in penalties(match.entries)],
        "findings": sorted(map(finding, result.findings), key=str),
        "destructions": [
            (names[fate.event], fate.by, fate.sources, names[fate.ruling]) for fate in result.destructions
        ],
        "impact": {names[event]: changed(event) for event in (None, *(each.event for each in result.findings))},
    }


@pytest.mark.parametrize("seed", range(24))
def test_random_acts_on_two_or_three_copies_converge(seed):
    chance, copies = random.Random(seed), "abc"[: 2 + seed % 2]
    do("a", "record", "m", stdin=OPENING)
    for copy in copies[1:]:
        carry("a", copy)
    play = list(PLAY)
    for _ in range(36):
        copy, luck = chance.choice(copies), chance.random()
        if luck < 0.15:
            carry(copy, chance.choice(copies))
        elif luck < 0.35 and play:
            do("a", "record", "m", stdin=play.pop(0), status=None)
        else:
            do(copy, *some_act(chance, read(copy)), status=None)
    pairs = list(permutations(copies, 2))
    for origin, target in chance.sample(pairs, len(pairs)) * (len(copies) - 1):
        carry(origin, target)
    carry(copies[-1], "fresh")
    first = answers(read("a"))
    for copy in (*copies[1:], "fresh"):
        assert answers(read(copy)) == first


@pytest.fixture
def both():
    """Two copies, and then a way to merge them both ways."""
    do("a", "record", "m", stdin=OPENING)
    carry("a", "b")

    def merged():
        carry("a", "b")
        carry("b", "a")
        return "ab"

    return merged


def fall():
    return numbers(read("a"), ev.CardMoved)[0]


def test_one_call_disputed_in_both_copies_has_one_dispute_and_the_head_judges_decision(both):
    for copy in "ab":
        do(copy, "dispute", "open", "m", fall(), "It stays", "--player", "Mio")
    do("a", "dispute", "decide", "m", "--overturn", "--remedy", "game-loss", "--against", "Kai", "--judge", "Sato")
    do("b", "dispute", "decide", "m", "--uphold", "--judge", "Mori", "--head-judge")
    for copy in both():
        (dispute,) = audit(read(copy)).disputes
        assert (dispute.status, dispute.decision.judge) == ("final", "Mori")
        assert "There is no penalty" in do(copy, "penalties").stdout
        assert "dispute 2" not in do(copy, "log", "m").stdout
        again = do(copy, "dispute", "decide", "m", 1, "--overturn", "--judge", "Mori", "--head-judge", status=2)
        assert "that is final" in again.stderr


def test_a_player_withdraws_only_their_own_claim(both):
    do("a", "dispute", "open", "m", fall(), "It stays", "--player", "Mio")
    do("b", "dispute", "open", "m", fall(), "It is banished", "--player", "Kai")
    do("a", "dispute", "withdraw", "m")
    assert [[each.status for each in audit(read(copy)).disputes] for copy in both()] == [["open"]] * 2
    do("a", "dispute", "withdraw", "m")
    assert audit(read("a")).disputes[0].status == "withdrawn"


@pytest.mark.parametrize(("typed_in", "count"), [("ab", 1), ("aa", 2), ("aab", 2), ("abab", 2)])
def test_a_warning_typed_into_both_copies_is_one_and_two_in_one_copy_are_two(both, typed_in, count):
    for copy in typed_in:
        do(copy, "penalty", "m", "Kai", "warning", "--judge", "Sato", "--reason", "Slow play")
    assert [len(penalties(read(copy).entries)) for copy in both()] == [count] * 2


def test_a_call_that_arrives_after_a_note_keeps_its_action(both):
    do("b", "note", "m", "Seen", "--judge", "Sato")
    do("a", "record", "m", stdin="\n".join(PLAY[:2]))
    for copy in both():
        assert "Triggers that it wrongly allowed" in do(copy, "impact", "m").stdout
    do("b", "record", "m", stdin="attack ox bee")
    assert len({entry.action for entry in read("b").entries if isinstance(entry.event, ev.AttackDeclared)}) == 2


def test_a_floor_ruling_made_after_the_head_judges_elsewhere_never_counted(both):
    do("a", "ruling", "m", fall(), "it destroyed by battle", "--judge", "Mori", "--head-judge")
    do("b", "ruling", "m", fall(), "it destroyed by effect", "--judge", "Sato")
    for copy in both():
        (finding,) = audit(read(copy)).findings
        assert (finding.severity, finding.put_right) == ("note", None)
        assert "never counted" in finding.message
        assert "wrong-ruling" in do(copy, "impact", "m", finding.event).stdout


def test_the_other_copys_receipt_is_not_called_a_forgery(both, tmp_path):
    for copy in "ab":
        do(copy, "note", "m", f"Seen in {copy}", "--judge", "Sato")
    (tmp_path / "b.receipt").write_text(do("b", "receipt", "m").stdout)
    both()
    said = do("a", "verify", "m", "--receipt", "b.receipt", status=1).stdout
    assert "were merged" in said and "export of that copy" in said and "rewritten" not in said
    do("b", "export", "-o", "b.jsonl")
    do("a", "verify", "b.jsonl", "--receipt", "b.receipt")


def test_a_history_that_was_cut_is_not_excused_by_a_merge(both, tmp_path):
    for copy in "ab":
        do(copy, "note", "m", f"Seen in {copy}", "--judge", "Sato")
    both()
    do("a", "backup", "old.db")
    do("a", "penalty", "m", "Kai", "disqualification", "--judge", "Mori", "--head-judge")
    (tmp_path / "a.receipt").write_text(do("a", "receipt", "m").stdout)
    assert "the history was cut" in do("old", "verify", "m", "--receipt", "a.receipt", status=1).stdout


def test_a_dispute_follows_its_action_when_another_copy_types_that_again(both):
    do("b", "dispute", "open", "m", fall(), "It stays", "--player", "Mio")
    do("b", "dispute", "decide", "m", "--uphold", "--judge", "Mori", "--head-judge")
    do("a", "record", "m", stdin="ruled rat survived")
    for copy in both():
        call = numbers(read(copy), ev.Claimed)[-1]
        assert "that call already" in do(copy, "dispute", "open", "m", call, "No", "--player", "Kai", status=2).stderr
        assert "head judge" in do(copy, "ruling", "m", call, "it survived", "--judge", "Sato", status=2).stderr


def test_what_does_not_count_is_marked_wherever_it_is_published(both):
    for copy, decision in (("a", ("--uphold",)), ("b", ("--overturn", "--remedy", "match-loss", "--against", "Kai"))):
        do(copy, "penalty", "m", "Mio", "warning", "--judge", "Sato")
        do(copy, "dispute", "open", "m", fall(), "It stays", "--player", "Mio")
        do(copy, "dispute", "decide", "m", *decision, "--judge", "Mori", "--head-judge")
    for copy in both():
        assert do(copy, "export", "--format", "text", "--view", "public").stdout.count("This does not count") == 2
        table = do(copy, "export", "--format", "csv", "--table", "rulings").stdout
        assert (table.count(",warning,"), table.count(",match-loss,")) == (1, 0)
