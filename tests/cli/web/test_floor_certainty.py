"""A floor call's answers say when they are not certain, and ask for a figure that is missing."""

import pytest

from cli.web.floor_address import Links
from projections.desk.floor.situation import Attacks, Put, Situation
from tests.cli.by_name import add_cards
from tests.cli.web.serving import text_of


@pytest.fixture(autouse=True)
def library(own_folder):
    add_cards()


def bases(judge, name, **figures):
    said = [
        {"type": "put", "card": "one", "name": "Ogre", "owner": 0},
        {"type": "put", "card": "two", "name": name, "owner": 1, **figures},
        {"type": "attack", "card": "one", "target": "two"},
    ]
    verdict = judge.post("/api/floor/verdict", json={"rules": "ygo", "said": said}).json()["verdict"]
    return {each["basis"] for each in verdict["points"]}, len(verdict["unread"])


def test_each_answer_has_its_basis(served):
    judge = served.program("Mori", "judge")
    assert bases(judge, "Imp") == bases(judge, "Wraith", atk=0) == ({"derived"}, 0)
    assert bases(judge, "Sphinx") == bases(judge, "Wraith") == ({"uncertain"}, 1)


def test_the_page_asks_for_the_figure(served):
    call = Situation("ygo", (Put("one", "Ogre", 0), Put("two", "Wraith", 1), Attacks("one", "two")), key="k")
    page = text_of(served.browser("Mori", "judge").get(Links(call).page()))
    assert "This figure was not given" in page and "Give its ATK" in page and "So far" in page
