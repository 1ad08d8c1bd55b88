"""Gathers all that was concluded and said about one moment: verdict, findings, calls, rulings and disputes."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence

from msgspec import Struct

from ledger import events as ev
from ledger.names import player_names, words
from projections.hearing.audit import Audit
from projections.model import wording
from projections.model.card import CardRef
from projections.model.disputes import Dispute, taken_back, weight
from projections.model.line_of_play import rewinds
from projections.model.moments import as_of
from projections.model.verdicts import Destruction, Finding, Reason
from projections.reports.hidden_cards import audit_for
from projections.reports.story import Told
from projections.reports.views import View

_ACTS = {
    "ruling-made": "Ruling",
    "corrected": "Correction",
    "rewound": "Rewind",
    "penalty-given": "Penalty",
    "note-added": "Judge’s note",
}
_PLAYS = ("effect-started", "attack-declared")


def act_name(told: Told, lapsed: Container[int]) -> str:
    """The label of a judge's act or a player's account. It is empty for any other event."""
    if told.type == "penalty-given" and told.event in lapsed:
        return "Lifted penalty"
    return "Account" if told.type == "note-added" and told.player is not None else _ACTS.get(told.type, "")


def act_mark(told: Told) -> str:
    return "account" if told.type == "note-added" else "ruling"


def _lapse(act: Told, by: Told) -> str:
    if by.type != "ruling-made":
        return "Overturned"
    return "Taken back" if act.type == "ruling-made" else "Penalty lifted"


class ShownFinding(Struct, frozen=True):
    """A finding, with its chain of evidence taken out of the sentence."""

    finding: Finding
    text: str

    @property
    def tone(self) -> str:
        return self.finding.severity if self.finding.stands else "settled"


def _objection(finding: Finding) -> ShownFinding:
    chain = wording.chain(finding.reasons)
    if not chain or chain not in finding.message:
        return ShownFinding(finding, finding.message)
    return ShownFinding(finding, wording.headline(finding) + finding.message.partition(chain)[2].removeprefix("."))


class MomentCase(Struct, eq=False):
    # Its name in an address. It is made of its event, so that a link outlasts later rulings.
    key: str
    # The event at which it opens, and all the events that belong to it.
    told: Told
    events: set[int]
    names: Sequence[str]
    card: CardRef | None = None
    fate: Destruction | None = None
    objections: list[ShownFinding] = []
    # The card that the evidence calls "it", where that is not this case's own.
    evidence_on: CardRef | None = None
    # What the table said, and then what judges and players did about it.
    calls: list[Told] = []
    acts: list[Told] = []
    disputes: list[Dispute] = []
    # The weightiest ruling that is still in force, and what became of each in the match that is not.
    ruling: Told | None = None
    lapsed: dict[int, str] = {}

    @property
    def event(self) -> int:
        return self.told.event

    @property
    def contested(self) -> bool:
        """Whether the case is more than a destruction that nobody has questioned."""
        return bool(self.objections or self.acts or self.disputes)

    @property
    def tone(self) -> str:
        tones = {each.tone for each in self.objections}
        if "error" in tones:
            return "error"
        if any(dispute.waiting for dispute in self.disputes):
            return "dispute"
        if "settled" in tones:
            return "settled"
        return "ruling" if self.disputes or (self.acts and not tones) else "note" if tones else "destruction"

    @property
    def mark(self) -> str:
        """The kind of mark to draw.

        A closed dispute or an account is as pressing as a ruling, but has a mark of its own.
        """
        if self.tone != "ruling":
            return self.tone
        return "dispute" if self.disputes else act_mark(self.act)

    @property
    def act(self) -> Told:
        """The act that the case is listed under: the last, and a note only if there is nothing else."""
        last = max(self.acts, key=lambda act: (act.type != "note-added", act.event))
        return self.ruling if self.ruling and last.type == "ruling-made" else last

    @property
    def objection(self) -> ShownFinding | None:
        return min(self.objections, key=lambda each: each.tone != self.tone, default=None)

    @property
    def cited_at(self) -> int:
        """The event number to cite. For a mistake it is the audit's, which may be after the destruction."""
        return self.objection.finding.event if self.objection else self.event

    @property
    def has_a_row(self) -> bool:
        """Whether the page's heading lists this case. Disputes and penalties have rows of their own there."""
        return bool(self.objections or (not self.disputes and any(act.type != "penalty-given" for act in self.acts)))

    @property
    def label(self) -> str:
        if self.tone == "ruling":
            return "Dispute" if self.disputes else act_name(self.act, self.lapsed)
        labels = {"dispute": "Open dispute", "settled": "Put right", "destruction": self.word}
        return labels.get(self.tone) or self.tone.title()

    @property
    def word(self) -> str:
        if self.fate and self.fate.basis == "inferred" and self.told.how != "destroy":
            return "Possibly destroyed" if self.fate.by == "unknown" else "Likely destroyed"
        return "Not certain" if self.fate and self.fate.basis == "uncertain" else "Destroyed"

    @property
    def rank(self) -> tuple[int, int]:
        return ("error", "dispute", "settled", "ruling", "note", "destruction").index(self.tone), self.event

    @property
    def title(self) -> str:
        if self.card:
            return self.card.name if self.card.id else "A hidden card"
        if self.objections:
            return words(self.objections[0].finding.kind).capitalize()
        return act_name(self.told, self.lapsed) or f"Event {self.event}"

    @property
    def verdict(self) -> str:
        return f"{wording.sentence(wording.fate(self.fate))} It {wording.ended(self.fate)}." if self.fate else ""

    @property
    def headline(self) -> str:
        if self.objection:
            return self.objection.text
        if self.disputes:
            return f"{self.title}: “{self.disputes[0].claim}” The dispute {self.disputes[0].standing_for(self.names)}."
        if not self.acts:
            return f"{self.title}: {self.verdict}"
        return self.act.text

    @property
    def in_brief(self) -> list[str]:
        """Its conclusion, and all that judges said of it."""
        concluded = [f"{self.title}: {self.verdict}"] if self.fate else []
        return [*([self.headline] if self.objections or self.disputes else concluded), *(act.text for act in self.acts)]

    @property
    def at_the_table(self) -> list[Told]:
        """What to set beside the verdict: the table's call, or else a judge's, or else the play in question."""
        rulings = [self.ruling] if self.ruling and (self.fate or self.objections) else []
        played = self.told.type not in _ACTS and (self.disputes or (self.objections and self.told.type in _PLAYS))
        return self.calls or rulings or ([self.told] if played else [])

    @property
    def reasons(self) -> Sequence[Reason]:
        if self.fate:
            return self.fate.reasons
        return list(dict.fromkeys(reason for each in self.objections for reason in each.finding.reasons))

    @property
    def rules(self) -> list[str]:
        cited = [self.fate.rule, *(denial.rule for denial in self.fate.not_by)] if self.fate else []
        return list(dict.fromkeys((*cited, *(each.finding.rule for each in self.objections))))


class Docket:
    """Every case of a match. Raw events are read only for the number of the event that they point at."""

    def __init__(self, match: ev.Match, view: View | None, result: Audit, story: Sequence[Told]) -> None:
        self.story, self.names = story, player_names(result.players)
        self.cases: list[MomentCase] = []
        # The case to show at each event.
        self.by_event: dict[int, MomentCase] = {}
        # A recorder's own amendments are no judge's rewinds.
        self.amendments = {number for number, rewind in rewinds(match.entries).items() if rewind.amends}
        gone = taken_back(match.entries, result.disputes).items()
        self.lapsed = {act: f"{_lapse(story[act - 1], story[by - 1])} at event {by}" for act, by in gone}
        self._opened = Counter[int]()
        self._fates: dict[tuple[int, str], MomentCase] = {}
        for fate in (*result.destructions, *_rewound_fates(match, view, story, self.amendments)):
            case = self._open(fate.event, fate.card)
            case.fate = fate
            self._fates[case.told.action, fate.card.id] = case
        for finding in result.findings:
            self._find(finding)
        for told in story:
            if told.type in ("claimed", "damage-claimed") and not told.minor:
                self._call(told)
        settled = {case.fate.ruling: case for case in self.cases if case.fate and case.fate.ruling}
        for told in story:
            if told.type in _ACTS and told.event not in self.amendments:
                pointer = getattr(match.entries[told.event - 1].event, "event", None)
                case = settled.get(told.event) or self._about(told, pointer)
                case.acts.append(told)
                self._join(case, (told.event,))
        for dispute in result.disputes:
            case = self._at(dispute.event)
            case.disputes.append(dispute)
            self._join(case, (step.event for step in dispute.history))
        for case in self.cases:
            self._weigh(case, match.entries)

    def _weigh(self, case: MomentCase, entries: Sequence[ev.Entry]) -> None:
        standing = [
            (weight(ruling), act.event)
            for act in case.acts
            if isinstance(ruling := entries[act.event - 1].event, ev.RulingMade)
            and not (ruling.retracts or act.event in case.lapsed)
        ]
        case.ruling = self.story[max(standing)[1] - 1] if standing else None

    def _open(self, event: int, card: CardRef | None) -> MomentCase:
        self._opened[event] += 1
        key = str(event) if self._opened[event] == 1 else f"{event}.{self._opened[event]}"
        case = MomentCase(key, self.story[event - 1], set(), self.names, card, lapsed=self.lapsed)
        self.cases.append(case)
        self._join(case, (event,))
        return case

    def _join(self, case: MomentCase, events: Iterable[int]) -> None:
        for event in events:
            case.events.add(event)
            self.by_event.setdefault(event, case)

    def _at(self, event: int) -> MomentCase:
        told = self.story[event - 1]
        return self.by_event.get(event) or self._open(event, told.cards[0] if told.cards else None)

    def _destroyed_in(self, action: int, told: Told) -> MomentCase | None:
        return self._fates.get((action, told.cards[0].id)) if told.cards else None

    def _find(self, finding: Finding) -> None:
        events = (*finding.about, finding.event)
        known = (self.by_event.get(event) for event in events)
        case = next((each for each in known if each and each.card == finding.card), None)
        case = case or self._open(finding.event, finding.card)
        case.objections.append(_objection(finding))
        if finding.reasons and not case.fate:
            cited = (each for each in self._fates.values() if each.reasons and {*each.reasons} <= {*finding.reasons})
            case.evidence_on = next((each.card for each in cited if each.card != case.card), case.evidence_on)
        self._join(case, events)

    def _call(self, told: Told) -> None:
        destroyed = self._destroyed_in(told.action, told) if told.type == "claimed" else None
        if case := self.by_event.get(told.event) or destroyed:
            case.calls.append(told)
            self._join(case, (told.event,))

    def _about(self, told: Told, pointer: int | None) -> MomentCase:
        if told.event in self.by_event or not pointer:
            return self._at(told.event)
        return self._destroyed_in(self.story[pointer - 1].action, told) or self._at(pointer)


def _rewound_fates(
    match: ev.Match, view: View | None, story: Sequence[Told], amendments: set[int]
) -> Iterable[Destruction]:
    """The verdicts on rewound play, as they stood just before its rewind."""
    for rewind in sorted({told.rewound_by for told in story if told.rewound_by and told.to} - amendments):
        before = audit_for(as_of(match, rewind - 1), view)
        yield from (fate for fate in before.destructions if story[fate.event - 1].rewound_by == rewind)
