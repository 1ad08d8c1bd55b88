import time
from pathlib import Path

import pytest

from cli.web.site import WRONG_LINKS_A_MINUTE
from ledger import Ledger
from ledger.errors import StoreError
from projections.desk.desk import Actor, Desk
from projections.desk.people.invitations import people_of
from tests.cli.web.serving import serving, text_of
from tests.cli_runner import EXAMPLES, run
from tests.stores import sql


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def test_a_preview_of_a_link_signs_nobody_in_and_does_not_use_it_up(served_on_each):
    link, phone = f"/join/{served_on_each.token('Aoi', 'player')}", served_on_each.nobody()
    for _ in range(2):
        assert "Join as Aoi" in phone.get(link).text
    assert phone.get("/").status_code == 401
    joined = phone.fill(link)
    assert "Your matches" in joined.text
    cookie = joined.history[0].headers["set-cookie"].lower()
    assert "httponly" in cookie and "samesite=lax" in cookie and link[6:].lower() not in cookie
    assert phone.fill("/me", "/leave").status_code == 401


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer wrong", "Basic YTpi", "Bearer \xe9"])
def test_no_token_or_a_wrong_one_gets_401(served, header):
    answer = served.nobody().get("/api/matches", headers={"Authorization": header.encode()})
    assert (answer.status_code, answer.headers["www-authenticate"]) == (401, "Bearer")


def test_revoking_ends_the_link_the_browser_and_the_program(served_on_each):
    served = served_on_each
    token, phone, head = served.token("Sato", "judge"), served.nobody(), served.browser("Mori", "head-judge")
    phone.fill(f"/join/{token}")
    assert "Signed in on 1 browser" in head.get("/people").text
    assert "Revoked" in head.fill("/people", f"/people/{phone.get('/api/me').json()['id']}/revoke").text
    assert phone.get("/").status_code == phone.get("/api/me", headers=bearer(token)).status_code == 401
    assert "was revoked" in phone.get(f"/join/{token}").text


def test_a_link_expires(served):
    token = served.token("Sato", "judge", "--hours", 0.00001)
    time.sleep(0.05)
    assert "has expired" in served.nobody().get(f"/join/{token}").text
    assert served.nobody().get("/api/me", headers=bearer(token)).status_code == 401


def test_a_judge_invites_and_revokes_only_players(served):
    judge, head = served.program("Sato", "judge"), served.program("Mori", "head-judge").get("/api/me").json()["id"]
    assert judge.post("/api/people", json={"name": "Aoi", "role": "player"}).status_code == 201
    assert judge.post("/api/people", json={"name": "Me", "role": "head-judge"}).status_code == 403
    assert judge.post("/people", data={"name": "Me", "role": "judge"}).status_code == 403
    assert judge.post(f"/people/{head}/link").status_code == 403
    assert judge.post(f"/api/people/{head}/revocation").status_code == 403


def test_an_invitation_that_is_sent_twice_invites_one_person_and_says_if_the_name_is_unknown(served):
    head = served.browser("Mori", "head-judge")
    sent = head.hidden("/people") | {"name": "Aio", "role": "player"}
    for _ in range(2):
        page = text_of(head.post("/people", data=sent))
        assert "/join/" in page and "No match has a player called Aio" in page
    assert [each["name"] for each in head.get("/api/people").json()].count("Aio") == 1


def test_wrong_links_are_limited_and_right_ones_are_not(served):
    link, phone = f"/join/{served.token('Aoi', 'player')}", served.nobody()
    assert {phone.get(link).status_code for _ in range(WRONG_LINKS_A_MINUTE + 1)} == {200}
    tried = [phone.get("/join/mistyped").status_code for _ in range(WRONG_LINKS_A_MINUTE + 1)]
    assert tried == [401] * WRONG_LINKS_A_MINUTE + [429]
    assert phone.get(link).status_code == 429


def test_no_token_is_stored_and_no_person_is_in_an_export_or_backup(served_on_each, tmp_path):
    served = served_on_each
    served.run("import", EXAMPLES / "ciel.match")
    token, phone = served.token("Quietperson", "head-judge"), served.nobody()
    phone.fill(f"/join/{token}")
    if "://" in served.db:
        kept = repr([sql(served.db, f"SELECT * FROM {table}") for table in ("people", "tokens", "memos")]).encode()
    else:
        kept = Path(f"{served.db}.people").read_bytes()
        assert b"Quietperson" not in phone.get("/downloads/backup").raise_for_status().content
    assert b"Quietperson" in kept
    assert not any(secret.encode() in kept for secret in (token, *phone.cookies.values()))
    assert "Quietperson" not in served.run("export").stdout


def test_another_name_for_the_server_is_refused(served):
    judge = served.program("Sato", "judge")
    assert judge.get("/api/me", headers={"Host": "elsewhere.example"}).status_code == 400
    assert judge.get("/api/me", headers={"Host": "localhost:80"}).status_code == 200


@pytest.mark.parametrize("header", [{"Origin": "http://elsewhere.example"}, {"Sec-Fetch-Site": "cross-site"}])
def test_another_site_cannot_sign_a_browser_in(served, header):
    answer = served.nobody().post(f"/join/{served.token('Aoi', 'player')}", headers=header)
    assert answer.status_code == 403 and not answer.cookies


def test_a_new_ledger_under_an_old_name_has_none_of_its_people(tmp_path):
    db = tmp_path / "event.db"
    with serving(str(db)) as old:
        token = old.token("Sato", "head-judge")
    with serving(str(db)) as same:
        assert same.nobody().get("/api/matches", headers={"Authorization": f"Bearer {token}"}).status_code == 200
    db.unlink()
    with serving(str(db)) as new:
        assert new.nobody().get("/api/matches", headers={"Authorization": f"Bearer {token}"}).status_code == 401


def test_joining_leads_on_once_to_the_page_that_was_opened_while_signed_out(served):
    served.run("import", EXAMPLES / "ciel.match")
    phone, wanted = served.nobody(), "/matches/ciel/dispute?event=22&claim=a%26b%20%E8%91%B5"
    assert phone.get(wanted).status_code == phone.get("/join/mistyped").status_code == 401
    assert phone.fill(f"/join/{served.token('Aoi', 'player')}").url == served.address + wanted
    assert phone.fill(f"/join/{served.token('Ren', 'player')}").url.path == "/"


@pytest.mark.parametrize("planted", ["//elsewhere.example", "/%5Celsewhere.example", "https://elsewhere.example"])
def test_joining_never_leads_to_another_site(served, planted):
    phone = served.nobody(cookies={f"matchledger{served.address.rpartition(':')[2]}-wanted": planted})
    assert phone.post(f"/join/{served.token('Aoi', 'player')}", follow_redirects=False).headers["location"] == "/"


def test_only_a_damaged_list_of_people_is_to_be_deleted(tmp_path):
    with Ledger(str(tmp_path / "l.db"), write=True) as ledger, people_of(Desk(ledger)) as people:
        # SQLite reports this limit as it does a full disk.
        people.access.run("PRAGMA max_page_count = 1")
        with pytest.raises(StoreError, match=r"disk is full.*Make room") as full:
            for _ in range(200):
                people.invite(Actor("Sato"), "Aoi", "player")
    assert "delete" not in str(full.value).lower()
    (tmp_path / "l.db.people").write_bytes(b"damaged" * 100)
    assert "delete it" in run("--db", "l.db", "invite", "Aoi", "--role", "player", status=2).stderr
