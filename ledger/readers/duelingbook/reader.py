"""A saved file: one replay, a `.dtbatch`, which lists several under `replays`, or a browser's `.har` file."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from ledger import events as ev
from ledger.errors import BadInput, UnknownKind, bad_input
from ledger.readers.duelingbook.browser_files import check_is_no_mistake, replays_in_har
from ledger.readers.duelingbook.match import KINDS, match_of
from ledger.readers.duelingbook.replay import JSON_VALUES, SAVE_AGAIN, ReplayOutline, as_json, parse
from ledger.readers.files import File
from ledger.readers.reader import FormatReader, FoundMatch

REPLAYS_IN_A_BATCH = 2_000
# A batch of the largest size, full of real replays, has about half as many.
_VALUES_IN_A_BATCH = 4 * JSON_VALUES


class _Batch(ReplayOutline):
    replays: Raw = Raw()


class DuelingBookReader(FormatReader):
    def read(self, file: File) -> Iterator[FoundMatch | BadInput]:
        data = file.read()
        text = as_json(data, file.name)
        check_is_no_mistake(text, file.name)
        batch = _batch(text, file.name) or [as_json(each, file.name) for each in replays_in_har(text, file.name)]
        if not batch:
            yield FoundMatch(file.stem, None, _read(text, file.name, data))
        for number, replay in enumerate(batch, 1):
            yield _entry(replay, file, f"replay {number}")


def _batch(text: bytes, file: str) -> list[bytes]:
    """The replays of a batch, or none if the file is not a batch."""
    if b'"replays"' not in text:
        return []
    try:
        batch = msgspec.json.decode(text, type=_Batch)
        if batch.plays or batch.all_plays or not any(key in text for key in (b'"plays"', b'"allPlays"')):
            return []
        if text.count(b",") > _VALUES_IN_A_BATCH:
            raise bad_input(file, "", f"it holds more values than the limit of {_VALUES_IN_A_BATCH:,}")
        replays = msgspec.json.decode(batch.replays, type=list[Raw])
    except (msgspec.DecodeError, RecursionError):
        # Reading it as one replay will report what is wrong.
        return []
    if len(replays) > REPLAYS_IN_A_BATCH:
        raise bad_input(file, "", f"it holds more replays than the limit of {REPLAYS_IN_A_BATCH:,}", "Split it")
    texts = [bytes(replay) for replay in replays]
    return texts if any(b'"play"' in replay or b'"replayId"' in replay for replay in texts) else []


def _entry(text: bytes, file: File, place: str) -> FoundMatch | BadInput:
    try:
        entries = _read(text, file.name, None)
    except UnknownKind:
        return bad_input(file.name, place, "it holds no plays of a duel", SAVE_AGAIN)
    except BadInput as error:
        return BadInput(replace(p, place=", ".join(filter(None, (place, p.place)))) for p in error.problems)
    # Its place in the batch may change, and the duel's number would lead to the players' accounts.
    return FoundMatch(f"{file.stem[:72]}-{ev.Match('', entries).opened.source.sha256[:6]}", None, entries)


def _read(text: bytes, file: str, whole_file: bytes | None) -> list[ev.Entry]:
    """Reads one replay. Raises UnknownKind if this is no DuelingBook replay, and BadInput if it is a damaged one."""
    replay, plays = parse(text, file, KINDS)
    # A batch's entry is known by its plays, so it is the same match in a batch that has grown, and saved alone.
    known_by = _plainly(replay.plays) if whole_file is None or replay.from_a_batch else whole_file
    source = ev.Source("duelingbook", file, hashlib.sha256(known_by).hexdigest())
    return match_of(replay, plays, source, file)


def _plainly(plays: list[Raw]) -> bytes:
    """The plays in a canonical form, which is the same however the JSON was spaced, ordered and escaped."""
    text = msgspec.json.encode(plays)
    # Only a number too large to hold cannot be decoded.
    with suppress(msgspec.DecodeError):
        return msgspec.json.encode(msgspec.json.decode(text), order="sorted")
    return text
