"""Small tournaments, and judges' events appended straight to a ledger."""

import re
from pathlib import Path

from ledger import events as ev
from ledger.store import Ledger
from tests.cli_runner import EXAMPLES, run
from tests.ledger.readers.duelingbook.builder import Duel

AT = "2026-03-14T12:00:00.000000Z"
ROUND = EXAMPLES / "tournament"


def spring_cup(db="matchledger.db"):
    run("--db", db, "import", ROUND, "--tournament", "Spring Cup", "--pairings", ROUND / "pairings.csv")


def answer(asked, words):
    """The option that gives the first answer with these words, among those that a refused import listed."""
    return "--answer", re.search(rf"--answer (\w+) .*{re.escape(words)}", asked.stderr)[1]


def append(match, *events, db="matchledger.db"):
    """Each event is an action of its own. Gives the number of the last."""
    with Ledger(db, write=True) as ledger:
        stored = ledger.read(match)
        action = stored.entries[-1].action
        return len(ledger.append(stored, [ev.Entry(e, action + n) for n, e in enumerate(events, 1)]).entries)


def events_of(match, kind=object, db="matchledger.db"):
    with Ledger(db) as ledger:
        return [entry.event for entry in ledger.read(match).entries if isinstance(entry.event, kind)]


def duel(file, names=("kai_plays", "mio88"), winner=0, date="2026-03-14 10:05:00"):
    """One game, in which the winner's Gemini Elf destroys a Battle Ox."""
    game, loser = Duel(names, date), 1 - winner
    game.game(loser, (["Gemini Elf", "Battle Ox"], ["Gemini Elf", "Battle Ox"]))
    game.summon(loser, "Battle Ox")
    game.turn(winner)
    game.summon(winner, "Gemini Elf")
    game.phase(winner, "BP")
    game.attack(winner, "Gemini Elf", "Battle Ox")
    game.lose_life(loser, 200)
    game.send(loser, "Battle Ox")
    game.concede(loser)
    Path(file).parent.mkdir(exist_ok=True)
    Path(file).write_bytes(game.data())
    return file


def log(name, players="Aoi, Ren", card="Wall"):
    """A log in which the second player's Lancer destroys `card`."""
    first, second = (each.strip().strip('"') for each in players.split(","))
    lines = (
        f'rules zx\nplayers {players}\ncard wall "{card}" owner="{first}" at=a1 power=1000\n'
        f'card lancer "Lancer" owner="{second}" at=a2 power=5000\nturn "{second}"\nattack lancer wall\n# {name}\n'
    )
    Path(f"{name}.match").write_text(lines, encoding="utf-8")
    return f"{name}.match"
