"""A floor call lives in its address until it is saved, so Back undoes, and a link hands it to another judge."""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Any, get_args
from urllib.parse import urlencode

import msgspec
from msgspec.structs import replace

from cli.web.visit import Visit
from ledger.errors import Refused
from ledger.limits import MEGABYTE
from ledger.messages import Needs
from ledger.names import in_plain_characters
from projections.desk.floor.offers import Offer
from projections.desk.floor.situation import Said, Situation

_KINDS: dict[object, type[Said]] = {kind.__struct_config__.tag: kind for kind in get_args(Said)}
_NUMBERS = ("power", "atk", "def", "cost", "damage", "amount")
_LISTS = {"effect": "on", "substitution": "price", "choice": "cards"}
_TICKS = ("unlisted", "came_later", "untargeted", "can_miss")
# These are about the page and its form, and no field of what is said.
_OTHERS = ("c", "type", "does", "by", "where")
_UNFIT = "this is too long, or is none of the choices"


def packed(situation: Situation) -> str:
    return urlsafe_b64encode(zlib.compress(msgspec.json.encode(situation), 9)).decode().rstrip("=")


def unpacked(text: str) -> Situation:
    try:
        data = zlib.decompressobj().decompress(urlsafe_b64decode(text + "=="), MEGABYTE)
        return msgspec.json.decode(data, type=Situation)
    except (ValueError, zlib.error, msgspec.DecodeError, RecursionError):
        raise Refused("this address is not a whole floor call. Check that all of it was copied") from None


class Links:
    """The addresses that lead on from one situation."""

    def __init__(self, situation: Situation) -> None:
        self.situation, self.packed = situation, packed(situation)

    def page(self, name: str = "", /, **query: object) -> str:
        given = {key: value for key, value in query.items() if value not in (None, "")}
        return f"/floor{name and '/'}{name}?" + urlencode({"c": self.packed, **given}, doseq=True)

    def changed(self, **fields: Any) -> str:
        return Links(replace(self.situation, **fields)).page()

    def saying(self, said: Said, **changes: Any) -> str:
        return Links(self.situation.then(replace(said, **changes))).page()

    def asking(self, said: Said, **changes: Any) -> str:
        """The form for it, filled in as far as it goes."""
        fields = msgspec.to_builtins(replace(said, **changes))
        deeds = fields.pop("does", ())
        fields |= {"does": [deed["what"] for deed in deeds], "by": [deed.get("amount", "") for deed in deeds]}
        return self.page("ask", **fields | {"tags": ", ".join(fields.get("tags", ()))})

    def taking(self, offer: Offer) -> str:
        return self.saying(offer.said) if offer.is_whole else self.asking(offer.said)


def said_in(visit: Visit) -> Said:
    """What a form says."""
    if (kind := visit.text("type").strip()) not in _KINDS:
        raise Refused(_UNFIT, Needs("type"))
    fields: dict[str, Any] = {name: visit.text(name).strip() for name in visit.request.query_params}
    fields = {name: value for name, value in fields.items() if value and name not in _OTHERS}
    fields |= {name: figure(fields[name], name) for name in _NUMBERS if name in fields}
    fields |= {name: True for name in _TICKS if name in fields}
    if kind in _LISTS:
        fields[_LISTS[kind]] = visit.texts(_LISTS[kind])
    if "tags" in fields:
        fields["tags"] = re.split("[,，、]", fields["tags"])
    if kind == "effect":
        deeds = zip(visit.texts("does"), [*visit.texts("by"), *[""] * 10], strict=False)
        fields["does"] = [
            {"what": what, "amount": figure(by or "0", f"by{step}")} for step, (what, by) in enumerate(deeds) if what
        ]
    # One list offers the places, and the monsters that a card can be on or under.
    how, _, what = visit.text("where").partition(":")
    fields |= {how: what} if how in ("place", "on", "under") and what else {}
    return _filled_in(_KINDS[kind], fields)


def _filled_in(kind: type[Said], given: dict[str, Any]) -> Said:
    """One field at a time, so that a refusal can name its own."""
    fields, values = {each.encode_name: each for each in msgspec.structs.fields(kind)}, {}
    for name, value in given.items():
        try:
            values[fields[name].name] = msgspec.convert(value, fields[name].type, strict=False)
        except (KeyError, msgspec.ValidationError):
            raise Refused(_UNFIT, Needs(name)) from None
    for name, field in fields.items():
        if field.required and name not in given:
            raise Refused("this is needed", Needs(name))
    return kind(**values)


def figure(text: str, name: str) -> int:
    digits = re.sub(r"[,\s]", "", in_plain_characters(text))
    if not re.fullmatch("[0-9]{1,9}", digits):
        raise Refused("give a whole number, such as 1500", Needs(name))
    return int(digits)
