"""An upload's import, alone and while a crowd uses the desk."""

import io
import os
import statistics
import sys
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count
from threading import Event

from tests.cli.web.serving import command_serving

CLIENTS = 50


def _upload(head, replays):
    """Seconds from sending the archive until the desk says that it is in."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path in sorted(replays.iterdir()):
            archive.write(path, path.name)
    began = time.perf_counter()
    task = head.post("/api/imports", files={"files": ("season.zip", packed.getvalue())}).json()
    while not task["over"]:
        time.sleep(0.1)
        task = head.get(f"/api/imports/{task['id']}").json()
    if task["problem"] or {each["outcome"] for each in task["intake"]["results"]} != {"stored"}:
        sys.exit(f"the import failed: {task['problem']}")
    return time.perf_counter() - began


@contextmanager
def _busy(clients, matches, *, writing):
    """Each client reads pages, and if `writing` adds notes, without a pause. Gives the answers and the saved notes."""
    over, answers, notes = Event(), [], []

    def use(number):
        client, match = clients[number], matches[number % len(matches)]
        paths = ("/matches", "/review", "/search", f"/matches/{match}", f"/matches/{match}/replay")
        for turn in count(number):
            if over.is_set():
                return
            answer = client.get(paths[turn % len(paths)])
            answers.append((answer.is_success, answer.elapsed.total_seconds()))
            if writing and turn % len(paths) == 0:
                answer = client.post(f"/api/matches/{match}/notes", json={"text": (note := f"<{number} {turn}>")})
                answers.append((answer.is_success, answer.elapsed.total_seconds()))
                notes.extend([note] * answer.is_success)

    with ThreadPoolExecutor(CLIENTS) as pool:
        users = [pool.submit(use, number) for number in range(CLIENTS)]
        try:
            yield answers, notes
        finally:
            over.set()
    for user in users:
        user.result()


def uploads(report, ledger, seasons, cards):
    """`seasons` are three folders of as many replays. The clients are threads of this process, not of the server."""
    quiet, *crowded = seasons
    size = len(list(quiet.iterdir()))
    with command_serving(ledger, "--no-browser", *cards) as served:
        head = served.program("Mori", "head-judge")
        matches = sorted(
            {each["match"]["match"] for each in head.get("/api/destructions", timeout=None).json()["rows"]}
        )
        clients = [served.program(f"Judge {n}", "judge") for n in range(CLIENTS)]
        alone = _upload(head, quiet)
        for replays, writing in zip(crowded, (False, True), strict=True):
            # The index catches up first, so that one round does not pay for another.
            head.get("/api/destructions", timeout=None)
            with _busy(clients, matches, writing=writing) as (answers, notes):
                seconds = _upload(head, replays)
            what = f"An upload of {size:,} matches, while {CLIENTS} clients read{' and write' * writing}"
            report(f"{what}: times the upload alone", f"{seconds:.1f} s against {alone:.1f} s", seconds / alone, 2)
            waited = f"{len(answers):,} requests, median {statistics.median(each for _, each in answers):.2f} s"
            report(f"{what}: failed requests", waited, sum(not ok for ok, _ in answers), 0)
        logs = "".join(head.get(f"/api/matches/{match}/log").text for match in matches)
        report(f"{what}: notes lost or doubled", f"{len(notes):,} notes", sum(logs.count(n) != 1 for n in notes), 0)
        served.process.terminate()
        memory = os.wait4(served.process.pid, 0)[2].ru_maxrss / (1 << (20 if sys.platform == "darwin" else 10))
    report(f"{what}: memory in MB", "largest process", memory, 300)
