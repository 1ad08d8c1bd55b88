"""Exports. Events are changed and the chain is sealed again, as anybody can do, so that they reach the rules."""

import json
from contextlib import suppress

import msgspec
from msgspec import inspect as kinds

from ledger import events as ev
from ledger.errors import BadInput
from ledger.events import words
from ledger.proof import chain
from ledger.proof.archive import export_lines
from projections.intake.reader import read_matches
from tests.cli_runner import EXAMPLES
from tests.fuzz import notation
from tests.fuzz.target import Target
from tests.logs import match_of

ENTRY = kinds.type_info(ev.Entry)
EVENTS = ENTRY.fields[0].type
BY_TAG = {kind.tag: kind for kind in EVENTS.types}
PLACES = ("a1", "b2", "m1", "m3", "s1", "field", *words.ZX_PILES, *words.YGO_PILES, "material", "no-zone", "gone")
WORDS = (*PLACES, "", "self", "own", "other", "ygo", "zx", "\x1b[2J", "2026-03-14T10:00:00Z")
CARD_FIELDS = ("card", "cards", "source", "sources", "attacker", "target", "monster", "host", "saves")


def exported(match, payloads):
    return b"".join(export_lines(match, chain.seal(chain.start_of(match), 1, payloads)))


def samples():
    matches = read_matches(EXAMPLES / "duel.yrpX") + read_matches(EXAMPLES / "tournament" / "table2.json")
    for log in notation.samples():
        # Some rulings are that a play cannot be made.
        with suppress(BadInput):
            matches.append(match_of(log.decode()))
    return [exported("fuzz", map(msgspec.json.encode, match.entries)) for match in matches]


def invented(chance, kind, cards, name="", depth=0):
    """A value of the right type, with no regard for sense."""

    def part(inner, name=name):
        return invented(chance, inner, cards, name, depth + 1)

    match kind:
        case kinds.StructType():
            fields = [each for each in kind.fields if each.required or chance.random() < 0.5 - depth / 15]
            tag = {kind.tag_field: kind.tag} if kind.tag else {}
            return tag | {each.encode_name: part(each.type, each.name) for each in fields}
        case kinds.UnionType():
            return part(chance.choice(kind.types))
        case kinds.LiteralType():
            return chance.choice(kind.values)
        case kinds.TupleType():
            return [part(each) for each in kind.item_types]
        case kinds.VarTupleType():
            return [part(kind.item_type) for _ in range(chance.randrange(3))]
        case kinds.IntType():
            number = chance.choice((0, 1, 1, 2, -1, chance.randrange(40), chance.randrange(40), 2000, 2**40, 2**70))
            return min(max(number, number if kind.ge is None else kind.ge), kind.le or number + 1)
        case kinds.BoolType():
            return chance.random() < 0.5
        case kinds.StrType():
            return chance.choice(cards if name in CARD_FIELDS and chance.random() < 0.9 else WORDS)
    return None


def change(chance, data, scramble):
    try:
        entries = [json.loads(line)["entry"] for line in data.splitlines()[1:]]
        types = [BY_TAG[entry["event"]["type"]] for entry in entries]
    except (ValueError, LookupError, TypeError, RecursionError):
        types = []
    if len(types) < 3:
        return scramble(data)
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(entries))
        entry, event = entries[at], entries[at]["event"]
        cards = [each["event"]["card"] for each in entries[: at + 1] if each["event"].get("card")][-8:] or ["nobody"]
        match chance.randrange(7):
            case 0 if at:
                del entries[at]
            case 1:
                entries.insert(chance.randint(1, len(entries)), dict(entry))
            case 2:
                field = chance.choice(ENTRY.fields[1:])
                entry[field.encode_name] = invented(chance, field.type, cards)
            case 3 | 4 if fields := BY_TAG[event["type"]].fields:
                field = chance.choice(fields)
                event[field.encode_name] = invented(chance, field.type, cards, field.name)
            case _:
                action = chance.choice((entry.get("action", 0), 999))
                entries.insert(at + 1, {"event": invented(chance, EVENTS, cards), "action": action})
    payloads = [json.dumps(entry).encode() for entry in entries]
    return exported("fuzz", payloads)


TARGET = Target("fuzz.jsonl", samples, change)
