"""However an event went, its histories are those of its final facts."""

import json
import random
import re
from collections import Counter
from pathlib import Path

import pytest

from tests.cli.tournaments.event import DB, SATO, floor_call, rows, stored, swap
from tests.cli_runner import run, run_json
from tests.organiser import duel

SEEDS = range(30)
NAMES = ("Kai Tanaka", "Mio Sato", "Ren Ito", "Aoi Ueda", "José García", "Noor Haddad", "Lena Koch")
RESULTS = ("2-0", "1-2", "2-1", "draw", "", "")
STEPS = ("round", "result", "respell", "rename", "pair", "renumber", "delete", "replay", "call", "set", "penalty")
COLUMNS = ("round", "table", "player", "opponent", "result", "games_won", "basis", "penalty_kinds", "source")


class Event:
    """The true facts, which change at random. A table is its round and its players."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.names, self.accounts = dict(enumerate(NAMES)), seed % 3
        self.with_numbers = seed % 4
        # By table: its number and the sheet's result.
        self.sheet = {}
        # What was done to a table, in order. Penalties are a player's, in a round.
        self.done, self.penalties = {}, []
        self.files, self.replaced = 0, set()

    def spelling(self, player):
        """On a sheet, a name that a judge has replaced would mean the judge's name."""
        return self.random.choice(sorted({NAMES[player] + end for end in ("", *"hosxyz")} - self.replaced))

    def pair(self, round_, players, numbers):
        self.random.shuffle(players)
        for first, second, number in zip(players[::2], [*players[1::2], None], [*numbers, ""], strict=False):
            is_bye = second is None
            self.sheet[round_, first, second] = [
                "" if is_bye else number,
                "" if is_bye else self.random.choice(RESULTS),
            ]

    def bring(self, db, *, only=None, more=()):
        lines = ["Round,Table,Player 1,Account 1,Player 2,Account 2,Result"]
        for (round_, *players), (number, result) in self.random.sample([*self.sheet.items()], len(self.sheet)):
            cells = [("BYE", "") if p is None else (self.names[p], f"acc{p}" * bool(self.accounts)) for p in players]
            if self.random.random() < 0.3:
                cells, result = cells[::-1], result[::-1] if "-" in result else result
            if only in (None, round_):
                lines.append(
                    ",".join((str(round_), str(number) * bool(self.with_numbers), *cells[0], *cells[1], result))
                )
        Path("sheet.csv").write_text("\n".join(lines), encoding="utf-8")
        command, answers = ("--db", db, "import", "--pairings", "sheet.csv", "--tournament", "Cup", "--replace"), []
        while (said := run(*command, *more, *answers, status=None)).exit_code:
            answers += ["--answer", re.search(r"--answer (\w+) .*(withdraw it|met again)", said.stderr)[1]]

    def match(self, db, round_, player):
        found = (row for row in rows(db) if (row["round"], row["player"]) == (str(round_), self.names[player]))
        return next(found, {}).get("match")

    def do(self, db, table, act):
        round_, first, second = table
        if act[0] == "replay":
            named = (
                ()
                if self.accounts
                else ("--players", f"acc{second}={self.names[second]}; acc{first}={self.names[first]}")
            )
            run("--db", db, "import", act[1], "--tournament", "Cup", "--round", round_, *named)
        elif act[0] == "call":
            floor_call(self.match(db, round_, first), db)
        else:
            run("--db", db, "file", self.match(db, round_, first), "--result", f"{self.names[act[1]]} 2-0", *SATO)

    def penalise(self, db, round_, player, penalty):
        if match := self.match(db, round_, player):
            run(
                "--db",
                db,
                "penalty",
                match,
                f"player:{self.names[player]}",
                penalty,
                *SATO,
                "--reason",
                self.random.random(),
            )
        return match

    def step(self, db):
        rounds, choose = sorted({table[0] for table in self.sheet}), self.random.choice
        kind = choose(STEPS)
        table = choose([*self.sheet]) if self.sheet else None
        if table is None or (kind == "round" and len(rounds) < 3):
            self.pair(max(rounds, default=0) + 1, [*self.names], range(1, 4))
            return self.bring(db, only=choose((None, max(rounds, default=0) + 1)))
        round_, first, second = table
        others = [each for each in self.sheet if each[0] == round_ and each != table]
        done = self.done.setdefault(table, [])
        if kind == "respell":
            self.names[first] = self.spelling(first)
        elif kind == "rename":
            self.replaced.add(old := self.names[first])
            self.names[first] = self.spelling(first)
            run("--db", db, "tournament", "rename", old, "--to", self.names[first], *SATO)
        elif kind == "penalty":
            self.penalties.append((round_, first, choose(("warning", "warning", "match-loss"))))
            return self.penalise(db, *self.penalties[-1])
        elif kind == "delete" and others and not done:
            del self.sheet[table]
        elif second is None:
            return None
        elif kind == "result":
            self.sheet[table][1] = choose([each for each in RESULTS if each != self.sheet[table][1]])
            done[:] = [act for act in done if act[0] != "set"]
        elif kind in ("pair", "renumber") and (rivals := [each for each in others if each[2] is not None]):
            other = choose(rivals)
            if kind == "renumber":
                self.sheet[table][0], self.sheet[other][0] = self.sheet[other][0], self.sheet[table][0]
            elif not any(
                self.done.get((round_, *pair)) for a in table[1:] for b in other[1:] for pair in ((a, b), (b, a))
            ):
                # Players whose earlier table had a record are not paired back, as it would then count again.
                self.sheet[round_, first, other[2]] = [self.sheet.pop(table)[0], choose(RESULTS)]
                self.sheet[round_, other[1], second] = [self.sheet.pop(other)[0], choose(RESULTS)]
        elif kind in ("call", "set") or (kind == "replay" and not any(act[0] == "replay" for act in done)):
            self.files += 1
            day = f"2026-03-14 10:{self.files:02}:00"
            file = kind == "replay" and duel(
                f"r{self.files}.json", (f"acc{second}", f"acc{first}"), choose((0, 1)), day
            )
            done.append((kind, file or choose((first, second))))
            return self.do(db, table, done[-1])
        return self.bring(db)

    def afresh(self, db):
        self.bring(db)
        for table in self.sheet:
            for act in sorted(self.done.get(table, ()), key=lambda act: act[0] != "replay"):
                self.do(db, table, act)
        for penalty in self.penalties:
            self.penalise(db, *penalty)


def histories(db):
    found = sorted(tuple(row[column] for column in COLUMNS) for row in rows(db))
    assert set(Counter((row[0], row[2]) for row in found).values()) == {1}, "somebody has two matches in a round"
    return found


@pytest.mark.parametrize("seed", SEEDS)
def test_the_histories_are_those_of_the_final_facts(seed):
    event = Event(seed)
    for _ in range(25):
        event.step(DB)
        histories(DB)
    before = stored()
    event.bring(DB)
    assert stored() == before
    assert len(run_json("penalties")) == len(event.penalties)
    event.afresh("fresh.db")
    assert histories(DB) == histories("fresh.db")
    run("verify")


@pytest.mark.parametrize("seed", SEEDS)
def test_copies_that_go_on_apart_converge(seed):
    here, there = Event(seed), Event(seed)
    for event, db in ((here, "a"), (there, "b")):
        event.step(db)
    # Half of the copies begin with other spellings and accounts, and so with other keys.
    there.random, there.files = random.Random(1000 + seed), 30
    if seed % 2:
        there.accounts, there.names[0] = 1, "Kai Tanakah"
        Path("b").unlink()
        there.bring("b")
    for _ in range(8):
        here.step("a")
        there.step("b")
    for _ in range(2):
        swap()
    assert histories("a") == histories("b")
    penalties = [sorted((each["name"], each["reason"]) for each in run_json("--db", db, "penalties")) for db in "ab"]
    assert penalties[0] == penalties[1]
    assert len(penalties[0]) == len(here.penalties) + len(there.penalties)
    swap()
    before = stored("a").splitlines()
    swap()
    # A match can have another id in each copy, so each keeps pointing at its own.
    added = [json.loads(line) for line in set(stored("a").splitlines()) - set(before)]
    assert all(set(row["entry"]["event"]) == {"type", "part_of", "at"} for row in added if "entry" in row)


def test_copies_that_named_the_tournament_differently_converge():
    event = Event(1)
    event.pair(1, [*event.names], range(1, 4))
    event.bring("a")
    run("--db", "b", "import", "--pairings", "sheet.csv", "--tournament", "Cupp")
    event.penalise("b", 1, 0, "warning")
    run("--db", "b", "tournament", "rename", "--to", "Cup", *SATO)
    for _ in range(2):
        swap()
    run("--db", "a", "tournament", "rename", "Kai Tanaka", "--to", "Kai T.", *SATO)
    swap()
    assert histories("a") == histories("b")
    assert [(each["name"], each["tournament"]) for each in run_json("--db", "b", "penalties")] == [("Kai T.", "Cup")]
