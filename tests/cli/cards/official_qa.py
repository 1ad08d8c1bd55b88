"""A small Q&A of our own, about the invented cards."""

import json
import zipfile
from pathlib import Path

from tests.cli_runner import run_json
from tests.ledger.cards.lists import INVENTED, yaml_yugi

KNIGHT, MOLE, FOG, SQUALL, BELL = 1, 2, 4, 5, 8


def ruling(fid, title, *cards, question="", answer="できます。", date="2024-05-01"):
    texts = {"title": title, "question": question or title, "answer": answer}
    return {"fid": fid, "databaseDate": date, **texts, "tags": [], "mentionedCards": cards}


RULINGS = (
    ruling(11, "「塚モグラ」の効果は発動できますか？", MOLE, date="2020-01-02"),
    ruling(
        12,
        "「にわか嵐」で破壊された「塚モグラ」の効果は？",
        MOLE,
        SQUALL,
        answer="発動できません。\n\n「塚」カードも同じです。",
    ),
    ruling(13, "「飢えた霧」の適用中は？", MOLE, FOG, SQUALL, answer="「塚モグラ」も「にわか嵐」も除外されます。"),
    ruling(14, "「魔除けの鈴」は何を無効にしますか？", BELL),
)


def cards_with_ids():
    """The invented cards, numbered from 1 as Konami's."""
    cards = json.loads(INVENTED.read_text("utf-8"))
    return yaml_yugi(*(card | {"konami_id": number} for number, card in enumerate(cards, 1)))


def qa_folder(rulings=RULINGS, name="qa"):
    Path(name).mkdir(exist_ok=True)
    for each in rulings:
        Path(name, f"{each['fid']}.json").write_text(json.dumps(each, ensure_ascii=False), "utf-8")
    return Path(name)


def qa_zip(rulings=RULINGS, name="qa.zip", **more):
    with zipfile.ZipFile(name, "w") as archive:
        for each in rulings:
            archive.writestr(f"history/{each['fid']}.json", json.dumps(each))
        for member, data in more.items():
            archive.writestr(f"history/{member}", data)
    return Path(name)


def ids(*cards):
    return [each["id"] for each in run_json("precedents", *cards)]
