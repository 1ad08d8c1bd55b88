"""After any acts at all, what was undone has no effect, and a floor decision's loser can reach the head judge."""

import json
import random
from dataclasses import dataclass, field

import pytest

from tests.cli.officiating.test_penalties import HEAD, SATO
from tests.cli_runner import run, run_json
from tests.organiser import duel

OTHER = {"Ana": "Ben", "Ben": "Ana"}
KINDS = ("caution", "warning", "game-loss", "match-loss", "disqualification")
CALLS = {"battle": "it destroyed by battle", "effect": "it destroyed by effect", "rule": "it destroyed by rule"}


@dataclass
class Case:
    """A dispute, as somebody who kept notes of the accepted commands would know it."""

    opened: int
    event: int
    player: str
    decided: int = 0
    overturned: bool = False
    by_head: bool = False
    penalty: tuple | None = None
    gave_up: set = field(default_factory=set)

    @property
    def losers(self):
        return {OTHER[self.player] if self.overturned else self.player, *(self.penalty or ())[:1]}


class Notes:
    def __init__(self):
        self.penalties, self.rulings, self.retractions, self.cases = {}, {}, {}, []
        self.names = ["Ana", "Ben"]

    def is_about(self, case, act):
        """Every ruling here is on the same card."""
        on_the_card = case.event not in (*self.penalties, *self.retractions)
        return act == case.event or (on_the_card and act in self.rulings and act < case.opened)

    def is_against(self, case, act):
        """A ruling that was made while the dispute ran, and that its decision went against."""
        if not (act in self.rulings and act > case.opened and case.decided):
            return False
        retracted = {target for number, (target, _) in self.retractions.items() if number < case.opened}
        disputed = [(self.rulings[n][1] is HEAD, n) for n in self.rulings.keys() - retracted if self.is_about(case, n)]
        if not disputed or (self.rulings[act][1] is HEAD, act) > (case.by_head, case.decided):
            return False
        return (self.rulings[act][0] == self.rulings[max(disputed)[1]][0]) == case.overturned

    def stands(self, act):
        cases = [case for case in self.cases if case.decided and self.is_about(case, act)]
        if any(case.overturned for case in cases) or any(self.is_against(case, act) for case in self.cases):
            return False
        return not any(
            self.stands(number) and (by_head or not any(case.by_head and case.opened < number for case in cases))
            for number, (target, by_head) in self.retractions.items()
            if target == act
        )

    def penalties_in_force(self):
        given = self.penalties | {case.decided: case.penalty for case in self.cases if case.penalty}
        return [given[event] for event in sorted(given) if self.stands(event)]


def tried(*command):
    """The event that it stored, unless it was refused."""
    result = run(*command, "--json", status=None)
    assert result.exit_code in (0, 2), result.output
    return None if result.exit_code else json.loads(result.stdout)["first"]


def some_act(chance, notes, fall):
    judge, player, kind = chance.choice((SATO, SATO, HEAD)), chance.choice(("Ana", "Ben")), chance.choice(KINDS)
    acts = [fall, *notes.penalties, *notes.penalties, *notes.rulings, *notes.retractions]
    number = chance.randint(1, len(notes.cases)) if notes.cases else 0
    case = notes.cases[number - 1] if number else None
    steps = ("decide", "decide", "decide", "appeal", "appeal", "withdraw", "withdraw") if case else ()
    match chance.choice(("penalty", "ruling", "retract", "open", "open", "swap", *steps)):
        case "penalty" if event := tried("penalty", "m", player, kind, *judge):
            assert kind != "disqualification" or judge is HEAD
            notes.penalties[event] = (player, kind)
        case "ruling" if event := tried("ruling", "m", fall, call := chance.choice([*CALLS.values()]), *judge):
            notes.rulings[event] = (call, judge)
        case "retract":
            target = chance.choice(acts + [each.decided for each in notes.cases if each.penalty])
            if event := tried("ruling", "m", target, "--retract", *judge):
                notes.retractions[event] = (target, judge is HEAD)
        case "open" if event := tried("dispute", "open", "m", target := chance.choice(acts), "No", "--player", player):
            notes.cases.append(Case(event, target, player))
        case "swap":
            notes.names.reverse()
            call_them(notes.names)
        case "decide":
            decision, penalty = chance.choice(("--uphold", "--overturn")), chance.choice((None, (player, kind)))
            remedy = ("--remedy", kind, "--against", player) if penalty else ()
            if event := tried("dispute", "decide", "m", number, decision, *remedy, *judge):
                case.decided, case.overturned = event, decision == "--overturn"
                case.by_head, case.penalty = judge is HEAD, penalty
        case "appeal":
            tried("dispute", "appeal", "m", number, "--player", player)
        case "withdraw" if tried("dispute", "withdraw", "m", number, "--player", player) and case.decided:
            case.gave_up.add(player)


def call_them(names, *db):
    run(*db, "file", "m", "--players", f"kai_plays={names[0]}; mio88={names[1]}")


def effects(*db):
    """What the outputs say of the result, the penalties and the verdicts, without event numbers."""
    (summary,), (audit,) = run_json(*db, "matches"), run_json(*db, "audit", "m", status=None)
    return {
        "penalties": [(row["name"], row["penalty"]) for row in run_json(*db, "penalties")],
        "matches": (summary["winner"], summary["counts"], [(p["player"], p["penalty"]) for p in summary["penalties"]]),
        "player": [(row["result"], len(row["penalties"])) for name in OTHER for row in run_json(*db, "player", name)],
        "table": run(*db, "export", "--format", "csv", "--table", "matches").stdout,
        "text": run(*db, "export", "m", "--format", "text").stdout.splitlines()[2].partition(" at event")[0],
        "verdicts": [(fate["by"], fate["basis"]) for fate in audit["destructions"]],
        "findings": sorted(each["kind"] for each in audit["findings"] if each["stands"]),
    }


@pytest.mark.parametrize("seed", range(30))
def test_what_was_undone_has_no_effect_and_every_loser_can_be_heard(seed):
    chance, notes, twin = random.Random(seed), Notes(), ("--db", "twin.db")
    for db in ((), twin):
        run(*db, "import", duel("m.json"))
    call_them(notes.names)
    fall = run_json("audit", "m")[0]["destructions"][0]["event"]
    for _ in range(40):
        some_act(chance, notes, fall)

    # The twin is given only the acts that stand.
    call_them(notes.names, *twin)
    for player, kind in notes.penalties_in_force():
        run(*twin, "penalty", "m", player, kind, *HEAD)
    for event, (call, judge) in sorted(notes.rulings.items(), key=lambda each: each[1][1] is HEAD):
        if notes.stands(event):
            run(*twin, "ruling", "m", fall, call, *judge)
    assert effects() == effects(*twin)

    for number, case in enumerate(notes.cases, 1):
        if case.decided and not case.by_head and (losers := case.losers - case.gave_up):
            for player in losers:
                answer = run("dispute", "appeal", "m", number, "--player", player, status=None)
                assert answer.exit_code == 0 or "under appeal already" in answer.stderr
            run("dispute", "decide", "m", number, "--uphold", *HEAD)
