"""Times on a simulator's clock, which starts with the match and runs through all of its games."""

import re

from ledger import events as ev

# Minutes and seconds as in the site's own log, with or without its brackets, or with hours before them.
_TIME = re.compile(r"\[?(?:(\d{1,3}):(?=[0-5]\d:))?(\d{1,5}):([0-5]\d)\]?")


def duel_time(second: int | None) -> str:
    """A time or a length as players write it, such as 4:47 or 72:05. Empty for None."""
    return "" if second is None else f"{second // 60}:{second % 60:02}"


def time_of(match: ev.Match, event: int) -> str:
    """When an event happened. Empty if its source has no clock, or if it was added afterwards."""
    return duel_time(match.entries[event - 1].second)


def second_of(time: str) -> int | None:
    """Reads 4:47, [4:47] or 1:12:05. None if it is no such time."""
    found = _TIME.fullmatch(time.strip())
    return found and int(found[1] or 0) * 3600 + int(found[2]) * 60 + int(found[3])
