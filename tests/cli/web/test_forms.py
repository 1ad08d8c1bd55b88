"""The token that shows that a form came from this sign-in."""

import pytest

from tests.cli.web.serving import serving
from tests.cli_runner import EXAMPLES

NOTE = "/matches/ciel/note"


def test_a_form_works_only_with_its_own_sign_in(served):
    served.run("import", EXAMPLES / "ciel.match")
    phone = served.browser("Sato", "judge")
    old = phone.hidden(NOTE)
    phone.fill(f"/join/{served.token('Mori', 'head-judge')}")
    assert "not from your present sign-in" in phone.post(NOTE, data=old | {"text": "Old"}).text
    assert "Saved." in phone.fill(NOTE, text="New").text


@pytest.mark.parametrize("sent", [{"data": {"_csrf_token": "é" * 128}}, {"files": {"_csrf_token": ("a", b"a")}}, {}])
def test_an_odd_token_is_refused(served, sent):
    assert served.browser("Sato", "judge").post("/leave", **sent).status_code == 403


def test_a_form_that_is_open_outlasts_a_restart(tmp_path):
    with serving(str(tmp_path / "l.db")) as first:
        first.run("import", EXAMPLES / "ciel.match")
        phone = first.browser("Sato", "judge")
        form, cookies = phone.hidden(NOTE), phone.cookies
    with serving(first.db, port=int(first.address.rpartition(":")[2])) as second:
        assert "Saved." in second.nobody(cookies=cookies).post(NOTE, data=form | {"text": "Kept"}).text


def test_a_program_needs_no_token_of_a_form_and_gets_no_cookie(served):
    served.run("import", EXAMPLES / "ciel.match")
    sato, as_curl_sends = served.program("Sato", "judge"), {"Content-Type": "application/x-www-form-urlencoded"}
    assert not sato.get("/api/matches").cookies
    assert sato.post("/api/matches/ciel/notes", content='{"text": "Seen"}', headers=as_curl_sends).status_code == 201
