"""The precedents for some cards: this ledger's decisions, and then the official rulings."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from msgspec.structs import replace

from ledger import events as ev
from ledger.cards.catalogue import Catalogue
from ledger.cards.library import Library
from ledger.cards.ruling_search import RulingSearch
from ledger.errors import BadInput, NotFound, Refused, StoreError
from ledger.messages import CommandTip, Message, Needs
from ledger.names import fold, valid_unicode
from projections.desk.desk import Actor, Desk
from projections.desk.seats import own_seats
from projections.index.decisions import DecisionIndex
from projections.model.precedents import Decision, Precedent, Precedents, card_keys

# A look-up by name must not wait for the rules to load, so whatever reads a match is imported where it is used.
if TYPE_CHECKING:
    from projections.desk.lookup import ViewedMatch

__all__ = ["FEW", "Precedents", "citation_of", "find_precedents", "look_up_precedents", "precedents_at"]

# How many of each source a page shows.
FEW = 5
_ADD_THE_QA = CommandTip("Add it with: matchledger cards add konami-qa.zip", "Add it on the Cards page")
_ADD_YAML_YUGI = CommandTip(
    "YAML Yugi's list has both: matchledger cards update", "YAML Yugi's list has both. Download it on the Cards page"
)


class Named(Protocol):
    """A card, such as a `CardRef` or a `Printing`."""

    @property
    def name(self) -> str: ...

    @property
    def code(self) -> int | None: ...


def find_precedents(
    desk: Desk,
    actor: Actor,
    cards: Iterable[Named],
    *,
    leave_out: tuple[str, int] | None = None,
    game: str | None = None,
    most: int | None = FEW,
) -> Precedents:
    """At most so many of each source. A player gets only their own matches' decisions, as their view tells them.

    `leave_out` is a match and the event that is being decided, whose own decisions are no precedent for it. What cannot
    be read is only noted, so that a damaged library holds up no case.
    """
    try:
        search = _search(desk)
        known = [_printing(search.catalogue, card, game) for card in cards if card.name or card.code]
        return _find(desk, actor, search, known, leave_out, most)
    except (StoreError, BadInput) as error:
        return Precedents(notes=[str(error)] if actor.role != "player" else [])


def precedents_at(desk: Desk, actor: Actor, sight: "ViewedMatch", event: int, also: Iterable[Named] = ()) -> Precedents:
    """The precedents for the cards in question at an event, and for any others that are given."""
    from projections.model.moments import event_number
    from projections.model.related_events import matter
    from projections.reports.decisions import Decisions
    from projections.rules.games import rule_set

    match = sight.match
    event = event_number(match, event)
    cards = [*Decisions(match, sight.view).in_question(event), *also]
    game = rule_set(match.opened.rules).game.id
    return find_precedents(desk, actor, cards, leave_out=(match.id, matter(match.entries, event)), game=game)


def look_up_precedents(desk: Desk, actor: Actor, said: Sequence[str], *, most: int | None = None) -> Precedents:
    """The precedents for cards by their names or passcodes. A card that only a decision knows will do."""
    actor.as_judge("look up precedents")
    search, cards = _search(desk), []
    for name in map(valid_unicode, said):
        called = search.catalogue.called(name)
        if len(called) != 1 and not _decisions(desk, actor, card_keys(None, name)):
            raise search.catalogue.refusal(name)
        cards.append(called[0] if len(called) == 1 else ev.Printing(name, game=""))
    return _find(desk, actor, search, cards, None, most)


def citation_of(desk: Desk, actor: Actor, cited: str | int | None) -> ev.Citation | None:
    """What a decision stores for the precedent with this `id`. None if none is cited."""
    if not (said := str(cited or "").strip()):
        return None
    actor.as_judge("cite a precedent")
    if re.fullmatch("[0-9]{1,10}", fold(said)):
        if found := _official(search := _search(desk), int(fold(said))):
            return found.citation
        if not search.count:
            raise NotFound("the library has no official Q&A to cite", Needs("cite"), _ADD_THE_QA)
        raise NotFound(f"the library has no official ruling {said}", Needs("cite"))
    if not (place := re.fullmatch("(.+):([0-9]{1,9})", said)):
        raise Refused(f"'{said}' is no precedent. Give an official ruling's number, or MATCH:EVENT", Needs("cite"))
    from projections.reports.decisions import Decisions

    match = desk.ledger.read(place[1])
    for each in Decisions(match).in_force():
        if each.precedent.event == int(place[2]):
            return each.precedent.citation
    raise NotFound(f"event {place[2]} of {match.id} is no ruling or decision that is in force", Needs("cite"))


def _search(desk: Desk) -> RulingSearch:
    library = Library()
    if not desk.cards:
        return RulingSearch(library, Catalogue(library.shelves()))
    # The readers of card lists are slow to load.
    from ledger.readers.card_lists.card_files import catalogue

    return RulingSearch(library, catalogue(map(Path, desk.cards)))


def _printing(catalogue: Catalogue, card: Named, game: str | None) -> ev.Printing:
    """The library's card, which is also known by the name that it was given here."""
    found = [each] if card.code and (each := catalogue.with_code(card.code)) else catalogue.called(card.name, game)
    if len(found) != 1:
        return ev.Printing(card.name, game or ("ygo" if card.code else ""), card.code)
    return replace(found[0], names=(*found[0].names, card.name))


def _find(
    desk: Desk,
    actor: Actor,
    search: RulingSearch,
    cards: Sequence[ev.Printing],
    leave_out: tuple[str, int] | None,
    most: int | None,
) -> Precedents:
    cards = list({card.name: card for card in cards}.values())
    decided = _decided(desk, actor, cards, leave_out)
    ygo = [card for card in cards if card.game == "ygo"]
    with search.library.unchanging():
        closest = search.closest(ygo)
        rows = [*decided[:most], *filter(None, (_official(search, fid, named) for fid, named in closest[:most]))]
    notes = _missing(search, ygo) if actor.role != "player" else []
    return Precedents(rows, len(decided) + len(closest) - len(rows), [card.name for card in cards], notes)


def _decided(
    desk: Desk, actor: Actor, cards: Sequence[ev.Printing], leave_out: tuple[str, int] | None
) -> list[Precedent]:
    """The decisions with the most of the cards first, then those with the fewest others, and then the latest."""
    keys = {card.name: set(card_keys(card.code, card.name, *card.names)) for card in cards}
    ranked = []
    for each in _decisions(desk, actor, sorted(set().union(*keys.values()))):
        named = tuple(name for name, own in keys.items() if any(map(own.intersection, each.cards)))
        if named and not (leave_out and leave_out[0] == each.precedent.match and leave_out[1] in each.about):
            ranked.append(((len(named), -len(each.cards), each.at), replace(each.precedent, cards=named)))
    return [precedent for _, precedent in sorted(ranked, key=lambda each: each[0], reverse=True)]


def _decisions(desk: Desk, actor: Actor, keys: Sequence[str]) -> list[Decision]:
    try:
        ledger = desk.ledger if keys else None
    except NotFound:
        ledger = None
    if ledger is None:
        return []
    with desk.progress("Indexing") as report:
        index = DecisionIndex(ledger, jobs=desk.jobs, progress=report, patience=desk.patience)
    with index:
        found = index.naming(keys)
        if actor.role != "player":
            return found
        own = sorted(own_seats(index, actor).keys() & {each.precedent.match or "" for each in found})
    from projections.desk.lookup import own_view
    from projections.reports.decisions import Decisions

    return [each for match in map(ledger.read, own) for each in Decisions(match, own_view(actor, match)).in_force()]


def _official(search: RulingSearch, fid: int, named: Iterable[ev.Printing] = ()) -> Precedent | None:
    if (ruling := search.ruling(fid)) is None:
        return None
    return Precedent(
        source="official",
        id=fid,
        date=ruling.date,
        origin="OCG ruling",
        title=ruling.title,
        question=ruling.question,
        answer=ruling.answer,
        cards=tuple(card.name for card in named),
        link=ev.Citation("official", fid).link,
    )


def _missing(search: RulingSearch, cards: Sequence[ev.Printing]) -> list[str]:
    if cards and not search.count:
        return [Message("the library has no official Q&A", _ADD_THE_QA)]
    if unknown := ", ".join(card.name for card in cards if card.kind != "token" and not search.can_find(card)):
        cause = "the Q&A knows a card by its Konami id or its Japanese name, and the library has neither"
        return [Message(f"official rulings on {unknown} cannot be found: {cause}", _ADD_YAML_YUGI)]
    return []
