"""Event numbers, times and days: finding an event, the match as it was known at some moment, and timing an act."""

import re
from datetime import UTC, date, datetime, timedelta
from os import urandom

from ledger.errors import NotFound
from ledger.events import Match
from ledger.proof.chain import now

_HOW = "Give an event number, or a time such as 2026-03-14, '2026-03-14 15:04' or 2026-03-14T15:04:00+09:00"


class NotYet(NotFound):
    """The ledger did not have the match at that time."""


def event_number(match: Match, event: int | str) -> int:
    """Checks an event's number against the match. It also takes the `e18` and `#e18` of a page's links."""
    digits = str(event).strip().lower().lstrip("#e")
    if not (digits.isdecimal() and len(digits) < 10 and 1 <= int(digits) <= len(match.entries)):
        raise NotFound(f"{match.id} has no event {event}. Its events are 1 to {len(match.entries)}")
    return int(digits)


def as_of(match: Match, moment: int | str | datetime | None) -> Match:
    """The match as the ledger had it at that moment.

    A time with no offset is UTC. A day, minute or second counts to its end.
    """
    if moment is None:
        return match
    if isinstance(moment, int) or (isinstance(moment, str) and re.fullmatch(r"#?e?\d{1,7}", moment.strip())):
        known = event_number(match, moment)
    else:
        known = _events_by(match, moment)
    entries = match.entries
    if known == len(entries):
        return match
    return Match(match.id, entries[:known], mid_action=entries[known].action == entries[known - 1].action)


def _events_by(match: Match, moment: str | datetime) -> int:
    if not match.entries[0].recorded_at:
        raise NotFound(f"{match.id} is read from a file, so no ledger knew it at any time. Give an event number")
    time = moment if isinstance(moment, datetime) else _end_of(moment.strip().removesuffix("UTC").strip())
    try:
        limit = (time.astimezone(UTC) if time.tzinfo else time).replace(tzinfo=None).isoformat(timespec="microseconds")
    except OverflowError:
        raise NotFound(f"'{moment}' is not a moment. {_HOW}") from None
    late = (number for number, entry in enumerate(match.entries) if entry.recorded_at > f"{limit}Z")
    if known := next(late, len(match.entries)):
        return known
    raise NotYet(
        f"the ledger did not have {match.id} yet: it was first stored at {clock(match.entries[0].recorded_at)}"
    )


def _end_of(text: str) -> datetime:
    try:
        time = datetime.fromisoformat(text)
        clock_part = re.split(r"[-+Z]", text[11:])[0].strip()
        unit = {0: timedelta(days=1), 5: timedelta(minutes=1), 8: timedelta(seconds=1)}.get(len(clock_part))
        return time + unit - timedelta(microseconds=1) if unit else time
    except (ValueError, OverflowError):
        raise NotFound(f"'{text}' is not a moment. {_HOW}") from None


def stamp(match: Match) -> str:
    """The time for a new act: now, or just after the last act if a clock is behind, since acts count in time order."""
    return stamp_after(max(str(getattr(entry.event, "at", "")) for entry in match.entries))


def stamp_after(last: str) -> str:
    if last < (present := now()):
        return present
    # Two copies that both go on from that act must not arrive at the same time.
    moment = timedelta(microseconds=1 + int.from_bytes(urandom(2)))
    try:
        return f"{datetime.fromisoformat(last) + moment:%Y-%m-%dT%H:%M:%S.%fZ}"
    except (ValueError, OverflowError):
        return present


def clock(time: str) -> str:
    """A stored time, as it is shown to people."""
    return f"{time[:10]} {time[11:19]} UTC" if time else ""


def on_other_days(first: str | None, second: str | None) -> bool:
    """Whether two dates are more than a day apart.

    One day is allowed, as a replay's clock may be in another time zone.
    """
    try:
        return bool(first and second and abs(date.fromisoformat(first) - date.fromisoformat(second)).days > 1)
    except ValueError:
        return False
