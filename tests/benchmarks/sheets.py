"""A corrected pairings sheet, as the tournament grows."""

import random
import shutil
import statistics

ROUNDS, SIZES = 12, (100, 1000)


def _sheet(path, players, *, corrected):
    """The correction respells a name in twenty, changes a result in ten, and deletes a row in a hundred."""
    chance = random.Random(players)
    names = ["".join(chance.choices("abcdefghijklmnopqrstuvwxyz", k=7)).title() + " Smith" for _ in range(players)]
    if corrected:
        names[::20] = [f"{name}e" for name in names[::20]]
    lines = ["Round,Table,Player 1,Player 2,Result"]
    for round_ in range(1, ROUNDS + 1):
        seats = chance.sample(names, players)
        for table, (first, second) in enumerate(zip(seats[::2], seats[1::2], strict=True), 1):
            row = (round_ - 1) * players // 2 + table
            if not (corrected and row % 100 == 1):
                lines.append(f"{round_},{table},{first},{second},{'0-2' if corrected and row % 10 == 0 else '2-1'}")
    path.write_text("\n".join(lines))
    return path


def corrections(report, cpu_seconds, work, runs):
    def bring(ledger, players, *more, corrected=True):
        sheet = _sheet(work / "sheet.csv", players, corrected=corrected)
        return cpu_seconds("--db", ledger, "import", "--pairings", sheet, "--tournament", "Cup", "--replace", *more)

    def correct(players):
        ledger = shutil.copyfile(work / f"cup{players}.db", work / "corrected.db")
        return bring(ledger, players, "--dry-run") + bring(ledger, players)

    for players in SIZES:
        bring(work / f"cup{players}.db", players, corrected=False)
    few, many = map(statistics.median, zip(*([*map(correct, SIZES)] for _ in range(runs)), strict=True))
    what = (
        f"Growth of previewing and applying a corrected sheet, {ROUNDS} rounds, from {SIZES[0]} to {SIZES[1]:,} players"
    )
    report(what, f"{many:.2f} against {few:.2f} CPU seconds", many / few, 12)
