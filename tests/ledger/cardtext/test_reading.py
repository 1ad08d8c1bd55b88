import pytest

from ledger.cardtext import grammar
from ledger.cardtext.ygo_en.english import ENGLISH
from ledger.cardtext.ygo_en.reader import read_card
from ledger.cardtext.ygo_en.words import sentences_of
from ledger.events import Printing
from ledger.events.effects import is_unread
from projections.reports.effect_words import readings


def statuses(text, *tags):
    card = Printing("Subject", kind="monster", text=text, types=tags or ("Effect",))
    return [each.status for each in readings(read_card(card))]


def test_a_full_stop_in_a_name_or_in_brackets_ends_no_sentence():
    text = 'Add "Dr. Reed". (Shuffle first. Then draw.) Choose:● Draw.\r\n● Look.'
    assert sentences_of(text) == ['Add "Dr. Reed".', "(Shuffle first. Then draw.)", "Choose:", "● Draw.", "● Look."]


def test_flavour_text_materials_and_summoning_conditions_have_no_bearing():
    assert statuses("Its roar destroys all and deals great damage.", "Normal") == ["no bearing"]
    text = "2 monsters with 0 ATK\nMust be Fusion Summoned. Cannot attack directly. Gains 100 ATK."
    assert statuses(text, "Fusion", "Effect") == ["no bearing", "no bearing", "no bearing", "read"]


@pytest.mark.parametrize(
    "text",
    [
        "Gains 100 ATK for each monster that has sung.",
        "Gains 100 ATK, also it loses its voice when it takes damage.",
        "Monsters with 1000 or less ATK gain 500 ATK.",
        "Cannot be destroyed by battle on Sundays.",
    ],
)
def test_a_sentence_that_is_understood_only_in_part_is_unread(text):
    (sentence,) = read_card(Printing("Subject", kind="monster", text=text, types=("Effect",)))
    assert is_unread(sentence)


def test_every_pattern_names_rules_that_exist():
    named = {
        piece.strip("<>*")
        for rule in ENGLISH.patterns.values()
        for text, _ in rule
        for piece in grammar.PIECE.findall(text)
        if piece[0] == "<"
    }
    assert named <= {*ENGLISH.patterns, *ENGLISH.scans}


@pytest.mark.parametrize(
    "piece",
    ["monsters that battle ", "while you control a Beast, ", "Dragon or ", "it gains 1 ATK and ", '"', "● : ; ", "A. "],
)
def test_the_work_on_any_text_is_limited(piece, monkeypatch):
    spent, spend = [], grammar.Parse.spend
    monkeypatch.setattr(grammar.Parse, "spend", lambda parse, work: (spent.append(work), spend(parse, work)))
    for times in (20, 200, 20_000):
        assert "read" not in statuses(f"{piece * times} gains damage.")
    assert sum(spent) < 4 * grammar.MOST_WORK
