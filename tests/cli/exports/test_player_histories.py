import csv
import re
from pathlib import Path

from tests.cli_runner import EXAMPLES, run


def test_one_import_and_one_export_give_a_site_and_a_players_rounds():
    run("import", EXAMPLES / "tournament", "--tournament", "Spring Cup", "--pairings", EXAMPLES / "spring-cup.csv")
    run("export", "--format", "html", "--view", "public", "-o", "site/")
    run("export", "--table", "matches", "--player", "Kai Tanaka", "-o", "kai.csv")
    with open("kai.csv", encoding="utf-8-sig", newline="") as file:
        rows = [
            (row["round"], row["opponent"], row["result"], row["games_won"], row["games_lost"])
            for row in csv.DictReader(file)
        ]
    assert rows == [("1", "Mio Sato", "win", "2", "1"), ("2", "José García", "win", "2", "0")]
    pages = {path.name: path.read_text(encoding="utf-8") for path in Path("site").glob("*.html")}
    assert [sum(name.startswith(kind) for name in pages) for kind in ("index", "match-", "player-")] == [1, 6, 5]
    assert {link for text in pages.values() for link in re.findall(r'href="([\w.-]+\.html)', text)} == set(pages)
    assert not re.search("To review|Judge’s copy|Yes, it changes ATK", "".join(pages.values()))
    assert "1 won (1 bye), 1 lost" in pages["player-jose-garcia.html"]


def test_a_site_for_nobody_is_refused():
    run("import", EXAMPLES / "ciel.match", EXAMPLES / "giant-rat.match")
    assert "Nobody Typo" in run("export", "--format", "html", "--view", "Nobody Typo", "-o", "site/", status=2).stderr
    assert not Path("site").exists()
