"""A match's decisions that are in force, as precedents for other tables."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from ledger import events as ev
from ledger.names import fold
from projections.model.card import HIDDEN, CardRef
from projections.model.disputes import disputes, void, weight
from projections.model.filing import filed
from projections.model.line_of_play import events_of
from projections.model.precedents import Decision, Precedent, card_keys
from projections.model.related_events import action_of, floor_call_at, matter
from projections.model.verdicts import Destruction
from projections.reports.calls.plays import last_major_plays
from projections.reports.hidden_cards import audit_for
from projections.reports.phrases import filed_under
from projections.reports.story import Told, history
from projections.reports.views import View

_Act = ev.RulingMade | ev.DisputeDecided
_Said = ev.Chatted | ev.JudgeCalled | ev.NoteAdded


class Decisions:
    """All that it gives is told through the view."""

    def __init__(self, match: ev.Match, view: View | None = None, fates: list[Destruction] | None = None) -> None:
        self.match, self.view, self._fates = match, view, fates

    @cached_property
    def _story(self) -> list[Told]:
        return history(self.match, view=self.view)

    def in_question(self, event: int) -> list[CardRef]:
        """The cards at an event, and those that a dispute about it names."""
        entries = self.match.entries
        claims = (case.claim for case in disputes(entries) if matter(entries, case.event) == matter(entries, event))
        return _each_once([*self._cards_at(event), *_named(self._cards, "\n".join(claims))])

    def _cards_at(self, event: int) -> list[CardRef]:
        """Its own cards, with those that bear on its destruction, or else with the others of its play."""
        if self._fates is None:
            self._fates = audit_for(self.match, self.view).destructions
        subject = matter(self.match.entries, event)
        cards = [*self._story[subject - 1].cards, *self._story[event - 1].cards]
        cards += (card for each in self._plays_before(subject) for card in self._story[each - 1].cards)
        cards += self._of_floor_call(subject)
        fates = [fate for fate in self._fates if fate.event == subject]
        for fate in fates:
            cards += (fate.card, *fate.sources, *fate.candidates)
            cards += (quote.card for reason in fate.reasons for quote in reason.quotes)
        for told in (self._story[each - 1] for each in (() if fates else action_of(self.match.entries, subject))):
            cards += () if told.minor or told.type == "card-declared" else told.cards
        return _each_once(cards)

    def _of_floor_call(self, event: int) -> list[CardRef]:
        """A view has only those that its words name, since the others may be hidden."""
        call = floor_call_at(self.match.entries, event)
        cards = [CardRef("", card.name, card.code) for card in call.cards] if call else []
        return _named(cards, self._story[event - 1].text) if self.view else cards

    def _plays_before(self, event: int) -> list[int]:
        """A call for a judge, or a line of chat, has no cards, and is about the last plays."""
        is_said = isinstance(self.match.entries[event - 1].event, ev.JudgeCalled | ev.Chatted)
        return last_major_plays(self.match, event) if is_said else []

    def in_force(self) -> list[Decision]:
        """In a view, one that names a hidden card is left out."""
        found = [self._decision(*each) for each in self._acts()]
        if self.view and found:
            whole = {each.precedent.id: each for each in Decisions(self.match).in_force()}
            found = [each for each in found if self._is_told_whole(each, whole[each.precedent.id])]
        return found

    def _is_told_whole(self, told: Decision, whole: Decision) -> bool:
        unseen = set(whole.cards) - set(told.cards)
        if call := floor_call_at(self.match.entries, subject := told.about[0]):
            # Its cards include some that only stood by, and that it does not name.
            unseen -= {card_keys(card.code, card.name) for card in call.cards}
            return not unseen and call.private in self._story[subject - 1].text
        return not unseen

    def _acts(self) -> Iterator[tuple[int, _Act, int, str]]:
        """Each with its number, the event that it is on, and the claim that it answers."""
        entries = self.match.entries
        cases, rulings = disputes(entries), events_of(entries, ev.RulingMade)
        gone = void(entries, cases) if rulings else {}
        acts: list[tuple[int, _Act, int, str]] = [
            (number, ruling, ruling.event or number, "")
            for number, ruling in rulings.items()
            if (ruling.event or ruling.floor) and not ruling.retracts and number not in gone
        ]
        acts += [(c.decided, c.decision, c.event, c.claim) for c in cases if c.decision and c.decided]
        # Of several calls on one card's fate, or readings of one open point, only the weightiest counts.
        last = {}
        for each in sorted(acts, key=lambda each: weight(each[1])):
            number, act, event, _ = each
            about = act.call.card if act.call else getattr(act, "point", None)
            last[matter(entries, event), about or number] = each
        yield from last.values()

    def _decision(self, number: int, act: _Act, event: int, claim: str) -> Decision:
        match, told = self.match, self._story[number - 1]
        subject = matter(match.entries, event)
        said = f"{claim} {act.reason} {act.text if isinstance(act, ev.RulingMade) and not act.call else ''}"
        cards = _each_once([*self._cards_at(event), *told.cards, *_named(self._cards, said)])
        where = ", ".join(filter(None, filed_under(filed(match.entries)))) or match.id
        cases = disputes(match.entries)
        appealed = any(case.decided == number and case.status == "appealed" for case in cases)
        disputed = any(case.event == number and case.status == "open" for case in cases)
        # A citation copies this into another match, and what people said at this table is to stay here.
        on = (n for n in sorted({subject, event} - {number}) if not isinstance(match.entries[n - 1].event, _Said))
        question = [self._story[each - 1].text for each in (*self._plays_before(subject), *on)]
        precedent = Precedent(
            source="ledger",
            id=f"{match.id}:{number}",
            date=act.at[:10],
            origin=f"Decided in {where}{', and under appeal' * appealed}{', and under dispute' * disputed}",
            title=f"“{claim}” {told.text}" if claim else told.text,
            question="\n".join([*question, *[f"The claim: {claim}"] * bool(claim)]),
            answer=told.text,
            match=match.id,
            event=number,
        )
        return Decision(precedent, act.at, (subject, event), tuple(card_keys(card.code, card.name) for card in cards))

    @cached_property
    def _cards(self) -> list[CardRef]:
        return _each_once(card for told in self._story for card in told.cards)


def _named(cards: Iterable[CardRef], said: str) -> list[CardRef]:
    """Those whose whole names are in these words."""
    said = fold(said)
    near = (card for card in cards if fold(card.name) in said)
    return [card for card in near if re.search(f"(?<![a-z0-9]){re.escape(fold(card.name))}(?![a-z0-9])", said)]


def _each_once(cards: Iterable[CardRef]) -> list[CardRef]:
    return list({(card.name, card.code): card for card in cards if card != HIDDEN}.values())
