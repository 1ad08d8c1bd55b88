"""A made-up DuelingBook duel with an argument, a call, and a judge who joins it and gives a warning."""

from pathlib import Path

from tests.cli_runner import run, run_json
from tests.ledger.readers.duelingbook.builder import Duel

WARNING = "mio88, that is a warning for playing on"
MARKUP = '<img src=x onerror="alert(1)">\x1b[2J'


def last_line(duel):
    """The last play as the site's own log has it."""
    play = duel.plays[-1]
    return f"[{play['seconds'] // 60}:{play['seconds'] % 60:02}] {play['log']['public_log']}"


def opening():
    """Gives the duel, and the log lines of its Summon and its Trap."""
    duel = Duel().game(0, (["Deep Pit", "Hush"], ["Gemini Elf", "Storm of Blades"]))
    duel.set(0, "Deep Pit", "S-2")
    duel.turn(1)
    duel.summon(1, "Gemini Elf")
    summon = last_line(duel)
    duel.activate(1, "Storm of Blades")
    duel.activate(0, "Deep Pit")
    return duel, summon, last_line(duel)


def call(duel, seat=0, reason="Ruling"):
    duel.play("Call admin", seat, f"Called a judge for {reason}")


def store(duel, name="m", run=run):
    Path(f"{name}.json").write_bytes(duel.data())
    run("import", f"{name}.json")


def argued(*lines):
    """The `lines` are said before the call, and can have `{summon}` and `{trap}`, or `{cut}` with no first bracket."""
    duel, summon, trap = opening()
    for seat, line in enumerate(lines or ("too late for that", "you skipped my window", "no take back", MARKUP)):
        duel.say(1 - seat % 2, line.format(summon=summon, trap=trap, cut=summon[1:]))
    call(duel)
    duel.play("Add watcher", "noa_the_judge", admin=1)
    duel.say("noa_the_judge", "reading the log")
    duel.say("noa_the_judge", WARNING)
    duel.send(1, "Gemini Elf")
    duel.concede(1)
    return duel


def event_with(words, *where, match="m"):
    return next(each["event"] for each in run_json(*where, "log", match) if words in each["text"])
