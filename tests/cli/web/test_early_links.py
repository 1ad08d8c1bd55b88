"""A link that was made before its player had a match."""

from pathlib import Path

from tests.cli_runner import EXAMPLES


def test_it_does_not_follow_a_replays_account_to_another_players_name(served):
    kai = served.program("Kai_Plays", "player")
    served.run("import", EXAMPLES / "tournament" / "table1.json", "--tournament", "Cup", "--round", "1")
    for row in ("1,1,Sam Wu,kai_plays,Cy,mio88,2-0", "2,1,Kai_Plays,ak99,Ed,ed1,2-0"):
        Path("sheet.csv").write_text(f"Round,Table,Player 1,Account 1,Player 2,Account 2,Result\n{row}\n")
        served.run("import", "--pairings", "sheet.csv", "--tournament", "Cup")
    assert [each["players"] for each in kai.get("/api/matches").json()] == [["Kai_Plays", "Ed"]]
