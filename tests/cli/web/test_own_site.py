"""The site that a player downloads holds only their matches."""

import io
import zipfile

from tests.cli_runner import EXAMPLES


def test_it_gives_no_record_for_their_opponents(served):
    served.run("import", EXAMPLES / "tournament", "--tournament", "Cup", "--pairings", EXAMPLES / "spring-cup.csv")
    download = served.program("Kai Tanaka", "player").get("/downloads/export?format=html")
    with zipfile.ZipFile(io.BytesIO(download.content)) as site:
        players = [name.rpartition("/")[2] for name in site.namelist() if "player-" in name]
    assert players == ["player-kai-tanaka.html"]
