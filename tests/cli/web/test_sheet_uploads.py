import pytest

from tests.cli.tournaments.test_sheet_kinds import SHEETS
from tests.cli.web.serving import text_of
from tests.cli.web.test_uploads import finished
from tests.ledger.readers.pairings.files import xlsx, zipped


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize("name", ["cup.xlsx", "cup.Tournament"])
def test_the_desk_takes_each_kind_of_sheet_alone_or_in_a_zip(served, name, packed):
    sato, standings = (
        served.browser("Sato", "judge"),
        xlsx({"Standings": [["ID", "Name", "Deck"], [1, "Kai", "Tenpai"]]}),
    )
    file = ("cup.zip", zipped({name: SHEETS[name], "standings.xlsx": standings})) if packed else (name, SHEETS[name])
    finished(sato, sato.fill("/import", files=[("files", file)], tournament="Spring Cup"))
    assert "Kai Tanaka v Mio Sato Spring Cup · Round 2 · Table 1" in text_of(sato.get("/matches"))
