"""The `matchledger` command. Each group of commands is imported only when one of them runs."""

import errno
import gc
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from importlib import import_module
from typing import NoReturn

import click

from cli.terminal import complain, plain, use_unicode
from cli.wildcards import expanding
from ledger.errors import LedgerError
from ledger.system.location import may_hold_password
from ledger.version import VERSION

# Heading to its commands, each with its module. Most people need only the first few.
COMMANDS = {
    "Start here": {"import": "import_", "audit": "audit", "why": "why", "view": "view"},
    "Look at a match": {"log": "log", "board": "board", "rules": "rules", "precedents": "precedents"},
    "Write a match down": {"cards": "cards", "new": "new", "record": "record"},
    "Judge a match": {
        **{"ruling": "ruling", "note": "ruling", "dispute": "dispute", "impact": "impact"},
        **{"rewind": "repair", "correct": "repair", "penalty": "ruling", "penalties": "dispute"},
    },
    "Run a tournament": {
        **{"serve": "serve", "invite": "serve"},
        **{"tournament": "tournament", "file": "tournament", "matches": "search", "search": "search"},
        **{"player": "search", "totals": "search", "export": "export"},
    },
    "Keep the record safe": {
        **{"receipt": "verify", "verify": "verify", "key": "key"},
        **{"backup": "verify", "reindex": "search", "schema": "export"},
    },
}
_MODULES = {name: module for section in COMMANDS.values() for name, module in section.items()}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        rest = args
        while rest and rest[0].partition("=")[0] == "--db":
            rest = rest[1:] if "=" in rest[0] else rest[2:]
        # Anywhere else, click's error would print the URL with its password.
        if any(map(may_hold_password, rest)):
            ctx.fail("A database's URL goes before the command: matchledger --db URL COMMAND.")
        with _plain_failures():
            return super().parse_args(ctx, args)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            near = get_close_matches(cmd_name, _MODULES, 1)
            ctx.fail(f"No such command '{cmd_name}'." + (f" Did you mean '{near[0]}'?" if near else ""))
        found = vars(import_module(f"cli.{_MODULES[cmd_name]}")).values()
        return _for_this_shell(next(c for c in found if isinstance(c, click.Command) and c.name == cmd_name))

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, names in COMMANDS.items():
            commands = ((name, self.get_command(ctx, name)) for name in names)
            with formatter.section(heading):
                formatter.write_dl([(name, each.get_short_help_str(120)) for name, each in commands if each])

    def invoke(self, ctx: click.Context) -> None:
        with _plain_failures():
            super().invoke(ctx)
            sys.stdout.flush()


def _for_this_shell(command: click.Command) -> click.Command:
    return expanding(command) if os.name == "nt" else command


@contextmanager
def _plain_failures() -> Iterator[None]:
    try:
        yield
    except click.UsageError as error:
        if isinstance(error, click.NoSuchOption) and error.ctx:
            if error.option_name == "--db":
                error.ctx.fail("--db goes before the command: matchledger --db LEDGER COMMAND.")
            if error.option_name in ("--cards", "--jobs", "--json") and not error.ctx.parent:
                error.ctx.fail(f"Only --db goes before the command. Put {error.option_name} after it.")
        # click quotes a stray argument as it is, and that may be a file's name.
        vars(error)["message"] = "\n".join(map(plain, error.message.split("\n")))
        raise
    except LedgerError as error:
        _stop(str(error))
    except OSError as error:
        # Windows calls writing to a closed pipe an invalid argument.
        if error.errno == errno.EPIPE or (os.name == "nt" and error.errno == errno.EINVAL and not error.filename):
            # The reader, such as `head`, has all that it wanted. Python would complain at exit about the rest.
            for stream in (sys.stdout, sys.stderr):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
            raise click.exceptions.Exit(141) from None
        _stop(f"{error.filename or 'the output'}: {error.strerror or error}. The ledger is intact")
    except MemoryError:
        _stop("there is not enough memory. The ledger is intact")
    except KeyboardInterrupt:
        # Ctrl-C can fall between a `with` and its clean-up, which then fails noisily on the closed ledger.
        sys.unraisablehook = lambda _: None
        _stop("stopped. Each match and action is stored whole or not at all", 130)


def _stop(message: str, status: int = 2) -> NoReturn:
    complain(message)
    raise click.exceptions.Exit(status)


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.option(
    "--db",
    envvar="MATCHLEDGER_DB",
    default="matchledger.db",
    metavar="PATH_OR_URL",
    help="The ledger. The default is $MATCHLEDGER_DB, or else matchledger.db in this folder.",
)
@click.version_option(VERSION, prog_name="matchledger")
@click.pass_context
def matchledger(context: click.Context, db: str) -> None:
    """Tells, for Z/X and Yu-Gi-Oh!, how each card was destroyed, by whom, and under which rule.

    \b
    Most people need only these four commands. Example:
      matchledger import replays/           store a folder of matches
      matchledger audit --brief             list what needs a judge
      matchledger why table7 "Giant Rat"    explain what became of a card
      matchledger view table7               step through a match in the browser

    Name a match by its id, or by the beginning of its id. You can also give a file, which is then read but not
    stored. Add --help to any command to see its options and an example.
    """
    context.obj = db


def _stop_on_sigterm() -> None:
    """Treats SIGTERM as Ctrl-C, so that no half-written file stays behind. A worker process still just ends."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=lambda: signal.signal(signal.SIGTERM, signal.SIG_DFL))


def main() -> None:
    # Events hold no cycles, so looking for cycles as often as Python does, and again at exit, is wasted time.
    gc.set_threshold(100_000)
    use_unicode()
    _stop_on_sigterm()
    try:
        _for_this_shell(matchledger)(prog_name="matchledger", windows_expand_args=False)
    finally:
        gc.freeze()
