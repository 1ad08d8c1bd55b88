import io
import socket
import threading
import zipfile
from urllib.parse import urlsplit

from cli.web import uploads
from projections.desk.imports import library
from tests.cli.cards.test_library import server  # noqa: F401
from tests.cli.web.serving import text_of
from tests.cli_runner import EXAMPLES
from tests.ledger.cards.lists import names_only


def sent(*paths, **named):
    files = [(path.name, path.read_bytes()) for path in paths] + [(n.replace("_", "."), d) for n, d in named.items()]
    return [("files", each) for each in files]


def over(browser, page):
    while "data-live" in page.text:
        threading.Event().wait(0.1)
        page = browser.get(page.url)
    return page


def finished(browser, page):
    page = over(browser, page)
    return finished(browser, browser.fill(page.url.path)) if "Confirm</button>" in page.text else text_of(page)


def test_replays_a_zip_and_a_sheet_go_in_together_with_each_files_outcome(served_on_each):
    sato, packed = served_on_each.browser("Sato", "judge"), io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in ("table1.json", "table2.json"):
            archive.write(EXAMPLES / "tournament" / name, name)
    files = sent(EXAMPLES / "tournament/pairings.csv", round1_zip=packed.getvalue(), bad_match=b"rules ygo\natack")
    page = finished(sato, sato.fill("/import", files=files, tournament="Spring Cup"))
    assert "The sheet is in" in page and "round1.zip/table1.json Stored" in page and "bad.match Refused" in page
    assert "Kai Tanaka v Mio Sato Spring Cup · Round 1 · Table 1" in text_of(sato.get("/matches"))
    assert "Already stored: 2" in finished(sato, sato.fill("/import", files=files, tournament="Spring Cup"))


def zipped(**more):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path in (EXAMPLES / "tournament").iterdir():
            archive.write(path, f"cup/{path.name}")
        for name, data in more.items():
            archive.writestr(f"{name}.csv", data)
    return packed.getvalue()


def test_a_sheet_inside_a_zip_is_read_and_its_other_tables_are_not(served):
    sato, standings = served.browser("Sato", "judge"), "Rank,Player,Points\n1,Kai Tanaka,9\n"
    page = finished(sato, sato.fill("/import", files=sent(cup_zip=zipped(standings=standings)), tournament="Cup"))
    assert "The sheet is in" in page and "pairings.csv Skipped" not in page
    assert "Kai Tanaka v Mio Sato Cup · Round 1 · Table 1" in text_of(sato.get("/matches"))


def test_of_two_packed_sheets_neither_is_guessed_but_one_beside_the_archive_is_used(served):
    sato, sheet = served.browser("Sato", "judge"), EXAMPLES / "tournament/pairings.csv"
    archive = zipped(old=sheet.read_bytes())
    assert "are both pairings sheets" in sato.fill("/import", files=sent(cup_zip=archive)).text
    assert sato.get("/api/matches").json() == []
    assert "The sheet is in" in finished(sato, sato.fill("/import", files=sent(sheet, cup_zip=archive)))


def test_a_bad_detail_stores_nothing(served):
    sato = served.browser("Sato", "judge")
    page = sato.fill("/import", files=sent(EXAMPLES / "ciel.match"), tournament="Cup", date="soon")
    assert 'id="date-refusal"' in page.text and 'value="Cup"' in page.text
    assert "choose at least one file" in sato.fill("/import").text
    assert sato.get("/api/matches").json() == []


def test_a_logs_cards_line_reaches_only_the_files_that_came_with_it(served, tmp_path):
    cards = 'card imp "Paper Imp" atk=100 def=200'
    (tmp_path / "own.cards").write_text(cards)
    sato = served.browser("Sato", "judge")

    def outcome(path, **more):
        log = f'rules ygo\nplayers A, B\ncards "{path}"\nA has "Paper Imp"\nturn A'.encode()
        return finished(sato, sato.fill("/import", files=sent(a_match=log, **more)))

    for path in ("own.cards", (tmp_path / "own.cards").as_posix()):
        assert "a.match Refused" in outcome(path)
    assert "a.match Stored" in outcome("own.cards", own_cards=cards.encode())


def test_an_upload_past_the_limit_is_refused_before_it_is_sent(served):
    place, token = urlsplit(served.address), served.token("Sato", "judge")
    with socket.create_connection((place.hostname, place.port), timeout=20) as line:
        head = f"POST /import HTTP/1.1\r\nHost: {place.netloc}\r\nAuthorization: Bearer {token}\r\n"
        line.sendall(f"{head}Content-Length: {2 * uploads.MOST}\r\n\r\n".encode())
        assert line.recv(100).startswith(b"HTTP/1.1 413")


def test_cards_are_added_from_uploaded_lists_and_a_bad_one_changes_nothing(served, tmp_path):
    sato = served.browser("Sato", "judge")
    names_only(tmp_path / "cards.cdb", {1: "Old", 2: "Kept"})
    for _ in range(2):
        assert "Added 10 cards" in finished(
            sato, sato.fill("/cards", files=sent(EXAMPLES / "cards.json", tmp_path / "cards.cdb"))
        )
    assert "junk.cdb: it cannot be read" in finished(sato, sato.fill("/cards", files=sent(junk_cdb=b"junk")))
    assert served.run("cards", "list", "--json").stdout.count("source") == 2


def test_cards_are_downloaded_only_on_a_press_and_only_from_the_one_address(served, server, monkeypatch):  # noqa: F811
    monkeypatch.setattr(library, "YAML_YUGI", f"{server}/cards.json")
    sato = served.browser("Sato", "judge")
    assert "8 cards" not in sato.get("/cards").text
    page = finished(sato, sato.fill("/cards", "/cards/update", address=f"{server}/zipped"))
    assert "Added 8 cards" in page and f"{server}/cards.json" in page


def test_a_missing_card_points_to_the_cards_page_and_not_to_a_command(served):
    sato, log = served.browser("Sato", "judge"), b'rules ygo\nplayers A, B\nA has "Paper Imp"\nturn A'
    for _ in ("with no library", "with one"):
        page = finished(sato, sato.fill("/import", files=sent(a_match=log)))
        assert "on the Cards page" in page and "matchledger cards" not in page
        served.run("cards", "add", EXAMPLES / "cards.json")
