"""Parses a replay's JSON into its header and its plays."""

import re
from collections.abc import Collection
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Raw, Struct, field

from ledger import limits
from ledger.errors import BadInput, UnknownKind, bad_input
from ledger.readers.duelingbook.play_names import usual_name
from ledger.readers.text_encoding import decode_text

# A play is stored as one event, which must fit a line of an export however it is escaped.
PLAY_BYTES = limits.EXPORT_LINE_BYTES // 8
# A real replay has about 25 for each event. Counted first, so that parsing cannot exhaust memory.
JSON_VALUES = 10 * limits.EVENTS_IN_A_MATCH
SAVE_AGAIN = "Save the replay again"
_PAST_FIREFOX = f"{SAVE_AGAIN}. Firefox keeps only 1 MB until you set devtools.netmonitor.responseBodyLimit to 0"

ShortText = Annotated[str, Meta(max_length=200)]
WholeNumber = Annotated[int, Meta(ge=0, le=limits.FIGURE)]
SignedNumber = Annotated[int, Meta(ge=-limits.FIGURE, le=limits.FIGURE)]
PrintedValue = str | int | None


class Face(Struct, gc=False):
    """What is printed on a card. `object_id` tells one owner's physical copies apart."""

    name: ShortText | None = None
    object_id: int | None = None
    serial_number: PrintedValue = None
    card_type: str | None = None
    type: str | None = None
    monster_color: str | None = None
    pendulum: int | bool | None = None
    atk: PrintedValue = None
    defense: PrintedValue = field(default=None, name="def")
    effect: str | None = None
    pendulum_effect: str | None = None
    # Only a card's description has these, so one in an odd form must not cost the play.
    attribute: Any = None
    ability: Any = None
    level: Any = None
    scale: Any = None


class PlayLog(Struct, gc=False):
    username: str | None = None
    public_log: str | None = None


class SitePlayer(Struct, gc=False):
    """A player in the header. `start` is the first handle of the Main Deck; those of the Extra Deck follow."""

    username: ShortText | None = None
    start: int | None = None
    main_total: WholeNumber | None = None
    extra_total: WholeNumber | None = None


class SitePlay(Struct, gc=False):
    play: str
    seconds: int | float | None = None
    username: ShortText | None = None
    log: PlayLog | list[PlayLog] | None = None
    id: int | None = None
    start_id: int | None = None
    end_id: int | None = None
    attacking_id: int | None = None
    attacked_id: int | None = None
    card: Face | None = None
    cards: list[Face | None] | None = None
    zone: str | None = None
    prev: list[int] | None = None
    hand: list[int] | None = None
    deck: list[int] | None = None
    order: list[ShortText] | None = None
    player1: SitePlayer | ShortText | None = None
    player2: SitePlayer | ShortText | None = None
    winner: str | None = None
    targeted_username: str | None = None
    admin: int | bool | None = None
    message: str | None = None
    amount: SignedNumber | None = None
    life: SignedNumber | None = None
    total: WholeNumber | None = None
    atk: PrintedValue = None
    defense: PrintedValue = field(default=None, name="def")
    result: PrintedValue = None
    date: str | None = None
    # Of a loss or a cancellation: "game" or "match".
    type: PrintedValue = None
    reason: PrintedValue = None
    face_down: int | bool | None = None
    # Ours, not the file's: why the other fields could not be read.
    fault: str = field(default="", name=" fault")

    @property
    def sentence(self) -> str:
        """What both players read in the log."""
        return (self.log.public_log or "") if isinstance(self.log, PlayLog) else ""


class Replay(Struct):
    # `parse` fills in these two.
    plays: list[Raw] = field(default_factory=list, name=" plays")
    from_a_batch: bool = field(default=False, name=" batch")
    player1: SitePlayer | None = None
    player2: SitePlayer | None = None
    date: str | None = None
    format: str | None = None
    logs: list[PlayLog] | None = None
    tag_duel: bool | None = None
    # Under the rules that have Link Monsters, the Pendulum Zones are the outer Spell & Trap Zones.
    links: bool | None = None


class ReplayOutline(Struct):
    plays: Raw = Raw()
    # A batch's entry has the whole duel here, and only a part of it in `plays`.
    all_plays: Raw = field(default=Raw(), name="allPlays")


class _Kind(Struct):
    play: str


_PLAY = msgspec.json.Decoder(SitePlay, strict=False)
_PLAYS: msgspec.json.Decoder[list[Raw] | None] = msgspec.json.Decoder(list[Raw] | None)
_ESCAPE = re.compile(rb"\\(?:ud[89ab]..\\ud[c-f]..|(ud[89a-f]..)|\\)", re.IGNORECASE)
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
_ACCOUNT = frozenset(
    ("user_id", "rating", "experience", "pic", "default_pic", "sleeve", "nsfw", "password", "replayId", "duel_id")
)


def as_json(data: bytes, file: str) -> bytes:
    """The file in well-formed UTF-8."""
    text = decode_text(data, file).encode()
    if b"\\ud" not in text and b"\\uD" not in text:
        return text
    # A chat line cut in the middle of an emoji leaves half of a surrogate pair.
    return _ESCAPE.sub(lambda escape: rb"\ufffd" if escape[1] else escape[0], text)


def parse(text: bytes, file: str, kinds: Collection[str]) -> tuple[Replay, list[SitePlay]]:
    """The replay and its plays. JSON without a play of one of these `kinds` is refused as another program's."""
    outline = _outline(text, file)
    try:
        replay = msgspec.json.decode(text, type=Replay, strict=False)
        replay.plays = _listed(outline.all_plays)
        replay.from_a_batch = bool(replay.plays)
        replay.plays = replay.plays or _listed(outline.plays)
    except msgspec.DecodeError as error:
        raise bad_input(file, "header", f"the replay is damaged ({error})", SAVE_AGAIN) from None
    if replay.tag_duel:
        raise bad_input(file, "header", "it is a tag duel, and only duels between two players can be read")
    if len(replay.plays) > limits.EVENTS_IN_A_MATCH:
        raise bad_input(file, "", f"it has more plays than the limit of {limits.EVENTS_IN_A_MATCH:,}")
    if not any(_kind(raw) in kinds for raw in replay.plays):
        raise _no_replay(file)
    return replay, [_play(raw, file, index) for index, raw in enumerate(replay.plays)]


def _listed(plays: Raw) -> list[Raw]:
    return (_PLAYS.decode(plays) if plays else None) or []


def kept(raw: Raw) -> str:
    """A play as the file has it, without account details."""
    try:
        play = msgspec.json.decode(raw)
    except msgspec.DecodeError:
        # Only a number too large to hold gets here.
        return ""
    # On a play that ends a game, `id` is the duel's number.
    if "over" in play:
        play.pop("id", None)
    return msgspec.json.encode(_without_accounts(play)).decode()


def _without_accounts(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_accounts(inner) for key, inner in value.items() if key not in _ACCOUNT}
    return [_without_accounts(inner) for inner in value] if isinstance(value, list) else value


def _outline(text: bytes, file: str) -> ReplayOutline:
    try:
        outline = msgspec.json.decode(text, type=ReplayOutline)
    except msgspec.ValidationError:
        raise _no_replay(file) from None
    except (msgspec.DecodeError, RecursionError) as error:
        if not any(key in text for key in (b'"plays"', b'"allPlays"', b'"player1"')):
            raise _no_replay(file) from None
        if isinstance(error, RecursionError):
            raise _too_deep(file) from None
        way_out = _PAST_FIREFOX if len(text) >= limits.MEGABYTE else SAVE_AGAIN
        raise bad_input(file, "", f"the replay is damaged or cut short ({error})", way_out) from None
    if not (outline.plays or outline.all_plays) or not (b'"play"' in text or b'"player1"' in text):
        raise _no_replay(file)
    if text.count(b",") > JSON_VALUES:
        raise bad_input(file, "", f"it holds more values than the limit of {JSON_VALUES:,}")
    if _nests_too_deep(text):
        raise _too_deep(file)
    return outline


def _no_replay(file: str) -> UnknownKind:
    return UnknownKind(f'{file}: it is not a DuelingBook replay, which is a JSON object with a list of "plays"')


def _too_deep(file: str) -> BadInput:
    return bad_input(file, "", f"it is nested deeper than the limit of {limits.NESTING} levels", SAVE_AGAIN)


def _nests_too_deep(text: bytes) -> bool:
    """Whether well-formed JSON nests past the limit. It peels the brackets outside strings off, a level at a time."""
    marks = text.replace(b"\\\\", b"").replace(b'\\"', b"").translate(bytes.maketrans(b"{}", b"[]"), _NOT_STRUCTURE)
    brackets = re.sub(rb'"[^"]*"', b"", marks.replace(b'""', b""))
    for _ in range(limits.NESTING):
        brackets = brackets.replace(b"[]", b"")
    return bool(brackets)


def _play(raw: Raw, file: str, index: int) -> SitePlay:
    if len(raw) > PLAY_BYTES:
        raise bad_input(file, f"play {index}", f"it is longer than the limit of {PLAY_BYTES:,} bytes", SAVE_AGAIN)
    try:
        play = _PLAY.decode(raw)
    except msgspec.DecodeError as error:
        if (kind := _kind(raw)) is None:
            raise bad_input(file, f"play {index}", "it does not say what kind of play it is", SAVE_AGAIN) from None
        return SitePlay(kind, fault=str(error))
    play.play = usual_name(play.play)
    return play


def _kind(raw: Raw) -> str | None:
    try:
        return usual_name(msgspec.json.decode(raw, type=_Kind).play)
    except msgspec.DecodeError:
        return None
