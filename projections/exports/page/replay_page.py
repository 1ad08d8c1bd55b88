"""One match's page."""

from collections.abc import Iterator

from ledger.events import CardMoved, Match
from projections.exports.page import playmat, summary
from projections.exports.page.card_texts import card_texts
from projections.exports.page.cases import Docket, MomentCase, act_mark, act_name
from projections.exports.page.frames import Frames, Json, compact
from projections.exports.page.markup import render, script_data
from projections.exports.page.report import report
from projections.formats.registry import format_of
from projections.hearing import coverage
from projections.model import wording
from projections.model.disputes import penalties
from projections.model.duel_clock import duel_time
from projections.model.filing import filed
from projections.model.moments import clock
from projections.model.turn_times import timing
from projections.reports.hidden_cards import audit_for
from projections.reports.story import Told
from projections.reports.story.narration import tell_with_boards
from projections.reports.views import View
from projections.rules.games import rule_set
from projections.rules.rulebook import RULES

STYLES = ("base", "replay", "timeline", "case", "clock", "mat", "phone", "print")
SCRIPTS = (
    *("record", "clock", "address", "cards", "changes", "mat", "sheet"),
    *("timeline", "log", "actions", "keys", "replay"),
)


class ReplayPage:
    def __init__(self, match: Match, view: View | None, *, anonymised: bool = False) -> None:
        self.match, self.view, self.anonymised = match, view, anonymised
        self.source = format_of(match.opened)
        self.audit = audit_for(match, view)
        self.penalties = penalties(match.entries)
        self.story: list[Told] = []
        self.frames = Frames()
        # Whose card moved at each event.
        self.owners: dict[int, int] = {}
        for told, board in tell_with_boards(match, view):
            event = match.entries[told.event - 1].event
            self.story.append(told)
            self.frames.add(told, event, board)
            if isinstance(event, CardMoved):
                self.owners[told.event] = board.cards[event.card].printed.owner
        self.names = (board.player(0), board.player(1))
        self.docket = Docket(match, view, self.audit, self.story)
        self.publication = summary.publication(view, self.names, anonymised=anonymised)

    def page(
        self, *, at: int | None = None, index: str | None = None, back: str = "All matches", actions: str = ""
    ) -> str:
        """The page's HTML.

        `index` is where the link `back` leads. `actions` is a web app's own HTML: see scripts/actions.js.
        """
        result, cases = self.audit, self.docket.cases
        game = rule_set(result.rules).game
        return render(
            "replay.html",
            STYLES,
            SCRIPTS,
            data=script_data(self._data(at)),
            audit=result,
            names=self.names,
            story=self.story,
            game=game,
            source=self.source,
            zones=playmat.zones(game),
            cases=cases,
            matters=sorted((case for case in cases if case.has_a_row), key=lambda case: case.rank),
            penalties=self.penalties,
            destructions=sorted((case for case in cases if case.fate), key=lambda case: case.event),
            report=report(self.match, self.view, cases, self.story, self.penalties),
            match_result=summary.match_result(result, self.names, self.penalties, filed(self.match.entries).reported),
            owners=self.owners,
            rules=RULES,
            summary=summary,
            coverage=coverage.in_words(result.coverage),
            publication=self.publication,
            provenance=summary.provenance(self.match, self.view, anonymised=self.anonymised),
            head="" if self.publication else self.match.head,
            clock=(lambda _: "") if self.view else clock,
            timing=timing(self.match),
            duel_time=duel_time,
            index=index,
            back=back,
            actions=actions,
        )

    def _data(self, at: int | None) -> Json:
        """All that the script draws from."""
        cases = self.docket.cases
        lead = min(cases, key=lambda case: case.rank, default=None)
        opening = lead.event if lead and (lead.contested or len(self.audit.games) < 2) else len(self.story)
        return {
            "players": self.names,
            "places": playmat.PLACES,
            "written": self.source.written,
            "stats": wording.STATS,
            "cards": [compact(state) for state in self.frames.states],
            "texts": card_texts(self.match, self.frames.states),
            "events": list(self._events()),
            "cases": {case.key: _case(case) for case in cases},
            "start": at or opening,
            "startCase": lead.key if lead and not at and opening == lead.event else None,
        }

    def _events(self) -> Iterator[Json]:
        # Each piece of evidence, with the most pressing case that rests on it.
        ranked = sorted(self.docket.cases, key=lambda case: case.rank, reverse=True)
        cited = {reason.event: case.key for case in ranked for reason in case.reasons}
        marks = self._marks()
        for told, frame in zip(self.story, self.frames.frames, strict=True):
            case = self.docket.by_event.get(told.event)
            facts = {
                "cards": [(card.id, card.name) for card in told.cards],
                "act": act_name(told, self.docket.lapsed),
                "minor": not (told.is_listed or case or told.event in cited or "wait" in marks.get(told.event, ())),
                "heading": told.is_heading,
                "marks": marks.get(told.event),
                "rewound": told.rewound_by,
                "retyped": told.rewound_by in self.docket.amendments,
                "lapsed": self.docket.lapsed.get(told.event),
                "corrected": told.corrected_by,
                "wait": told.wait and told.wait.text,
            }
            # These count even where they are 0.
            times = {"second": told.second, "lasts": told.turn_seconds}
            times = {key: value for key, value in times.items() if value is not None}
            found = {"case": case.key} if case else {"cited": cited[told.event]} if told.event in cited else {}
            yield {
                "text": told.text,
                **{key: value for key, value in facts.items() if value},
                **found,
                **times,
                **frame,
            }

    def _marks(self) -> dict[int, list[str]]:
        marks = {told.wait.after: ["wait"] for told in self.story if told.wait}
        for case in self.docket.cases:
            own = [(case.event, "destruction")] if case.fate else []
            own += [(each.finding.event, each.tone) for each in case.objections]
            own += [(act.event, act_mark(act)) for act in case.acts]
            own += [(step.event, "dispute") for dispute in case.disputes for step in dispute.history]
            for event, mark in own:
                if mark not in marks.setdefault(event, []):
                    marks[event].append(mark)
        return marks


def _case(case: MomentCase) -> Json:
    """A case's data for the script. While the replay is within its `span`, an open case stays open."""
    events = (*case.events, *(reason.event for reason in case.reasons))
    facts: Json = {"event": case.event, "span": (min(events), max(events)), "card": case.card and case.card.id}
    if fate := case.fate:
        facts |= {"game": fate.game, "verdict": f"{case.verdict} {fate.basis.title()}.", "word": case.word}
    return facts
