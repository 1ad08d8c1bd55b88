"""Windows PowerShell's > decodes output with the console's code page, and saves it as UTF-16."""

import html
import json
import re
from pathlib import Path

import pytest

from ledger import Ledger, issue_receipt
from tests.cli_runner import EXAMPLES, run

MATCH = "finale à 決勝"
ALL_PAGES = [437, 850, 866, 932, 936, 949, 950]


@pytest.fixture(autouse=True)
def match(own_folder, monkeypatch):
    monkeypatch.setattr("cli.export.SHELL_GARBLES", True)
    run("import", EXAMPLES / "ciel.match", "--as", MATCH)
    run("note", MATCH, 'シエルは"破壊"された 🂡 \\u00e9', "--judge", "Zoë")


def redirect(output, page, file):
    Path(file).write_text(output.decode(f"cp{page}", "replace"), "utf-16", newline="\r\n")
    return file


def stored_bytes(*before):
    run(*before, "export", "-o", "exact.jsonl", "--overwrite")
    return Path("exact.jsonl").read_bytes()


def unescaped_receipt(signer):
    with Ledger("matchledger.db") as ledger:
        return str(issue_receipt(ledger, MATCH, signer)).encode()


@pytest.mark.parametrize("page", ALL_PAGES)
@pytest.mark.parametrize("form", [(), ("--json",)])
def test_a_receipt_survives(page, form):
    signer = "Zoë 佐藤 \\u0041"
    file = redirect(run("receipt", MATCH, "--judge", signer, *form).stdout_bytes, page, "receipt")
    assert f"Signed by '{signer}'" in run("verify", "--receipt", file).output


def test_a_changed_receipt_still_fails():
    escaped = run("receipt", MATCH, "--judge", "Zoë").stdout_bytes.replace(b"Zo\\u00eb", b"Zo\\u00e9")
    for changed in (escaped, unescaped_receipt("Zoë").replace("ë".encode(), "é".encode())):
        assert "was changed" in run("verify", "--receipt", redirect(changed, 437, "receipt"), status=1).output


def test_a_garbled_receipt_names_the_likely_cause():
    file = redirect(unescaped_receipt("佐藤さん"), 932, "receipt")
    assert "PowerShell" in run("verify", "--receipt", file, status=1).output


@pytest.mark.parametrize("page", ALL_PAGES)
def test_an_export_survives(page):
    run("--db", "other.db", "import", redirect(run("export").stdout_bytes, page, "export.jsonl"))
    assert stored_bytes("--db", "other.db") == stored_bytes()


def test_a_garbled_export_that_was_changed_still_fails():
    changed = stored_bytes().replace("破壊".encode(), "除外".encode())
    assert "the chain breaks" in run("verify", redirect(changed, 437, "export.jsonl"), status=1).output


def test_json_survives():
    file = redirect(run("audit", MATCH, "--json", status=None).stdout_bytes, 932, "audit.json")
    assert json.loads(Path(file).read_text("utf-16"))["match"] == MATCH


def test_a_publication_survives():
    file = redirect(run("export", "--view", "public").stdout_bytes, 932, "public.jsonl")
    assert json.loads(Path(file).read_text("utf-16").partition("\n")[0])["match"] == MATCH


def test_a_page_survives():
    page = Path(redirect(run("export", MATCH, "--format", "html").stdout_bytes, 932, "page.html")).read_text("utf-16")
    assert page.isascii()
    assert MATCH in html.unescape(page)
    assert "シエル" in str(json.loads(re.search('id="record">(.*?)</script>', page)[1]))
