"""The printed text of the cards that the viewer has seen."""

from collections.abc import Iterable

from ledger.events import Match, Printing
from projections.exports.page.frames import Json
from projections.model.printings import Printings
from projections.reports.snapshot import CardState


def card_texts(match: Match, seen: Iterable[CardState]) -> Json:
    """The cards' texts by passcode, or else by name. A hidden card has neither, so its text cannot get in."""
    printings = Printings(match.entries)
    found = (printings.of(card.code, card.name) for card in seen if not card.hidden)
    return {str(each.key): {"kinds": _type_line(each), "text": _text(each)} for each in found if each}


def _type_line(card: Printing) -> str:
    figures = {"Level": card.level, "Rank": card.rank, "Link": card.link, "Scale": card.scale, "Cost": card.cost}
    numbered = (f"{name} {figure}" for name, figure in figures.items() if figure is not None)
    return " · ".join(filter(None, (card.attribute, *card.colours, *card.tribes, *card.types, *numbered)))


def _text(card: Printing) -> str:
    return f"Pendulum Effect: {card.pendulum_text}\n\n{card.text}" if card.pendulum_text else card.text
