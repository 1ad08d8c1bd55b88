"""Gives stored replays the card facts that they were imported without."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from ledger.cards.catalogue import MAKE_A_LIBRARY
from ledger.cards.describing import descriptions
from ledger.errors import DamagedMatch, NotFound, Refused
from ledger.messages import joined
from ledger.readers.card_lists.card_files import catalogue
from projections.desk.appends import add_lacking, next_action
from projections.desk.desk import Actor, Desk
from projections.formats.registry import format_of


class Described(Struct, frozen=True):
    """One line of `cards attach --json`."""

    match: str
    # How many cards' facts were appended.
    cards: int = 0
    # Why no facts could be appended.
    problem: str = ""


def describe_matches(desk: Desk, actor: Actor, matches: Sequence[str] = ()) -> list[Described]:
    """Appends card facts to these matches, or to every match whose source has no card text. No stored event changes."""
    actor.as_judge("add card facts to matches")
    cards, ledger = catalogue(map(Path, desk.cards)), desk.ledger
    if not cards.shelves:
        raise NotFound(joined(". ", "there is no card library to take the facts from", MAKE_A_LIBRARY))
    for name in matches:
        if not (source := format_of(ledger.read(name).opened)).lacks_names:
            again = ". If it was stored without them, import its file again" * bool(source.screened)
            raise Refused(f"{name} is {source.a_title}, which has its own card facts{again}")
    names, results = list(dict.fromkeys(matches)) or ledger.ids(), []
    for name in desk.counting("Adding card facts", names, len(names)):
        try:
            if format_of(ledger.opening(name)).lacks_names:
                match, added = add_lacking(ledger, name, lambda now: next_action(now, descriptions(now.entries, cards)))
                results.append(Described(match.id, added))
        except (DamagedMatch, Refused) as error:
            results.append(Described(name, problem=str(error)))
    return results
