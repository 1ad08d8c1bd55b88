"""Printing. Everything goes through here, so that no control character in a name reaches the terminal."""

import io
import os
import re
import shlex
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from textwrap import wrap
from typing import Any

import click
import msgspec

from cli.flags import with_flags
from ledger.system.code_pages import escaped

# C0 and C1 controls, line and paragraph separators, the marks that reverse text, and lone surrogates.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
COLOURS = {"error": "red", "note": "yellow", "good": "green"}


def use_unicode() -> None:
    """Lets the standard streams carry any name. They become UTF-8, but a terminal keeps its own encoding."""
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            # The stream was closed before the program started.
            setattr(sys, name, open(os.devnull, "r+", encoding="utf-8", errors="replace"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            if not stream.isatty():
                stream.reconfigure(encoding="utf-8", errors="replace")
            elif name != "stdin":
                # Windows takes NUL for a terminal too, and gives it the ANSI code page.
                stream.reconfigure(errors="replace")


def plain(text: str) -> str:
    return _CONTROLS.sub(lambda found: " " if found[0] in "\t\n\r" else "\ufffd", text)


def say(text: str = "", *, tone: str | None = None, bold: bool = False, err: bool = False) -> None:
    """Prints one line."""
    line = plain(text).rstrip()
    click.echo(click.style(line, fg=COLOURS.get(tone or ""), bold=bold) if tone or bold else line, err=err)


def say_wrapped(text: str, first: str = "", *, tone: str | None = None) -> None:
    """Prints text under a hanging indent on a terminal, and on one line elsewhere, so that it can be searched."""
    if not sys.stdout.isatty():
        say(first + text, tone=tone)
        return
    columns = min(shutil.get_terminal_size().columns, 120) - 1
    for line in wrap(
        plain(text), max(columns, len(first) + 20), initial_indent=first, subsequent_indent=" " * len(first)
    ):
        say(line, tone=tone)


def say_json(*values: Any) -> None:
    for value in values:
        click.echo(json_line(value))


def json_line(value: Any) -> str:
    """In ASCII, which no shell's > can garble and which holds no control character. A `Message` names flags."""
    text = msgspec.json.encode(value, enc_hook=with_flags).decode()
    return text if text.isascii() and "\x7f" not in text else escaped(text)


def complain(message: str, kind: str = "error") -> None:
    for line in with_flags(message).split("\n"):
        say(f"{kind}: {line}", tone=kind, err=True)


def say_notes(notes: Iterable[str]) -> None:
    for note in notes:
        complain(note, "note")


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def fit(text: str, cells: int) -> str:
    """The text padded, or cut with an ellipsis, to exactly this many cells."""
    text = plain(text)
    if width(text) > cells:
        text = text[:cells]
        while width(text) > cells - 1:
            text = text[:-1]
        text += "…"
    return text + " " * (cells - width(text))


def say_table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Prints a table. No cell is cut, so that an id can be copied. Empty columns are left out."""
    cells = [list(heading), *([plain("" if cell is None else str(cell)) for cell in row] for row in rows)]
    padded = []
    for column in (column for column in zip(*cells, strict=True) if any(column[1:])):
        widths = list(map(width, column))
        widest = max(widths)
        padded.append([cell + " " * (widest - own) for cell, own in zip(column, widths, strict=True)])
    title, *lines = ["  ".join(row).rstrip() for row in zip(*padded, strict=True)] or [""]
    say(title, bold=True)
    click.echo("\n".join(lines))


def shell_word(text: str) -> str:
    """The text, quoted if need be, as an argument of a command that we suggest."""
    if re.fullmatch(r"[\w./:@+=,-]+", text):
        return text
    if re.fullmatch(r"[^\"$`\\!%]*", text):
        return f'"{text}"'
    return shlex.quote(text)


@contextmanager
def progress(doing: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with how many are done, of how many. It shows nothing for quick work."""
    began = last = time.monotonic()
    bar: Any = None

    def report(done: int, total: int) -> None:
        nonlocal bar, last
        now = time.monotonic()
        if not sys.stderr.isatty():
            if now - last > 5:
                last = now
                say(f"{doing}: {done:,} of {total:,}", err=True)
        elif bar:
            bar.update(bar.task_ids[0], completed=done, total=total)
        elif now - began > 0.4:
            from rich.console import Console
            from rich.progress import MofNCompleteColumn, Progress

            columns = (*Progress.get_default_columns(), MofNCompleteColumn())
            bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
            bar.add_task(doing, completed=done, total=total)
            bar.start()

    try:
        yield report
    finally:
        if bar:
            bar.stop()
