"""Logs by name on invented cards, ruled on through the command's JSON."""

from pathlib import Path

from tests.cli_runner import run_json
from tests.ledger.cards.lists import yaml_yugi
from tests.ledger.cardtext.boards import CAST, monster, spell


def quick(name, text):
    return spell(name, text, "Quick-Play")


def trap(name, text, kind="Normal"):
    return spell(name, text, kind, "Trap")


def extra(name, method, text="", **figures):
    """Its materials are the first line of its text."""
    card = monster(name, text, f"Dragon / {method}{' / Effect' * bool(text)}", **{"atk": 2500} | figures)
    if method == "Xyz":
        card["rank"] = card.pop("level")
    if method == "Link":
        del card["level"], card["def"]
        card["link_arrows"] = ["⬅", "➡"]
    return card | ({} if method == "Ritual" else {"materials": "2 monsters"})


EVERYDAY = (
    *CAST,
    quick("Bolt", "Target 1 card on the field; destroy it."),
    quick("Recall", "Target 1 monster on the field; return it to the hand."),
    spell("Study", "Add 1 Fiend monster from your Deck to your hand."),
    trap("Snare", "Target 1 monster on the field; destroy it."),
    trap(
        "Veto",
        "When a monster(s) would be Summoned, OR a Spell/Trap Card is activated: Pay 1000 LP; "
        "negate the Summon or activation, and if you do, destroy that card.",
        "Counter",
    ),
    monster("Sapper", "Once per turn: You can target 1 monster on the field; destroy it."),
    monster("Wall", "Cannot be destroyed by battle or card effects."),
)


def card_list(*cards):
    return yaml_yugi(*(card | {"password": 1000 + number} for number, card in enumerate((*EVERYDAY, *cards))))


def log_text(lines):
    """`lines` have "; " between them. The first that declares no card begins A's turn, unless it is a turn line."""
    lines = lines.split("; ")
    first = next(at for at, line in enumerate(lines) if " has " not in line and not line.startswith(" "))
    turn = [] if lines[first].startswith("turn") else ["turn A"]
    return "\n".join(("rules ygo", "players A, B", *lines[:first], *turn, *lines[first:], ""))


def written(lines, name="scene"):
    (path := Path(f"{name}.match")).write_text(log_text(lines), "utf-8")
    return path


class Scene:
    def __init__(self, lines, *cards):
        given = (written(lines), "--cards", card_list(*cards))
        (self.board,) = run_json("board", *given)
        (self.audit,) = run_json("audit", *given, status=None)
        self.errors = [each for each in self.audit["findings"] if each["severity"] == "error"]
        self.unread = self.audit["unread"]

    def shows(self, facts):
        """Facts have "; " between them: "Imp graveyard", "Imp atk=700", "life 8000 7000", "destroyed Imp, Ogre"."""
        found = "; ".join(map(self._as_it_is, facts.split("; ")))
        assert found == facts, found

    def surely_shows(self, facts):
        assert not (doubts := [each["message"] for each in self.errors] + self.unread), doubts
        self.shows(facts)

    def _as_it_is(self, fact):
        if fact.startswith("life "):
            return "life {} {}".format(*self.board["life"])
        if fact.startswith("destroyed "):
            names = sorted(each["card"]["name"] for each in self.audit["destructions"])
            return f"destroyed {', '.join(names) or 'nothing'}"
        name, said = fact.rsplit(" ", 1)
        field = said.partition("=")[0] if "=" in said else "place"
        values = [str(card[field]) for card in self.board["cards"] if name in (card["id"], card["name"])]
        return f"{name} {f'{field}=' * ('=' in said)}{','.join(values) or 'nowhere'}"
