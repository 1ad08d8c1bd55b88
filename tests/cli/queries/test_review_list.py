"""The review list at the end of an audit."""

from pathlib import Path

from tests.cli_runner import run


def test_what_is_left_off_is_counted_in_plain_plurals(monkeypatch):
    monkeypatch.setattr("cli.audit.MOST_REVIEW_ITEMS", 0)
    for name in ("one", "two"):
        Path(f"{name}.match").write_text(f"rules ygo\nplayers {name}, Mio\nresult {name} wins\n", "utf-8")
        run("import", f"{name}.match")
        run("penalty", name, name, "game-loss", "--judge", "Sato", "--reason", "Late")
    assert "2 results to check" in run("audit", "--brief").stdout
