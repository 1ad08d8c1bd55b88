"""Dates as people and spreadsheets write them. One that can be read in two ways is never guessed."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta

from ledger.names import fold

_MONTHS = (
    *("january janvier januar enero", "february février februar febrero", "march mars märz mrz marzo"),
    *("april avril abril", "may mai mayo", "june juin juni junio", "july juillet juli julio", "august août agosto"),
    *("september septembre septiembre", "october octobre oktober octubre", "november novembre noviembre"),
    "december décembre dezember diciembre",
)
_CLOCK = re.compile(r"(?<![0-9:])[0-9]{1,2}:[0-9]{2}(:[0-9]{2}([.,][0-9]+)?)? ?([ap]m)? ?(z|utc|[-+][0-9:]{2,5}$)?")
_WEEKDAY = re.compile(r"\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*|\(\w\)|\w曜日")
_EXCEL_DAY_ZERO = date(1899, 12, 30)


class BadDate(ValueError):
    """Its arguments are the cause and the way out."""

    def __str__(self) -> str:
        return ". ".join(self.args)


def _day(year: str, month: str | int, day: str) -> date | None:
    with suppress(ValueError, OverflowError):
        found = date(int(year) + 2000 * (len(year) == 2), int(month), int(day))
        return found if len(year) in (2, 4) and 1990 <= found.year < 2100 else None
    return None


def _month(word: str) -> int | None:
    months = [n for n, names in enumerate(_MONTHS, 1) if any(name.startswith(word) for name in names.split())]
    return months[0] if len(months) == 1 and len(word) >= 3 else None


def _readings(text: str) -> dict[str, date]:
    """By the order of the parts. A date that says its own order has the one key ""."""
    text = _WEEKDAY.sub(" ", _CLOCK.sub(" ", fold(text[:100]))).strip()
    numbers, months = re.findall("[0-9]+", text), [m for m in map(_month, re.findall(r"[^\W0-9_]+", text)) if m]
    found: dict[str, date | None] = {}
    if re.fullmatch("[0-9]{5}([.,][0-9]+)?", text):
        day = _EXCEL_DAY_ZERO + timedelta(int(text[:5]))
        found[""] = _day(str(day.year), day.month, str(day.day))
    elif re.fullmatch("[0-9]{8}(t[0-9]{4,6}z?)?", text):
        found[""] = _day(text[:4], text[4:6], text[6:8])
    elif len(months) == 1 and len(numbers) == 2:
        day_of, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
        found[""] = _day(year, months[0], day_of)
    elif len(numbers) == 3 and (len(numbers[0]) == 4 or "年" in text):
        found[""] = _day(*numbers)
    elif len(numbers) == 3 and not months:
        a, b, c = numbers
        found = {"dmy": _day(c, b, a), "mdy": _day(c, a, b), "ymd": _day(a, b, c) if len(c) < 3 else None}
    return {order: day for order, day in found.items() if day}


def _likely(text: str) -> dict[str, date]:
    readings = _readings(text)
    # Nobody who writes the month first puts dots between.
    if "dmy" in readings and re.match(r"\s*[0-9]+\.", text):
        readings.pop("mdy", None)
    # 14/03/26 is not taken for a day in 2014, but 26/03/14 may well be one in 2026.
    year_last = [day for order, day in readings.items() if order != "ymd"]
    if year_last and "ymd" in readings and not max(year_last) < readings["ymd"] <= date.today() + timedelta(366):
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
    """In ISO 8601."""
    readings = _readings(text) if order else _likely(text)
    if order and readings and "" not in readings:
        if order not in readings:
            raise BadDate(f"'{text}' is no date in the order {order}", "Correct it, or `date_order`")
        readings = {order: readings[order]}
    if not readings:
        raise BadDate(f"'{text}' is not a date", "Write it as 2026-03-14")
    if len(set(readings.values())) > 1:
        either = " or ".join(f"{day.day} {day:%B %Y} ({order})" for order, day in readings.items())
        orders = " or ".join(f"`date_order {order}`" for order in readings)
        way_out = f"Say how dates are written ({orders}), or write it as YYYY-MM-DD"
        raise BadDate(f"the date '{text}' is ambiguous: it may be {either}", way_out)
    return next(iter(readings.values())).isoformat()
