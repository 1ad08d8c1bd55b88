"""What a judge can tap or fill in. Each gives a change to the situation, and never a line of notation."""

import re
from collections.abc import Callable, Sequence
from typing import Any, Literal

import msgspec
from msgspec import Struct

from ledger.errors import Refused
from ledger.messages import Needs
from ledger.names import in_plain_characters
from projections.desk.floor.situation import Change

_UNFIT = "this is too long or too large, or is none of the choices"


class Offer(Struct, frozen=True):
    """One tap. It makes its `changes`, or else `opens` a page that asks for more."""

    words: str
    changes: tuple[Change, ...] = ()
    opens: dict[str, str | int] = {}
    note: str = ""


class Field(Struct, frozen=True):
    # Where its value goes in the change, such as "said/picks/target".
    path: str
    label: str
    kind: Literal["number", "text", "lines", "list", "one", "many", "tick"]
    # Each value, with its words.
    options: Sequence[tuple[str, str]] = ()
    hint: str = ""
    # How many values it needs, and can take.
    least: int = 0
    most: int | None = None


class Form(Struct, frozen=True):
    """Its fields start from the change, and are written into it."""

    change: Change
    fields: Sequence[Field]
    button: str = "Go on"
    # What several fields must add up to.
    total: int | None = None


def values_of(form: Form, field: Field) -> list[str]:
    """What a field shows at first."""
    value: Any = msgspec.to_builtins(form.change, str_keys=True)
    for key in field.path.split("/"):
        value = value.get(key) if isinstance(value, dict) else value[int(key)] if value else None
    return [] if value is None else [str(each) for each in (value if isinstance(value, list | tuple) else [value])]


def filled_in(form: Form, typed: Callable[[str], Sequence[str]]) -> Change:
    """One field at a time, so that a refusal can name its own."""
    whole, change = msgspec.json.decode(msgspec.json.encode(form.change)), form.change
    values = [_value(field, [each.strip() for each in typed(field.path) if each.strip()]) for field in form.fields]
    for field, value in zip(form.fields, values, strict=True):
        *keys, last = field.path.split("/")
        part = whole
        for key in keys:
            part = part[int(key)] if isinstance(part, list) else part.setdefault(key, {})
        if value is None:
            part.pop(last, None)
        else:
            part[int(last) if isinstance(part, list) else last] = value
        try:
            change = msgspec.convert(whole, Change, strict=False, str_keys=True)
        except msgspec.ValidationError:
            raise Refused(_UNFIT, Needs(field.path)) from None
    if form.total is not None and (total := sum(each for each in values if isinstance(each, int))) != form.total:
        raise Refused(f"these add up to {total}, and must add up to {form.total}", Needs(form.fields[-1].path))
    return change


def _value(field: Field, given: list[str]) -> object:
    if len(given) < field.least or len(given) > (len(given) if field.most is None else field.most):
        many = str(field.least) if field.least == field.most else f"{field.least} to {field.most or len(field.options)}"
        raise Refused(f"tick {many} of these" if field.kind == "many" else "this is needed", Needs(field.path))
    if field.options and not set(given) <= {value for value, _ in field.options}:
        raise Refused(_UNFIT, Needs(field.path))
    if field.kind == "many":
        return given
    if field.kind == "number" and given:
        return figure(given[0], field.path)
    if field.kind == "tick":
        return bool(given)
    # A seat is a number, also where it could be a word.
    return None if not given else int(given[0]) if field.options and given[0] in ("0", "1") else given[0]


def figure(text: str, name: str) -> int:
    digits = re.sub(r"[,\s]", "", in_plain_characters(text))
    if not re.fullmatch("[0-9]{1,9}", digits):
        raise Refused("give a whole number, such as 1500", Needs(name))
    return int(digits)
