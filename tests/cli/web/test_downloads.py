"""What is offered, and what a download is called."""

import sys
from urllib.parse import unquote

from tests.cli_runner import EXAMPLES


def name_of(client, path):
    return unquote(client.get(path).headers["content-disposition"].rpartition("''")[2])


def test_parquet_is_offered_only_where_it_is_installed(served, monkeypatch):
    sato = served.browser("Sato", "judge")
    assert "Parquet" in sato.get("/downloads").text
    monkeypatch.setitem(sys.modules, "duckdb", None)
    page = sato.get("/downloads").text
    assert "CSV" in page and "Parquet" not in page


def test_a_download_is_named_for_its_player_unless_it_is_anonymised(served):
    served.run("import", EXAMPLES / "ciel.match", "--tournament", "Cup", "--players", "Aoi=青井 葵, Ren=Ren Ito")
    sato, ren = served.program("Sato", "judge"), served.program("Ren Ito", "player")
    assert name_of(ren, "/matches/ciel/copy") == "ciel-Ren-Ito.html"
    assert name_of(ren, "/downloads/export?format=text") == "matches-Ren-Ito.txt"
    assert name_of(sato, "/downloads/export?match=ciel&view=seat:0") == "ciel-青井-葵.html"
    assert name_of(sato, "/downloads/export?format=csv&tournament=Cup&player=Ren+Ito") == "Cup-Ren-Ito-matches.csv"
    assert name_of(sato, "/downloads/export?match=ciel&view=Ren&anonymise=1") == "anonymised.html"
