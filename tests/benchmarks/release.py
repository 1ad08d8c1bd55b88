"""The audit's CPU time, against that of another checkout such as an earlier release."""

import os
import statistics
import subprocess
import sys


def _cpu_seconds(checkout, work, *arguments):
    """Of that checkout's command and its workers. Each checkout has a ledger and a card library of its own."""
    env = os.environ | {"PYTHONPATH": str(checkout), "MATCHLEDGER_HOME": str(work / "home")}
    # Both get their bytecode, and nothing is written into either checkout.
    env |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(work / "bytecode")}
    command = [sys.executable, "-m", "cli", "--db", work / "ledger.db", *arguments]
    process = subprocess.Popen(command, cwd=checkout, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"this failed in {checkout}: {' '.join(map(str, command))}")
    return usage.ru_utime + usage.ru_stime


def audits(report, ours, theirs, work, duels, cards, runs):
    """The two take turns, so that a busy moment hits both alike. The figure is the median of the turns' ratios."""
    sides = [(ours.resolve(), work / "ours"), (theirs.resolve(), work / "theirs")]
    for checkout, folder in sides:
        folder.mkdir()
        _cpu_seconds(checkout, folder, "import", duels.resolve(), *cards)
        _cpu_seconds(checkout, folder, "audit", "--help")
    # The first turn reads the card texts, and the others find those readings on disk.
    first, *turns = ([_cpu_seconds(*side, "audit", "--json", "--jobs", "1") for side in sides] for _ in range(runs + 1))
    ratios, (own, other) = [own / other for own, other in turns], map(statistics.median, zip(*turns, strict=True))
    what = f"Audit of {len(list(duels.iterdir())):,} duels: times the CPU time of {theirs}"
    measured = f"{own:.2f} s against {other:.2f} s; turns from {min(ratios):.2f} to {max(ratios):.2f}"
    measured += f"; the first audit {first[0] / first[1]:.2f}"
    report(what, measured, statistics.median(ratios), 0.8)
