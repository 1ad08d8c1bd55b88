"""The served desk: its pages as the ledger grows."""

import statistics
import time

from tests.cli.web.serving import command_serving

FEW = 100


def _seconds(client, path):
    began = time.perf_counter()
    client.get(path).raise_for_status()
    return time.perf_counter() - began


def pages(report, small, large, size, runs):
    """The two ledgers are served at once, and take turns."""
    with command_serving(small, "--no-browser") as one, command_serving(large, "--no-browser") as other:
        judges = [each.program("Sato", "judge") for each in (one, other)]
        for judge in judges:
            # The first request builds the index.
            judge.get("/matches", timeout=None)
        row = judges[0].get("/api/destructions").json()["rows"][0]
        match, card, player = row["match"]["match"], row["found"]["card"]["name"], row["match"]["players"][0]
        for name, path in {
            "list": "/matches",
            "list of one player": f"/matches?player={player}",
            "review": "/review",
            "search": "/search",
            "search for a card": f"/search?card={card}",
            "search that finds nothing": "/search?card=no+such+card",
            "match": f"/matches/{match}",
            "replay": f"/matches/{match}/replay",
        }.items():
            times = [[_seconds(judge, path) for judge in judges] for _ in range(runs)]
            few, many = map(statistics.median, zip(*times, strict=True))
            measured = f"{many * 1000:.1f} ms against {few * 1000:.1f} ms"
            report(f"The desk's {name} page, {size:,} matches against {FEW}", measured, many / few, 2)
