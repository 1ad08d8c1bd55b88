"""All that a judge needs to see of one dispute."""

from msgspec import Struct

from ledger import events as ev
from ledger.names import player_names
from projections.hearing.audit import audit
from projections.model.disputes import Dispute, disputed_acts, taken_back
from projections.model.line_of_play import in_force
from projections.model.precedents import Precedents
from projections.model.printings import Printings
from projections.model.verdicts import Destruction, Finding, Quote
from projections.reports.story import Told, history


class Happened(Struct, frozen=True):
    event: int
    at: str
    text: str
    void: str | None = None


class CaseFile(Struct, frozen=True):
    """A dispute with its evidence. As JSON it is `dispute show --json`."""

    match: str
    players: tuple[str, str]
    dispute: Dispute
    # The disputed event, and the calls on it before the dispute. The last is the one to uphold or overturn.
    calls: list[Told]
    destructions: list[Destruction]
    findings: list[Finding]
    # The dispute's steps, among the rulings, notes, accounts and repairs that bear on it.
    history: list[Happened]
    # What is printed on the cards concerned, and the sentences that leave the audit uncertain.
    cards: list[ev.Printing] = []
    unread: list[Quote] = []
    precedents: Precedents = Precedents()
    # It disputes a floor call, whose ruling says what the rules made of it.
    is_a_floor_call: bool = False


def case_file(match: ev.Match, dispute: Dispute) -> CaseFile:
    entries, told = match.entries, history(match)
    disputed, subject = entries[dispute.event - 1].event, dispute.event
    if isinstance(disputed, ev.RulingMade) and disputed.event:
        subject = disputed.event
    # Play that was rewound is judged as it stood just before that.
    result, rewound = audit(match), told[subject - 1].rewound_by
    fates = audit(ev.Match(match.id, entries[: rewound - 1])).destructions if rewound else result.destructions
    action = {
        n for n, entry in in_force(entries, rewound and rewound - 1) if entry.action == entries[subject - 1].action
    }
    cards = {card.id for card in told[subject - 1].cards[:1]}
    here = [fate for fate in fates if fate.event in action or subject in fate.evidence]
    own = [f for f in result.findings if {dispute.event, subject} & {f.event, *f.about}]
    own = own or [finding for finding in result.findings if finding.event in action]
    cited = {event for finding in own for event in (finding.event, *finding.about)}
    earlier = [fate for fate in fates if any(f.evidence and f.evidence == fate.evidence for f in own)]
    destructions = [fate for fate in here if fate.card.id in cards] or here or earlier
    findings = [f for f in result.findings if f.kind != "open-point" and (f in own or f.follows in cited)]
    about = {dispute.event, *action, *(finding.event for finding in findings)}
    about |= {dispute.decided or dispute.event}
    claims = {n for n in cited & action if isinstance(entries[n - 1].event, ev.Claimed)}

    def when(number: int) -> tuple[str, int]:
        return getattr(entries[number - 1].event, "at", ""), number

    steps = [Happened(step.event, step.step.at, told[step.event - 1].text, step.void) for step in dispute.history]
    undoing = {told[each - 1].rewound_by for each in about}
    for number, entry in enumerate(entries, 1):
        event = entry.event
        points_here = isinstance(event, ev.RulingMade | ev.NoteAdded | ev.Corrected) and event.event in (None, *about)
        is_another_call = isinstance(event, ev.RulingMade) and event.floor
        if (points_here and not is_another_call) or number in undoing:
            steps.append(Happened(number, when(number)[0], told[number - 1].text))
    # A ruling that had been taken back by then is not the call that is disputed.
    gone = [n for n, by in taken_back(entries, result.disputes).items() if when(by)[0] < dispute.heard[-1].at]
    rulings = [
        n for n, act in disputed_acts(entries, dispute).items() if isinstance(act, ev.RulingMade) and n not in gone
    ]
    calls = [told[number - 1] for number in sorted({dispute.event, *claims, *rulings}, key=when)]
    concerned = [*told[subject - 1].cards, *(card for fate in destructions for card in (fate.card, *fate.sources))]
    printings = Printings(entries)
    return CaseFile(
        match.id,
        player_names(result.players),
        dispute,
        calls,
        destructions,
        findings,
        sorted(steps, key=lambda step: when(step.event)),
        list(dict.fromkeys(filter(None, (printings.of(card.code, card.name) for card in concerned)))),
        result.unread,
        is_a_floor_call=isinstance(disputed, ev.RulingMade) and bool(disputed.floor),
    )
