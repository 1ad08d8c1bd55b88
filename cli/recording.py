"""record."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import click

from cli import options
from cli.officials import acknowledge
from cli.terminal import complain, say
from ledger import limits
from ledger.errors import BadInput, Problem
from ledger.readers.notation import HEADINGS, read_lines
from ledger.readers.text import decode_text
from projections.recording import LABEL, Interleaved, Recorder, Saved

# These take lines under them, so they are finished only by what comes next.
_BLOCKS = ("card", "attack", "effect")
_REMARKS = ("ruled", "choose")


class Session:
    """Gathers typed lines into actions."""

    def __init__(self, recorder: Recorder, *, at_prompt: bool, as_json: bool) -> None:
        self.recorder, self.at_prompt, self.as_json = recorder, at_prompt, as_json
        self.block: list[tuple[int, str]] = []
        self.indent = 0
        # The block that a blank line finished, in case more of it follows.
        self.last: tuple[list[tuple[int, str]], Saved] | None = None
        self.replaces: Saved | None = None
        self.refused = False
        self.failed = False

    def take(self, number: int, text: str) -> None:
        problems: list[Problem] = []
        lines = read_lines(text, LABEL, problems, number)
        if not (lines or problems):
            if not text.strip():
                self.finish()
            return
        margin = lines[0].indent if lines else len(text) - len(text.lstrip())
        keyword = lines[0].keyword if lines else ""
        under = margin > self.indent and keyword not in ("card", "attack", "turn", "game", *HEADINGS)
        if under and not self.block and self.last:
            self.block, self.replaces = list(self.last[0]), self.last[1]
        if under and self.block:
            self._add(number, text)
            return
        self.finish()
        self.indent, self.last = margin, None
        if keyword in _REMARKS and self.refused:
            self._refuse(f"{LABEL}, line {number}: the action that it is about was not saved", [(number, text)])
        elif keyword in HEADINGS:
            self._heading(number, text)
        else:
            self._add(number, text)
            if keyword not in _BLOCKS and (lines or self.at_prompt):
                self.finish()

    def _heading(self, number: int, text: str) -> None:
        try:
            self.recorder.heading(text, number)
        except BadInput as error:
            self._refuse(str(error), [])

    def _add(self, number: int, text: str) -> None:
        """At a prompt a faulty line is dropped at once, to be typed again. From a pipe, its whole action is."""
        try:
            if self.at_prompt:
                self.recorder.read([*self.block, (number, text)], before=self.replaces.first if self.replaces else None)
            self.block.append((number, text))
        except BadInput as error:
            complain(f"{error}\nThat line was not taken. Type it again.")

    def finish(self) -> None:
        block, replaces, self.block, self.replaces = self.block, self.replaces, [], None
        if not block or (self.last and block == self.last[0]):
            return
        recorder = self.recorder
        try:
            saved = recorder.save(
                recorder.read(block, before=replaces.first if replaces else None), instead_of=replaces
            )
        except BadInput as error:
            self._refuse(str(error), block)
            return
        except Interleaved as error:
            if not self.at_prompt:
                raise
            self._show(error.theirs)
            self._refuse(f"{error}. Look at the events above, and type it again if it still applies", block)
            return
        self.refused = False
        takes_lines = read_lines(block[0][1], LABEL, [])[0].keyword in _BLOCKS
        self.last = (block, replaces or saved) if takes_lines else None
        self._show(saved)

    def _show(self, saved: Saved) -> None:
        if self.recorder.match and saved.first <= saved.last:
            acknowledge(self.recorder.match, saved.first, as_json=self.as_json, fresh_only=True)

    def _refuse(self, message: str, block: Sequence[tuple[int, str]]) -> None:
        self.failed, self.refused, self.last = True, True, None
        complain(message)
        for _, text in block:
            say(f"not saved: {text}", err=True)


@click.command()
@click.argument("match")
@click.option("--rules", metavar="RULE_SET", help="For a new match, instead of typing a rules line.")
@click.option("--players", metavar="'A, B'", help="For a new match, instead of typing a players line.")
@click.option("--judge", envvar="MATCHLEDGER_JUDGE", default="", metavar="NAME", help="Who is recording.")
@options.cards
@options.as_json
def record(
    match: str, rules: str | None, players: str | None, judge: str, cards: Sequence[Path], as_json: bool
) -> None:
    """Record a match as it is played, at a prompt or from standard input.

    Each action is on disk before it is acknowledged. A card, attack or effect is finished by an empty line, or by
    the next line that is not indented. Run it again with the same MATCH to go on.

    \b
    Example:
      matchledger record round3-table7 --rules zx --players "Aoi, Ren"
    """
    recorder = Recorder(options.open_ledger(write=True, create=True), match, judge=judge, cards=cards)
    for keyword, value in (("rules", rules), ("players", players)):
        if value:
            try:
                recorder.heading(f"{keyword} {value}", 0)
            except BadInput as error:
                raise click.BadParameter(
                    error.problems[0].cause + ". " + error.problems[0].suggestion, param_hint=f"--{keyword}"
                ) from None
    session = Session(recorder, at_prompt=sys.stdin.isatty(), as_json=as_json)
    for number, text in enumerate(_prompted(session) if session.at_prompt else _piped(), 1):
        session.take(number, text)
    session.finish()
    if recorder.match is None:
        complain(f"no action was recorded, so {recorder.id} is not in the ledger", "note")
    click.get_current_context().exit(2 if session.failed and not session.at_prompt else 0)


def _prompted(session: Session) -> Iterator[str]:
    with suppress(ImportError):
        import readline  # noqa: F401  (it gives input() editing and history)
    match = session.recorder.match
    state = f"Going on with {match.id} after event {len(match.entries)}." if match else f"{session.recorder.id} is new."
    say(f"{state} Type notation; an empty line finishes an action. 'board' shows the board, and 'quit' ends.", err=True)
    while True:
        try:
            text = input("... " if session.block else "> ")
        except EOFError:
            return
        word = text.strip().lower()
        if word in ("quit", "exit"):
            return
        if word != "board":
            yield text
            continue
        session.finish()
        if session.recorder.match:
            from cli import playmat
            from projections.snapshot import board_at

            for line in playmat.mat(board_at(session.recorder.match)):
                say(line)


def _piped() -> Iterator[str]:
    stream = sys.stdin.buffer
    if stream.seekable():
        # A whole file, in any encoding. Nobody is waiting on its empty lines, so they finish nothing.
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
