"""The `receipt`, `verify` and `backup` commands."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

import click

from cli import options
from cli.terminal import complain, say, say_json
from ledger.events.tournament import is_tournament
from ledger.proof.receipts import in_ascii
from ledger.verification import Verification
from projections.desk.desk import Actor
from projections.desk.proof.receipts import sign_receipt
from projections.desk.proof.verification import DamagedFile, back_up, verify_matches
from projections.model import wording


@click.command()
@click.argument("match")
@options.judge("The signer's name, to print on it.")
@options.as_json
def receipt(match: str, judge: str, as_json: bool) -> None:
    """Print a signed statement of a match's history so far, for a player to keep.

    Your signing key is made on first use.

    \b
    Example:
      matchledger receipt ciel --judge Sato > ciel.receipt
    """
    desk = options.desk()
    signed = sign_receipt(desk, Actor(judge), options.stored(desk, match))
    if as_json:
        say_json(signed)
        return
    for line in (str(signed) if sys.stdout.isatty() else in_ascii(signed)).split("\n"):
        say(line)


@click.command()
@click.argument("match", required=False)
@click.option(
    "--receipt", "receipt_file", type=click.Path(path_type=Path), metavar="FILE", help="A receipt to hold it against."
)
@click.option(
    "--pinned-only", is_flag=True, help="Fail if the key of the receipt, or of the signed copy, is not pinned."
)
@options.jobs
@options.as_json
def verify(match: str | None, receipt_file: Path | None, pinned_only: bool, as_json: bool) -> None:
    """Check the ledger, a match or a jsonl export against its hashes, and against a receipt.

    A signed page, export or site is checked against its signature, and needs no ledger.
    The hashes alone show damage. Only a receipt shows a history that was rewritten whole, or cut short.
    The exit status is 1 if a check fails.

    \b
    Example:
      matchledger verify ciel.jsonl --receipt ciel.receipt
    """
    desk, matches, events, failed, last = options.desk(), 0, 0, 0, None
    subject = options.subject(desk, match) if match else None
    results: Iterable[Verification] = verify_matches(
        desk, options.OWNER, subject, receipt=receipt_file, pinned_only=pinned_only
    )
    if isinstance(subject, Path) and (results := list(results)) and (subject.is_dir() or results[0].signature):
        if as_json:
            say_json(*results)
        else:
            _say_signed(results)
        click.get_current_context().exit(0 if all(each.ok for each in results) else 1)
    try:
        for each in results:
            events, failed = events + each.events, failed + (not each.ok)
            if not is_tournament(each.match):
                matches, last = matches + 1, each
            if as_json:
                say_json(each)
            elif not each.ok or each.receipt:
                _say_verification(each)
    except DamagedFile as error:
        complain(str(error))
        click.get_current_context().exit(1)
    if not as_json and not (receipt_file and matches == 1):
        whole = (
            f"{last.match}: {events:,} events" if last and matches == 1 else f"{matches:,} matches, {events:,} events"
        )
        verdict = f"{failed:,} FAILED" if failed else "the chain holds" if matches == 1 else "every chain holds"
        say(f"{whole}; {verdict}.", tone="error" if failed else "good")
        if not receipt_file and not failed:
            say("No receipt was given, so nobody signed for this. Only a receipt shows a history rebuilt or cut short.")
    click.get_current_context().exit(1 if failed else 0)


def _say_verification(result: Verification) -> None:
    held = result.receipt
    if not result.ok:
        say(f"{'NOT CHECKED' if result.merged else 'FAILED'} {result.match}: {result.problem}.", tone="error")
    elif held:
        later = result.events - held.events
        since = f" {wording.count(later, 'more was', 'more were')} appended since, which it does not cover."
        say(
            f"OK {result.match}: its first {held.events:,} events are the ones in the receipt.{since if later else ''}",
            tone="good",
        )
    if held:
        signed = "Signed by" if held.is_signed() else "The receipt only claims to be signed by"
        say(f"{signed} '{held.signer}' at {held.time}, with the key {held.key}")
        if not held.is_signed() and not str(held).isascii():
            say("If its names look garbled, PowerShell's > may have changed it. Ask for a new one.", tone="note")
        _say_pin(result.pinned)


def _say_signed(results: Sequence[Verification]) -> None:
    for each in (each for each in results if not each.ok):
        say(f"FAILED {each.match}: {each.problem}.", tone="error")
    signed = [(each.signature, each.pinned) for each in results if each.ok and each.signature]
    if len(results) > 1 and signed:
        say(f"{wording.count(len(signed), 'page is', 'pages are')} exactly as signed.", tone="good")
    elif signed:
        say(f"OK {results[0].match}: this copy ({signed[0][0].copy}) is exactly as it was signed.", tone="good")
        for named in signed[0][0].matches:
            say(f"{named.match}: chain head {named.head} after event {named.events:,}")
        if results[0].receipt:
            say("The receipt names the same chain head.")
    for signer, time, public, pinned in dict.fromkeys((each.signer, each.time, each.key, pin) for each, pin in signed):
        say(f"Signed by '{signer}' at {time}, with the key {public}")
        _say_pin(pinned)


def _say_pin(pinned: str | None) -> None:
    if pinned:
        say(f"That key is pinned: {pinned}.")
    else:
        say(
            "That key is NOT pinned, so anyone could have signed. Compare it with the judge's own, and pin it.",
            tone="note",
        )


@click.command()
@click.argument("path", type=click.Path(path_type=Path, readable=False))
@click.option("--overwrite", is_flag=True, help="Replace the file at PATH, once the new copy is verified.")
@options.as_json
def backup(path: Path, overwrite: bool, as_json: bool) -> None:
    """Copy a SQLite ledger to one file, even while it is in use, and verify the copy.

    \b
    Example:
      matchledger backup after-round3.db
    """
    made = back_up(options.desk(), options.OWNER, path, overwrite=overwrite)
    if as_json:
        say_json(made)
        return
    counted = f"{wording.count(made.matches, 'match', 'matches')} and {wording.count(made.events, 'event')}"
    say(f"Copied {counted} to {path}. The copy is verified.", tone="good")
