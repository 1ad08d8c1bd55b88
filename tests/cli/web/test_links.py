"""Who made each link, and ending them."""

import re
import sqlite3
from contextlib import closing
from hashlib import sha256

from tests.cli.web.serving import text_of


def link_in(page):
    return re.search(r'id="link">[^<]*/join/([^<]+)', page.text)[1]


def works(served, *tokens):
    asked = (served.nobody().get("/api/me", headers={"Authorization": f"Bearer {token}"}) for token in tokens)
    return [answer.status_code == 200 for answer in asked]


def person(client, name):
    (found,) = (each for each in client.get("/api/people").json() if each["name"] == name)
    return found


def test_a_revoked_judges_links_are_shown_and_can_be_ended(served_on_each):
    served = served_on_each
    first, head, sato = (
        served.token("Aoi", "player"),
        served.browser("Mori", "head-judge"),
        served.browser("Sato", "judge"),
    )
    second = link_in(sato.fill("/people", f"/people/{person(head, 'Aoi')['id']}/link"))
    invited, phone = link_in(sato.fill("/people", name="Ren", role="player")), served.nobody()
    phone.fill(f"/join/{second}")
    page = text_of(head.get("/people"))
    assert page.count("made by Sato") == 2 and page.count("made at the terminal") == 3
    offer = head.fill("/people", f"/people/{person(head, 'Sato')['id']}/revoke")
    assert "Sato is revoked, but made 2 links that can still be used, for Ren, Aoi" in text_of(offer)
    assert works(served, first, second, invited) == [True] * 3
    ended = head.fill("/people", re.search(r'action="([^"]+end-links-made)"', offer.text)[1])
    assert works(served, first, second, invited) == [True, False, False]
    assert phone.get("/").status_code == 401 and "by Sato" not in text_of(ended)


def test_a_name_that_was_invited_twice_is_revoked_once(served_on_each):
    served = served_on_each
    tokens = [served.token("Aoi", "player"), served.token("AOI", "player"), served.token("Aoi", "judge")]
    oldest = served.nobody().get("/api/me", headers={"Authorization": f"Bearer {tokens[0]}"}).json()["id"]
    assert served.program("Sato", "judge").post(f"/api/people/{oldest}/revocation").status_code == 204
    assert works(served, *tokens) == [False, False, True]
    assert works(served, served.token("Aoi", "player"), tokens[0]) == [True, False]


def test_a_program_ends_one_link_or_all_that_a_judge_made(served):
    head, sato = served.program("Mori", "head-judge"), served.program("Sato", "judge")
    one, two = (sato.post("/api/people", json={"name": "Aoi", "role": "player"}).json() for _ in range(2))
    assert [link["made_by"] for link in person(head, "Aoi")["links"]] == ["Sato", "Sato"]
    assert sato.post(f"/api/links/{person(head, 'Mori')['id']}/revocation").status_code == 403
    assert head.post(f"/api/links/{person(head, 'Mori')['id']}/revocation").status_code == 400
    sato.post(f"/api/links/{one['person']['id']}/revocation")
    assert works(served, one["token"], two["token"]) == [False, True]
    head.post(f"/api/people/{person(head, 'Sato')['id']}/revocation?links_made=true")
    assert works(served, two["token"]) == [False] and sato.get("/api/me").status_code == 401


def test_further_links_and_sign_ins_as_release_1_1_kept_them_work_are_shown_and_end(served):
    served.token("Aoi", "player")
    head = served.browser("Mori", "head-judge")
    aoi = person(head, "Aoi")["id"]
    with closing(sqlite3.connect(f"{served.db}.people")) as people, people:
        for token, kind in ((b"further", "link"), (b"phone", "browser")):
            people.execute("INSERT INTO tokens VALUES (?, ?, ?)", (sha256(token).hexdigest(), aoi, kind))
    phone = served.nobody(cookies={f"matchledger{served.address.rpartition(':')[2]}": "phone"})
    assert works(served, "further") == [True] and "Your matches" in phone.get("/").text
    assert "1 more link whose maker is not on record" in text_of(head.get("/people"))
    head.fill("/people", f"/people/{aoi}/revoke")
    assert works(served, "further") == [False] and phone.get("/").status_code == 401
