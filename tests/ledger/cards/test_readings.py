import pytest

from ledger.cards import readings
from ledger.cardtext.ygo_en import read_card
from ledger.events import Printing
from ledger.system.user_folder import home

SENTENCES = ["Gains 100 ATK.", "Cannot be destroyed by battle.", "Once per turn: You can target 1 monster; destroy it."]
CARD = Printing("Subject", kind="monster", types=("Effect",), text=" ".join(SENTENCES))


def afresh():
    """As a new process would."""
    readings.reading_of.cache_clear()
    return readings.reading_of(CARD)


@pytest.mark.parametrize(
    ("bearing", "activated", "read"),
    [("figures", False, [0]), ("battle", True, [1]), ("destruction", True, [2]), ("destruction", False, [])],
)
def test_only_the_sentences_that_a_question_needs_are_read(bearing, activated, read):
    effects = readings.effects_about(CARD, bearing, activated=activated)
    assert [each.text for each in effects] == [SENTENCES[at] for at in read]


def test_a_kept_reading_spares_the_grammar(monkeypatch):
    first = afresh()
    monkeypatch.setattr(readings, "read_card", None)
    assert afresh() == first == read_card(CARD)


@pytest.mark.parametrize("damage", [lambda kept: kept[:-9], lambda kept: kept.replace(b":100", b":900"), lambda _: b""])
def test_a_damaged_reading_is_made_again(damage):
    afresh()
    (file,) = (home() / "readings").iterdir()
    whole = file.read_bytes()
    assert damage(whole) != whole
    file.write_bytes(damage(whole))
    assert (afresh(), file.read_bytes()) == (read_card(CARD), whole)


def test_another_grammars_reading_is_not_used(monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(readings, "_grammar", lambda: b"earlier")
        earlier.setattr(readings, "read_card", lambda *_: ())
        assert afresh() == ()
    assert afresh() == read_card(CARD)


def test_a_folder_that_cannot_be_written_is_no_obstacle():
    home().write_text("not a folder")
    assert afresh() == read_card(CARD)
