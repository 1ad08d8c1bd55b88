"""The `record` command."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import click
from msgspec.structs import replace

from cli import options, playmat
from cli.judge_acts import acknowledge
from cli.terminal import complain, say
from ledger import limits
from ledger.errors import BadInput, Problem
from ledger.readers.text_encoding import decode_text
from projections.desk.desk import Actor
from projections.desk.officiating.recorder import LABEL, Recorder
from projections.desk.officiating.session import NotSaved, Outcomes, Session
from projections.desk.officiating.starter_log import two_names
from projections.reports.snapshot import board_at

_HELP = "Type notation; an empty line finishes an action. You can also type board, undo, help and quit."


@click.command()
@click.argument("match")
@click.option("--rules", metavar="RULE_SET", help="For a new match, instead of typing a rules line.")
@click.option("--players", metavar="'A, B'", help="For a new match, instead of typing a players line.")
@options.judge("Who is recording.")
@options.cards
@options.as_json
def record(match: str, rules: str | None, players: str | None, judge: str, as_json: bool) -> None:
    """Record a match as it is played, at a prompt or from standard input.

    Each action is on disk before it is acknowledged. A card, attack or effect is finished by an empty line, or by
    the next line that is not indented. Run it again with the same MATCH to go on.

    \b
    Example:
      matchledger record round3-table7 --rules zx --players "Aoi, Ren"
    """
    recorder = Recorder(options.desk(write=True, create=True), Actor(judge), match, folder=Path())
    if rules:
        try:
            # It is typed in the notation, since options may follow the name: "ygo loop=send".
            recorder.heading(f"rules {rules}", 0)
        except BadInput as error:
            raise click.BadParameter(str(replace(error.problems[0], file="", place="")), param_hint="--rules") from None
    if players:
        recorder.name_players(two_names(players))
    session = Session(recorder, at_prompt=sys.stdin.isatty())
    for number, text in enumerate(_prompted(session, as_json) if session.at_prompt else _piped(), 1):
        _say(session.take(number, text), as_json)
    _say(session.finish(), as_json)
    if recorder.match is None:
        complain(f"no action was recorded, so {recorder.id} is not in the ledger", "note")
    click.get_current_context().exit(2 if session.gap else 0)


def _say(outcomes: Outcomes, as_json: bool) -> None:
    for outcome in outcomes:
        if isinstance(outcome, NotSaved):
            complain(outcome.problem)
            for text in outcome.lines:
                say(f"not saved: {text}", err=True)
        else:
            acknowledge(outcome, as_json=as_json)


def _prompted(session: Session, as_json: bool) -> Iterator[str]:
    with suppress(ImportError):
        import readline  # noqa: F401  (it gives input() editing and history)
    match = session.recorder.match
    state = f"Going on with {match.id} after event {len(match.entries)}." if match else f"{session.recorder.id} is new."
    say(f"{state} {_HELP}", err=True)
    while True:
        try:
            text = input("... " if session.block else "> ")
        except EOFError:
            return
        except KeyboardInterrupt:
            if not session.block:
                raise
            _say(session.drop(), as_json)
            continue
        word = text.strip().lower()
        if word in ("quit", "exit"):
            return
        if word in ("help", "?"):
            say(f"{_HELP} 'matchledger new' prints a log that shows the notation.", err=True)
        elif word == "undo":
            _say(session.undo(), as_json)
        elif word == "board":
            _say(session.finish(), as_json)
            for line in playmat.mat(board_at(session.recorder.match)) if session.recorder.match else ():
                say(line)
        else:
            yield text


def _is_a_file(stream: BinaryIO) -> bool:
    """Whether the input is a whole file. On Windows even a pipe claims to be seekable, so the file type comes first."""
    try:
        return stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
    except OSError:
        return stream.seekable()


def _piped() -> Iterator[str]:
    stream = sys.stdin.buffer
    if _is_a_file(stream):
        # A whole file, in any encoding. Its empty lines do not end an action, as they do at a prompt.
        data = stream.read(limits.LOG_BYTES + 1)
        if len(data) > limits.LOG_BYTES:
            raise BadInput([Problem(LABEL, "", f"a log can be at most {limits.LOG_BYTES // limits.MEGABYTE} MB")])
        yield from (line if line.strip() else "#" for line in decode_text(data, LABEL).splitlines())
        return
    while line := stream.readline(8 * limits.LINE_CHARACTERS):
        if line.startswith((b"\xff\xfe", b"\xfe\xff")):
            yield from decode_text(line + stream.read(limits.LOG_BYTES), LABEL).splitlines()
            return
        yield decode_text(line, LABEL).rstrip("\r\n")
