"""Dates as people and spreadsheets write them. One that can be read in two ways is never guessed."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import lru_cache

from dateutil.parser import parse, parserinfo

from ledger.messages import Argument, Message, joined
from ledger.names import fold

_MONTHS = (
    *("january janvier januar enero", "february février februar febrero", "march mars märz mrz marzo"),
    *("april avril abril", "may mai mayo", "june juin juni junio", "july juillet juli julio", "august août agosto"),
    *("september septembre septiembre", "october octobre oktober octubre", "november novembre noviembre"),
    "december décembre dezember diciembre",
)
_YEAR_FIRST = re.compile(r"\D*(?:[0-9]{4}[-/. ]+[0-9]{1,2}[-/. ]+[0-9]|[0-9]{8})")
_THREE_NUMBERS = re.compile(r"(?<![0-9:])([0-9]{1,2})[-/. ]+([0-9]{1,2})[-/. ]+([0-9]{1,4})(?![0-9:])")
_EXCEL_DAY_ZERO = date(1899, 12, 30)


class BadDate(ValueError):
    """A date that cannot be read. Its arguments are the cause and a suggestion."""

    def __str__(self) -> str:
        return joined(". ", *self.args)


def _spellings(names: str) -> list[str]:
    """A month's names, whole or cut short. "jui" begins both June and July in French."""
    return [name[:end] for name in names.split() for end in range(3, len(name) + 1) if name[:end] != "jui"]


class _Words(parserinfo):
    MONTHS = [tuple(_spellings(names)) for names in _MONTHS]  # type: ignore[misc]  # noqa: RUF012


def _parsed(text: str, order: str) -> date | None:
    words = _Words(dayfirst=order == "dmy", yearfirst=order == "ymd")
    with suppress(ValueError, ArithmeticError):
        # dateutil takes a missing part from the default, so a whole date is one that two defaults agree on.
        first, second = (parse(text, words, default=datetime(n, n, n), fuzzy=True, ignoretz=True) for n in (1, 3))
        return first.date() if first == second and 1990 <= first.year < 2100 else None
    return None


@lru_cache(maxsize=256)
def _readings(text: str) -> dict[str, date]:
    """Each date that the text could mean, by the order of its parts.

    One that shows its own order has the one key "".
    """
    text = fold(text[:100])
    found: dict[str, date | None] = {}
    # dateutil reads neither a spreadsheet's day number nor 2026年3月14日.
    if re.fullmatch("[0-9]{5}([.,][0-9]+)?", text):
        found[""] = _parsed(str(_EXCEL_DAY_ZERO + timedelta(int(text[:5]))), "ymd")
    elif parts := re.search("([0-9]+) ?[年년] ?([0-9]+) ?[月월] ?([0-9]+)", text):
        found[""] = _in_order("/".join(parts.groups()), "ymd")
    elif _YEAR_FIRST.match(text):
        found[""] = _parsed(text, "ymd")
    elif any(map(_Words().month, re.findall(r"[^\W0-9_]+", text))):
        found[""] = _parsed(text, "dmy")
    elif parts := _THREE_NUMBERS.search(text):
        numbers = "/".join(parts.groups())
        found = {order: _in_order(numbers, order) for order in ("dmy", "mdy", "ymd")}
    return {order: day for order, day in found.items() if day}


def _in_order(numbers: str, order: str) -> date | None:
    """The date in exactly this order, or None. By itself dateutil would silently try another order."""
    day, written = _parsed(numbers, order), dict(zip(order, numbers.split("/"), strict=True))
    return (
        day
        if day and len(written["y"]) in (2, 4) and (day.day, day.month) == (int(written["d"]), int(written["m"]))
        else None
    )


def _likely(text: str) -> dict[str, date]:
    readings = dict(_readings(text))
    # Nobody who writes the month first puts dots between.
    if "dmy" in readings and re.match(r"\s*[0-9]+\.", text):
        readings.pop("mdy", None)
    # 14/03/26 is not taken for a day in 2014. But 26/03/14 may well be one in 2026, and so may 26/03/28 until 2028.
    year_last, today = max((day for order, day in readings.items() if order != "ymd"), default=None), date.today()
    if year_last and "ymd" in readings:
        recent = year_last < readings["ymd"] or year_last > today + timedelta(1)
        if not recent or readings["ymd"] > today + timedelta(366):
            del readings["ymd"]
    return readings


def order_of(texts: Iterable[str]) -> str | None:
    """The one order that fits all of a sheet's dates, if there is only one."""
    orders = {"dmy", "mdy", "ymd"}
    for readings in map(_likely, set(texts)):
        if readings and "" not in readings:
            orders &= readings.keys()
    return orders.pop() if len(orders) == 1 else None


def read_date(text: str, order: str | None = None) -> str:
    """The date in ISO 8601. Raises BadDate if it is unreadable or ambiguous."""
    readings = _readings(text) if order else _likely(text)
    if order and readings and "" not in readings:
        if order not in readings:
            raise BadDate(
                f"'{text}' is no date in the order {order}", Message("Correct it, or ", Argument("date_order"))
            )
        readings = {order: readings[order]}
    if not readings:
        raise BadDate(f"'{text}' is not a date", "Write it as 2026-03-14")
    if len(set(readings.values())) > 1:
        either = " or ".join(f"{day.day} {day:%B %Y} ({order})" for order, day in readings.items())
        orders = joined(" or ", *(Message(Argument("date_order", order)) for order in readings))
        way_out = Message("Say how dates are written (", orders, "), or write it as YYYY-MM-DD")
        raise BadDate(f"the date '{text}' is ambiguous: it may be {either}", way_out)
    return next(iter(readings.values())).isoformat()
