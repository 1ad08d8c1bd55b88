import json
import os
import subprocess
import sys

from projections.desk.people.invitations import HOST
from tests.cli_runner import EXAMPLES


def test_matches_and_their_logs_are_those_of_the_commands_in_each_persons_view(served_on_each):
    served = served_on_each
    served.run("import", EXAMPLES / "ciel.match", EXAMPLES / "giant-rat.match")
    sato, aoi = served.program("Sato", "judge"), served.program("Aoi", "player")

    def printed(*arguments):
        return [json.loads(line) for line in served.run(*arguments, "--json").stdout.splitlines()]

    assert sato.post("/api/matches/ciel/notes", json={"text": "Seen"}).status_code == 201
    assert aoi.post("/api/matches/ciel/notes", json={"text": "Mine"}).json()["first"] == 34
    assert sato.get("/api/matches").json() == printed("matches")
    assert [each["match"] for each in aoi.get("/api/matches").json()] == ["ciel"]
    assert sato.get("/api/matches/ciel/log").json() == printed("log", "ciel")
    assert aoi.get("/api/matches/ciel/log").json() == printed("log", "ciel", "--view", "Aoi")
    assert [each["text"] for each in printed("log", "ciel")[-2:]] == [
        "A note by Sato: Seen.",
        "The account of Aoi: Mine.",
    ]


def test_every_act_has_its_route(served):
    mori = served.program("Mori", "head-judge")
    sato = served.program("Sato", "judge")
    task = sato.post(
        "/api/imports?tournament=Cup", files={"files": ("c.match", (EXAMPLES / "ciel.match").read_bytes())}
    )
    while not task.json()["over"]:
        task = sato.get(f"/api/imports/{task.json()['id']}")
    assert task.json()["intake"]["matches"] == ["ciel"]
    for who, path, body, kind in (
        (sato, "rulings", {"event": 22, "call": "it destroyed by rule"}, "ruling-made"),
        (sato, "retractions", {"event": 34}, "ruling-made"),
        (sato, "readings", {"point": "zx-lost-bonus", "reading": "nobody"}, "ruling-made"),
        (sato, "penalties", {"player": "Ren", "penalty": "warning"}, "penalty-given"),
        (sato, "disputes", {"event": 22, "claim": "No", "player": 0}, "dispute-opened"),
        (sato, "disputes/1/decision", {"overturn": False}, "dispute-decided"),
        (sato, "disputes/1/appeal", {}, "dispute-appealed"),
        (sato, "disputes/1/withdrawal", {}, "dispute-withdrawn"),
        (mori, "corrections", {"event": 24, "lines": ["move lancer deck"]}, "corrected"),
        (mori, "rewinds", {"event": 23}, "rewound"),
    ):
        answer = who.post(f"/api/matches/ciel/{path}", json=body)
        assert answer.status_code == 201 and answer.json()["events"][0]["type"] == kind, answer.text
    reading = {"tournament": "cup", "point": "zx-lost-bonus", "reading": "nobody"}
    assert mori.post("/api/readings", json=reading).json() == ["ciel"]
    assert sato.post("/api/matches/ciel/filings", json={"round": "2"}).json()["matches"][0]["changed"]


def test_a_resent_request_stores_one_act_and_a_stale_one_none(served):
    served.run("import", EXAMPLES / "ciel.match")
    sato, path = served.program("Sato", "judge"), "/api/matches/ciel/notes"
    first, second = (sato.post(path, json={"text": "Once"}, headers={"Idempotency-Key": "a"}).json() for _ in range(2))
    assert first == second and first["last"] == 33
    stale = sato.post(f"{path}?seen=32", json={"text": "Late"})
    assert stale.status_code == 409 and [each["event"] for each in stale.json()["changed"]] == [33]
    assert "text" in sato.post(path, json={}).json()["error"]
    assert len(sato.get("/api/matches/ciel/log").json()) == 33


def test_a_seeded_run_of_schemathesis_finds_no_server_error_and_no_answer_outside_the_schema(served, tmp_path):
    served.run("import", EXAMPLES / "ciel.match")
    served.run("dispute", "open", "ciel", 22, "No", "--player", "Aoi")
    # Otherwise nearly every request would end at an unknown match, and the run would revoke its own token.
    known = f'"path.match" = "ciel"\n"path.number" = 1\n"path.person" = "{HOST}"'
    (tmp_path / "schemathesis.toml").write_text(f"[parameters]\n{known}\n")
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{served.address}/api/openapi.json", "--seed", "1"]
    command += ["--header", f"Authorization: Bearer {served.token('Mori', 'head-judge')}", "--phases", "fuzzing"]
    command += ["--checks", "not_a_server_error,response_schema_conformance", "--generation-database", "none"]
    command += ["--max-examples", os.environ.get("API_EXAMPLES", "8"), "--suppress-health-check", "all"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", env=os.environ | {"PYTHONUTF8": "1"})
    assert done.returncode == 0 and "Authentication failed" not in done.stdout, done.stdout[-6000:] + done.stderr
