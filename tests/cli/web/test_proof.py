"""Receipts, signed copies and downloads."""

import html
import io
import re
import zipfile

import pytest

from tests.cli.web.serving import text_of
from tests.cli_runner import EXAMPLES
from tests.stores import tamper


def test_a_receipt_goes_by_link_to_anybody_and_shows_a_changed_ledger(served_on_each):
    served = served_on_each
    served.run("import", EXAMPLES / "ciel.match")
    page = served.browser("Aoi", "player").get("/matches/ciel/receipt")
    link, anybody = html.unescape(re.search(r'href="(/check\?[^"]+)', page.text)[1]), served.nobody()
    assert re.search("It holds.*first 32 events of ciel.*the key of this desk", text_of(anybody.get(link)))
    assert "the receipt was changed" in anybody.get(link.replace("events%3A+32", "events%3A+31")).text
    tamper(served.db, "DELETE FROM stored_events WHERE originator_version = 32")
    assert re.search("It does not hold.*the history was cut", text_of(anybody.get(link)))


def test_a_receipt_by_a_strangers_key_tells_nothing_of_the_ledger(served, monkeypatch, tmp_path):
    served.run("import", EXAMPLES / "ciel.match")
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("MATCHLEDGER_HOME", str(tmp_path / "elsewhere"))
        receipt = served.run("receipt", "ciel").stdout
    checked = served.nobody().post("/api/checks", json={"receipt": receipt}).json()
    assert not checked["ok"] and "does not know the key" in checked["said"]


def test_a_players_signed_copy_is_checked_by_the_page_and_by_the_command(served, tmp_path):
    served.run("import", EXAMPLES / "ciel.match")
    copy = served.browser("Aoi", "player").get("/matches/ciel/copy")
    assert "attachment" in copy.headers["content-disposition"] and "Last Resort" in copy.text
    (tmp_path / "copy.html").write_bytes(copy.content)
    assert "view of Aoi" in served.run("verify", "copy.html").stdout

    def checked(content):
        return served.nobody().post("/check", files={"files": ("copy.html", content)}).text

    assert "It holds" in checked(copy.content)
    assert "It does not hold" in checked(copy.content.replace(b"Last Resort", b"Last Report"))
    assert 'id="files-refusal"' in checked(b"hello")
    assert "Last Resort" not in served.browser("Sato", "judge").get("/matches/ciel/copy").text


@pytest.mark.parametrize("asked", ["format=jsonl", "format=text&view=public", "format=csv&table=destructions"])
def test_a_download_is_what_the_command_exports(served, asked):
    served.run("import", EXAMPLES)
    flags = [part for pair in asked.split("&") for part in f"--{pair}".split("=")]
    download = served.program("Sato", "judge").get(f"/downloads/export?{asked}")
    assert download.content == served.run("export", *flags).stdout_bytes


def test_whoever_checks_a_zipped_download_is_told_to_unpack_it(served):
    served.run("import", EXAMPLES / "ciel.match")
    packed = served.program("Sato", "judge").get("/downloads/export?format=csv&match=ciel&sign=1").content
    assert "Unpack it" in served.nobody().post("/check", files={"files": ("ciel.zip", packed)}).text
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        files = [("files", (name, archive.read(name))) for name in archive.namelist()]
    assert "It holds" in served.nobody().post("/check", files=files).text


def test_a_refusal_to_sign_everything_names_no_command(served):
    served.run("import", EXAMPLES / "ciel.match")
    said = text_of(served.program("Sato", "judge").get("/downloads/export?format=jsonl&sign=1"))
    assert "a receipt signs those" in said and "matchledger receipt" not in said


def test_a_site_and_a_signed_table_come_zipped_and_a_refusal_comes_on_the_form(served):
    served.run("import", EXAMPLES)
    judge = served.program("Sato", "judge")

    def names(asked):
        return zipfile.ZipFile(io.BytesIO(judge.get(f"/downloads/export?{asked}").content)).namelist()

    site = names("format=html&view=public")
    assert "matches-public/index.html" in site and any("ciel" in name for name in site)
    assert names("format=csv&match=ciel&sign=1") == ["ciel-matches.csv", "ciel-matches.csv.signature"]
    assert judge.get("/downloads/export?format=parquet").content.startswith(b"PAR1")
    assert "no match fits" in judge.get("/downloads/export?round=9").text
