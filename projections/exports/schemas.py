"""JSON Schemas, made from the Structs that make the JSON."""

from typing import Any

import msgspec
from msgspec import Struct

from ledger.events import Entry
from ledger.events.tournament import TournamentEntry
from ledger.proof.archive import Heading
from ledger.proof.signatures import Signature
from projections.hearing.audit import Audit
from projections.reports.story import Told


class StoredEvent(Struct, forbid_unknown_fields=True):
    """An event of a match. `hash` is its link in the chain, in hex."""

    match: str
    number: int
    hash: str
    entry: Entry


class StoredTournamentEvent(Struct, forbid_unknown_fields=True):
    """An event of a tournament, whose id is in `match`."""

    match: str
    number: int
    hash: str
    entry: TournamentEntry


# What each is of, and the kinds of line that it allows.
SCHEMAS: dict[str, tuple[str, tuple[type, ...]]] = {
    "events": ("A line of a lossless jsonl export", (Heading, StoredEvent, StoredTournamentEvent)),
    "audit": ("An audit, as one line of JSON", (Audit,)),
    "publication": ("A line of a jsonl export in a view, or anonymised", (Heading, Told, Audit, Signature)),
}


def schema(name: str) -> dict[str, Any]:
    title, kinds = SCHEMAS[name]
    lines, definitions = msgspec.json.schema_components(kinds)
    body = lines[0] if len(lines) == 1 else {"anyOf": list(lines)}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": title, **body, "$defs": definitions}
