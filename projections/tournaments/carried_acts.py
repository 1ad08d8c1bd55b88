"""Carries what judges and players added to one match over to the match that counts in its place."""

from collections.abc import Callable

from msgspec.structs import replace

from ledger import events as ev
from projections.model.filing import filed
from projections.model.seat_changes import Seating
from projections.model.substitution import seats_swapped

# Says whether an act goes along, given the act and the event that it points at.
ActFilter = Callable[[ev.AnyEvent, ev.AnyEvent | None], bool]
_POINTING = ev.RulingMade | ev.NoteAdded | ev.DisputeOpened
_STEPS = ev.DisputeDecided | ev.DisputeAppealed | ev.DisputeWithdrawn


def everything(_act: ev.AnyEvent, _about: ev.AnyEvent | None) -> bool:
    return True


def all_but_play(act: ev.AnyEvent, about: ev.AnyEvent | None) -> bool:
    """Chooses the acts that are not about the play. A player's own account goes with them, whatever it is about."""
    is_account = isinstance(act, ev.NoteAdded) and act.player is not None
    return is_account or about is None or isinstance(about, ev.MatchFiled | ev.MatchOpened)


def all_but_penalties(act: ev.AnyEvent, _about: ev.AnyEvent | None) -> bool:
    return not isinstance(act, ev.PenaltyGiven)


def accounts_of(seat: int) -> ActFilter:
    return lambda act, _: isinstance(act, ev.NoteAdded | ev.RulingMade) and act.player == seat


def penalties_of(seat: int) -> ActFilter:
    return lambda act, _: isinstance(act, ev.PenaltyGiven) and act.player == seat


def acts_in(entries: list[ev.Entry]) -> dict[int, ev.Annotation]:
    """The acts that still belong to this match. A ruling for the whole tournament belongs to the tournament."""
    moved = set(filed(entries).moved or ())
    acts = ((number, entry.event) for number, entry in enumerate(entries, 1) if isinstance(entry.event, ev.Annotation))
    return {n: act for n, act in acts if act.at and act.at not in moved and not getattr(act, "tournament", None)}


def chosen(entries: list[ev.Entry], choice: ActFilter) -> dict[int, ev.Annotation]:
    """The acts to carry, each with its player's present seat.

    A step follows its dispute, and an act follows the act that it is about.
    """
    found: dict[int, ev.Annotation] = {}
    acts, disputes = acts_in(entries), set[str]()
    seating = Seating(entries)
    for number, act in ((number, seating.reseated(act)) for number, act in acts.items()):
        about = act.event if isinstance(act, _POINTING) else None
        if isinstance(act, _STEPS):
            goes = act.dispute in disputes
        else:
            goes = about in found if about in acts else choice(act, entries[about - 1].event if about else None)
        if goes:
            found[number] = act
            disputes |= {act.dispute} if isinstance(act, ev.DisputeOpened) else set()
    return found


def carried(
    source: ev.Match, acts: dict[int, ev.Annotation], target: list[ev.Entry], names: tuple[str, str], *, turned: bool
) -> list[ev.AnyEvent]:
    """The events that the target lacks. They keep their times, so copies that do this apart merge into one."""
    known = {at: n for n, entry in enumerate(target, 1) if (at := getattr(entry.event, "at", ""))}
    numbers: dict[int, int] = {}
    lacking: list[ev.AnyEvent] = []

    def add(event: ev.AnyEvent) -> int:
        lacking.append(seats_swapped(event) if turned else event)
        return len(target) + len(lacking)

    for number, act in acts.items():
        if act.at in known:
            numbers[number] = known[act.at]
            continue
        if isinstance(act, _POINTING) and (about := act.event):
            subject = source.entries[about - 1].event
            if about not in numbers and isinstance(subject, ev.MatchFiled) and subject.reported and subject.at:
                numbers[about] = known.get(subject.at) or add(ev.MatchFiled(reported=subject.reported, at=subject.at))
            elif about not in numbers and not isinstance(act, ev.NoteAdded):
                text = f"This stands for event {about} of the table's earlier record."
                numbers[about] = add(ev.NoteAdded("matchledger", act.at, text, public=True))
            act = replace(act, event=numbers.get(about))
        # A call names the cards of the other record.
        act = replace(act, call=None) if isinstance(act, ev.RulingMade | ev.DisputeDecided) else act
        if isinstance(act, ev.RulingMade) and act.floor:
            act = replace(act, floor=replace(act.floor, events=0))
        seat = act.penalised if isinstance(act, ev.DisputeDecided) else getattr(act, "player", None)
        numbers[number] = add(act if seat is None else replace(act, name=names[seat ^ turned]))
    return lacking
