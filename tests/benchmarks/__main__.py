"""Measures each speed target beside its baseline, in one run. docs/measurements.md gives the method."""

import argparse
import compileall
import json
import os
import platform
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path
from sqlite3 import connect

from tests.benchmarks import card_text, crowd, desk, floor, release, sheets
from tests.benchmarks.by_name import LOOK_UPS, RULINGS
from tests.benchmarks.long_logs import many_cards, many_zx, wrong_call
from tests.cli_runner import run
from tests.shared import SHARED

ROOT = Path(__file__).resolve().parents[2]
SCRIPT = Path(sys.executable).with_name("matchledger")
PRODUCT = [SCRIPT] if SCRIPT.exists() else [sys.executable, "-m", "cli"]
BASELINE = [sys.executable, str(Path(__file__).with_name("baselines.py"))]
HEADING = "| What | Measured | Figure | Target | |\n|---|---|---|---|---|"
PARTS = (
    "real",
    "seasons",
    "answers",
    "names",
    "precedents",
    "long",
    "growth",
    "sheets",
    "desk",
    "floor",
    "crowd",
    "release",
    "text",
)
# Each command, with its logs and their usual sizes.
GROWTH = {
    "impact": [(wrong_call, 60)],
    "record": [(wrong_call, 20), (many_cards, 20), (many_zx, 20)],
    **{command: [(many_cards, 100), (many_zx, 100)] for command in ("import", "audit", "why", "page")},
}


def once(command):
    """Seconds, and the peak memory in MB of the largest process."""
    began = time.perf_counter()
    process = subprocess.Popen([str(each) for each in command], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"this failed: {' '.join(map(str, command))}")
    return time.perf_counter() - began, usage.ru_maxrss / (1 << (20 if sys.platform == "darwin" else 10))


def medians(commands, runs, before=lambda: None):
    """The commands take turns, so that a busy moment hits all alike."""
    results = [[] for _ in commands]
    for _ in range(runs):
        before()
        for own, command in zip(results, commands, strict=True):
            own.append(once(command))
    return [(statistics.median(s for s, _ in own), max(mb for _, mb in own)) for own in results]


def report(what, measured, figure, target=None, *, at_least=False):
    met = "" if target is None else "met" if (figure >= target if at_least else figure <= target) else "MISSED"
    bound = "" if target is None else f"at {'least' if at_least else 'most'} {target}"
    digits = 0 if isinstance(figure, int) or figure >= 100 else 1 if figure >= 3 else 2
    print(f"| {what} | {measured} | {figure:,.{digits}f} | {bound} | {met} |", flush=True)


def remove(ledger):
    for path in ledger.parent.glob(f"{ledger.name}*"):
        path.unlink()


def count(ledger):
    with closing(connect(ledger)) as database:
        return database.execute("SELECT count(DISTINCT originator_id), count(*) FROM stored_events").fetchone()


def season(replays, folder, size, first=0):
    """Copies of the compressed replays, which differ only in a header field that no reader uses."""
    folder.mkdir()
    originals = [data for path in sorted(replays.iterdir()) if (data := path.read_bytes())[8] & 1]
    for number, data in enumerate(islice(cycle(originals), size), first):
        (folder / f"m{number:05}.yrpX").write_bytes(data[:20] + number.to_bytes(4, "little") + data[24:])
    return folder


def ledger_of(work, replays, size, cards):
    if not (ledger := work / f"{size}.db").exists():
        once([*PRODUCT, "--db", ledger, "import", season(replays, work / str(size), size), *cards])
    return ledger


def long_log(path, turns):
    lines = ["rules ygo", "players Kai, Mio", "life Mio 99,999,999", "card dragon owner=Kai at=m1 atk=3000 def=2500"]
    lines += [f"card wolf{n} owner=Mio at=hand atk=2000 def=100" for n in range(40)]
    for turn in range(turns):
        wolf = f"wolf{turn % 40}"
        lines += ["turn Kai", f"move {wolf} m1", f"attack dragon {wolf}", "  effect dragon", "    power dragon +100"]
    path.write_text("\n".join(lines))
    return path


def importing(name, folder, ledger, runs, cards):
    command = [*PRODUCT, "--db", ledger, "import", folder, *cards]
    (ours, memory), (bare, _) = medians([command, [*BASELINE, "frame", folder]], runs, lambda: remove(ledger))
    report(f"Import, {name}: times the bare framing", f"{ours:.2f} s against {bare:.2f} s", ours / bare, 8)
    events = count(ledger)[1]
    report(f"Bytes an event, {name}", f"{events:,} events", ledger.stat().st_size / events, 300)
    return ours, memory


def auditing(name, ledger, runs, stock_runs):
    matches, events = count(ledger)
    stock = ledger.with_name(f"stock-{ledger.name}")
    once([*BASELINE, "fill_stock", stock, matches, events])
    command = [*PRODUCT, "--db", ledger, "audit", "--json", "--jobs", "1"]
    (ours, memory), (floor, _) = medians([command, [*BASELINE, "floor", ledger]], runs)
    ((theirs, _),) = medians([[*BASELINE, "stock", stock, matches]], stock_runs)
    remove(stock)
    rates = f"{events / ours:,.0f} against {events / theirs:,.0f} events/s"
    report(f"Audit on one core, {name}: times the rate of stock eventsourcing", rates, theirs / ours, 5, at_least=True)
    report(f"Audit on one core, {name}: times the floor's time", f"{ours:.2f} s against {floor:.2f} s", ours / floor)
    return ours, memory


def answering(name, ledger, runs):
    product = [*PRODUCT, "--db", ledger]
    audits = subprocess.run([*product, "audit", "m00001", "--json"], capture_output=True, check=True)
    card = json.loads(audits.stdout)["destructions"][0]["card"]
    ((indexing, _),) = medians([[*product, "reindex"]], 1)
    report(f"Building the search index, {name}: seconds", "once", indexing)
    commands = {
        "why": [*product, "why", "m00001", card["id"]],
        "board": [*product, "board", "m00001", "--at", "300"],
        "search": [*product, "search", "--card", card["name"]],
    }
    imports = {
        "the three packages": "import eventsourcing, msgspec, click",
        "those with its Application": "import eventsourcing.application, eventsourcing.sqlite, msgspec, click",
    }
    times = medians([*commands.values(), *([sys.executable, "-c", code] for code in imports.values())], runs)
    for command, (ours, _) in zip(commands, times, strict=False):
        for baseline, (bare, _) in zip(imports, times[len(commands) :], strict=True):
            measured = f"{ours * 1000:.0f} ms against {bare * 1000:.0f} ms"
            report(f"`{command}`, {name}: times importing {baseline}", measured, ours / bare, 2.5)


def ruling_by_name(work, library, runs):
    seconds, memory = once([*PRODUCT, "cards", "add", library])
    report("Memory of `cards add`, every Yu-Gi-Oh! card: MB", f"{seconds:.1f} s", memory, 300)
    once([*PRODUCT, "cards", "add", ROOT / "examples" / "zx-cards.csv"])
    for ruling, (card, *logs) in RULINGS.items():
        commands = []
        for name, text in zip(("named", "typed"), logs, strict=True):
            (log := work / f"{name}.match").write_text(text, "utf-8")
            commands.append([*PRODUCT, "why", log, card])
        answers = (subprocess.run([*each, "--json"], capture_output=True, check=True).stdout for each in commands)
        if not all(answer["destroyed"] and answer["basis"] == "derived" for answer in map(json.loads, answers)):
            sys.exit(f"{card} is not destroyed for certain in both logs of {ruling}")
        (named, _), (typed, _) = medians(commands, runs)
        measured = f"{named * 1000:.0f} ms against {typed * 1000:.0f} ms"
        report(f"A ruling from names, {ruling}: times `why` with typed abilities", measured, named / typed, 1.5)


def precedents(work, library, rulings, ledger, runs):
    once([*PRODUCT, "cards", "add", library])
    before = (file := work / "home" / "cards.sqlite").stat().st_size
    seconds, memory = once([*PRODUCT, "cards", "add", rulings])
    grown = (file.stat().st_size - before) / (1 << 20)
    report("Memory of `cards add`, the official Q&A: MB", f"{seconds:.1f} s, {grown:.0f} MB on disk", memory, 300)
    product = [*PRODUCT, "--db", ledger]
    audits = subprocess.run([*product, "audit", "m00001", "--json"], capture_output=True, check=True)
    why = [*product, "why", "m00001", json.loads(audits.stdout)["destructions"][0]["card"]["id"]]
    once([*product, "reindex"])
    for name, cards in LOOK_UPS.items():
        look_up = [*product, "precedents", *cards]
        *ours, (theirs, _) = medians([look_up, [*look_up, "--json"], why], runs)
        for form, (seconds, _) in zip(("the closest", "all as JSON"), ours, strict=True):
            measured = f"{seconds * 1000:.0f} ms against {theirs * 1000:.0f} ms"
            report(f"`precedents`, {name}, {form}: times `why` on a stored match", measured, seconds / theirs, 1.5)


def one_long_match(work, runs):
    ledger, times = work / "long.db", []
    for turns in (60, 600):
        log = long_log(work / f"long{turns}.match", turns)
        steps = (["import", log], ["audit"], ["verify"], ["export", "--format", "csv"])
        timed = medians([[*PRODUCT, "--db", ledger, *step] for step in steps], runs, lambda: remove(ledger))
        times.append((sum(seconds for seconds, _ in timed), count(ledger)[1]))
    (short, few), (long, many) = times
    measured = f"{long:.2f} s for {many:,} events, {short:.2f} s for {few:,}"
    report("One match ten times as long: growth of import, audit, verify and export", measured, long / short, 12)


def cpu_seconds(*arguments, stdin=None):
    """In this process, so that start-up cannot hide how the work grows."""
    began = time.process_time()
    result = run(*arguments, stdin=stdin, status=None)
    if result.exit_code > 1:
        sys.exit(f"this failed: {' '.join(map(str, arguments))}\n{result.stderr}")
    return time.process_time() - began


def command_on_a_log(work, command, text):
    ledger, log = work / "growth.db", work / "long.match"
    remove(ledger)
    if command == "record":
        return cpu_seconds("--db", ledger, "record", "long", stdin=text)
    log.write_text(text)
    seconds = cpu_seconds("--db", ledger, "import", log, "--jobs", 1)
    arguments = {"why": ["why", "long", "imp"], "page": ["export", "long", "--format", "html"]}
    return seconds if command == "import" else cpu_seconds("--db", ledger, *arguments.get(command, [command, "long"]))


def growth(work, commands, runs):
    for command in commands:
        for log, size in GROWTH[command]:
            # The first round loads the modules.
            rounds = [[command_on_a_log(work, command, log(n)) for n in (size, 10 * size)] for _ in range(runs + 1)]
            short, long = map(statistics.median, zip(*rounds[1:], strict=True))
            what = f"Growth of `{command}`, {log.__name__} from {size} to {10 * size}"
            report(what, f"{long:.3f} against {short:.3f} CPU seconds", long / short, 12)


def seasons(work, replays, sizes, runs, cards):
    measured = []
    for size in sizes:
        name, ledger, folder = f"{size:,} matches", work / f"{size}.db", season(replays, work / str(size), size)
        jobs = {"import": importing(name, folder, ledger, runs, cards)}
        shutil.rmtree(folder)
        # Stock eventsourcing takes minutes at the larger size, so there it runs once.
        jobs["audit"] = auditing(name, ledger, runs, runs if size == sizes[0] else 1)
        product = [*PRODUCT, "--db", ledger]
        jobs["verify"], jobs["export"] = medians(
            [[*product, "verify"], [*product, "export", "--format", "jsonl"]], runs
        )
        measured.append(jobs)
    for job, (seconds, memory) in measured[1].items():
        fewer = measured[0][job][0]
        report(f"Growth of {job} to {name}", f"{seconds:.1f} s against {fewer:.1f} s", seconds / fewer, 12)
        report(f"Memory of {job}, {name}: MB", "largest process", memory, 300)


def read_options():
    parser = argparse.ArgumentParser(prog="make bench", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="the parts to run")
    parser.add_argument("--replays", type=Path, default=SHARED / "replays" / "edopro", help="a folder of .yrpX files")
    parser.add_argument("--cards", type=Path, default=SHARED / "library" / "cards.cdb", help="a card list")
    parser.add_argument("--library", type=Path, default=SHARED / "library/yaml-yugi.json.gz", help="YAML Yugi's list")
    parser.add_argument("--rulings", type=Path, default=SHARED / "library/konami-qa.zip", help="the official Q&A")
    parser.add_argument("--played", type=Path, default=SHARED / "library/played.tsv", help="the most played cards")
    parser.add_argument("--against", type=Path, help="another checkout, whose audit is compared with this one's")
    parser.add_argument("--duels", type=Path, default=SHARED / "replays" / "engine", help="the replays for that")
    parser.add_argument("--sizes", type=int, nargs=2, default=(1000, 10000))
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--growth", nargs="*", choices=GROWTH, help="only the growth of these commands, or of all")
    options = parser.parse_args()
    if options.growth is not None:
        options.only = ["growth"]
    if {"real", "seasons", "answers", "precedents", "desk", "crowd"} & set(
        options.only
    ) and not options.replays.is_dir():
        sys.exit("Name a folder of EDOPro replays: make bench BENCH='--replays FOLDER'")
    if options.only == ["release"] and not options.against:
        sys.exit("Name another checkout: make bench BENCH='--only release --against FOLDER'")
    if {"text", "names", "precedents", "floor"} & set(options.only) and not options.library.exists():
        sys.exit("Name YAML Yugi's cards.json: make bench BENCH='--library FILE'")
    if "precedents" in options.only and not options.rulings.exists():
        sys.exit("Name the official Q&A: make bench BENCH='--rulings FILE'")
    return options


def main():
    options = read_options()
    # An installed package has its bytecode, as the baselines' packages do.
    for package in ("ledger", "projections", "cli"):
        compileall.compile_dir(ROOT / package, quiet=1)
    runs, replays = options.runs, options.replays
    cards = ["--cards", options.cards.resolve()] if options.cards.exists() else []
    machine = f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}"
    print(f"{machine}, medians of {runs} or more\n\n{HEADING}")
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        # The developer's own library must change no figure, and must not be changed.
        os.environ["MATCHLEDGER_HOME"] = str(work / "home")
        if "real" in options.only:
            real = f"{len(list(replays.iterdir()))} real replays"
            importing(real, replays, work / "real.db", 2 * runs + 1, cards)
            auditing(real, work / "real.db", 2 * runs + 1, runs)
        if "seasons" in options.only:
            seasons(work, replays, options.sizes, runs, cards)
        if "answers" in options.only:
            answering(f"{options.sizes[1]:,} matches", ledger_of(work, replays, options.sizes[1], cards), 7 * runs)
        if "names" in options.only:
            ruling_by_name(work, options.library, 7 * runs)
        if "precedents" in options.only:
            ledger = ledger_of(work, replays, options.sizes[0], cards)
            precedents(work, options.library, options.rulings, ledger, 7 * runs)
        if "long" in options.only:
            one_long_match(work, runs)
        if "growth" in options.only:
            growth(work, options.growth or GROWTH, runs)
        if "sheets" in options.only:
            sheets.corrections(report, cpu_seconds, work, 2 * runs + 1)
        if "desk" in options.only:
            small, large = (ledger_of(work, replays, size, cards) for size in (desk.FEW, options.sizes[1]))
            desk.pages(report, small, large, options.sizes[1], 7 * runs)
        if "floor" in options.only:
            floor.steps(report, work, options.library, 70 * runs)
        if "crowd" in options.only:
            size, stored = options.sizes
            more = [season(replays, work / f"more{n}", size, stored + n * size) for n in range(3)]
            crowd.uploads(report, ledger_of(work, replays, stored, cards), more, cards)
        if "release" in options.only and options.against:
            release.audits(report, ROOT, options.against, work, options.duels, cards, 2 * runs + 1)
        # Last, since it grows this process, and a child's peak memory starts from its parent's.
        if "text" in options.only:
            card_text.reading(report, options.library, options.played)


main()
