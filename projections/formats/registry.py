"""Each source format, by the name that its matches store."""

import re
from collections.abc import Callable
from functools import cache
from pkgutil import resolve_name

from ledger import events as ev
from ledger.names import fold
from projections.formats.format import Format
from projections.judges.judge import Judge
from projections.model.board import Board, BrokenRecord
from projections.rules.game import RuleSet
from projections.rules.games import rule_set
from projections.rules.ygo.game import YGO


def _looks_like_a_log(text: str, suffix: str) -> bool:
    """Whether the text has two of a log's own lines. Prose that happens to start a line with "rules" has only one."""
    signs = (r"rules:? (zx|z/x|ygo)\S*( |$)", r"players:? .*,", r"card .*owner ?=")
    if suffix == ".cards" or text.lstrip().startswith("{"):
        return False
    lines = [fold(line) for line in text.splitlines()]
    markdown = any(line.startswith("```") for line in lines)
    return not markdown and sum(any(re.match(sign, line) for line in lines) for sign in signs) >= 2


def _looks_like_duelingbook(text: str, suffix: str) -> bool:
    # The reader says what to save in place of the replay's own page.
    if text.lstrip().startswith("<"):
        return "//www.duelingbook.com/" in text
    return text.lstrip().startswith("{") and (suffix != ".jsonl" or '"plays"' in text)


@cache
def _judge_named(name: str) -> Callable[[RuleSet, Board], Judge]:
    """A judge is named and not imported, so that a command loads only those of the matches that it opens."""
    judge: type[Judge] = resolve_name(f"projections.judges.{name}")
    return judge


def _of_yugioh(judge: str) -> Callable[[ev.MatchOpened, Board], Judge]:
    def seated(opened: ev.MatchOpened, board: Board) -> Judge:
        rules = rule_set(opened.rules, opened.options)
        if rules.game is not YGO:
            raise BrokenRecord(f"a Yu-Gi-Oh! replay cannot be judged under {rules.name}")
        return _judge_named(judge)(rules, board)

    return seated


LOG = Format(
    title="match log",
    fits=_looks_like_a_log,
    suffixes=(".match",),
    reader="projections.intake.logs:LogReader",
    judge=lambda opened, board: _judge_named("log.judge:LogJudge")(rule_set(opened.rules, opened.options), board),
    checked=(
        "battles, destructions, triggers and the table's calls, for the cards and abilities in the log",
        "the activation of printed effects",
    ),
    unchecked=("whether each Summon, attack and typed effect was allowed",),
    written=True,
    states_causes=True,
)
EDOPRO = Format(
    title="EDOPro replay",
    article="an",
    as_a_file="an EDOPro .yrpX replay",
    marks=(b"yrpX", b"yrp1", b"yrp2"),
    suffixes=(".yrpx", ".yrp", ".yrp3d"),
    reader="ledger.readers.edopro.replay:EdoproReader",
    judge=_of_yugioh("edopro.judge:EdoproJudge"),
    checked=("battles against their figures, and the engine's causes of destruction against the rules",),
    unchecked=("continuous effects, which the replay does not record", "whether each play was legal"),
    has_engine=True,
    ids_betray_deck=True,
    lacks_names=True,
)
DUELINGBOOK = Format(
    title="DuelingBook replay",
    fits=_looks_like_duelingbook,
    reader="ledger.readers.duelingbook.reader:DuelingBookReader",
    judge=_of_yugioh("duelingbook.judge:DuelingBookJudge"),
    checked=(),
    unchecked=("whether any play was right, as a DuelingBook replay never says why a card moved",),
    screened=("for notes only, life against attacks, losers that stayed and destruction triggers",),
    moved_by_hand=True,
    saved_in_many_ways=True,
    ids_betray_deck=True,
)
SHEET = Format(
    title="pairings sheet",
    judge=lambda opened, board: Judge(rule_set(opened.rules), board),
    checked=(),
    unchecked=("any play, as the match is only reported",),
    has_play=False,
)
# Every match names a rule set, and a sheet does not say which. This one is never applied to it, nor shown.
NO_PLAY_RULES = YGO.id
# A file that fits several is of the first.
FORMATS = {"log": LOG, "edopro": EDOPRO, "duelingbook": DUELINGBOOK, "sheet": SHEET}


def format_of(opened: ev.MatchOpened) -> Format:
    return FORMATS[opened.source.kind]
