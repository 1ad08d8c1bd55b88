"""Gathers typed lines into actions, and has the recorder save them."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from ledger.errors import BadInput, Problem
from ledger.messages import Message
from ledger.readers.notation import ANSWERABLE, BLOCKS, HEADINGS, Line, read_lines, statement_of
from ledger.readers.notation.steps import EFFECT_STEPS, GRANTED, ORDERS
from projections.desk.acts import Saved
from projections.desk.officiating.recorder import LABEL, Interleaved, Recorder, Span

_REMARKS = ("ruled", "choose")
_ONLY_UNDER = (*EFFECT_STEPS, *GRANTED, *ORDERS)


class NotSaved(Struct, frozen=True):
    problem: str
    lines: Sequence[str] = ()


Outcomes = Iterator[Saved | NotSaved]


class Session:
    """A recording session. Each step gives its outcomes as they come, and goes no further than they are taken."""

    def __init__(self, recorder: Recorder, *, at_prompt: bool) -> None:
        self.recorder, self.at_prompt = recorder, at_prompt
        self.block: list[tuple[int, str]] = []
        self.indent = 0
        # The block that a blank line finished, in case more of it follows.
        self.last: tuple[list[tuple[int, str]], Span] | None = None
        self.replaces: Span | None = None
        self.refused = False
        # From a pipe: the first line that was refused.
        self.gap: int | None = None
        self.saved_any = self.headed = False

    def take(self, number: int, text: str) -> Outcomes:
        problems: list[Problem] = []
        lines = read_lines(text, LABEL, problems, number)
        if not (lines or problems):
            if not text.strip():
                yield from self.finish()
            return
        margin = lines[0].indent if lines else len(text) - len(text.lstrip())
        keyword = statement_of(lines[0]) if lines else ""
        if self.at_prompt and self.block and margin <= self.indent and keyword in _ONLY_UNDER:
            # It can stand nowhere else, so the indentation was only forgotten.
            last = read_lines(self.block[-1][1], LABEL, [])[0]
            margin = last.indent + 2 * (statement_of(last) in BLOCKS)
            text = " " * margin + text.lstrip()
        under = margin > self.indent and keyword not in ("card", "has", "attack", "turn", "game", *HEADINGS)
        if under and not self.block and self.last:
            self.block, self.replaces = list(self.last[0]), self.last[1]
        if under and self.block:
            yield from self._add(number, text)
            return
        yield from self.finish()
        self.indent, self.last = margin, None
        if keyword in _REMARKS and self.refused:
            yield self._refuse(f"{LABEL}, line {number}: the action that it is about was not saved", [(number, text)])
        elif keyword in ("card", "has") and not (self.at_prompt or self.saved_any) and self._is_declared(lines[0]):
            cause = f"{self.recorder.id} has this card already, so this looks like what is recorded. Nothing was saved"
            raise BadInput([Problem(LABEL, f"line {number}", cause, "Give only the lines that are new")])
        elif keyword in HEADINGS:
            self.headed |= keyword == "players"
            yield from self._heading(number, text)
        else:
            yield from self._add(number, text)
            if keyword not in BLOCKS and (lines or self.at_prompt):
                yield from self.finish()

    def _is_declared(self, line: Line) -> bool:
        if line.keyword == "card":
            return len(line.words) > 1 and self.recorder.has_card(line.words[1].text)
        # A second copy can come into play, but not at the top of a whole log.
        words = [word.text for word in line.words[[word.key for word in line.words].index("has") + 1 :]]
        return self.headed and any(self.recorder.has_card(" ".join(words[: n + 1])) for n in range(len(words)))

    def _heading(self, number: int, text: str) -> Outcomes:
        try:
            self.recorder.heading(text, number)
        except BadInput as error:
            yield self._refuse(str(error), [])

    def _add(self, number: int, text: str) -> Outcomes:
        """Adds a line to the action.

        A faulty line is dropped alone at a prompt, and with its whole action from a pipe.
        """
        try:
            if self.at_prompt:
                self.recorder.read([*self.block, (number, text)], before=self.replaces.first if self.replaces else None)
            self.block.append((number, text))
        except BadInput as error:
            self.refused = self.refused or not (self.block or text.split()[0].lower() in _REMARKS)
            yield NotSaved(Message(str(error), "\nThat line was not taken. Type it again."))

    def finish(self) -> Outcomes:
        block, replaces, self.block, self.replaces = self.block, self.replaces, [], None
        if not block or (self.last and block == self.last[0]):
            return
        recorder = self.recorder
        try:
            action = recorder.read(block, before=replaces.first if replaces else None)
            saved = recorder.save(action, instead_of=replaces, gap=self.gap)
        except BadInput as error:
            yield self._refuse(str(error), block)
            return
        except Interleaved as error:
            if not self.at_prompt:
                raise
            yield from self._show(error.theirs)
            yield self._refuse(f"{error}. Look at the events above, and type it again if it still applies", block)
            return
        self.refused, self.saved_any = False, True
        takes_lines = statement_of(read_lines(block[0][1], LABEL, [])[0]) in (*BLOCKS, *ANSWERABLE)
        self.last = (block, replaces or saved) if takes_lines else None
        yield from self._show(saved)

    def drop(self) -> Outcomes:
        block, self.block, self.replaces = self.block, [], None
        yield self._refuse("that action was dropped", block)

    def undo(self) -> Outcomes:
        if self.block:
            yield from self.drop()
            return
        try:
            yield from self._show(self.recorder.undo())
        except (BadInput, Interleaved) as error:
            yield NotSaved(str(error))
        self.refused, self.last = True, None

    def _show(self, saved: Span) -> Outcomes:
        if self.recorder.match and saved.first <= saved.last:
            yield self.recorder.news(saved)

    def _refuse(self, message: str, block: Sequence[tuple[int, str]]) -> NotSaved:
        self.refused, self.last = True, None
        self.gap = None if self.at_prompt else self.gap or (block[0][0] if block else 1)
        return NotSaved(message, [text for _, text in block])
