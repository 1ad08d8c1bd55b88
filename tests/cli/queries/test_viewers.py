"""Who a view is for, and what only judges are told."""

from pathlib import Path

import pytest

from ledger import Refused
from ledger import events as ev
from projections import View, read_matches, view_of
from tests.cli_runner import run, run_json
from tests.organiser import append, duel

FORMATS = [("--format", each) for each in ("jsonl", "csv", "text", "html")]
COMMANDS = [("log", "--all"), ("board",), *(("export", *each) for each in FORMATS)]


def hands(first, file="hands.match"):
    Path(file).write_text(
        f'rules ygo\nplayers "{first}", Noor\n'
        f'card own "Own Secret" owner="{first}" at=hand kind=trap\n'
        'card other "Other Secret" owner=Noor at=hand kind=trap\nturn Noor\n',
        encoding="utf-8",
    )
    return file


def secrets(*arguments):
    printed = run(*arguments).stdout
    return [each for each in ("Own", "Other") if f"{each} Secret" in printed]


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("name", ["Judge", "PUBLIC", "1", "seat 1"])
def test_a_name_that_is_also_a_role_or_the_other_seat_gets_a_question(name, command):
    asked = (*command, hands(name), "--view")
    refused = run(*asked, name, status=2)
    assert f"'player:{name}'" in refused.stderr
    assert not refused.stdout
    assert secrets(*asked, f"player:{name}") == secrets(*asked, "seat:0") == ["Own"]
    assert secrets(*asked, "seat:1") == ["Other"]
    assert secrets(*asked, "role:public") == []
    assert secrets(*asked, "role:judge") == ["Own", "Other"]


@pytest.mark.parametrize(
    ("name", "viewer", "view"),
    [
        ("0", "0", View(0)),
        ("1", 1, View(1)),
        ("Judge", "public", View()),
        ("Judge", "jud", View(0)),
        ("Judgement", "judge", None),
        ("Public Enemy", "public", View()),
        ("Lea", "Seat 1", View(1)),
        ("role:judge", "player:role:judge", View(0)),
    ],
)
def test_a_word_with_one_meaning_needs_no_prefix(name, viewer, view):
    assert view_of(*read_matches(hands(name)), viewer) == view


@pytest.mark.parametrize("name", ["Ｊｕｄｇｅ", "Judge Okafor"])
def test_a_first_name_or_a_wide_one_never_gets_the_judges_view(name):
    with pytest.raises(Refused, match="role:judge"):
        view_of(*read_matches(hands(name)), "Judge")


def test_among_several_matches_the_question_comes_before_any_output():
    run("import", hands("Lea", "a.match"), hands("Someone", "b.match"))
    run("file", "b", "--players", "Judge, Noor")
    refused = run("export", "--view", "judge", status=2)
    assert ("of b." in refused.stderr, refused.stdout) == (True, "")
    assert secrets("export", "--view", "player:Judge") == ["Own"]
    assert run("export", "--view", "role:judge").stdout == run("export").stdout


def test_a_penalty_never_guesses_between_a_name_and_a_seat():
    run("import", hands("1"))
    penalty = ("warning", "--judge", "Sato", "--reason", "Slow play")
    assert "seat:1" in run("penalty", "hands", "1", *penalty, status=2).stderr
    run("penalty", "hands", "player:1", *penalty)
    assert run_json("log", "hands")[-1]["player"] == 0


@pytest.fixture
def accused():
    run("import", duel("called.json"))
    append("called", ev.JudgeCalled(0, "Stacking"))


@pytest.mark.parametrize("layout", [*FORMATS, ("--format", "csv", "--table", "rulings")])
def test_why_a_judge_was_called_is_in_no_publication(accused, layout):
    assert "Stacking" in run("export", *layout).stdout
    for audience in (("--view", "public"), ("--view", "seat:0"), ("--view", "mio88"), ("--anonymise",)):
        published = run("export", *layout, *audience).stdout
        assert "calls a judge" in published
        assert "Stacking" not in published


def test_why_a_judge_was_called_is_only_in_the_judges_log(accused):
    assert "Stacking" in run("log", "called").stdout
    assert "Stacking" not in str(run_json("log", "called", "--view", "public"))


@pytest.mark.parametrize("audience", [(), ("--view", "public"), ("--view", "mio88"), ("--anonymise",)])
def test_the_review_list_is_on_the_judges_site_alone(accused, audience):
    run("export", "--format", "html", "-o", "site/", *audience)
    index = Path("site/index.html").read_text(encoding="utf-8")
    everything = "".join(page.read_text(encoding="utf-8") for page in Path("site").glob("*.html"))
    assert {"To review" in index, "called a judge" in index, "Stacking" in everything} == {not audience}
    assert ">Won<" in index
